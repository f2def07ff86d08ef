"""Counting the pieces of a block of text. Threads and Dask workers all run these functions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.counting.cleaning import cleaned, with_whole_words, without_boilerplate
from xling.errors import InputError
from xling.formats.decoding import decode
from xling.languages.arrays import Strings, strings
from xling.languages.scanner import CONTEXT, UnreadableText, scan
from xling.languages.spans import contents
from xling.languages.sparse_counts import CASES, INSIDE, LOWER, Bags
from xling.languages.tokeniser import tokenised
from xling.languages.workers import Item

_BETWEEN_TEXTS = b"\n\n<\n\n"
"""No paragraph or tag runs across it."""


@dataclass(frozen=True)
class Block:
    """The words that begin in `data[start:stop]`. The bytes around them are context, so a cut may fall anywhere."""

    data: bytes
    start: int
    stop: int


def into_blocks(chunks: Iterable[bytes], start: int = 0, stop: float = np.inf) -> Iterator[Block]:
    """Blocks that cover a stream of UTF-8 between two offsets, about one for each chunk."""
    window, offset = b"", 0
    for chunk in chunks:
        window += chunk
        if offset + len(window) >= stop + CONTEXT:
            break
        if (end := len(window) - CONTEXT) > max(start - offset, CONTEXT):
            yield Block(window, start - offset, end)
            start, offset, window = offset + end, offset + end - CONTEXT, window[end - CONTEXT :]
    yield Block(window + _BETWEEN_TEXTS, start - offset, int(min(len(window), stop - offset)))


def count_block(block: Block) -> Bags:
    data, edges = cleaned(without_boilerplate(block.data), np.array([block.start, block.stop]))
    pieces = scan(data, *edges.tolist())
    by_case = np.zeros((len(pieces.distinct), len(CASES)), np.int64)
    by_case[:, INSIDE] = np.bincount(pieces.piece[pieces.inside], minlength=len(by_case))
    by_case[:, LOWER] = np.bincount(pieces.piece, minlength=len(by_case)) - by_case[:, INSIDE]
    return Bags.of_one_text(pieces.distinct, by_case)


def count_each(texts: pa.Array) -> Bags:
    """The pieces of many short texts, in one pass over them all."""
    nothing, line_end = strings(["", "\n"])
    lines = pc.binary_join_element_wise(texts, nothing, line_end, null_handling="replace")
    octets, offsets = contents(lines)
    return _count_between(octets.data, offsets)


def _count_between(data: bytes | memoryview, offsets: np.ndarray) -> Bags:
    pieces, texts = scan(data), len(offsets) - 1
    text = np.repeat(np.arange(texts, dtype=np.int32), np.diff(np.searchsorted(pieces.start, offsets)))
    case = np.full(len(text), LOWER, np.int8)
    case[pieces.inside] = INSIDE
    return Bags(pieces.distinct, texts, text, pieces.piece, case, np.ones(len(text), np.int64))


@dataclass(frozen=True)
class ShortText:
    """A text that is small enough to be counted in one pass with its neighbours."""

    name: str
    data: bytes


def in_lots(items: Iterable[Item], size_of: Callable[[Item], int], enough: int) -> Iterator[list[Item]]:
    lot, size = [], 0
    for item in items:
        lot.append(item)
        size += size_of(item) + 1
        if size > enough:
            yield lot
            lot, size = [], 0
    if lot:
        yield lot


def count_short_texts(texts: list[ShortText], lang: str | None) -> tuple[Strings, Bags]:
    """The texts' names and words."""
    parts = [without_boilerplate(text.data) + _BETWEEN_TEXTS for text in texts]
    try:
        pieces = _count_between(*cleaned(b"".join(parts), np.cumsum([0, *map(len, parts)])))
    except UnreadableText:
        for text in texts:  # to say which one
            decode(text.data, text.name, "utf-8")
            with naming(text.name):
                count_block(Block(text.data, 0, len(text.data)))
        raise
    return strings(text.name for text in texts), with_whole_words(tokenised(pieces, lang))


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Say which input the scanner could not read."""
    try:
        yield
    except UnreadableText as error:
        raise InputError(f"{name} {error.cause}") from error
