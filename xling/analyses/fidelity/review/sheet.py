"""The flags as a sheet that people write in. Whatever they wrote is read back, and written again."""

from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from xling.analyses.fidelity.linking import TableLike
from xling.analyses.fidelity.review.findings import LONGEST_PASSAGE
from xling.errors import InputError
from xling.formats.files import ZIP_MAGIC, File, parsing, read_file
from xling.formats.tables.cells import cited_cells, read_cells
from xling.formats.tables.sheets import sheet_rows
from xling.provenance import Citation
from xling.report.export import new_sheet, new_workbook, plain, write_csv

SUFFIXES = (".csv", ".tsv", ".xlsx")
FOUND = ("translation", "id", "address", "segment", "chapter", "source", "target", "drift", "kind", "words")
WRITTEN = ("dismissed", "accepted", "comment", "suggestion")
"""The columns that people fill in. They may add their own."""
COLUMNS = (*FOUND, "explanation", *WRITTEN, "change")

_SHEET = "flags"
_NOT_TICKED = {"", "no", "n", "false", "0", "0.0", "-", "нет", "ложь", "☐"}
_WIDTHS = {"source": 50, "target": 50, "explanation": 36, "comment": 30, "suggestion": 40, "address": 22}
_USUAL_WIDTH = 13
_FOR_PROGRAMS = {"segment", "chapter", "words"}
"""A workbook hides these, since `address` and `explanation` say the same."""


@dataclass(frozen=True)
class Sheet:
    citation: Citation
    rows: pd.DataFrame
    """Text under all of COLUMNS, and then under the user's own headings."""
    headings: dict[str, str] = field(default_factory=dict)
    """How the file spells those of COLUMNS that it has."""
    delimiter: str = ","
    other_sheets: dict[str, list[list[Any]]] = field(default_factory=dict)

    @property
    def users_columns(self) -> list[str]:
        return [*WRITTEN, *self.rows.columns[len(COLUMNS) :]]


def is_ticked(cells: pd.Series) -> pd.Series:
    return ~cells.str.lower().isin(_NOT_TICKED)


def read_sheet(table: TableLike, encoding: str | None = None) -> Sheet:
    others: dict[str, list[list[Any]]] = {}
    if isinstance(table, pd.DataFrame):
        cells, citation = cited_cells(table, "the table", encoding)
    else:
        file = read_file(table, encoding)
        citation, (cells, others) = file.citation, _cells(file)
    if (top := _top(cells.to_numpy().tolist())) is None:
        raise InputError(
            f"{citation.name} is no sheet of flags: it needs the columns 'source' and 'target'. Export the flags "
            "to a new file with --flags, and write 'yes' under 'dismissed' for those that are no fault."
        )
    delimiter = cells.attrs.get("delimiter", ",")
    cells = cells.loc[:, (cells.iloc[top:] != "").any()]
    typed = [heading or f"column {number}" for number, heading in cells.iloc[top].items()]
    names = _column_names(typed)
    rows = pd.DataFrame(cells.iloc[top + 1 :].to_numpy(), columns=names)
    rows = rows.reindex(columns=list(dict.fromkeys([*COLUMNS, *names])), fill_value="").astype(object)
    headings = {name: heading for name, heading in zip(names, typed, strict=True) if name in COLUMNS}
    return Sheet(citation, rows, headings, delimiter, others)


def existing_sheet(path: Path) -> Sheet | None:
    """The sheet that writing to this path would replace."""
    path = path.expanduser()
    if not (path.suffix.lower() in SUFFIXES and path.is_file() and path.stat().st_size):
        return None
    sheet = read_sheet(path)
    if sheet.headings.keys().isdisjoint({"dismissed", "drift", "kind"}):
        raise InputError(f"{path} is no sheet of flags, and would be lost. Write the flags to another file.")
    return sheet


