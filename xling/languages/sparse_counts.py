"""The words of any number of texts, without their order."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from xling.languages.arrays import Strings, take
from xling.languages.spans import contents

LOWER, OPENING, INSIDE = CASES = range(3)
"""How a word is written: in lower case; with a capital that proves nothing, as at the opening of a sentence;
or with a capital inside a sentence."""


@dataclass(frozen=True, eq=False)
class Bags:
    """Parallel arrays: text number `text` has `vocabulary[word]`, written in `case`, `count` times.

    A word may have several rows in one text, and a count may be zero.
    """

    vocabulary: Strings
    texts: int
    text: np.ndarray
    word: np.ndarray
    case: np.ndarray
    count: np.ndarray

    @classmethod
    def of_one_text(cls, vocabulary: Strings, by_case: np.ndarray) -> Bags:
        """From a row of counts for each word, with a column for each case."""
        word, case = np.nonzero(by_case)
        text = np.zeros(len(word), np.int32)
        return cls(vocabulary, 1, text, word.astype(np.int32), case.astype(np.int8), by_case[word, case])

    def by_case(self) -> np.ndarray:
        """A row of counts for each word, with a column for each case, over all the texts."""
        cells = sums(self.word * len(CASES) + self.case, self.count, len(self.vocabulary) * len(CASES))
        return cells.reshape(-1, len(CASES))

    def checksum(self) -> str:
        """Of the counts, which for a large input is far quicker than of its bytes."""
        letters, offsets = contents(self.vocabulary)
        digest = hashlib.sha256(offsets.data)
        digest.update(letters.data)
        digest.update(self.by_case().ravel().data)
        return digest.hexdigest()

    def rows(self, chosen: np.ndarray | slice) -> Bags:
        return replace(
            self,
            text=self.text[chosen],
            word=self.word[chosen],
            case=self.case[chosen],
            count=self.count[chosen],
        )

    def by_words(self, at_once: int) -> Iterator[Bags]:
        """In parts with so many words each. The rows must be in the order of their words."""
        for first in range(0, len(self.vocabulary), at_once):
            part = self.rows(slice(*np.searchsorted(self.word, [first, first + at_once])))
            yield replace(part, vocabulary=self.vocabulary[first : first + at_once], word=part.word - first)

    def of_texts(self, chosen: np.ndarray) -> Bags:
        """The texts for which `chosen` is true, numbered afresh, with only their own words."""
        if chosen.all():
            return self
        kept = self.rows(np.flatnonzero(chosen[self.text]))
        used = np.bincount(kept.word, minlength=len(self.vocabulary)) > 0
        return replace(
            kept,
            vocabulary=take(self.vocabulary, np.flatnonzero(used)),
            texts=int(chosen.sum()),
            text=(np.cumsum(chosen) - 1)[kept.text],
            word=(np.cumsum(used) - 1)[kept.word],
        )


def sums(keys: np.ndarray, counts: np.ndarray, size: int) -> np.ndarray:
    """The total of the counts under each key below `size`."""
    totals = np.zeros(size, np.int64)
    np.add.at(totals, keys, counts)
    return totals
