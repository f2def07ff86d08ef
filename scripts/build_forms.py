"""Compute the shipped readings of Russian word forms: python -m scripts.build_forms

Run it after any change to xling/languages/russian.py that moves a reading. It needs wordfreq.
"""

import re

import pyarrow as pa
import pyarrow.parquet as pq
import wordfreq

from xling.languages.adapter import adapter
from xling.languages.common_forms import PATH, stamp
from xling.languages.normaliser import normalise_all
from xling.writing import write_whole

_RUSSIAN_WORD = re.compile("[а-я]+")


def main() -> None:
    words = sorted(set(filter(_RUSSIAN_WORD.fullmatch, normalise_all(list(wordfreq.iter_wordlist("ru"))))))
    own_form, headwords = zip(*adapter("ru").lemmatiser.readings(words), strict=True)
    rows = pa.table({"word": words, "own_form": own_form, "headwords": headwords}, metadata=stamp())
    # Neighbours in the alphabet share most of their letters.
    by_prefix = dict.fromkeys(("word", "headwords"), "DELTA_BYTE_ARRAY")
    with write_whole(PATH) as scratch:
        pq.write_table(
            rows,
            scratch,
            use_dictionary=False,
            column_encoding=by_prefix,
            compression="zstd",
            compression_level=19,
        )
    print(f"Wrote {len(words):,} forms to {PATH} ({PATH.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
