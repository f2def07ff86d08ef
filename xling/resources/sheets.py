"""The rows of a spreadsheet: XLSX, XLS or ODS."""

import re
from io import BytesIO
from typing import Any

from xling.errors import InputError, unknown
from xling.resources import limits
from xling.resources.files import ZIP_MAGIC, File, open_archive, parsing, read_member

SHEET_SUFFIXES = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")


def is_sheet(file: File) -> bool:
    """By content, since some programs give tab-separated text the suffix .xls."""
    return file.content.startswith((ZIP_MAGIC, _OLD_EXCEL_MAGIC))


def sheet_rows(file: File, sheet: str | None) -> list[list[Any]]:
    """The rows of the named sheet, or of the only visible one that holds a table."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if file.content.startswith(ZIP_MAGIC):
        _check_extent(file)
    with parsing(file.name, "a spreadsheet"):
        book = CalamineWorkbook.from_filelike(BytesIO(file.content))
        if sheet is not None:
            names = [_named(str(sheet), book.sheet_names)]
        else:
            names = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
        filled = [found for found in map(book.get_sheet_by_name, names) if found.height]
        tables = [found for found in filled if found.width > 1 and found.height > 1] or filled
        if len(tables) > 1:
            listed = ", ".join(f"'{found.name}'" for found in tables)
            raise InputError(f"{file.name} has several sheets: {listed}. Choose one with --sheet.")
        if not tables:
            return []
        last_row, last_column = tables[0].end or (0, 0)
        limits.check((last_row + 1) * (last_column + 1), limits.TABLE_CELLS, "cells", file.name)
        return tables[0].to_python(skip_empty_area=False)


def _named(sheet: str, names: list[str]) -> str:
    numbered = {str(number): name for number, name in enumerate(names, start=1)}
    known = numbered | {name.strip().casefold(): name for name in names}
    if sheet.strip().casefold() not in known:
        raise unknown("sheet", sheet, names)
    return known[sheet.strip().casefold()]


def _check_extent(file: File) -> None:
    """The library allots memory for the whole rectangle, so one far-off cell would exhaust it."""
    archive = open_archive(file)
    for member in archive.namelist():
        places = _FILLED_CELL.findall(read_member(archive, member, file.name)) if "sheet" in member else []
        if places:
            last_column = max({letters for letters, _ in places}, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last_column)))
            limits.check(width * max(int(row) for _, row in places), limits.TABLE_CELLS, "cells", file.name)
