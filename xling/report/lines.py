"""A table's rows as text, a column at a time, so that a million rows take a second rather than a minute."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.languages.arrays import first_bytes, holding, matching, strings, take, to_arrow, to_numpy
from xling.languages.spans import contents
from xling.languages.workers import default_workers, on_threads

_ROWS_AT_ONCE = 100_000
_OPENS_WORD = np.array([bytes([octet]).isalnum() or octet in b"\xd0\xd1" for octet in range(256)])
"""For each byte, whether it is a digit or begins a Latin or Cyrillic letter."""


@dataclass(frozen=True)
class Notation:
    """How a format writes values."""

    write: Callable[[Any], str]
    """Writes any value. Arrays of numbers and of ordinary strings are written the same way without it."""
    digits: int
    special: Callable[[pa.Array], np.ndarray]
    """Marks the strings that `escape` is not enough for."""
    escape: Callable[[pa.Array], pa.Array]


def csv_special(values: pa.Array, is_alone: bool) -> np.ndarray:
    """The strings whose opening may need a guard, and the empty ones of a table's only column."""
    pattern = r"^[\s\pZ\pC'-]" + ("|^$" if is_alone else "")
    return matching(values, pattern, ~_OPENS_WORD.take(first_bytes(values)))


def csv_escaped(values: pa.Array, delimiter: str) -> pa.Array:
    """With an apostrophe before what opens like a formula, and in quotation marks where CSV needs them."""
    nothing, apostrophe = strings(["", "'"])
    if (is_formula := np.isin(first_bytes(values), list(b"=+@"))).any():
        values = pc.binary_join_element_wise(
            pc.if_else(to_arrow(is_formula), apostrophe, nothing), values, nothing
        )
    if not (needs_quotes := holding(values, f'"\r\n{delimiter}'.encode())).any():
        return values
    marks = take(strings(["", '"']), needs_quotes.view(np.int8))
    return pc.binary_join_element_wise(marks, _replaced(values, '"', '""'), marks, nothing)


def _replaced(values: pa.Array, character: str, escaped: str) -> pa.Array:
    is_needed = holding(values, character.encode()).any()
    return pc.replace_substring(values, character, escaped) if is_needed else values


def json_special(values: pa.Array) -> np.ndarray:
    return matching(values, r"[\\\x00-\x1f]")


def json_escaped(values: pa.Array) -> pa.Array:
    nothing, quote = strings(["", '"'])
    return pc.binary_join_element_wise(quote, _replaced(values, '"', '\\"'), quote, nothing)


def lines(tables: Iterable[Any], notation: Notation, between: Sequence[str]) -> Iterator[str]:
    """The rows of a table's parts, many at a time. `between` is what stands before each cell, and after the last."""
    marks = strings(["", *between])

    def slices() -> Iterator[list[Any]]:
        for table in tables:
            columns = [_array(table[name]) for name in table]
            for start in range(0, len(columns[0]) if columns else 0, _ROWS_AT_ONCE):
                yield [column[start : start + _ROWS_AT_ONCE] for column in columns]

    def written(columns: list[Any]) -> str:
        cells = [_cells(column, notation) for column in columns]
        parts = [part for mark, column in zip(marks[1:], cells, strict=False) for part in (mark, column)]
        joined = pc.binary_join_element_wise(*parts, marks[-1], marks[0])
        return str(contents(joined)[0].data, "utf-8")

    return on_threads(written, slices(), default_workers())


def _array(column: Any) -> Any:
    if isinstance(column, np.ndarray | pa.Array):
        return column
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return column.to_numpy()
    if column.dtype == "str" and column.dtype != object:
        return pa.concat_arrays(pa.chunked_array(pa.array(column)).cast(pa.string()).chunks or [strings([])])
    return column.tolist()


def _cells(values: Any, notation: Notation) -> pa.Array:
    if isinstance(values, pa.Array):
        if values.type != pa.string():
            values = pa.concat_arrays([values]).cast(pa.string())
        filled = pc.coalesce(values, strings([""])[0]) if values.null_count else values
        unusual = notation.special(filled) | to_numpy(values.is_null())
        written = notation.escape(filled)
        others = take(values, np.flatnonzero(unusual)).to_pylist()
    elif isinstance(values, np.ndarray) and values.dtype.kind in "iuf":
        numbers = values if values.dtype.kind != "f" else _rounded(values.astype(float), notation.digits)
        written, unusual = to_arrow(numbers).cast(pa.string()), ~np.isfinite(values)
        return (
            pc.if_else(to_arrow(unusual), strings([notation.write(None)])[0], written)
            if unusual.any()
            else written
        )
    else:
        return strings(map(notation.write, values))
    return (
        pc.replace_with_mask(written, to_arrow(unusual), strings(map(notation.write, others)))
        if others
        else written
    )


def _rounded(values: np.ndarray, digits: int) -> np.ndarray:
    """NumPy rounds by scaling, which is exact only while the scaled number is."""
    large = ~(np.abs(values) < 2**53 / 10**digits)
    return np.where(large, values, np.where(large, 0, values).round(digits))
