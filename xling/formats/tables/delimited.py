"""The cells of comma-, semicolon- and tab-separated text, of any length.

The csv module is slower than counting the words, and Arrow's reader takes neither ragged rows nor a stray
quotation mark. So the marks are found with NumPy, and the cells are the bytes that remain without them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.errors import InputError
from xling.formats import limits
from xling.formats.decoding import whole_lines
from xling.formats.tables.headings import folded
from xling.languages.arrays import Strings, matching, strings, take, to_arrow, to_numpy

PADDING = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\ufeff"
SAMPLE_CHARACTERS = 20_000

_DELIMITERS = ["\t", ";", ",", "|"]
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n')
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 5_000
# xling's own CSV files put an apostrophe before text that a spreadsheet would run as a formula.
_FORMULA_GUARD = re.compile(r"'{1,9}(?:\s*[=+\-@]|[\t\r])")
_QUOTE, _SPACE, _TAB, _RETURN, _LINE_END = b'" \t\r\n'
_STAND_IN = "\x1f"
_MOST_SPACES = 100


@dataclass(frozen=True)
class Cells:
    """Rows of stripped strings. Row i is `flat[firsts[i] : firsts[i] + widths[i]]`."""

    flat: Strings
    firsts: np.ndarray
    widths: np.ndarray
    rows: np.ndarray
    """Each row's number in the file."""

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: np.ndarray | slice) -> Cells:
        return Cells(self.flat, self.firsts[chosen], self.widths[chosen], self.rows[chosen])

    def column(self, place: int) -> Strings:
        """With an empty string for each row that is too short."""
        cells = take(self.flat, self.firsts + np.minimum(place, self.widths - 1))
        short = self.widths <= place
        return pc.if_else(to_arrow(short), strings([""])[0], cells) if short.any() else cells

    def filled_from(self, place: int) -> np.ndarray:
        """Whether each row holds anything in this column or a later one."""
        before = np.r_[0, np.cumsum(to_numpy(pc.binary_length(self.flat)))]
        return before[self.firsts + self.widths] > before[self.firsts + np.minimum(place, self.widths)]

    def filled(self) -> Cells:
        """The rows that hold anything."""
        return self[self.filled_from(0)]

    def as_lists(self) -> list[list[str]]:
        cells = self.flat[: self.firsts[-1] + self.widths[-1]].to_pylist() if len(self) else []
        spans = zip(self.firsts.tolist(), self.widths.tolist(), strict=True)
        return [cells[first : first + width] for first, width in spans]


def detect_delimiter(text: str, suffix: str = "", wanted: Sequence[str] = ()) -> str:
    """The delimiter of a text's first lines. A single column gets a tab, which splits nothing.

    Where a line holds the `wanted` headings, its delimiter is the table's.
    """
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = [line[:_SAMPLE_WIDTH] for line in text[:SAMPLE_CHARACTERS].splitlines()]
    names = {folded(name) for name in wanted if not name.isdecimal()}
    for line in lines[:_SAMPLE_LINES] if names else ():
        for mark in sorted(_DELIMITERS, key=line.count, reverse=True):
            if names <= {folded(cell.strip(PADDING + '"')) for cell in line.split(mark)}:
                return mark
    if suffix == ".tsv" and "\t" in text[:SAMPLE_CHARACTERS]:
        return "\t"
    from clevercsv import Detector

    data = [line for line in lines if not line.startswith(("#", "!"))]
    sample = "\n".join(data[:_SAMPLE_LINES]).replace("\0", "")
    dialect = Detector().detect(sample, delimiters=_DELIMITERS) if sample.strip() else None
    if dialect is None:
        return next((delimiter for delimiter in _DELIMITERS if delimiter in sample), "\t")
    return dialect.delimiter or "\t"


def delimited_cells(
    chunks: Iterable[bytes], name: str, delimiter: str, quoted: bool = True
) -> Iterator[Cells]:
    """The rows, about a chunk of UTF-8 at a time.

    A quotation mark that opens no well-formed cell, such as the entry ", is a character like any other.
    """
    mark = delimiter if len(delimiter.encode()) == 1 else _STAND_IN
    rest, line = b"", 1
    for lines in chain(whole_lines(chunks, name), [b""]):
        if line == 1 and not rest and _EXCEL_HINT.match(lines[:20].decode(errors="ignore")):
            lines = lines[lines.index(b"\n") :]
        if len(rest) > limits.ROW_BYTES:
            raise InputError(
                f"{name}, row {line}: a quotation mark is left open, or the row is longer than "
                f"{limits.ROW_BYTES:,} bytes."
            )
        data = rest + (lines if mark == delimiter else lines.replace(delimiter.encode(), mark.encode()))
        octets = np.frombuffer(data, np.uint8)
        marks = np.flatnonzero((octets == ord(mark)) | (octets == _LINE_END))
        line_ends = marks[octets[marks] == _LINE_END]
        quotes = np.flatnonzero(octets == _QUOTE) if quoted and b'"' in data else marks[:0]
        spans, open_from = _quoted_spans(octets, quotes, line_ends, ord(mark))
        stretches = np.diff(np.searchsorted(marks, spans.ravel()), prepend=0, append=len(marks))
        ends = marks[np.repeat(np.arange(len(stretches)) % 2 == 0, stretches)]
        # A row with an open quotation waits for the next lines, if there are any.
        lasts = np.flatnonzero((octets[ends] == _LINE_END) & (ends < (open_from if lines else len(data))))
        if not len(lasts):
            rest = data
            continue
        ends = ends[: lasts[-1] + 1]
        returns = line_ends[octets[line_ends - 1] == _RETURN] - 1
        syntax = np.sort(np.r_[_syntax(quotes, spans), returns], kind="stable")
        flat = _between(octets[: ends[-1] + 1], ends, syntax[syntax < ends[-1]])
        numbers = line + np.r_[0, np.searchsorted(line_ends, ends[lasts]) + 1]
        flat = _as_text(flat, name, line, quoted)
        flat = flat if mark == delimiter else pc.replace_substring(flat, mark, delimiter)
        yield Cells(flat, np.r_[0, lasts[:-1] + 1], np.diff(lasts, prepend=-1), numbers[:-1])
        rest, line = data[ends[-1] + 1 :], int(numbers[-1])


