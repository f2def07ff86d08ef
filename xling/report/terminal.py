"""Results as text."""

import re
import shutil
import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from xling.report.cells import elided_apart
from xling.report.table_view import ShownColumn, TableView

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LONGEST_CELL = 60


def as_text(paragraphs: Sequence[str], tables: Sequence[TableView]) -> str:
    """Paragraphs wrapped to the terminal, then tables. A table is never squeezed: no digit is cut off."""
    width = min(shutil.get_terminal_size().columns, 100)
    parts = [
        textwrap.fill(_printable(paragraph), width, break_long_words=False, break_on_hyphens=False)
        for paragraph in paragraphs
    ]
    return "\n\n".join([*parts, *map(_table, tables)])


def _table(table: TableView) -> str:
    lines = ["  ".join(cells).rstrip() for cells in zip(*map(_padded, table.columns), strict=True)]
    if rest := table.total - len(table.rows):
        lines.append(f"… and {rest:,} more rows, which the CSV and JSON formats include")
    return "\n".join(lines)


def _padded(column: ShownColumn) -> list[str]:
    """The heading, a rule and the cells, all of one width."""
    texts = elided_apart([_printable(text) for text in (column.label, *column.texts)], _LONGEST_CELL)
    width = max(map(cell_len, texts))
    texts.insert(1, "─" * width)
    paddings = (" " * (width - cell_len(text)) for text in texts)
    return [
        pad + text if column.is_numeric else text + pad for text, pad in zip(texts, paddings, strict=True)
    ]


def _printable(text: str) -> str:
    """Control characters in a user's text must not drive the terminal."""
    return _CONTROL.sub(" ", text)
