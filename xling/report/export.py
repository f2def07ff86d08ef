"""Results as JSON, CSV and XLSX. A table is a DataFrame, a mapping of arrays or a Spool of them."""

import dataclasses
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from xling.errors import InputError
from xling.formats.tables.delimited import guarded
from xling.report.cells import is_missing

_DIGITS = 12
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:[.,][0-9]+)?")
"""A user's column comes through as text, and such a cell is no formula."""
_SHEET_ROWS, _CELL_LENGTH = 1_048_575, 32_767


def is_table(value: object) -> bool:
    if isinstance(value, Mapping):
        return bool(value) and all(map(_is_array, value.values()))
    return hasattr(value, "columns")


def _is_array(value: object) -> bool:
    """Of NumPy, pandas or Arrow."""
    return getattr(value, "ndim", 0) == 1 or hasattr(value, "to_pylist")


def plain(value: Any) -> Any:
    """The value in JSON's types: a table is a list of rows, and a missing value is None."""
    if isinstance(value, str | bool | int):
        return value
    if isinstance(value, float):
        return round(float(value), _DIGITS) if math.isfinite(value) else None
    if is_table(value):
        names = [str(name) for name in value]
        return [dict(zip(names, row, strict=True)) for row in _rows(value)]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return None if is_missing(value) else str(value)


def _parts(table: Any) -> Iterable[Any]:
    """A Spool is known by its type's method, since a DataFrame would answer to a column of that name."""
    return table.parts() if hasattr(type(table), "parts") else [table]


def _rows(table: Any) -> Iterator[tuple[Any, ...]]:
    for part in _parts(table):
        yield from zip(*(map(plain, part[name].tolist()) for name in part), strict=True)


def _flat(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def write_csv(table: Any, file: TextIO, delimiter: str = ",") -> None:
    from xling.report.lines import Notation, csv_escaped, csv_special, lines

    names, needs_quotes = list(table), f'["\r\n{delimiter}]'

    def cell(value: Any) -> str:
        value = _flat(plain(value))
        if isinstance(value, str) and not _NEGATIVE_NUMBER.fullmatch(value):
            value = guarded(value)
        text = "" if value is None else str(value)
        # A row of one empty cell must not look like a blank line.
        quoted = re.search(needs_quotes, text) or (not text and len(names) == 1)
        return '"' + text.replace('"', '""') + '"' if quoted else text

    file.write(delimiter.join(cell(str(name)) for name in names) + "\n")
    special = partial(csv_special, is_alone=len(names) == 1)
    notation = Notation(cell, _DIGITS, special, partial(csv_escaped, delimiter=delimiter))
    file.writelines(lines(_parts(table), notation, ["", *[delimiter] * (len(names) - 1), "\n"]))


def json_pieces(fields: Mapping[str, Any]) -> Iterator[str]:
    """What dumping `plain(fields)` gives, a piece at a time and without making a dictionary of each row."""
    from xling.report.lines import Notation, json_escaped, json_special, lines

    def dumped(value: Any) -> str:
        return json.dumps(plain(value), ensure_ascii=False, allow_nan=False)

    notation = Notation(dumped, _DIGITS, json_special, json_escaped)
    yield "{"
    for number, (name, value) in enumerate(fields.items()):
        yield f"{', ' if number else ''}{dumped(name)}: "
        if is_table(value):
            keys = [f"{', ' if at else ', {'}{dumped(str(column))}: " for at, column in enumerate(value)]
            rows = lines(_parts(value), notation, [*keys, "}"])
            yield "[" + next(rows, "").removeprefix(", ")
            yield from rows
            yield "]"
        else:
            yield dumped(value)
    yield "}"


def save_csv(table: Any, path: Path) -> None:
    # The byte-order mark is what makes Excel read Cyrillic as UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(table, file, "\t" if path.suffix.lower() == ".tsv" else ",")


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    """One of XlsxWriter's, which is saved when the block ends. Its sheets come from `new_sheet`."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    try:
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
            yield workbook
    except FileCreateError as error:
        raise error.args[0] from None


def new_sheet(workbook: Any, name: str) -> Any:
    """A sheet in which text stays text. XlsxWriter takes "{=…}" for an array formula whatever its options say."""
    sheet = workbook.add_worksheet(name[:31])
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell) if cell[2] else 0)
    return sheet


def save_xlsx(tables: Mapping[str, Any], path: Path) -> None:
    with new_workbook(path) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, table in tables.items():
            sheet = new_sheet(workbook, name)
            sheet.write_row(0, 0, [str(column) for column in table], bold)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(_rows(table), start=1):
                if sheet.write_row(number, 0, [_flat(value) for value in row]):
                    raise InputError(
                        f"Row {number:,} of '{name}' does not fit a sheet, which holds {_SHEET_ROWS:,} rows "
                        f"and {_CELL_LENGTH:,} characters a cell. Save as CSV instead."
                    )
            sheet.autofit(max_width=480)
