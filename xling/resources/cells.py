"""A table's cells as text, before any header or number is interpreted."""

import csv
import gzip
import io
from pathlib import Path

import pandas as pd


def read_cells(
    path: Path, *, encoding: str | None = None, delimiter: str | None = None, quoted: bool = True
) -> pd.DataFrame:
    """Stripped strings, with columns numbered from 1 and rows indexed by their number in the file."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = io.StringIO(content.decode(encoding or "utf-8-sig"), newline="")
    reader = csv.reader(
        lines, delimiter=delimiter or ",", quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    )
    rows = {reader.line_num: [cell.strip() for cell in row] for row in reader if row}
    cells = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object).fillna("")
    return cells.set_axis(range(1, cells.shape[1] + 1), axis="columns")
