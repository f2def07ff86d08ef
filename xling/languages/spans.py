"""Telling millions of short strings apart.

Arrow hashes one string at a time, and waits for memory at each. Here a short string is a few 64-bit numbers, which
NumPy hashes and compares by the thousand, two or three times as fast. Arrow gets only what is left over.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_NARROW, _WIDE = 16, 32
"""The bytes of a key: enough for nearly every word in an alphabet of one byte a letter, and of two."""
_AT_ONCE = 2**15
"""So many keys stay in the processor's cache."""
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Spans:
    """Stretches of some bytes. Spare bytes follow the last, so that a key can be read from anywhere."""

    octets: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def within(cls, parts: Sequence[np.ndarray], starts: np.ndarray, lengths: np.ndarray) -> Spans:
        return cls(np.concatenate([*parts, np.zeros(_WIDE, np.uint8)]), starts, lengths)

    @classmethod
    def of(cls, parts: Sequence[pa.Array]) -> Spans:
        """All the strings of the parts."""
        octets, offsets = zip(*map(contents, parts), strict=True)
        lengths = np.concatenate(list(map(np.diff, offsets)), dtype=np.intp)
        return cls.within(octets, np.cumsum(lengths) - lengths, lengths)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: np.ndarray | slice) -> Spans:
        return Spans(self.octets, self.starts[chosen], self.lengths[chosen])

    @property
    def ends(self) -> np.ndarray:
        return self.starts + self.lengths

    def gaps_before(self, chosen: np.ndarray) -> Spans:
        """What lies between each of these and the one before it."""
        ends = self[chosen - 1].ends
        return Spans(self.octets, ends, self.starts[chosen] - ends)

    def openings(self, width: int) -> np.ndarray:
        """A row for each, of so many bytes from its start on."""
        everywhere = np.ndarray(len(self.octets) - width + 1, f"V{width}", self.octets, strides=(1,))
        return everywhere[self.starts].view((np.uint8, width))

    def among(self, words: Sequence[str]) -> np.ndarray:
        """Whether each is one of a few words of under eight bytes."""
        wanted = np.array([word.encode() for word in words], "S8").view((np.uint8, 8))
        wanted[:, -1] = np.count_nonzero(wanted, axis=1)
        return np.logical_or.reduce(wanted.view(np.uint64) == self._keys(8)[:, 0])

    def as_binary(self) -> pa.Array:
        """They must be in order, and not overlap."""
        bounds = np.zeros(2 * len(self) + 1, np.int64)
        bounds[1::2], bounds[2::2] = self.starts, self.ends
        with_gaps = _array(pa.large_binary(), 2 * len(self), bounds, self.octets)
        return with_gaps.take(_array(pa.int64(), len(self), np.arange(1, len(bounds), 2))).cast(pa.binary())

    def distinct(self) -> tuple[pa.Array, np.ndarray]:
        """The distinct ones in order of appearance, and each one's position among them."""
        first = self.first_alike()
        new = np.flatnonzero(first == np.arange(len(first), dtype=np.int32))
        position = np.empty_like(first)
        position[new] = np.arange(len(new))
        return self[new].as_binary(), position.take(first)

    def first_alike(self) -> np.ndarray:
        """For each, the number of the first that has the same bytes."""
        width = _WIDE if 2 * self.lengths.sum() > _NARROW * len(self) else _NARROW
        bits = max(len(self).bit_length(), 1)
        first_in_slot = np.full(2**bits, len(self), np.int32)
        keys, first = np.empty((len(self), width // 8), np.uint64), np.empty(len(self), np.int32)
        is_doubtful = self.lengths >= width
        for start in range(0, len(self), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            keys[part] = own = self[part]._keys(width)
            slot = slots(own, bits)
            np.minimum.at(first_in_slot, slot, np.arange(start, start + len(slot), dtype=np.int32))
            first[part] = first_in_slot.take(slot)
            is_doubtful[part] |= (keys.take(first[part], axis=0) != own).view(f"u{width // 8}")[:, 0] > 0
        # These are too long for a key, or found their slot taken by another string.
        if len(rest := np.flatnonzero(is_doubtful)):
            kind = np.frombuffer(pc.dictionary_encode(self[rest].as_binary()).indices.buffers()[1], np.int32)
            first[rest] = rest[np.diff(np.maximum.accumulate(kind), prepend=-1) > 0][kind]
        return first

    def _keys(self, width: int) -> np.ndarray:
        """A row of numbers for each: as many of its bytes as fit, then zeros, and in the last byte its length."""
        kept = np.tri(width + 1, width, -1, np.uint8) * np.uint8(0xFF)
        keys = self.openings(width)
        keys &= kept.take(self.lengths, axis=0, mode="clip")
        keys[:, -1] = np.minimum(self.lengths, width)
        return keys.view(np.uint64)


def contents(array: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The bytes of Arrow's strings, and the offsets at which each starts and the last ends."""
    array = array.cast(pa.string())
    _, offsets, data = array.buffers()
    bounds = (
        np.frombuffer(offsets, np.int32, len(array) + 1, 4 * array.offset)
        if len(array)
        else np.zeros(1, np.int32)
    )
    return np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]


def slots(keys: np.ndarray, bits: int) -> np.ndarray:
    """For each row of 64-bit numbers, a hash of so many bits."""
    mixed = keys[:, 0] * _SCRAMBLE
    for column in keys.T[1:]:
        mixed += column
        mixed *= _SCRAMBLE
    return (mixed >> np.uint64(64 - bits)).view(np.int64)


def _array(kind: pa.DataType, length: int, *buffers: np.ndarray) -> pa.Array:
    return pa.Array.from_buffers(kind, length, [None, *map(pa.py_buffer, buffers)])
