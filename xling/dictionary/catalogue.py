"""The catalogue of dictionaries: one TOML file each, shipped in dictionaries/ or added by the user."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from xling import folders
from xling.catalogue import checking_fields, entry_files, read_toml
from xling.catalogue.fetching import Asset
from xling.dictionary import NEUTRAL, CategoryDictionary, Dictionary, Origin
from xling.dictionary.layout import Layout
from xling.dictionary.ratings_cache import Means, cached_means, cached_rows
from xling.errors import InputError, unknown
from xling.provenance import Citation, checksum_of

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 2
"""Of a dictionary's TOML file. Format 1 had a subset of these fields, and is read as it is."""


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    file: Asset
    layout: Layout = field(hash=False)
    more_files: tuple[Asset, ...] = ()
    """Further parts, with the same layout."""
    title: str = ""
    credit: str = ""
    references: tuple[str, ...] = ()
    """Keys in xling/data/references/dictionaries.bib."""
    terms: str = ""
    commercial: bool | None = None
    """Whether the terms allow commercial use. None when they do not say."""
    caveat: str = ""
    entries: Literal["lemmas", "forms"] = "lemmas"
    family: str = ""
    derived_from: tuple[str, ...] = ()
    origin: Origin = "published"
    predicted: bool = False
    neutral: tuple[float, ...] = ()
    """The makers' neutral band, on the scale of the file. A score on one of its ends is outside it."""
    default: bool = False
    """Whether it is used when no dictionary is named."""
    instructions: str = ""
    """How to get it by hand."""
    malformed: tuple[int, ...] = ()
    """For a stored copy, the rows of the original that were left out as malformed."""
    added_from: str = ""
    """For a stored copy, the path of the original."""
    original_scales: Mapping[str, Sequence[float]] | None = field(default=None, hash=False)
    """For a stored copy, the scale on which each dimension was rated."""

    @property
    def files(self) -> list[Asset]:
        """The main file comes last, so that a fetch that is cut short does not look complete."""
        return [*self.more_files, self.file]

    @property
    def how_to_get(self) -> str:
        return (
            f"Run: xling fetch {self.name}" if self.file.url else self.instructions or "Add or save it again."
        )

    def dictionary(
        self, means: Means, checksum: str, path: Path | None, rows: Callable[[], pd.DataFrame]
    ) -> Dictionary:
        first, layout = next(iter(means.ratings)), self.layout
        low, high = layout.scale
        band = sorted((end - low) / (high - low) for end in self.neutral) or [NEUTRAL]
        # A stored copy runs from 0 to 1 whatever the raters' scale was.
        scales = {} if layout.row else {name: layout.scale_of(name) for name in layout.dimensions}
        dictionary = (CategoryDictionary if layout.categories else Dictionary)(
            Citation(
                self.name, checksum, self.credit, self.terms, self.caveat, path, references=self.references
            ),
            self.language,
            means.words,
            means.ratings,
            first,
            self.entries,
            self.family,
            self.derived_from,
            self.origin,
            predicted=self.predicted,
            neutral=(band[0], band[-1]),
            scales=self.original_scales or scales,
            inputs=(Path(self.added_from),) if self.added_from else (),
            read_rows=rows,
        )
        return dictionary if layout.categories else dictionary.on(first)


def read_entry(path: Path) -> Entry:
    fields = read_toml(path, FORMAT)
    with checking_fields(path):
        file, layout = Asset.from_toml(fields.pop("file"), path.parent), Layout(**fields.pop("layout"))
        fields["more_files"] = [Asset.from_toml(part, path.parent) for part in fields.get("more_files", ())]
        fields |= {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
        return Entry(name=path.stem, file=file, layout=layout, **fields)


def added_folder() -> Path:
    return folders.home() / "dictionaries"


def entry_paths() -> dict[str, Path]:
    """Every known dictionary's TOML file. A user's own entry takes the place of a shipped one."""
    return entry_files(folders.shipped("dictionaries"), added_folder())


def entries() -> list[Entry]:
    return [read_entry(path) for path in entry_paths().values()]


def shipped_entry(name: str) -> Entry | None:
    path = folders.shipped("dictionaries") / f"{name}.toml"
    return read_entry(path) if path.is_file() else None


def entry(name: str) -> Entry:
    paths = entry_paths()
    if name not in paths:
        raise unknown("dictionary", name, paths)
    return read_entry(paths[name])


def load(name: str | Path) -> Dictionary:
    """An installed dictionary, or a CSV file that xling saved."""
    found = _named_or_saved(name)
    if not all(file.installed for file in found.files):
        raise InputError(f"{found.name} is not installed. {found.how_to_get}")
    checksums = [file.verify(found.how_to_get) for file in found.files]
    paths = tuple(file.path for file in found.files)
    return _loaded(found, paths, checksum_of(checksums) if found.more_files else checksums[0])


def sidecar(path: str | Path) -> Path | None:
    """The entry that xling wrote beside a dictionary when saving it."""
    file = Path(path).expanduser()
    if not (file.is_file() and (beside := file.with_suffix(".toml")).is_file()):
        return None
    with suppress(InputError):
        return beside if read_entry(beside).file.name == file.name else None
    return None


def is_foreign_file(name: str | Path) -> bool:
    """Whether it names a file that no catalogue entry describes."""
    path = Path(name).expanduser()
    is_listed = isinstance(name, str) and name.lower() in entry_paths()
    return not is_listed and path.is_file() and path.suffix != ".toml" and not sidecar(path)


def _named_or_saved(name: str | Path) -> Entry:
    paths = entry_paths()
    if isinstance(name, str) and name.lower() in paths:
        found, shipped = read_entry(paths[name.lower()]), shipped_entry(name.lower())
        # A copy in format 1 names no publications.
        return replace(found, references=shipped.references) if shipped and not found.references else found
    path = Path(name).expanduser()
    if described := path if path.suffix == ".toml" and path.is_file() else sidecar(path):
        return read_entry(described)
    if path.is_file():
        raise InputError(
            f"The language and scale of {name} are not known. Register it first: "
            f"xling add {name} --name NAME --lang CODE --scale LO HI"
        )
    raise InputError(f"There is no file {name}.") if path.suffix else unknown("dictionary", name, paths)


@lru_cache(maxsize=32)
def _loaded(found: Entry, paths: tuple[Path, ...], checksum: str) -> Dictionary:
    rows = partial(_rows, found, paths, checksum)
    return found.dictionary(cached_means(checksum, found.layout, rows), checksum, paths[-1], rows)


def _rows(found: Entry, paths: Sequence[Path], checksum: str) -> pd.DataFrame:
    rows = cached_rows(checksum, found.layout, partial(_parsed, paths, found.layout))
    if found.malformed:
        rows.attrs["malformed"] = found.malformed
    return rows


def _parsed(paths: Sequence[Path], layout: Layout) -> pd.DataFrame:
    import pandas as pd

    from xling.dictionary.ratings import read_rows

    parts = [read_rows(path, layout) for path in paths]
    return pd.concat(parts, ignore_index=True) if len(parts) > 1 else parts[0]
