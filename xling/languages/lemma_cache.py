"""Words' readings, kept on disk, since lemmatising a large vocabulary takes longer than counting its text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from xling.cache import Cache
from xling.languages.arrays import Strings, find, strings, take, to_arrow, to_numpy

_SLOTS = [str(number) for number in range(12)]


@dataclass(frozen=True, eq=False)
class Readings:
    """Parallel arrays: each word, and the two parts of its `lemmatisers.WordReading`."""

    words: Strings
    own_form: np.ndarray
    headwords: Strings

    def __len__(self) -> int:
        return len(self.words)

    @classmethod
    def of(cls, words: Strings, readings: Sequence[tuple[bool, str]]) -> Readings:
        own_form = np.fromiter((likely for likely, _ in readings), bool, len(readings))
        return cls(words, own_form, strings(headwords for _, headwords in readings))

    @classmethod
    def none(cls) -> Readings:
        return cls.of(strings([]), [])

    @classmethod
    def joined(cls, parts: Sequence[Readings]) -> Readings:
        return cls(
            pa.concat_arrays([part.words for part in parts]),
            np.concatenate([part.own_form for part in parts]),
            pa.concat_arrays([part.headwords for part in parts]),
        )

    def take(self, rows: np.ndarray) -> Readings:
        return Readings(take(self.words, rows), self.own_form[rows], take(self.headwords, rows))


class ReadingCache:
    """Readings in a few large parts, so that a vocabulary is looked up by one join and not word by word."""

    def __init__(self, capacity: int, *name: str) -> None:
        self._cache, self._capacity = Cache("lemmas", *name), capacity

    def find(self, words: Strings) -> tuple[np.ndarray, Readings]:
        """The positions of the words that it holds, some perhaps twice, and their readings."""
        stored = list(self._parts.values())
        places = find(pa.chunked_array([part.words for part in stored]), words)
        parts = np.split(places, np.cumsum([len(part) for part in stored[:-1]]))
        found = [part.take(np.flatnonzero(place >= 0)) for part, place in zip(stored, parts, strict=True)]
        return places[places >= 0], Readings.joined(found)

    def add(self, readings: Readings) -> None:
        """The readings join the smallest part, which is the quickest to write again."""
        room = self._capacity - sum(map(len, self._parts.values()))
        if room <= 0 or not len(readings):
            return
        slot = min(_SLOTS, key=lambda slot: len(self._parts[slot]))
        part = Readings.joined([self._parts[slot], readings.take(np.arange(min(room, len(readings))))])
        self._parts[slot] = part
        columns = [part.words, to_arrow(part.own_form), part.headwords]
        self._cache.put({slot: pa.RecordBatch.from_arrays(columns, schema=_SCHEMA).serialize().to_pybytes()})

    @cached_property
    def _parts(self) -> dict[str, Readings]:
        parts = dict.fromkeys(_SLOTS, Readings.none())
        for slot, content in self._cache.get(_SLOTS).items():
            words, own_form, headwords = pa.ipc.read_record_batch(content, _SCHEMA).columns
            parts[slot] = Readings(words, to_numpy(own_form), headwords)
        return parts


_SCHEMA = pa.schema({"word": pa.string(), "own_form": pa.bool_(), "headwords": pa.string()})
