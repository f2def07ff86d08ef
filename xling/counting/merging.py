"""Adding up bags of words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from xling.errors import InputError
from xling.languages.arrays import Strings, distinct, extended, release_memory, strings
from xling.languages.sparse_counts import CASES, Bags, sums

_ROWS_BEFORE_MERGING = 1_200_000
_MOST_BYTES = 2**31 - 1
_CASE_BITS, _WORD_BITS = 2, 31


class Total:
    """A running sum, whose memory follows the vocabulary rather than the length of the input.

    Texts of the same number are the same text. Words keep the order in which they first appear, so the sum
    is the same wherever the input was cut.
    """

    def __init__(self) -> None:
        self._waiting: list[Bags] = []
        self._waiting_rows = self._texts = 0
        self._vocabulary = strings([])
        self._cells, self._counts = np.zeros((2, 0), np.int64)
        """Text, word and case packed into rising numbers, and the count of each."""

    def __len__(self) -> int:
        """Its distinct words as of the last merge."""
        return len(self._vocabulary)

    def add(self, bags: Bags) -> None:
        self._waiting.append(bags)
        self._waiting_rows += len(bags.word)
        if self._waiting_rows > _ROWS_BEFORE_MERGING:
            self._merge()
            release_memory()

    def value(self) -> Bags:
        self._merge()
        text = (self._cells >> _WORD_BITS + _CASE_BITS).astype(np.int32)
        word = (self._cells >> _CASE_BITS & 2**_WORD_BITS - 1).astype(np.int32)
        case = self._cells.astype(np.int8) & 2**_CASE_BITS - 1
        return Bags(self._vocabulary, max(self._texts, 1), text, word, case, self._counts)

    def _merge(self) -> None:
        if not self._waiting:
            return
        new, self._waiting, self._waiting_rows = _merged(self._waiting), [], 0
        if self._vocabulary.nbytes + new.vocabulary.nbytes > _MOST_BYTES:
            raise InputError(
                "The input has 2 GB of distinct words (about 100 million), which is xling's limit. Count it in parts."
            )
        self._texts = max(self._texts, new.texts)
        if len(self._cells) > _ROWS_BEFORE_MERGING:
            release_memory()
        self._vocabulary, position = extended(self._vocabulary, new.vocabulary)
        cells = (new.text.astype(np.int64) << _WORD_BITS | position[new.word]) << _CASE_BITS | new.case
        order = np.argsort(cells)
        cells, counts = cells[order], new.count[order]
        place = np.searchsorted(self._cells, cells)
        known = place < len(self._cells)
        known[known] = self._cells[place[known]] == cells[known]
        self._counts[place[known]] += counts[known]
        self._cells = np.insert(self._cells, place[~known], cells[~known])
        self._counts = np.insert(self._counts, place[~known], counts[~known])


def total(parts: Iterable[Bags]) -> Bags:
    running = Total()
    for part in parts:
        running.add(part)
    return running.value()


def regrouped(bags: Bags, group: np.ndarray) -> Bags:
    """Give each text the number of its group."""
    return replace(bags, texts=int(group.max(initial=-1)) + 1, text=group[bags.text])


def one_after_another(parts: Sequence[Bags]) -> Bags:
    """The texts of all the parts, numbered on."""
    if len(parts) == 1:
        return parts[0]
    vocabulary, places = _in_one_vocabulary(parts)
    *firsts, texts = accumulate((part.texts for part in parts), initial=0)
    columns = [
        (part.text + first, place.take(part.word), part.case, part.count)
        for part, first, place in zip(parts, firsts, places, strict=True)
    ]
    return Bags(vocabulary, texts, *map(np.concatenate, zip(*columns, strict=True)))


def _in_one_vocabulary(parts: Sequence[Bags]) -> tuple[Strings, list[np.ndarray]]:
    """All the parts' words, and for each part the positions of its own among them."""
    vocabulary, position = distinct([part.vocabulary for part in parts])
    return vocabulary, np.split(position, np.cumsum([len(part.vocabulary) for part in parts[:-1]]))


def _merged(parts: Sequence[Bags]) -> Bags:
    """One row for each text, word and case."""
    vocabulary, places = _in_one_vocabulary(parts)
    shape = (max(part.texts for part in parts), len(vocabulary), len(CASES))
    cells = np.concatenate(
        [
            (part.text.astype(np.int64) * len(vocabulary) + place[part.word]) * len(CASES) + part.case
            for part, place in zip(parts, places, strict=True)
        ]
    )
    counts = np.concatenate([part.count for part in parts])
    if shape[0] == 1:
        return Bags.of_one_text(
            vocabulary, sums(cells, counts, len(vocabulary) * len(CASES)).reshape(shape[1:])
        )
    filled, row = np.unique(cells, return_inverse=True)
    text, word, case = np.unravel_index(filled, shape) if len(filled) else (filled,) * 3
    return Bags(vocabulary, shape[0], text, word, case.astype(np.int8), sums(row, counts, len(filled)))
