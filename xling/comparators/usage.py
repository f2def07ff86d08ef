"""The entries of a dictionary that a text uses, and the concepts that they stand for in both languages."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from xling.comparators.band import Band, outside_band
from xling.counts import Counts
from xling.dictionary import Dictionary
from xling.languages.adapter import Adapter


@dataclass(frozen=True)
class Usage:
    entries: np.ndarray
    """Positions in the dictionary."""
    scores: np.ndarray
    frequencies: np.ndarray
    tokens: int
    """All the text's words, scored or not."""

    @classmethod
    def of(cls, counts: Counts, dictionary: Dictionary, adapter: Adapter) -> Self:
        tally = counts.tally(dictionary, adapter)
        entries = np.flatnonzero(tally.frequencies)
        return cls(entries, dictionary.values[entries], tally.frequencies[entries], tally.tokens)

    def where(self, kept: np.ndarray) -> Self:
        return replace(
            self, entries=self.entries[kept], scores=self.scores[kept], frequencies=self.frequencies[kept]
        )

    def outside(self, neutral: Band) -> Self:
        return self.where(outside_band(self.scores, neutral))

    @property
    def coverage(self) -> float:
        return float(self.frequencies.sum() / self.tokens) if self.tokens else 0.0


def concepts(
    entries: np.ndarray, dictionary: Dictionary, adapter: Adapter, pairs: pd.DataFrame
) -> tuple[list[str], np.ndarray]:
    """Each entry's headword, and its row in `pairs` or -1. A word form that is in no pair goes by its lemma."""
    rows = {word: row for row, word in enumerate(pairs[dictionary.language].tolist())}
    words = [dictionary.words[entry] for entry in entries]
    lemmas = adapter.lemmas(words)
    words = [
        lemma if word not in rows and lemma in rows else word
        for word, lemma in zip(words, lemmas, strict=True)
    ]
    return words, np.array([rows.get(word, -1) for word in words], dtype=np.intp)
