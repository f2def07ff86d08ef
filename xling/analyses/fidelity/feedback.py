"""What a translator hands back: a glossary of intended renderings, and the flags that are no fault."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from xling.analyses.align.linking import TableLike, source_of_table
from xling.errors import InputError
from xling.provenance import Source
from xling.translation.alignment.corrections import wordings

_WORKBOOKS = {".xlsx", ".xls", ".ods"}
_NOT_TICKED = {"", "no", "n", "false", "0", "0.0", "-", "нет", "ложь", "☐"}


@dataclass(frozen=True)
class Dismissals:
    source: Source
    flags: pd.DataFrame
    """`source`, `target`, `kind` and `words` of each flag that was dismissed."""

    def cover(self, segments: pd.DataFrame) -> pd.Series:
        """Which flagged segments are dismissed.

        A dismissal holds while the passage keeps its wording, or while a revised one is flagged for the same
        words. A new finding in a revised passage is shown.
        """
        flagged, known = segments[segments.flagged], {key for keys in _keys(self.flags) for key in keys}
        covered = [not known.isdisjoint(keys) for keys in _keys(flagged)]
        return pd.Series(covered, flagged.index, bool).reindex(segments.index, fill_value=False)


def _keys(flags: pd.DataFrame) -> list[list[tuple[object, ...]]]:
    columns = [wordings(flags[name].fillna("").tolist()) for name in ("source", "target", "kind", "words")]
    return [
        [(source, target), (source, kind, words)] if words else [(source, target)]
        for source, target, kind, words in zip(*columns, strict=True)
    ]


def read_dismissals(table: TableLike, encoding: str | None) -> Dismissals:
    """Exported flags. Those with anything in the `dismissed` column count, or all if there is no such column."""
    source = source_of_table(table)
    rows = _flags_sheet(table, encoding).rename(columns=lambda name: str(name).strip().lower())
    if not {"source", "target"} <= set(rows.columns):
        raise InputError(
            f"{source.name} needs the columns 'source' and 'target'. Export the flags with --flags, and write "
            "'yes' under 'dismissed' for those that are no fault."
        )
    if "dismissed" in rows:
        rows = rows[~rows.dismissed.str.lower().isin(_NOT_TICKED)]
    return Dismissals(source, rows.reindex(columns=["source", "target", "kind", "words"], fill_value=""))


def _flags_sheet(table: TableLike, encoding: str | None) -> pd.DataFrame:
    from xling.resources.tables import read_table

    if not isinstance(table, pd.DataFrame) and Path(table).suffix.lower() in _WORKBOOKS:
        # A workbook of the whole result has other sheets before this one.
        with suppress(InputError):
            return read_table(table, sheet="flags")
    return read_table(table, encoding=encoding)
