"""Storing dictionaries: a CSV file on [0, 1], and a catalogue entry beside it."""

import csv
import io
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w
from filelock import FileLock

from xling.dictionary import NEUTRAL, CategoryDictionary, Dictionary, catalogue
from xling.errors import InputError
from xling.formats.tables.delimited import guarded
from xling.provenance import checksum_of
from xling.writing import write_whole

_NAME = re.compile(r"\w[\w.-]{0,63}")
_INCIDENTAL = ("format", "added_from", "original_scales", "references")


def save_dictionary(
    dictionary: Dictionary, path: str | Path, extra: pd.DataFrame | None = None, inputs: Iterable[Path] = ()
) -> Path:
    """Write FILE.csv and FILE.toml, which `-d FILE.csv` and `xling add FILE.csv` accept.

    `extra` has further columns, indexed by word or in the order of the dictionary's words.
    """
    path, inputs = Path(path).expanduser(), list(inputs)
    if path.suffix.lower() != ".csv":
        raise InputError(f"A dictionary is saved as CSV, so {path} should end in .csv.")
    beside = path.with_suffix(".toml")
    if beside.exists() and "[layout" not in beside.read_text(encoding="utf-8", errors="replace"):
        raise InputError(
            f"Saving {path} would overwrite {beside}, which is not xling's. Choose another name."
        )
    table = _means_table(dictionary, extra)
    with write_whole(beside, inputs) as entry_scratch, write_whole(path, inputs) as scratch:
        scratch.write_bytes(_as_csv(table))
        entry_scratch.write_text(_entry(dictionary, table, {"name": path.name}), encoding="utf-8")
    return path


def register(
    dictionary: Dictionary,
    extra: pd.DataFrame | None = None,
    *,
    rows: pd.DataFrame | None = None,
    replace: bool = False,
    **described: Any,
) -> Dictionary:
    """Install a copy under the dictionary's name, and load it. `rows` are kept in place of the means.

    Another dictionary of that name stays unless `replace` is set. `described` are fields of the entry.
    """
    name, folder = checked_name(dictionary.name), catalogue.added_folder()
    table = _means_table(dictionary, extra) if rows is None else _rows_table(rows)
    content = _as_csv(table)
    # The entry is written last and names its own copy, so that a run cut short leaves the old one whole.
    checksum = checksum_of([content.decode()])
    copy = folder / f"{name}.{checksum[:8]}.csv"
    entry = _entry(dictionary, table, {"name": copy.name, "sha256": checksum}, **described)
    with _lock():
        if not replace:
            _check_free(name, entry)
        for path, bytes_ in ((copy, content), (folder / f"{name}.toml", entry.encode())):
            with write_whole(path) as scratch:
                scratch.write_bytes(bytes_)
        _delete_copies(name, keep=copy)
    return catalogue.load(name)


def unregister(name: str) -> None:
    """Delete an added dictionary's entry and stored copy. The file that it came from is not touched."""
    with _lock():
        (catalogue.added_folder() / f"{name}.toml").unlink(missing_ok=True)
        _delete_copies(name)


def added_names() -> list[str]:
    return [name for name, path in catalogue.entry_paths().items() if path.parent == catalogue.added_folder()]


def checked_name(name: str) -> str:
    """Names are in lower case, since they are file names and some file systems ignore case."""
    if not _NAME.fullmatch(name) or name.lower() in ("all", "books"):
        raise InputError(
            f"'{name}' cannot name a dictionary. Use letters, digits and hyphens, as in my-norms."
        )
    shipped = catalogue.shipped_entry(name.lower())
    if shipped and shipped.file.package:
        raise InputError(f"{shipped.name} is built in. Choose another name, such as my-{shipped.name}.")
    return name.lower()


def name_taken(name: str) -> InputError:
    return InputError(
        f"A different dictionary named {name} is installed. Choose another name, or give --replace."
    )


def _check_free(name: str, entry: str) -> None:
    path = catalogue.entry_paths().get(name)
    if path is None or _essentials(path.read_text(encoding="utf-8", errors="replace")) == _essentials(entry):
        return
    if name in added_names() or catalogue.read_entry(path).file.installed:
        raise name_taken(name)


def _essentials(entry: str) -> dict[str, Any]:
    """The same ratings, from a file in another place or stored by another release, are the same dictionary."""
    try:
        fields = tomllib.loads(entry)
    except ValueError:
        return {}
    return {key: value for key, value in fields.items() if key not in _INCIDENTAL}


def _lock() -> FileLock:
    catalogue.added_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(catalogue.added_folder() / ".lock")


def _delete_copies(name: str, keep: Path | None = None) -> None:
    for copy in catalogue.added_folder().glob(f"{name}.{'[0-9a-f]' * 8}.csv"):
        if copy != keep:
            copy.unlink()


def _means_table(dictionary: Dictionary, extra: pd.DataFrame | None) -> pd.DataFrame:
    table = dictionary.whole.table[_dimensions(dictionary)]
    if extra is not None:
        if "word" in extra:
            extra = extra.set_index("word")
        elif pd.api.types.is_integer_dtype(extra.index):
            extra = extra.set_axis(dictionary.table.index)
        table = table.join(extra.drop(columns=table.columns, errors="ignore"))
    return table.reset_index()


def _rows_table(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns="word").rename(columns={"entry": "word", "row": "original_row"})


def _dimensions(dictionary: Dictionary) -> list[str]:
    return list(dict.fromkeys([dictionary.dimension, *dictionary.ratings]))


def _as_csv(table: pd.DataFrame) -> bytes:
    """Scores keep every digit, so that the copy gives the same results as the original."""
    text = io.StringIO()
    rows = [table.columns.tolist(), *table.astype(object).where(table.notna(), None).to_numpy().tolist()]
    csv.writer(text, lineterminator="\n").writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _entry(dictionary: Dictionary, table: pd.DataFrame, file: dict[str, str], **described: Any) -> str:
    citation = dictionary.citation
    layout = {
        "encoding": "utf-8",
        "delimiter": ",",
        "header": True,
        "word": "word",
        "scale": [0, 1],
        "dimensions": {dimension: dimension for dimension in _dimensions(dictionary)},
    } | {key: column for key, column in (("rater", "rater"), ("row", "original_row")) if column in table}
    if isinstance(dictionary, CategoryDictionary):
        del layout["scale"], layout["dimensions"]
        layout |= {"category": "category", "categories": dictionary.categories}
    fields = {
        "format": catalogue.FORMAT,
        "language": dictionary.language,
        "credit": citation.credit,
        "references": citation.references,
        "terms": citation.terms,
        "caveat": citation.caveat,
        "entries": dictionary.entries,
        "family": dictionary.family,
        "derived_from": dictionary.derived_from,
        "origin": dictionary.origin,
        "predicted": dictionary.predicted or None,
        "neutral": None if dictionary.neutral == (NEUTRAL, NEUTRAL) else dictionary.neutral,
        "original_scales": dict(dictionary.scales) or None,
        **described,
    }
    stated = {key: value for key, value in fields.items() if value not in (None, "", ())}
    return tomli_w.dumps(stated | {"file": file, "layout": layout})
