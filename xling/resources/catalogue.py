"""The catalogue of dictionaries: one TOML file each, shipped in dictionaries/ or added by the user."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from xling import folders
from xling.dictionary import Dictionary, Origin
from xling.errors import InputError, unknown
from xling.provenance import Source
from xling.resources.fetching import Asset
from xling.resources.layout import Layout

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    language: str
    file: Asset
    layout: Layout
    title: str = ""
    credit: str = ""
    terms: str = ""
    caveat: str = ""
    entries: Literal["lemmas", "forms"] = "lemmas"
    family: str = ""
    derived_from: tuple[str, ...] = ()
    origin: Origin = "published"
    default: bool = False
    """Whether it is used when no dictionary is named."""
    instructions: str = ""
    """How to get it by hand."""

    @property
    def how_to_get(self) -> str:
        return f"Run: xling fetch {self.name}" if self.file.url else self.instructions


def read_toml(path: Path, version: int = FORMAT) -> dict[str, Any]:
    """A catalogue file's fields, once its format is known to be one that this release reads."""
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if (found := fields.pop("format", None)) != version:
        raise InputError(f"{path} has format {found}, and this release of xling reads format {version}.")
    return fields


def read_entry(path: Path) -> Entry:
    fields = read_toml(path)
    try:
        file, layout = Asset.from_toml(fields.pop("file"), path.parent), Layout(**fields.pop("layout"))
        derived_from = tuple(fields.pop("derived_from", ()))
        return Entry(name=path.stem, file=file, layout=layout, derived_from=derived_from, **fields)
    except (KeyError, TypeError) as error:
        raise InputError(f"{path} has a missing or unknown field: {error}") from error


def entry_paths() -> dict[str, Path]:
    """Every known dictionary's TOML file. A user's own entry takes the place of a shipped one."""
    places = (folders.shipped("dictionaries"), folders.home() / "dictionaries")
    return {path.stem: path for place in places for path in sorted(place.glob("[!.]*.toml"))}


def entries() -> list[Entry]:
    return [read_entry(path) for path in entry_paths().values()]


def entry(name: str) -> Entry:
    paths = entry_paths()
    if name not in paths:
        raise unknown("dictionary", name, paths)
    return read_entry(paths[name])


def load(name: str) -> Dictionary:
    """An installed dictionary, rescaled to [0, 1], with repeated entries averaged.

    >>> load("anew")
    <Dictionary anew: 1,034 en words, valence>
    """
    found = entry(name)
    if not found.file.installed:
        raise InputError(f"{name} is not installed. {found.how_to_get}")
    return _load(entry_paths()[name], repr(found), found.file.path, found.file.verify(found.how_to_get))


@lru_cache(maxsize=32)
def _load(entry_path: Path, _entry_state: str, path: Path, checksum: str) -> Dictionary:
    found = read_entry(entry_path)
    dimensions = list(found.layout.dimensions)
    means = _rows(path, found.layout).groupby("word")[dimensions].mean()
    return Dictionary(
        Source(found.name, checksum, found.credit, found.terms, found.caveat, path),
        found.language,
        means.index.tolist(),
        {dimension: means[dimension].to_numpy() for dimension in dimensions},
        dimensions[0],
        found.entries,
        found.family,
        found.derived_from,
        found.origin,
        read_rows=partial(_rows, path, found.layout),
    ).on(dimensions[0])


def _rows(path: Path, layout: Layout) -> pd.DataFrame:
    from xling.resources.ratings import read_rows

    return read_rows(path, layout)
