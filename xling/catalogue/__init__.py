"""Files that a TOML entry names by address and checksum: fetching them, and the lists of books and pairs."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from xling.errors import InputError

FORMAT = 1


def entry_files(*places: Path) -> dict[str, Path]:
    """Each entry's TOML file by its name. One in a later folder takes the place of its namesake."""
    return {path.stem: path for place in places for path in sorted(place.glob("[!.]*.toml"))}


@contextmanager
def checking_fields(path: Path) -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{path} has a missing or unknown field: {error}") from error


def read_toml(path: Path, version: int = FORMAT) -> dict[str, Any]:
    """A catalogue file's fields, once its format is known to be one that this release reads."""
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if (found := fields.pop("format", None)) not in range(1, version + 1):
        raise InputError(f"{path} has format {found}, and this release of xling reads format {version}.")
    return fields
