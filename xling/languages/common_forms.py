"""Shipped readings of common Russian word forms, which spare a first run most of its lemmatising.

xling/data/forms-ru.md gives the format.
"""

import numpy as np
import pyarrow as pa

from xling import folders
from xling.languages.arrays import NOWHERE, Strings, find, to_numpy
from xling.languages.lemma_cache import Readings

PATH = folders.shipped("forms-ru.parquet")


def stamp() -> dict[bytes, bytes]:
    """What the file must have been made with."""
    import pymorphy3_dicts_ru

    return {b"format": b"1", b"dictionary": pymorphy3_dicts_ru.__version__.encode()}


def common_readings(words: Strings) -> tuple[np.ndarray, Readings]:
    """The positions of the words that are shipped, and their readings."""
    import pyarrow.parquet as pq

    file = pq.ParquetFile(PATH)
    if file.schema_arrow.metadata != stamp():
        return NOWHERE, Readings.none()
    forms, own_form, headwords = map(pa.ChunkedArray.combine_chunks, file.read().columns)
    places = find(forms, words)
    found = np.flatnonzero(places >= 0)
    return places[found], Readings(forms, to_numpy(own_form), headwords).take(found)
