"""Numbers and table cells as people read them."""

import math
import os
from collections.abc import Collection, Sequence
from numbers import Integral, Real
from typing import Any

MISSING = "–"
SIGNED_DIGITS = 4


def is_missing(value: object) -> bool:
    # pandas' NA is told by name, so that printing does not import pandas.
    return (
        value is None or (isinstance(value, Real) and math.isnan(value)) or type(value).__name__ == "NAType"
    )


def signed(value: float | None, digits: int = SIGNED_DIGITS) -> str:
    """A difference, always with its sign."""
    if value is None or is_missing(value):
        return MISSING
    return f"{value:+z.{digits}f}".replace("-", "−")


def span(interval: Sequence[float] | None, digits: int = SIGNED_DIGITS) -> str:
    return MISSING if interval is None else f"{signed(interval[0], digits)} to {signed(interval[1], digits)}"


def elided(text: str, longest: int) -> str:
    """Shortened in the middle, since file names differ at their ends."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"


def elided_apart(texts: Sequence[str], longest: int) -> list[str]:
    """Each text shortened, in such a way that different texts stay different.

    >>> elided_apart(["interview-2019-anna-final-version.txt", "interview-2019-olga-final-version.txt"], 20)
    ['…2019-anna-final-ve…', '…2019-olga-final-ve…']
    """
    labels = {text: elided(text, longest) for text in texts}
    alike: dict[str, list[str]] = {}
    for text, label in labels.items():
        alike.setdefault(label, []).append(text)
    for group in (group for group in alike.values() if len(group) > 1):
        start = max(len(os.path.commonprefix(group)) - longest // 4, 0)  # noqa: RUF071
        around = [f"…{text[start : start + longest - 2]}…" for text in group]
        labels.update(zip(group, around if len(set(around)) == len(group) else group, strict=True))
    return [labels[text] for text in texts]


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
    return column.replace("_", " ")


def apart_from(taken: Collection[str], names: Sequence[str]) -> list[str]:
    """The names of a user's columns, changed where a result has a column of its own by that name.

    >>> apart_from(["text", "language"], ["id", "language"])
    ['id', 'input_language']
    """
    changed = []
    for name in names:
        new = name
        while new in taken or (new != name and new in names):
            new = f"input_{new}"
        changed.append(new)
    return changed
