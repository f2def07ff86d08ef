"""Listing and fetching dictionaries, pair lists and books, and copying the sample story."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd

from xling import folders
from xling.catalogue import pair_lists as pair_catalogue
from xling.catalogue import works
from xling.catalogue.fetching import Asset
from xling.dictionary import catalogue
from xling.errors import InputError, unknown
from xling.languages.records import language
from xling.progress import progress
from xling.provenance import sign
from xling.report.result import Result
from xling.writing import write_whole

_COMMERCIAL = {True: "yes", False: "no", None: "unknown"}


class Catalogue(Result):
    title: ClassVar[str] = "Dictionaries"
    printed_rows: ClassVar[int] = 200

    dictionaries: pd.DataFrame
    pair_lists: pd.DataFrame

    def summary(self) -> list[str]:
        table = self.dictionaries
        lines = [
            f"{table.installed.sum()} of {len(table)} dictionaries are installed. The default ones are used "
            "when none is named."
        ]
        if absent := table.name[table.status == "to fetch"].tolist():
            lines.append(f"To get the others, run: xling fetch {' '.join(absent)}")
        return lines + [
            f"{row.name}: {row.how_to_get}" for row in table[table.status == "manual"].itertuples()
        ]

    def printed_tables(self) -> dict[str, Any]:
        shown = ["name", "language", "status", "default", "commercial_use", "terms"]
        lists = self.pair_lists[["name", "languages", "status", "terms"]].rename(
            columns={"name": "pair_list"}
        )
        return {"dictionaries": self.dictionaries[shown]} | ({"pair_lists": lists} if len(lists) else {})


def dictionaries(*, lang: str | None = None) -> Catalogue:
    """What there is, what is installed, and on what terms.

    `commercial_use` sums up the terms. Where it is not "yes", ask the makers before using a dictionary in
    paid work.

    >>> dictionaries(lang="de").dictionaries[["name", "status", "commercial_use"]]
           name    status commercial_use
    0  labmt-de  built in             no
    """
    code = language(lang).code if lang else None
    entries = [entry for entry in catalogue.entries() if code in (None, entry.language)]
    if not entries:
        raise InputError(f"There is no dictionary for '{lang}'. Register your own with: xling add")
    entries.sort(key=lambda entry: (entry.language not in ("en", "ru"), entry.language, entry.name))
    lists = [
        (entry.name, "-".join(entry.languages), _status(entry.file), entry.terms, entry.credit)
        for entry in pair_catalogue.entries()
        if code in (None, *entry.languages)
    ]
    return Catalogue(
        provenance=sign(),
        dictionaries=pd.DataFrame(map(_listed, entries)),
        pair_lists=pd.DataFrame(lists, columns=["name", "languages", "status", "terms", "credit"]),
    )


def _listed(entry: catalogue.Entry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "language": entry.language,
        "installed": entry.file.installed,
        "status": _status(entry.file),
        "default": entry.default,
        "commercial_use": _COMMERCIAL[entry.commercial],
        "terms": entry.terms,
        "dimensions": list(entry.layout.dimensions),
        "categories": list(entry.layout.categories),
        "entries": entry.entries,
        "family": entry.family or entry.name,
        "origin": entry.origin,
        "title": entry.title,
        "credit": entry.credit,
        "how_to_get": None if entry.file.installed else entry.how_to_get,
    }


def _status(file: Asset) -> str:
    if file.url:
        return "fetched" if file.installed else "to fetch"
    return "built in" if file.package else "added" if file.installed else "manual"


class Fetched(Result):
    title: ClassVar[str] = "Fetched files"
    printed_rows: ClassVar[int] = 200

    items: pd.DataFrame
    """Each name with its status: fetched, present (it was there already) or unavailable."""

    def summary(self) -> list[str]:
        counts = self.items.status.value_counts()
        return [
            f"{counts.get('fetched', 0)} fetched, {counts.get('present', 0)} there already, "
            f"{counts.get('unavailable', 0)} unavailable. Files are kept in {folders.home()}."
        ]


@dataclass(frozen=True)
class _Item:
    kind: str
    assets: Sequence[Asset]
    terms: str
    instructions: str = ""


def fetch(*names: str) -> Fetched:
    """Download dictionaries, pair lists and works by name, every work ("books"), or everything ("all").

    Each file is checked against the catalogue's checksum, and a damaged copy is replaced. With "all", what
    cannot be had is noted and the rest goes on. Anything else that cannot be had is an error, raised once
    the other names are done.
    """
    items = _items()
    groups = {"all": list(items), "books": [name for name, item in items.items() if item.kind == "book"]}
    asked = [name.lower() for name in names]
    if not asked:
        raise InputError("Name what to fetch: a name from 'xling dictionaries', a work, 'books' or 'all'.")
    for name in asked:
        if name not in items and name not in groups:
            raise unknown("name", name, [*groups, *items])
    rows, failures = [], {}
    wanted = dict.fromkeys(member for name in asked for member in groups.get(name, [name]))
    for name in progress("Fetching", wanted):
        try:
            status = _fetch(items[name])
        except InputError as error:
            status, failures[name] = "unavailable", f"{name}: {error}"
        if name in asked or items[name].assets[0].url or name in failures:
            rows.append((name, items[name].kind, status, items[name].terms))
    required = {one for name in asked if name != "all" for one in groups.get(name, [name])}
    if causes := [cause for name, cause in failures.items() if name in required]:
        installed = ", ".join(name for name, *_ in rows if name not in failures)
        raise InputError(
            "\n".join([*causes, f"The rest is installed: {installed}."] if installed else causes)
        )
    table = pd.DataFrame(rows, columns=["name", "kind", "status", "terms"])
    return Fetched(provenance=sign(), notes=tuple(failures.values()), items=table)


def _items() -> dict[str, _Item]:
    items = {
        entry.name: _Item("dictionary", entry.files, entry.terms, entry.instructions)
        for entry in catalogue.entries()
    }
    items |= {entry.name: _Item("pair list", [entry.file], entry.terms) for entry in pair_catalogue.entries()}
    return items | {work.name: _Item("book", work.assets, work.original.terms) for work in works.entries()}


def _fetch(item: _Item) -> str:
    if any(not asset.url and not asset.installed for asset in item.assets):
        raise InputError(f"This is a manual download. {item.instructions}")
    try:
        fetched = [asset.fetch() for asset in item.assets]
    except InputError as error:
        raise InputError(f"{error} {item.instructions}".strip()) from error
    return "fetched" if any(fetched) else "present"


def sample(out: str | Path = "texts/sample") -> list[Path]:
    """Copy the model-written story into a folder: ru.txt, en.txt, and en-altered.txt with six planted changes."""
    copies = {
        Path(out) / file.name: file.read_bytes()
        for file in sorted((folders.shipped("texts") / "sample").glob("*.txt"))
    }
    for path, content in copies.items():
        if not path.exists():
            with write_whole(path) as scratch:
                scratch.write_bytes(content)
        elif path.read_bytes() != content:
            raise InputError(f"{path} exists and is not the sample. Choose another folder with --out.")
    return list(copies)
