"""Finding a vocabulary's words in dictionaries."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.languages.arrays import Strings, distinct, find, strings, take, to_numpy
from xling.languages.tokeniser import WILDCARD, is_stem


class WordList(Hashable, Protocol):
    """What matching needs of a dictionary: its words, and whether they are "lemmas" or "forms"."""

    @property
    def words(self) -> Sequence[str]: ...

    @property
    def entries(self) -> str: ...


@lru_cache(maxsize=16)
def entries_of(dictionary: WordList) -> Strings:
    return strings(dictionary.words)


@lru_cache(maxsize=16)
def stems_of(dictionary: WordList) -> list[dict[str, int]]:
    """What the entries with a wildcard begin with, and their positions: a mapping for each length, longest first."""
    by_length: dict[int, dict[str, int]] = {}
    for entry in np.flatnonzero(to_numpy(pc.ends_with(entries_of(dictionary), WILDCARD))).tolist():
        if is_stem(word := dictionary.words[entry]):
            by_length.setdefault(len(word), {})[word[:-1]] = entry
    return [by_length[length] for length in sorted(by_length, reverse=True)]


class Lookup:
    """Words with the headwords under which a dictionary may list them."""

    def __init__(self, words: Strings, own_form: np.ndarray, headwords: Strings, knows_forms: bool) -> None:
        self._words, self._own_form, self._knows_forms = words, own_form, knows_forms
        self._positions: WeakKeyDictionary[WordList, np.ndarray] = WeakKeyDictionary()
        lists = pc.split_pattern(headwords, "\t")
        self._offsets = to_numpy(lists.offsets)
        self._choices = np.diff(self._offsets)
        self.headwords, self._headword = distinct([lists.flatten()])
        self.lemma = self._headword[self._offsets[:-1]]
        """Each word's best headword, as a position in `headwords`."""
        self.skipped = to_numpy(pc.binary_length(headwords)) == 0
        """The words that were not lemmatised, because they could not match."""

    def positions(self, dictionary: WordList) -> np.ndarray:
        """Each word's position in `dictionary.words`, or -1."""
        if dictionary not in self._positions:
            self._positions[dictionary] = self._find_in(dictionary)
        return self._positions[dictionary]

    def _find_in(self, dictionary: WordList) -> np.ndarray:
        entries = entries_of(dictionary)
        found, listed = np.split(
            find(pa.chunked_array([self._words, self.headwords]), entries), [len(self._words)]
        )
        if not (self._knows_forms and dictionary.entries == "forms"):
            found[~self._own_form] = -1
        found = np.where((found < 0) & ~self.skipped, listed.take(self.lemma), found)
        waiting, rank = np.flatnonzero(found < 0), 1
        while len(waiting := waiting.compress(self._choices.take(waiting) > rank)):
            found[waiting] = listed[self._headword[self._offsets[waiting] + rank]]
            waiting, rank = waiting.compress(found[waiting] < 0), rank + 1
        for stems in stems_of(dictionary):
            waiting = np.flatnonzero(found < 0)
            beginnings = pc.utf8_slice_codeunits(take(self._words, waiting), 0, len(next(iter(stems))))
            found[waiting] = np.array([*stems.values(), -1])[find(beginnings, stems)]
        return found
