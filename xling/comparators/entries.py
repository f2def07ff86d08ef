"""The entries of a dictionary that a text uses, less those in a neutral band, and the pairs that they are in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from xling.counting.counts import Counts, Tally
from xling.dictionary import Dictionary
from xling.errors import InputError
from xling.languages.adapter import Adapter
from xling.provenance import Citation

Band = tuple[float, float] | None


def checked_band(neutral: Sequence[float] | None) -> Band:
    if neutral is None:
        return None
    if len(neutral) != 2 or not 0 <= neutral[0] <= neutral[1] <= 1:
        given = " ".join(f"{bound:g}" for bound in neutral)
        raise InputError(f"The neutral band is two rising scores from 0 to 1, such as 0.3 0.7, not {given}.")
    return float(neutral[0]), float(neutral[1])


def outside_band(scores: np.ndarray, neutral: Band) -> np.ndarray:
    """Which scores are kept. One that lies on a bound is, even if rescaling moved its last digit."""
    if neutral is None:
        return np.ones(len(scores), bool)
    scores = scores.round(12)
    return (scores <= neutral[0]) | (scores >= neutral[1])


@dataclass(frozen=True)
class UsedEntries:
    entries: np.ndarray
    """Positions in the dictionary."""
    scores: np.ndarray
    frequencies: np.ndarray
    tokens: int
    """All the text's words, scored or not."""

    @classmethod
    def of(cls, counts: Counts, dictionary: Dictionary, adapter: Adapter) -> Self:
        return cls.of_tally(counts.tally(dictionary, adapter), dictionary)

    @classmethod
    def of_tally(cls, tally: Tally, dictionary: Dictionary) -> Self:
        entries = np.flatnonzero(tally.frequencies)
        return cls(entries, dictionary.values[entries], tally.frequencies[entries], tally.tokens)

    def where(self, kept: np.ndarray) -> Self:
        return replace(
            self, entries=self.entries[kept], scores=self.scores[kept], frequencies=self.frequencies[kept]
        )

    def outside(self, neutral: Band) -> Self:
        return self.where(outside_band(self.scores, neutral))

    @property
    def mean(self) -> float:
        return float(np.average(self.scores, weights=self.frequencies)) if len(self.entries) else np.nan

    @property
    def coverage(self) -> float:
        return float(self.frequencies.sum() / self.tokens) if self.tokens else 0.0


def as_listed_or_by_lemma(words: Sequence[str], dictionary: Dictionary, adapter: Adapter) -> np.ndarray:
    """Where each normalised word is in the dictionary, as it stands or else by its lemma, or -1."""
    found = dictionary.positions_of(words)
    if len(absent := np.flatnonzero(found < 0)):
        found[absent] = adapter.match([words[at] for at in absent.tolist()], dictionary)
    return found


class Concepts:
    """One language's side of the stable pairs, as a list in which entries can be looked up."""

    def __init__(self, paired: Sequence[str], adapter: Adapter) -> None:
        lang = adapter.language.code
        last = {word: row for row, word in enumerate(paired)}
        self._rows = np.array([*last.values(), -1], np.intp)
        self._listed = Dictionary(Citation("pairs"), lang, list(last), {}, entries="forms")
        self._adapter = adapter

    def of(self, entries: np.ndarray, dictionary: Dictionary) -> tuple[list[str], np.ndarray]:
        """Each entry's headword, and its row in the pairs or -1. A form that is in no pair goes by its lemma."""
        words, listed = [dictionary.words[entry] for entry in entries.tolist()], self._listed
        found = as_listed_or_by_lemma(words, listed, self._adapter)
        headwords = [
            listed.words[at] if at >= 0 else word for word, at in zip(words, found.tolist(), strict=True)
        ]
        return headwords, self._rows[found]
