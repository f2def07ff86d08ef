"""How a dictionary file is laid out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Column = str | int
"""A column's heading, or its number counted from 1."""


@dataclass(frozen=True)
class Layout:
    word: Column
    dimensions: Mapping[str, Column]
    scale: tuple[float, float]
    header: bool = True
    encoding: str | None = None
    delimiter: str | None = None
    quoted: bool = True
    drop_where: Mapping[str, str] = field(default_factory=dict)
