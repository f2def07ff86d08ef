"""Two columns of any table as the points of an ousiogram."""

from pathlib import Path

import pandas as pd

from xling.analyses.ousio.clouds import Cloud
from xling.errors import InputError, unknown
from xling.provenance import Source, checksum_of
from xling.report.cells import counted
from xling.resources.tables import numbers, read_table


def table_cloud(
    table: str | Path | pd.DataFrame,
    x: str | None,
    y: str | None,
    word: str | None,
    weight: str | None,
    encoding: str | None,
) -> tuple[Cloud, str, str]:
    """Two columns of a table, and the names that they have in the cloud."""
    if isinstance(table, pd.DataFrame):
        path, name = None, "The table"
        table = table if pd.api.types.is_integer_dtype(table.index) else table.reset_index()
    else:
        path, name = Path(table), Path(table).name
    cells = read_table(table, encoding=encoding)
    columns = [str(column) for column in cells]
    cells.columns = pd.Index(columns)
    if not x or not y or x == y:
        raise InputError(f"Name two different columns with --x and --y. {name} has: {', '.join(columns)}.")
    word = word or next((column for column in columns if column not in (x, y, weight)), x)
    for column in (word, x, y, weight or word):
        if column not in columns:
            raise unknown("column", column, columns)
    # The names "word" and "count" have their own meaning in a cloud.
    across, up = (f"{column} (column)" if column in ("word", "count") else column for column in (x, y))
    words = pd.DataFrame({"word": cells[word], across: numbers(cells[x], name), up: numbers(cells[y], name)})
    if weight:
        words["count"] = _weights(cells[weight], name)
    kept = words.dropna().query("count > 0") if weight else words.dropna()
    left_out = f"Left out: {counted(len(words) - len(kept), 'row')} with a missing value or no weight."
    source = Source(name, checksum_of([kept.to_csv(index=False)]), path=path)
    notes = (left_out,) if len(kept) < len(words) else ()
    cloud = Cloud(name, kept.reset_index(drop=True), {"table": source, "weight": weight}, notes, False)
    return cloud, across, up


def _weights(cells: pd.Series, name: str) -> pd.Series:
    weights = numbers(cells, name)
    if len(negative := cells[weights < 0]):
        raise InputError(f"{name}, row {negative.index[0]}: the weight {negative.iloc[0]} is below 0.")
    return weights
