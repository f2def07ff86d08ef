"""Reading a text from any format that xling knows."""

import os
import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from xling.errors import InputError
from xling.formats.documents.cutting import Cut
from xling.formats.documents.document import Document, Heading, into_chapters
from xling.formats.documents.plain import is_heading, plain_paragraphs, without_tags
from xling.formats.files import STANDARD_INPUT, ZIP_MAGIC, File, inner_suffix, read_file
from xling.provenance import Citation, checksum_of

# Readers are named rather than imported, so that plain text loads no parser.
_READERS = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "markup.read_html"),
    **dict.fromkeys((".xml", ".tei", ".fb2"), "markup.read_xml"),
    **dict.fromkeys((".md", ".markdown"), "markup.read_markdown"),
    **dict.fromkeys((".srt", ".vtt", ".ass", ".ssa"), "subtitles.read_subtitles"),
    ".epub": "books.read_epub",
    ".docx": "books.read_docx",
    ".pdf": "books.read_pdf",
}
SUFFIXES = frozenset({".txt", ".text", *_READERS})
"""The formats of texts. Each may also be packed as .gz or .zip."""

_SIGNATURE = re.compile(
    rb"(?P<pdf>%PDF-)"
    rb"|(?P<epub>PK\x03\x04.{26}mimetypeapplication/epub)"
    rb"|(?P<docx>PK\x03\x04.{26}(?:\[Content_Types|_rels/|word/|docProps/))"
    rb"|(?P<html>(?i:(?:<\?xml[^>]*>\s*)?(?:<!doctype html|<html)))"
    rb"|(?P<xml><\?xml|<TEI|<FictionBook)"
    rb"|(?P<vtt>WEBVTT)"
    rb"|(?P<srt>\d+\s+\d\d:\d\d:\d\d[,.]\d+ -->)"
    rb"|(?P<ass>(?i:\[Script Info\]))"
    rb"|(?P<rtf>\{\\rtf)"
    rb"|(?P<doc>\xd0\xcf\x11\xe0)",
    re.DOTALL,
)
_CURES = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "Save it as .docx or .txt."),
    **dict.fromkeys((".mobi", ".azw3", ".djvu"), "Convert it to .epub or .txt."),
    **dict.fromkeys(
        (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".po"),
        "It holds two languages: give it to fidelity or parallel.",
    ),
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".parquet"), "It is a table: name its text with --column."),
    ".counts": "It holds word counts without their order: give the text itself.",
}
_DATA_SUFFIXES = frozenset({".csv", ".tsv", ".json", ".jsonl", ".conllu"})


def read_document(
    text: str | Path | File | Document,
    *,
    encoding: str | None = None,
    start: str | None = None,
    end: str | None = None,
    drop: str | None = None,
) -> Document:
    """Read a file, standard input ("-") or a string, without markup, metadata or boilerplate.

    `start`, `end` and `drop` are regular expressions that cut the work out of its edition.

    >>> read_document("Chapter 1\\n\\nIt was a happy\\nday.").chapters
    (Chapter(title='Chapter 1', paragraphs=('It was a happy day.',)),)
    """
    if isinstance(text, Document):
        return text
    cut = Cut(start, end, drop)
    if isinstance(text, File):
        file = text
    elif path := as_path(text):
        file = read_file(path, encoding)
    else:
        literal = str(text).replace("\r\n", "\n")
        paragraphs = plain_paragraphs(cut.apply(literal, "the text"))
        return Document(Citation("text", checksum_of([literal])), into_chapters(paragraphs))
    return Document(file.citation, into_chapters(_paragraphs(file, cut)))


def read_lines(lines: str | Path | Iterable[str], *, encoding: str | None = None) -> list[str]:
    """One item for each line of a file or string, or each item of a list. Blank ones are kept."""
    if not isinstance(lines, str | os.PathLike):
        return [_as_line(item) for item in lines]
    if (path := as_path(lines)) is None:
        text = str(lines)
    elif _format(file := read_file(path, encoding)) in _READERS.keys() - {".md", ".markdown"}:
        return [_as_line(paragraph) for paragraph in _paragraphs(file, Cut())]
    else:
        text = file.text()
    return [_as_line(line) for line in text.removesuffix("\n").split("\n")] if text else []


