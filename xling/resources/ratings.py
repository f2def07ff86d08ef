"""From a table's cells to ratings on [0, 1]."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from xling.errors import InputError, unknown
from xling.languages.normaliser import normalise_all
from xling.resources.cells import read_cells
from xling.resources.layout import Column, Layout


def read_rows(path: Path, layout: Layout) -> pd.DataFrame:
    """One row for each rated row of the file: `row`, `entry` as written, `word`, and each dimension."""
    cells = read_cells(path, encoding=layout.encoding, delimiter=layout.delimiter, quoted=layout.quoted)
    header, cells = (list(cells.iloc[0]), cells.iloc[1:]) if layout.header else ([], cells)

    def column(name: Column) -> pd.Series:
        if isinstance(name, int):
            return cells[name]
        if name not in header:
            raise unknown("column", name, header)
        return cells[header.index(name) + 1]

    for name, value in layout.drop_where.items():
        cells = cells[column(name) != value]
    entries = column(layout.word)
    rows = pd.DataFrame({"row": cells.index, "entry": entries, "word": normalise_all(entries.tolist())})
    for dimension, name in layout.dimensions.items():
        rows[dimension] = _rescaled(column(name), layout.scale, path)
    return rows[rows.word != ""].dropna(subset=list(layout.dimensions), how="all").reset_index(drop=True)


def _rescaled(cells: pd.Series, scale: tuple[float, float], path: Path) -> pd.Series:
    low, high = scale
    scores = (pd.to_numeric(cells, errors="coerce") - low) / (high - low)
    wrong = cells[(cells != "") & ~scores.between(0, 1)]
    if len(wrong):
        raise InputError(
            f"{path}, row {wrong.index[0]}: '{wrong.iloc[0]}' is not a number from {low:g} to {high:g}."
        )
    return scores
