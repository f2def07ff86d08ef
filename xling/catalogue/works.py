"""The catalogue of parallel works: one TOML file each, shipped in texts/ or kept in XLING_HOME/texts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from xling import folders
from xling.catalogue import checking_fields, entry_files, read_toml
from xling.catalogue.fetching import Asset
from xling.errors import InputError, unknown
from xling.formats.documents import Document, read_document

_SAMPLE_CAVEAT = "The sample story is model-written in both languages, so it is no evidence about either."


@dataclass(frozen=True)
class Edition:
    """A work in one language. The patterns are regular expressions over the file's lines."""

    name: str
    credit: str
    caveat: str
    file: Asset
    language: str
    translator: str = ""
    terms: str = ""
    encoding: str | None = None
    start: str | None = None
    """Where the work begins: prefaces come before it."""
    end: str | None = None
    """Where notes and appendices begin."""
    drop: str | None = None
    """Notes inside the work."""

    def read(self) -> Document:
        self.file.verify("Fetch it again with: xling fetch books")
        document = read_document(
            self.file.path, encoding=self.encoding, start=self.start, end=self.end, drop=self.drop
        )
        citation = replace(
            document.citation, name=self.name, credit=self.credit, terms=self.terms, caveat=self.caveat
        )
        return replace(document, citation=citation)


@dataclass(frozen=True)
class Work:
    name: str
    title: str
    original: Edition
    translations: tuple[Edition, ...]
    sample: bool = False
    """A sample is never pooled with real works."""

    @property
    def assets(self) -> list[Asset]:
        return [edition.file for edition in (self.original, *self.translations)]

    @property
    def installed(self) -> bool:
        return all(asset.installed for asset in self.assets)


def entries() -> list[Work]:
    paths = entry_files(folders.shipped("texts"), folders.home() / "texts")
    return [_read_work(path) for path in paths.values()]


def installed() -> list[Work]:
    """The real works that have been fetched."""
    return [work for work in entries() if work.installed and not work.sample]


def entry(name: str) -> Work:
    works = {work.name: work for work in entries()}
    if name not in works:
        raise unknown("work", name, works)
    if not works[name].installed:
        raise InputError(f"{name} is not installed. Run: xling fetch {name}")
    return works[name]


def _read_work(path: Path) -> Work:
    fields = read_toml(path)
    sample = fields.get("sample", False)
    caveat = _SAMPLE_CAVEAT if sample else ""

    def edition(table: dict[str, Any]) -> Edition:
        file = Asset.from_toml(table.pop("file"), path.parent)
        translated = f", translated by {table['translator']}" if "translator" in table else ""
        credit = f"{fields['title']}, by {fields['author']}{translated}"
        return Edition(f"{path.stem}/{Path(file.name).stem}", credit, caveat, file, **table)

    with checking_fields(path):
        translations = tuple(map(edition, fields["translations"]))
        return Work(path.stem, fields["title"], edition(fields["original"]), translations, sample)
