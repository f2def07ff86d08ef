"""The only pass over every byte of a text: cut it into pieces, and see which capitals stand inside a sentence.

A piece is a run of anything but spaces and the punctuation of prose. Nearly always it is one word; otherwise it may
be an address, a number or an emoticon. The tokeniser settles that later, once for each distinct piece.
Every step here runs outside the interpreter's lock.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from xling.errors import InputError
from xling.languages.arrays import Strings
from xling.languages.spans import Spans

LONGEST_PIECE = 30_000
"""In bytes. A Chinese clause is one piece, so this is far above the length of any word."""
CONTEXT = 2 * LONGEST_PIECE + 100
"""The bytes on each side of a block that can bear on its pieces."""

_WIDE_SEPARATORS = "\u00a0«»\u2009\u202f–—“”„…\u3000、。"
_WITHIN_SENTENCE = (" ", "  ", ",", ", ", ",  ", "; ", "\u00a0", ",\u00a0")
_TITLES = ["Mr", "Mrs", "Ms", "Dr", "Mme", "Mlle"]
_LOWER_IN_HEADLINES = "a an and as at but by for from in into nor of on or the to vs with"
_LONGEST_LOWER_RUN = 3
_SMALL, _CAPITAL, _HEADLINE_CAPITAL = 1, 2, 3
_IS_LETTER = np.array([chr(octet).isalpha() or octet >= 0x80 for octet in range(256)])
_CLOSES, _ENDS_AFTER_STOP = (np.isin(np.arange(256), list(marks)) for marks in (b":;)", b".?'-"))


class UnreadableText(InputError):
    """Its cause reads on from the name of the text, which only the caller knows."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"The text {self.cause}"


@dataclass(frozen=True, eq=False)
class Pieces:
    distinct: Strings
    piece: np.ndarray
    """For each occurrence, its position in `distinct`."""
    start: np.ndarray
    """For each occurrence, its offset in bytes."""
    inside: np.ndarray
    """The occurrences that have a capital inside a sentence."""


def scan(data: bytes | bytearray | memoryview, start: int = 0, stop: int | None = None) -> Pieces:
    """The pieces of UTF-8 text that begin between two offsets. The bytes outside them serve as context."""
    pieces = _pieces(np.frombuffer(data, np.uint8))
    first, last = np.searchsorted(pieces.starts, [start, len(data) if stop is None else stop]).tolist()
    own = pieces[first:last]
    if own.lengths.max(initial=0) > LONGEST_PIECE:
        raise UnreadableText(
            f"has over {LONGEST_PIECE:,} bytes in a row with no space or punctuation, which is xling's limit."
        )
    written, piece = own.distinct()
    try:
        distinct = written.cast(pa.string())
    except pa.ArrowInvalid as error:
        raise UnreadableText(
            "is not UTF-8 throughout. Name the right --encoding, or mend the file."
        ) from error
    inside = _capitals_inside(pieces)
    return Pieces(distinct, piece, own.starts, inside[(first <= inside) & (inside < last)] - first)


def _pieces(octets: np.ndarray) -> Spans:
    padded = np.zeros(len(octets) + 2, bool)
    in_piece = padded[1:-1]

    def marked() -> Spans:
        edges = np.flatnonzero(padded[1:] != padded[:-1])
        return Spans.within([octets], edges[::2].copy(), edges[1::2] - edges[::2])

    _drop_punctuation(octets, in_piece, _fill(octets, in_piece))
    pieces = marked()
    endless = pieces[np.flatnonzero(pieces.lengths > LONGEST_PIECE)]  # such as an embedded picture
    for start, end in zip(endless.starts, endless.ends, strict=True):
        in_piece[start:end] = _IS_LETTER.take(octets[start:end])
    return marked() if len(endless) else pieces


def _fill(octets: np.ndarray, in_piece: np.ndarray, stride: int = 1 << 17) -> np.ndarray:
    """Mark the bytes that can be in a piece. Returns the offsets of those that depend on their neighbours."""
    doubtful = np.empty(len(octets), bool)
    for offset in range(0, len(octets), stride):  # a stride at a time stays in the processor's cache
        part = octets[offset : offset + stride]
        in_piece[offset : offset + stride] = (part > ord('"')) & (part != ord(","))
        paired = part | 1  # ( with ), and : with ;
        doubtful[offset : offset + stride] = (
            (part == ord("."))
            | (part == ord("?"))
            | (paired == ord(")"))
            | (paired == ord(";"))
            | ((part | 0x21) == 0xE3)  # the first bytes of the wide separators
        )
    return np.flatnonzero(doubtful)


