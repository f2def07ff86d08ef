"""What a report is made of. A result lists these once; pages, folders and `plot()` all use that list."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Table:
    name: str
    """Its file name, without the suffix, when a report is saved as a folder."""
    frame: pd.DataFrame
    caption: str
    rows: int = 30
    """How many rows the page shows at first. Its files and its search hold all."""
    folded: bool = False
    searchable: bool = False
    """A table with more than `rows` rows has a search box in any case."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """Headings that depend on the run, such as a language's name. The rest are in the feature's terms.toml."""
    feature: str = ""
    """On the page of another feature, the one whose terms it uses."""


@dataclass(frozen=True)
class Plot:
    name: str
    draw: Callable[[], Figure]
    caption: str


@dataclass(frozen=True)
class Widget:
    """An interactive part of a page: a template, by its path under analyses/, and the values that it needs."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


Block = str | Table | Plot | Widget
"""A string is a paragraph of plain text."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


def blocks_in(sections: Sequence[Section]) -> list[Block]:
    return [block for section in sections for block in section.blocks]
