"""Between Arrow's strings, NumPy's numbers and Python's lists.

`pyarrow.array` imports pandas, which takes longer than scoring a story, so arrays are made from buffers.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.languages.spans import Spans, contents, slots

Strings: TypeAlias = pa.StringArray
NOWHERE = np.zeros(0, np.intp)
"""No positions."""
_SPARE_BITS = 4


def strings(items: Iterable[str] | Strings) -> Strings:
    if isinstance(items, pa.Array):
        return items
    encoded = list(map(str.encode, items, repeat("utf-8"), repeat("replace")))
    offsets = np.zeros(len(encoded) + 1, np.int32)
    np.cumsum(np.fromiter(map(len, encoded), np.int32, len(encoded)), out=offsets[1:])
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def to_arrow(values: np.ndarray) -> pa.Array:
    buffer = np.packbits(values, bitorder="little") if values.dtype == bool else np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(buffer)])


def to_numpy(array: pa.Array) -> np.ndarray:
    """Integers or truth values. What stands in the place of a null is undefined."""
    if pa.types.is_boolean(array.type):
        return _bits(array, 1)
    return np.frombuffer(array.buffers()[1] or b"", str(array.type), array.offset + len(array))[
        array.offset :
    ]


def _bits(array: pa.Array, buffer: int) -> np.ndarray:
    packed = np.frombuffer(array.buffers()[buffer] or b"", np.uint8)
    return np.unpackbits(packed, count=array.offset + len(array), bitorder="little")[array.offset :].view(
        bool
    )


def release_memory() -> None:
    """Allocators keep what was freed, which can double a large run's peak."""
    pa.default_memory_pool().release_unused()
    pa.system_memory_pool().release_unused()


def take(array: pa.Array, positions: np.ndarray) -> pa.Array:
    return pc.take(array, to_arrow(positions))


def find(words: Strings, among: Strings | Iterable[str]) -> np.ndarray:
    """Each word's position in `among`, or -1."""
    found = pc.index_in(words, value_set=strings(among))
    if isinstance(found, pa.ChunkedArray):
        found = pa.concat_arrays([pa.nulls(0, found.type), *found.chunks])
    return np.where(_bits(found, 0), to_numpy(found), -1) if found.null_count else to_numpy(found).copy()


def find_numbers(numbers: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Each 64-bit number's first position in sorted `among`, or -1. Most are ruled out by a hash, with no search."""
    bits = len(among).bit_length() + _SPARE_BITS
    is_taken = np.zeros(2**bits, bool)
    is_taken[slots(among.view(np.uint64)[:, None], bits)] = True
    likely = np.flatnonzero(is_taken.take(slots(numbers.view(np.uint64)[:, None], bits)))
    place = np.searchsorted(among, numbers[likely]).clip(max=len(among) - 1)
    found = np.full(len(numbers), -1, np.int32)
    found[likely] = np.where(among[place] == numbers[likely], place, -1)
    return found


def distinct(parts: Sequence[Strings]) -> tuple[Strings, np.ndarray]:
    """The distinct strings of all the parts, in order of appearance, and each string's position among them."""
    found, position = Spans.of(parts).distinct()
    return found.view(pa.string()), position


def extended(known: Strings, more: Strings) -> tuple[Strings, np.ndarray]:
    """`known` followed by those of `more` that it lacks, and where each of `more` then stands. Both are distinct.

    Only `more` is put in a hash table, which for millions of strings would be the largest thing in memory.
    """
    if not len(known):
        return more, np.arange(len(more))
    position = np.full(len(more), -1, np.int32)
    if len(more):
        among_more = find(known, more)
        shared = np.flatnonzero(among_more >= 0)
        position[among_more[shared]] = shared
    lacking = np.flatnonzero(position < 0)
    position[lacking] = np.arange(len(known), len(known) + len(lacking))
    return (pa.concat_arrays([known, take(more, lacking)]) if len(lacking) else known), position


def matching(words: Strings, pattern: str, only: np.ndarray | None = None) -> np.ndarray:
    """Whether the pattern is found in each. `only` marks those in which it can be, by some quicker test."""
    if only is None:
        return to_numpy(pc.match_substring_regex(words, pattern))
    found = only.copy()
    found[only] = matching(take(words, np.flatnonzero(only)), pattern)
    return found


def holding(texts: Strings, wanted: bytes) -> np.ndarray:
    """Whether each has any of a few bytes, at a tenth of the cost of a pattern."""
    octets, offsets = contents(texts)
    is_wanted = np.zeros(len(octets) + 1, bool)
    for octet in wanted:
        is_wanted[:-1] |= octets == octet
    if not is_wanted.any():
        return np.zeros(len(texts), bool)
    return np.logical_or.reduceat(is_wanted, offsets[:-1]) & (np.diff(offsets) > 0)


def first_bytes(words: Strings) -> np.ndarray:
    """With 0 for an empty string."""
    octets, offsets = contents(words)
    first, filled = np.zeros(len(words), np.uint8), np.diff(offsets) > 0
    first[filled] = octets.take(offsets[:-1][filled])
    return first


def expand(owner: np.ndarray, owners: int, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Replace each of `chosen` by the items that it owns, given every item's owner in rising order.

    Returns, for each item that results, its place in `chosen` and its number.
    """
    sizes = np.bincount(owner, minlength=owners)
    repeats = sizes[chosen]
    place = np.repeat(np.arange(len(chosen)), repeats)
    shift = np.cumsum(sizes, out=sizes)[chosen] - np.cumsum(repeats)
    return place, np.arange(len(place)) + shift[place]
