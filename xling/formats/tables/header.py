"""Telling a table's titles and header from its data."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress

from xling.errors import InputError
from xling.formats.tables import headings
from xling.formats.tables.numerals import MISSING, counts_up, is_numeric

Row = Sequence[str]
Recogniser = Callable[[Row], bool]
"""Whether a row is the header, for a caller that knows what to look for."""

SAMPLE_ROWS = 200
"""The header is found from so many opening rows, however long the table is."""

_NUMBER_LIKE = re.compile(r"[-+−–]?[.,]?\d\S*")
_RANGE = re.compile(r"\d+[-–]\d+")
_CYRILLIC = re.compile("[а-яёА-ЯЁ]")
_LONGEST_PREAMBLE = 8


@dataclass(frozen=True)
class Header:
    names: list[str]
    """Each column's heading, or an empty string."""
    lowest: Row
    """Its last row, as it stands. Empty if there is no header."""
    first_row: int
    """Data begins at this row of the file."""


def find_header(
    sample: Sequence[Row], numbers: Sequence[int], recognise: Recogniser | None = None, guess: bool = True
) -> Header:
    """The header among a table's opening rows, which have these numbers in the file.

    It is the first row that `recognise` accepts. Failing that, it is guessed from the cells if `guess` allows.
    """
    width = max(map(len, sample))
    rows: list[Row] = [[*row, *[""] * (width - len(row))] for row in sample]
    # Where the header may be missing, only titles can stand above it.
    reach = len(rows) if guess else 1 + next((place for place, row in enumerate(rows) if _filled(row) > 1), 0)
    known = next((place for place, row in enumerate(rows[:reach]) if recognise and recognise(row)), None)
    # Row 0 holds the names that a DataFrame or a JSON file gives its columns.
    top, end = (0, 1) if numbers[0] == 0 else _guessed(rows, numbers) if guess else (0, 0)
    if known is not None and not (top < end and recognise and recognise(_joined(rows[top:end]))):
        top, end = known, known + 1
    if top == end:
        return Header([""] * width, [], numbers[top])
    names = _joined(rows[top:end])[: max(map(len, sample[top:end]))]
    return Header(_with_row_names(names, rows[end:]), rows[end - 1], numbers[end - 1] + 1)


def holding(wanted: Iterable[str | int | None]) -> Recogniser | None:
    """A header that has these headings. Columns that are wanted by number say nothing of it."""
    names = {headings.folded(name) for name in wanted if isinstance(name, str) and not name.isdecimal()}
    return (lambda row: names <= set(map(headings.folded, row))) if names else None


def column_names(names: Row, numbers: Sequence[int] = ()) -> list[str]:
    """Distinct names. A column with no heading, or with that of another, gets its number in the file."""
    numbered = list(zip(names, numbers or range(1, len(names) + 1), strict=True))
    uses = Counter(names)
    found = [f"{name} {number}".strip() if uses[name] > 1 or not name else name for name, number in numbered]
    return found if len(set(found)) == len(found) else [f"{name} ({number})" for name, number in numbered]


def place_of(wanted: str | int, names: Row, numbers: Iterable[int], table: object) -> int:
    """The place of the column with this heading, in any case, or with this number in the file."""
    if wanted in names:
        return names.index(wanted)
    known = {str(number): place for place, number in enumerate(numbers)}
    if isinstance(wanted, str):
        known |= {headings.folded(name): place for place, name in enumerate(names)}
    if (key := headings.folded(str(wanted))) not in known:
        raise InputError(f"{table} has no column '{wanted}'. It has: {', '.join(names[:60])[:600]}.")
    return known[key]