def guarded(value: object) -> object:
    """A cell that no spreadsheet runs as a formula, and that reads back as it was."""
    return f"'{value}" if isinstance(value, str) and _FORMULA_GUARD.match(f"'{value}") else value


def _quoted_spans(
    octets: np.ndarray, quotes: np.ndarray, line_ends: np.ndarray, mark: int
) -> tuple[np.ndarray, int]:
    """The opening and closing mark of each quoted cell, and the offset of one that is still open, or else the end.

    Inside a cell the marks come in twos, so a cell runs from one run of odd length to the next.
    """
    if not len(quotes):
        return np.zeros((0, 2), np.intp), len(octets)
    begins_run = np.diff(quotes, prepend=-2) > 1
    first, last = quotes[begins_run], quotes[np.roll(begins_run, -1)]
    opens, closes = _borders(octets, first, -1, mark), _borders(octets, last, 1, mark)
    odd = (last - first) % 2 == 0
    # The end of the data stands in for the mark that would close the last run.
    spans = np.c_[first[odd], np.r_[last[odd], len(octets)][1:]]
    sound = opens[odd] & np.r_[closes[odd], True][1:] & ~_swallow_rows(octets, spans, line_ends, mark)
    # A run that closes one cell cannot open another, so of sound spans in a row every second is a cell.
    position = np.arange(len(sound))
    spans = spans[sound & ((position - np.maximum.accumulate(np.where(sound, -1, position))) % 2 == 1)]
    unclosed = spans[:, 1] == len(octets)
    open_from, spans = spans[unclosed, 0].min(initial=len(octets)), spans[~unclosed]
    only_marks = np.c_[first, last][~odd & opens & closes]
    only_marks = only_marks[np.searchsorted(spans.ravel(), only_marks[:, 0]) % 2 == 0]
    return np.sort(np.r_[spans, only_marks].ravel(), kind="stable").reshape(-1, 2), open_from


def _borders(octets: np.ndarray, places: np.ndarray, step: int, mark: int) -> np.ndarray:
    """Whether only spaces part each place from the edge of its cell. Offset -1 is the closing line end."""
    places = places + step
    spaced = np.flatnonzero(octets[places] == _SPACE)
    for _ in range(_MOST_SPACES if mark != _SPACE and len(spaced) else 0):
        places[spaced] += step
        spaced = spaced[octets[places[spaced]] == _SPACE]
    return np.isin(octets[places], (mark, _RETURN, _LINE_END))


def _swallow_rows(octets: np.ndarray, spans: np.ndarray, line_ends: np.ndarray, mark: int) -> np.ndarray:
    """Whether each span of several lines is really the rows between two stray quotation marks."""

    def hold(places: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        return np.searchsorted(places, chosen[:, 0]) < np.searchsorted(places, chosen[:, 1])

    suspect = hold(np.flatnonzero(octets == _TAB), spans) if mark == _TAB else octets[spans[:, 0] + 1] == mark
    suspect[suspect] = hold(line_ends, spans[suspect])
    return suspect


def _syntax(quotes: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The quotation marks that are no text: those around a cell, and one of each two inside."""
    if not len(spans):
        return quotes[:0]
    span = np.maximum(np.searchsorted(spans[:, 0], quotes, "right") - 1, 0)
    rank = np.arange(len(quotes)) - np.searchsorted(quotes, spans[:, 0])[span]
    return quotes[((rank >= 0) & (rank % 2 == 0) & (quotes < spans[span, 1])) | (quotes == spans[span, 1])]


def _between(octets: np.ndarray, ends: np.ndarray, syntax: np.ndarray) -> pa.Array:
    kept = np.ones(len(octets), bool)
    kept[ends] = kept[syntax] = False
    offsets = np.r_[0, ends - np.arange(len(ends)) - np.searchsorted(syntax, ends)].astype(np.int32)
    return pa.Array.from_buffers(pa.binary(), len(ends), [None, *map(pa.py_buffer, (offsets, octets[kept]))])


def _as_text(cells: pa.Array, name: str, line: int, quoted: bool) -> Strings:
    try:
        texts = pc.utf8_trim(cells.cast(pa.string()), PADDING)
    except pa.ArrowInvalid as error:
        raise InputError(
            f"{name} is not UTF-8 after line {line}. Name the right --encoding, or mend the file."
        ) from error
    marked = np.flatnonzero(to_numpy(pc.starts_with(texts, "'")) if quoted else [])
    if not matching(take(texts, marked), f"^{_FORMULA_GUARD.pattern}").any():
        return texts
    is_guarded = to_arrow(matching(texts, f"^{_FORMULA_GUARD.pattern}"))
    return pc.replace_with_mask(texts, is_guarded, pc.utf8_slice_codeunits(texts.filter(is_guarded), 1))