def _drop_punctuation(octets: np.ndarray, in_piece: np.ndarray, doubtful: np.ndarray) -> None:
    def near(offsets: np.ndarray, step: int) -> np.ndarray:
        return octets.take(offsets + step, mode="clip")

    def is_gap(offsets: np.ndarray) -> np.ndarray:
        return ~in_piece.take(offsets, mode="clip") | (offsets < 0) | (offsets >= len(octets))

    def has_letters(offsets: np.ndarray, step: int) -> np.ndarray:
        return _IS_LETTER.take(near(offsets, step)) & _IS_LETTER.take(near(offsets, 2 * step))

    marks = near(doubtful, 0)
    leads = doubtful[marks >= 0x80]
    following = [near(leads, step) for step in range(3)]
    for separator in map(str.encode, _WIDE_SEPARATORS):
        found = leads[
            np.logical_and.reduce([following[step] == octet for step, octet in enumerate(separator)])
        ]
        for step in range(len(separator)):
            in_piece.put(found + step, False, mode="clip")
    # A stop stays inside example.org, and a colon or bracket anywhere but at the edge of a word.
    stops = doubtful[(marks == ord(".")) | (marks == ord("?"))]
    in_piece[stops[is_gap(stops + 1) | _ENDS_AFTER_STOP.take(near(stops, 1))]] = False
    closing, opening = doubtful[_CLOSES.take(marks)], doubtful[marks == ord("(")]
    in_piece[closing[is_gap(closing + 1) & has_letters(closing, -1)]] = False
    in_piece[opening[is_gap(opening - 1) & has_letters(opening, 1)]] = False


@cache
def _initial_table() -> np.ndarray:
    """The case of a piece's first letter, by its first two bytes. Every cased alphabet in wide use fits in two."""
    table = np.zeros((256, 256), np.int8)
    for letter in map(chr, range(0x590)):
        if letter.islower():
            table[tuple(letter.encode())] = _SMALL
        elif letter.isupper():
            table[tuple(letter.encode())] = _HEADLINE_CAPITAL if letter < "\u0370" else _CAPITAL
    return table.T.ravel()


def _capitals_inside(pieces: Spans) -> np.ndarray:
    """The capitalised pieces that follow a word of their own sentence and line, outside headlines, or a title."""
    initials = _initial_table().take(pieces.openings(2).view("<u2")[:, 0])
    capitals = np.flatnonzero(initials[1:] >= _CAPITAL) + 1
    gaps, before = pieces.gaps_before(capitals), initials.take(capitals - 1)
    after_capital = np.flatnonzero(before == _HEADLINE_CAPITAL)
    titled = capitals[after_capital[gaps[after_capital].among([". ", " "])]]
    titled = titled[pieces[titled - 1].among(_TITLES)]

    follows_word = (before > 0) & _IS_LETTER.take(
        pieces.octets.take(gaps.starts - 1)
    )  # a smiley may end a sentence
    inner = capitals.compress(follows_word & gaps.among(_WITHIN_SENTENCE))
    is_inside = np.zeros(len(initials), bool)
    is_inside[titled] = True
    is_inside[inner] |= initials[inner] == _CAPITAL  # only the Latin script has headlines in title case
    for step in (-1, 1):
        inner = inner.compress(~is_inside[inner])
        is_inside[inner] = _lower_case_beside(pieces, initials, inner, step)
    return np.flatnonzero(is_inside)


def _lower_case_beside(pieces: Spans, initials: np.ndarray, chosen: np.ndarray, step: int) -> np.ndarray:
    """Whether the next word on one side is one that a headline would have capitalised, and is not."""
    found = np.zeros(len(chosen), bool)
    waiting = np.arange(len(chosen))
    for distance in range(1, _LONGEST_LOWER_RUN + 2):
        neighbour = chosen[waiting] + step * distance
        usable = (neighbour >= 0) & (neighbour < len(initials))
        usable &= initials.take(neighbour, mode="clip") == _SMALL
        usable[usable] = pieces.gaps_before(np.maximum(neighbour, neighbour - step)[usable]).among(
            _WITHIN_SENTENCE
        )
        waiting = waiting[usable]
        minor = pieces[neighbour[usable]].among(_LOWER_IN_HEADLINES.split())
        found[waiting] = ~minor
        waiting = waiting.compress(minor)
    return found