def cite_lines(given: str | Path | Iterable[str], lines: Iterable[str]) -> Citation:
    """The citation of the `lines` that were read from a file, a string or a list."""
    path = as_path(given) if isinstance(given, str | Path) else None
    return Citation(path.name if path else "words", checksum_of(lines), path=path)


def as_path(text: object) -> Path | None:
    """The file that `text` names, or None when it is the text itself. A mistyped file name is no text."""
    if isinstance(text, os.PathLike):
        return Path(text)
    if not isinstance(text, str):
        raise InputError(f"A text is a string or a path, not {type(text).__name__}.")
    if not text.strip(". ") or len(text) > 1000 or "\n" in text:
        return None
    named = inner_suffix(text) in {*SUFFIXES, *_CURES, *_DATA_SUFFIXES} or text.endswith((".gz", ".zip"))
    rooted = re.fullmatch(r"(?:~|\.{1,2})?/\S+|[A-Za-z]:\\.+", text)
    # Unlike Path.exists, this does not raise for a sentence that is too long to be a file name.
    exists = os.path.exists(os.path.expanduser(text))  # noqa: PTH110, PTH111
    return Path(text) if text == STANDARD_INPUT or named or rooted or exists else None


def is_plain(path: str | Path, head: bytes) -> bool:
    """Whether a file that begins with these unpacked bytes is plain text, which can be read as a stream."""
    file = File(str(path), inner_suffix(path), head)
    return not head.startswith(ZIP_MAGIC) and _format(file) not in _READERS


def _format(file: File) -> str:
    """The suffix of the file's format. Its content decides when its name does not."""
    suffix = file.suffix
    signature = _SIGNATURE.match(file.content[:1000].removeprefix(b"\xef\xbb\xbf").lstrip())
    found = f".{signature.lastgroup}" if signature else suffix
    if suffix not in _READERS and suffix not in _CURES:
        suffix = found
    elif (suffix, found) == (".docx", ".doc"):
        raise InputError(
            f"{file.name} is locked with a password, or is an old .doc file. Save it as .docx without one."
        )
    elif suffix in (".docx", ".epub", ".pdf") and found != suffix:
        raise InputError(
            f"{file.name} is a {found} file, despite its name. {_CURES.get(found, 'Rename it.')}"
        )
    if suffix in _CURES:
        raise InputError(f"{file.name} is a {suffix} file, which is not read as a text. {_CURES[suffix]}")
    return suffix


def _paragraphs(file: File, cut: Cut) -> Iterable[str]:
    if (suffix := _format(file)) not in _READERS:
        if suffix in (".json", ".jsonl", ".conllu"):
            raise InputError(
                f"{file.name} is a {suffix} file: it can be scored, but not read as running text."
            )
        return plain_paragraphs(cut.apply(file.text(), file.name))
    module, function = _READERS[suffix].split(".")
    reader = getattr(import_module(f"{__name__}.{module}"), function)
    paragraphs = list(reader(File(file.name, suffix, file.content, file.encoding)))
    headings: set[str] = {paragraph for paragraph in paragraphs if isinstance(paragraph, Heading)}
    if not headings and module != "subtitles":
        # Many authors type their headings without styling them.
        headings = set(filter(is_heading, paragraphs))
    kept = (part.strip() for part in cut.apply("\n\n".join(paragraphs), file.name).split("\n\n"))
    return [Heading(part) if part in headings else part for part in kept if part]


def _as_line(item: object) -> str:
    """A missing value in a column of pandas is a blank line."""
    missing = not isinstance(item, str) and str(item) in ("None", "nan", "<NA>")
    return "" if missing else " ".join(without_tags(str(item)).split())
