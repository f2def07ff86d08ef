"""The default encoders' vectors for common English words, shipped so that a first run need not compute them.

xling/data/vectors-en.md gives the format.
"""

from functools import cache

import numpy as np

from xling import folders
from xling.errors import InputError
from xling.models.encoder import Encoder, unit
from xling.translation.interface import positions_in

FORMAT = 1
PATH = folders.shipped("vectors-en.npz")
LEVELS = 16
"""Of each coordinate, so that a byte holds two."""


def english_vectors(encoder: Encoder, words: list[str]) -> np.ndarray:
    """As `encoder.encode`. Shipped vectors stand in where they are of this very revision of the model."""
    stored, revision = _stored(), encoder.citation.checksum
    if f"{revision}.codes" not in stored:
        return encoder.encode(words)
    codes, axes, origin = (stored[f"{revision}.{part}"] for part in ("codes", "axes", "origin"))
    rows = positions_in(words, stored["words"])
    levels = np.hstack(np.divmod(codes[rows], LEVELS)).astype(np.float32)
    vectors = unit(origin + levels @ axes.astype(np.float32))
    if len(others := np.flatnonzero(rows < 0)):
        vectors[others] = encoder.encode([words[position] for position in others])
    return vectors


@cache
def _stored() -> dict[str, np.ndarray]:
    with np.load(PATH) as arrays:
        if (found := int(arrays["format"])) != FORMAT:
            raise InputError(f"{PATH} has format {found}, and this release of xling reads format {FORMAT}.")
        return dict(arrays)
