"""A table as the terminal, a notebook or a page shows it: its first rows as text, and all its rows as data."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from xling.report.blocks import Table
from xling.report.cells import SIGNED_DIGITS, cell, is_missing
from xling.report.export import plain
from xling.report.terms import Terms

MOST_EMBEDDED_ROWS = 100_000
_INTERVAL_ENDS = ("low", "high")
_CELL_PADDING, _LONGEST_WORD = 2, 28


@dataclass(frozen=True)
class ShownColumn:
    label: str
    meaning: str
    is_numeric: bool
    digits: int
    is_signed: bool
    texts: list[str]
    """The first rows."""

    @property
    def copyable(self) -> list[str]:
        """A spreadsheet takes a typographic minus for text, and in many countries a comma for the decimal point."""
        return (
            [text.replace("−", "-").replace(",", "") for text in self.texts]
            if self.is_numeric
            else self.texts
        )


class TableView:
    """Its frame is a DataFrame or a mapping of arrays. An interval is signed where its table has a signed column."""

    def __init__(self, table: Table, terms: Terms, signed_columns: Collection[str]) -> None:
        self._frame, names = table.frame, list(table.frame)
        if any(name in signed_columns for name in names):
            signed_columns = [*signed_columns, *_INTERVAL_ENDS]
        self.total = len(table.frame[names[0]]) if names else 0
        self.columns = [_shown(table, name, terms, name in signed_columns) for name in names]
        self.rows = list(zip(*(column.copyable for column in self.columns), strict=True))

    @property
    def key(self) -> list[ShownColumn]:
        return [column for column in self.columns if column.meaning]

    @property
    def is_embedded(self) -> bool:
        return self.total <= MOST_EMBEDDED_ROWS

    @property
    def characters(self) -> int:
        """How narrow wrapping can make it, from which print chooses a size of type that fits the paper."""
        words = (" ".join([column.label, *column.copyable]).split() for column in self.columns)
        return sum(_CELL_PADDING + min(max(map(len, own), default=0), _LONGEST_WORD) for own in words)

    def data(self) -> dict[str, Any]:
        """Every row, and how each column's numbers are written, so that the page can show the rest."""
        columns = [
            {"label": item.label, "numeric": item.is_numeric, "digits": item.digits, "signed": item.is_signed}
            for item in self.columns
        ]
        values = [plain(self._frame[name].tolist()) for name in self._frame]
        rows = [
            [cell(value) if isinstance(value, list) else value for value in row]
            for row in zip(*values, strict=True)
        ]
        return {"columns": columns, "rows": rows}


def _shown(table: Table, name: str, terms: Terms, with_sign: bool) -> ShownColumn:
    column = table.frame[name]
    values = getattr(column, "iloc", column)[: table.rows].tolist()
    # Where the first rows are all missing, the others say what the column holds.
    present = _present(values) or _present(column.tolist())
    fractions = [value for value in present if isinstance(value, Real) and not isinstance(value, Integral)]
    if not fractions:
        digits = 0
    elif with_sign:
        digits = SIGNED_DIGITS
    else:
        digits = 1 if max(map(abs, map(float, fractions))) >= 100 else 3
    return ShownColumn(
        *terms.column(name, table),
        is_numeric=all(isinstance(value, Real) for value in present),
        digits=digits,
        is_signed=with_sign and bool(fractions),
        texts=[cell(value, with_sign=with_sign, digits=digits) for value in values],
    )


def _present(values: list[Any]) -> list[Any]:
    return [value for value in values if not is_missing(value)]
