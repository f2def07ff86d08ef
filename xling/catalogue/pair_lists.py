"""The catalogue of published pair lists: one TOML file each, in dictionaries/pairs/."""

import re
from dataclasses import dataclass
from pathlib import Path

from xling import folders
from xling.catalogue import entry_files, read_toml
from xling.catalogue.fetching import Asset
from xling.errors import InputError
from xling.provenance import Citation


@dataclass(frozen=True)
class PairEntry:
    name: str
    title: str
    languages: tuple[str, str]
    credit: str
    terms: str
    file: Asset
    pattern: str
    """A regular expression that finds each pair in the file, with a group for each language."""

    @property
    def how_to_get(self) -> str:
        return f"Run: xling fetch {self.name}"

    def read(self) -> tuple[Citation, list[tuple[str, str]]]:
        """The pairs as written, in the order of `languages`."""
        if not self.file.installed:
            raise InputError(f"{self.name} is not installed. {self.how_to_get}")
        checksum = self.file.verify(self.how_to_get)
        citation = Citation(self.name, checksum, self.credit, self.terms, path=self.file.path)
        return citation, re.findall(self.pattern, self.file.path.read_text(encoding="utf-8"))


def entries() -> list[PairEntry]:
    return list(map(_read_entry, entry_files(folders.shipped("dictionaries") / "pairs").values()))


def _read_entry(path: Path) -> PairEntry:
    fields = read_toml(path)
    file, languages = Asset.from_toml(fields.pop("file"), path.parent), tuple(fields.pop("languages"))
    return PairEntry(name=path.stem, file=file, languages=languages, **fields)