def _guessed(rows: list[Row], numbers: Sequence[int]) -> tuple[int, int]:
    """The positions of the header's first row and of the first row of data."""
    filled = [any(column) for column in zip(*rows, strict=True)]
    rows = [list(compress(row, filled)) for row in rows]
    lower_half = rows[len(rows) // 2 :]
    numeric = [place for place, column in enumerate(zip(*lower_half, strict=True)) if is_numeric(column)]
    top = _after_titles(rows, numeric, numbers)
    if not _is_header(rows[top], rows[top + 1 :], numeric):
        return top, top
    end = top + 1
    while end < min(top + 3, len(rows) - 1) and _continues_header(rows[end - 1], rows[end], numeric):
        end += 1
    return top, end


def _after_titles(rows: list[Row], numeric: list[int], row_numbers: Sequence[int]) -> int:
    """Pass comments, lines of one cell, and a short preamble that a blank line parts from a header."""
    several_columns = 2 * sum(_filled(row) > 1 for row in rows[len(rows) // 2 :]) > len(rows) // 2
    top = 0
    for place, row in enumerate(rows[:-1]):
        comment = row[0].startswith(("#", "!", "//")) and len(row[0]) > 1 and not _has_number(row, numeric)
        if place == top and (comment or (several_columns and _filled(row) == 1 and row[0])):
            top += 1
    for place in range(top + 1, min(top + _LONGEST_PREAMBLE, len(rows) - 1)):
        parted = row_numbers[place] > row_numbers[place - 1] + 1 or _filled(rows[place - 1]) == 1
        row, above = rows[place], rows[top:place]
        named = _filled(row) > 1 and _is_familiar(row) and not _has_number(row, numeric)
        if named and not any(map(_is_familiar, above)) and (parted or not _spans(above[-1])):
            return place
    return top


def _is_header(row: Row, below: list[Row], numeric: list[int]) -> bool:
    if not below:
        return _is_familiar(row)
    if _numbers_columns(row) or (headings.is_familiar(row[0]) and _RANGE.fullmatch(row[-1])):
        return True
    if numeric:
        return not _has_number(row, numeric) and any(row[place] not in MISSING for place in numeric)
    if _is_familiar(row) or any(cell.lower() in ("word", "lemma", "слово") for cell in row):
        return True
    short_and_distinct = len(set(row)) == len(row) and all(len(cell.split()) < 4 for cell in row)
    return short_and_distinct and any(
        _stands_apart(cell, column) for cell, *column in zip(row, *below, strict=True)
    )


def _stands_apart(cell: str, column: Row) -> bool:
    """Whether a cell is unlike those below: Latin above Russian, or none of a few recurring labels."""
    filled = [other.lower() for other in column if other]
    if not (cell and filled):
        return False
    other_script = not _CYRILLIC.search(cell) and all(map(_CYRILLIC.search, filled))
    return other_script or (10 * len(set(filled)) <= len(filled) and cell.lower() not in filled)


def _continues_header(above: Row, row: Row, numeric: list[int]) -> bool:
    """Text in a score column is a second header row only with a sign of it. Otherwise it is a bad value."""
    if _has_number(row, numeric) or not numeric:
        return not numeric and _is_familiar(row) and not _is_familiar(above)
    units = all(row[place][:1] in "([" for place in numeric) and any(row[place] for place in numeric)
    return (
        not row[0] or units or _is_familiar(row) or (_spans(above) and all(row[place] for place in numeric))
    )


def _spans(row: Row) -> bool:
    """Whether it looks like merged cells over groups of columns."""
    return "" in row[1:] or len(set(row)) < len(row)


def _has_number(row: Row, numeric: list[int]) -> bool:
    return any(_NUMBER_LIKE.fullmatch(row[place]) for place in numeric)


def _numbers_columns(row: Row) -> bool:
    """Columns headed 0, 1 as pandas writes them, or word, 1, 2, 3 for numbered raters."""
    counted = [str(number) for number in range(len(row))]
    labelled = len(row) > 2 and (not row[0] or headings.is_familiar(row[0]))
    return len(row) > 1 and (list(row) == counted or (labelled and list(row[1:]) == counted[1:]))


def _is_familiar(row: Row) -> bool:
    return 3 * sum(map(headings.is_familiar, row)) >= 2 * _filled(row)


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _joined(header: list[Row]) -> list[str]:
    """One name for each column. A merged cell above covers the empty ones to its right."""
    *upper, lowest = header
    spread = [list(accumulate(row, _carried)) for row in upper]
    # In a row of units, a dash says that the column has none.
    below = [cell if not upper or cell.strip("-–—") else "" for cell in lowest]
    return [" ".join(" ".join(dict.fromkeys(cells)).split()) for cells in zip(*spread, below, strict=True)]


def _carried(left: str, cell: str) -> str:
    return cell or left


def _with_row_names(names: list[str], body: list[Row]) -> list[str]:
    """R writes no heading above its row names, so its header is one field short of every row."""
    columns = [column for column in zip(*body, strict=True) if any(column)]
    headed = list(filter(None, names))
    if len(columns) != len(headed) + 1 or headed != names[: len(headed)] or not is_full(columns[-1]):
        return names
    scored = not headings.says(names[0], headings.WORD) and all(map(is_numeric, columns[1:]))
    numbered = counts_up(columns[0]) and not headings.says(names[0], headings.NOT_A_SCORE)
    return ["", *headed, *names[len(headed) + 1 :]] if scored or numbered else names


def is_full(column: Row) -> bool:
    """Whether nine cells in ten are filled."""
    return 10 * _filled(column) >= 9 * len(column)
