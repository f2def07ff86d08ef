"""Progress for long work: on standard error, only at a terminal, and only once the work has proved slow."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(
    description: str, items: Iterable[Any] | None = None, *, total: int | None = None, unit: str = ""
) -> tqdm:
    """Iterate over the result, or use it as a context manager and call `update(n)`."""
    return tqdm(
        items, description, total, unit=unit, unit_scale=unit == "B", delay=1.5, leave=False, disable=None
    )
