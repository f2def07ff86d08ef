"""The sentences of a CoNLL-U file, with what its comments say about them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from xling.errors import unknown

SUFFIXES = frozenset({".conllu"})
_ALIASES = {"newdoc id": "document", "newdoc_id": "document"}


def sentences(lines: Iterable[str], by: str | None) -> Iterator[tuple[str, str]]:
    """Each sentence's text and its value of the comment `by`, which holds until it changes or a document ends."""
    comments: dict[str, str] = {}
    seen: dict[str, None] = {}
    for filled, block in groupby(map(str.strip, lines), bool):
        if not filled:
            continue
        rows = list(block)
        comments.pop("text", None)
        if any(row.startswith("# newdoc") for row in rows):
            comments.clear()
        for key, _, value in (row[1:].partition("=") for row in rows if row.startswith("#") and "=" in row):
            key = key.strip().removeprefix("meta::")
            comments[_ALIASES.get(key, key)] = value.strip()
        seen.update(dict.fromkeys(comments))
        yield comments.get("text") or _forms(rows), comments.get(by or "", "")
    if by and seen and by not in seen:
        raise unknown("CoNLL-U comment", by, seen)


def _forms(rows: list[str]) -> str:
    fields = (row.split("\t") for row in rows)
    return " ".join(field[1] for field in fields if field[0].isdigit() and len(field) > 1)