def _cells(file: File) -> tuple[pd.DataFrame, dict[str, list[list[Any]]]]:
    """The cells of the flags, and a workbook's other sheets."""
    if not file.content.startswith(ZIP_MAGIC):
        return read_cells(file), {}
    from python_calamine import CalamineWorkbook

    # This refuses a workbook past the limits on size, before its sheets are loaded.
    sheet_rows(file, "1")
    with parsing(file.name, "a spreadsheet"):
        book = CalamineWorkbook.from_filelike(BytesIO(file.content))
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    rows = {name: sheet.to_python(skip_empty_area=False) for name, sheet in sheets.items()}
    own = min(rows, key=lambda name: (name.strip().lower() != _SHEET, _top(rows[name]) is None))
    return read_cells(file, sheet=own), {name: other for name, other in rows.items() if name != own}


def _top(rows: list[list[Any]]) -> int | None:
    """The row of headings, which a title may stand above."""
    headings = ({str(cell).strip().lower() for cell in row} for row in rows)
    return next((number for number, row in enumerate(headings) if {"source", "target"} <= row), None)


def _column_names(headings: list[str]) -> list[str]:
    """xling's name for each of its own columns, and a distinct name for each of the user's."""
    lowered = [heading.lower() for heading in headings]
    # xling 0.1.0 wrote none of these, so in a sheet that lacks some, the others are the user's.
    later = {"id", "address", "explanation", "change"}
    own = set(COLUMNS) if later <= set(lowered) else set(COLUMNS) - later
    names: list[str] = []
    for heading, lower in zip(headings, lowered, strict=True):
        if "dismiss" in lower and "dismissed" not in [*lowered, *names]:
            lower = "dismissed"
        if lower in own and lower not in names:
            names.append(lower)
            continue
        while heading in COLUMNS or heading in names:
            heading += " (yours)"
        names.append(heading)
    return names


def write_sheet(flags: pd.DataFrame, path: Path, like: Sheet | None) -> None:
    """`like` is an earlier sheet, whose spelling of headings, delimiter and other sheets are kept."""
    flags = flags.assign(source=flags.source.str[:LONGEST_PASSAGE], target=flags.target.str[:LONGEST_PASSAGE])
    headings = {name: heading for name, heading in like.headings.items() if name in WRITTEN} if like else {}
    if path.suffix.lower() == ".xlsx":
        _write_workbook(flags, path, headings, like.other_sheets if like else {})
        return
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ";" if like and like.delimiter == ";" else ","
    if delimiter == ";":
        # A spreadsheet that parts cells by semicolons reads 5.107 as five thousand.
        flags["drift"] = [
            f"{drift:.3f}".replace(".", ",") if pd.notna(drift) else "" for drift in flags.drift
        ]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(flags.rename(columns=headings), file, delimiter)


def _write_workbook(
    flags: pd.DataFrame, path: Path, headings: dict[str, str], others: dict[str, list[list[Any]]]
) -> None:
    with new_workbook(path) as workbook:
        sheet = new_sheet(workbook, _SHEET)
        text = workbook.add_format({"text_wrap": True, "valign": "top"})
        decimal = workbook.add_format({"num_format": "0.00", "valign": "top"})
        bold = workbook.add_format({"bold": True})
        for number, name in enumerate(flags.columns):
            width, hidden = _WIDTHS.get(name, _USUAL_WIDTH), name in _FOR_PROGRAMS
            sheet.set_column(number, number, width, decimal if name == "drift" else text, {"hidden": hidden})
            sheet.write(0, number, headings.get(name, name), bold)
            cells = plain(flags[name])
            sheet.write_column(1, number, cells if name in FOUND else map(_as_typed, cells))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(flags), flags.shape[1] - 1)
        for name, rows in others.items():
            other = new_sheet(workbook, name)
            for number, row in enumerate(rows):
                other.write_row(number, 0, row)


def _as_typed(cell: str) -> str | float:
    """A number if the cell reads as exactly that, so that 3 stays a number and 007 stays text."""
    with suppress(ValueError):
        if f"{float(cell):.15g}" == cell and cell[-1].isdigit():
            return float(cell)
    return cell
