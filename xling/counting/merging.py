"""Adding up bags of words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from xling.languages.arrays import distinct, strings
from xling.languages.bags import CASES, Bags, sums

_ROWS_BEFORE_MERGING = 2_000_000


class Total:
    """A running sum, whose memory follows the vocabulary rather than the length of the input."""

    def __init__(self) -> None:
        self._parts: list[Bags] = []
        self._merged_rows = self._new_rows = 0

    def add(self, bags: Bags) -> None:
        self._parts.append(bags)
        self._new_rows += len(bags.word)
        # Merging hashes the whole sum again, so it waits for as much again.
        if self._new_rows > max(self._merged_rows, _ROWS_BEFORE_MERGING):
            self.value()

    def value(self) -> Bags:
        if self._new_rows or len(self._parts) != 1:
            parts, self._parts = self._parts, []
            self._parts = [_merged(parts)]
            self._merged_rows, self._new_rows = len(self._parts[0].word), 0
        return self._parts[0]


def total(parts: Iterable[Bags]) -> Bags:
    running = Total()
    for part in parts:
        running.add(part)
    return running.value()


def regrouped(bags: Bags, group: np.ndarray) -> Bags:
    """Give each text the number of its group."""
    return replace(bags, texts=int(group.max(initial=-1)) + 1, text=group[bags.text])


def _merged(parts: Sequence[Bags]) -> Bags:
    """One row for each text, word and case. Texts of the same number are the same text."""
    if not parts:
        return Bags.of_one_text(strings([]), np.zeros((0, len(CASES)), np.int64))
    vocabulary, position = distinct([part.vocabulary for part in parts])
    texts = max(part.texts for part in parts)
    shape = (texts, len(vocabulary), len(CASES))
    places = np.split(position, np.cumsum([len(part.vocabulary) for part in parts[:-1]]))
    cells = (
        (part.text.astype(np.int64) * len(vocabulary) + place[part.word]) * len(CASES) + part.case
        for part, place in zip(parts, places, strict=True)
    )
    if texts == 1:
        counts = np.zeros(len(vocabulary) * len(CASES), np.int64)
        for part, cell in zip(parts, cells, strict=True):
            np.add.at(counts, cell, part.count)
        return Bags.of_one_text(vocabulary, counts.reshape(shape[1:]))
    filled, row = np.unique(np.concatenate(list(cells)), return_inverse=True)
    text, word, case = np.unravel_index(filled, shape) if len(filled) else (filled,) * 3
    counts = sums(row, np.concatenate([part.count for part in parts]), len(filled))
    return Bags(vocabulary, texts, text, word, case.astype(np.int8), counts)
