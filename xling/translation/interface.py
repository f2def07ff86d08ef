"""What every translator of single words offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from xling.languages.arrays import Strings, find
from xling.provenance import Citation

Words: TypeAlias = "pd.Series | pd.Index | Iterable[str]"


def positions_in(column: Words, words: Words) -> np.ndarray:
    """Where each of `column` stands in `words`, or -1. For this pandas would make Python's strings of both."""
    return find(_arrow(column), _arrow(words))


def is_among(column: Words, words: Words) -> np.ndarray:
    return positions_in(column, words) >= 0


def _arrow(words: Words) -> Strings:
    array = pa.array(words).cast(pa.string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


class Translator(ABC):
    """Translates normalised words. A new translator needs only `citation` and `translate`."""

    citation: Citation

    @abstractmethod
    def translate(self, words: Sequence[str], source_lang: str, target_lang: str) -> list[str | None]:
        """Each word's translation, normalised, or None where there is none."""

    def words(self, lang: str) -> list[str]:
        """All the words that it lists in a language. A translator that takes any word lists none."""
        return []

    def renderings(self, words: Sequence[str], source_lang: str, target_lang: str) -> pd.DataFrame:
        """A row for each `word` and `translation`, with a `probability` that adds up to 1 for each word."""
        distinct = list(dict.fromkeys(words))
        found = {"word": distinct, "translation": self.translate(distinct, source_lang, target_lang)}
        return pd.DataFrame(found, dtype=str).dropna(ignore_index=True).assign(probability=1.0)

    def bases(self, pairs: Sequence[tuple[str, str]], languages: tuple[str, str]) -> list[str]:
        """What each of its pairs rests on."""
        return ["model"] * len(pairs)

    def round_trip(
        self, words: Sequence[str], start_lang: str, other_lang: str, other_words: Sequence[str] = ()
    ) -> list[tuple[str, str]]:
        """The words that come back unchanged, each with its translation.

        `other_words` are words known to exist in the other language, for a translator that has to be told.
        """
        there = self.translate(words, start_lang, other_lang)
        translations = list(dict.fromkeys(filter(None, there)))
        back = dict(zip(translations, self.translate(translations, other_lang, start_lang), strict=True))
        return [
            (word, other) for word, other in zip(words, there, strict=True) if other and back[other] == word
        ]
