"""Numbers and table cells as people read them."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

MISSING = "–"
_SIGNED_ENDINGS = ("delta_m", "gap", "difference", "contribution", "offset", "change")
_PARTS_OF_A_DIFFERENCE = ("low", "high", "word_low", "word_high", "rating", "usage", "one_side")


def is_missing(value: object) -> bool:
    # pandas' NA is told by name, so that printing does not import pandas.
    return (
        value is None or (isinstance(value, Real) and math.isnan(value)) or type(value).__name__ == "NAType"
    )


def signed(value: float | None, digits: int = 4) -> str:
    """A difference, always with its sign."""
    if value is None or is_missing(value):
        return MISSING
    return f"{value:+z.{digits}f}".replace("-", "−")


def span(interval: Sequence[float] | None, digits: int = 4) -> str:
    return MISSING if interval is None else f"{signed(interval[0], digits)} to {signed(interval[1], digits)}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def elided(text: str, longest: int) -> str:
    """Shortened in the middle, since file names differ at their ends."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"


def cell(value: Any, *, with_sign: bool = False, digits: int = 3) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(cell(item, with_sign=with_sign) for item in value)
    if is_missing(value):
        return MISSING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, Real):
        number = float(value)
        return signed(number) if with_sign else f"{number:z,.{digits}f}".replace("-", "−")
    return str(value)


def heading(column: str) -> str:
    return column.replace("delta_m", "ΔM").replace("_", " ")


def shown(table: Any, rows: int) -> tuple[list[tuple[str, bool]], list[tuple[str, ...]], int]:
    """A table's (heading, is numeric) pairs, its first rows as text, and how many rows it has in all.

    `table` is a DataFrame or a mapping of arrays.
    """
    names = list(table)
    has_differences = any(str(name).endswith(_SIGNED_ENDINGS) for name in names)
    headings, columns = [], []
    for name in names:
        with_sign = str(name).endswith(_SIGNED_ENDINGS) or (
            has_differences and name in _PARTS_OF_A_DIFFERENCE
        )
        column = table[name]
        values = getattr(column, "iloc", column)[:rows].tolist()
        numeric = all(isinstance(value, Real) or is_missing(value) for value in values)
        headings.append((heading(str(name)), numeric))
        digits = 1 if any(isinstance(value, float) and abs(value) >= 100 for value in values) else 3
        columns.append([cell(value, with_sign=with_sign, digits=digits) for value in values])
    return headings, list(zip(*columns, strict=True)), len(table[names[0]]) if names else 0
