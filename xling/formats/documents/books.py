"""Paragraphs and headings in EPUB, DOCX and PDF."""

import logging
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from xling.errors import InputError
from xling.formats import limits
from xling.formats.documents.document import Heading
from xling.formats.documents.markup import TagSet, paragraphs_in, read_html
from xling.formats.documents.plain import is_heading, plain_paragraphs
from xling.formats.files import File, open_archive, parsing, read_member
from xling.formats.trees import Element, attribute, parse_xml
from xling.progress import progress
from xling.wording import word_set

_EPUB_APPARATUS = word_set("cover toc title-page copyright-page colophon notes")
_TITLE_PAGE = re.compile(r"(?i)(?:.*/)?title[-_]?page\.x?html?")
"""EPUB 2 has no mark for it, so only its file's name tells."""


def read_epub(file: File) -> list[str]:
    if not (paragraphs := list(_epub_paragraphs(file))):
        raise _no_text(file)
    return paragraphs


def _no_text(file: File) -> InputError:
    return InputError(f"{file.name} has no text layer: it may be a scan. Run OCR on it first.")


def _epub_paragraphs(file: File) -> Iterator[str]:
    """The spine's pages in reading order, without the cover, contents and notes."""
    archive = open_archive(file)
    container = parse_xml(_part(archive, "META-INF/container.xml", file))
    package_path = container.xpath("string(//rootfile/@full-path)")
    package = parse_xml(_part(archive, package_path, file))
    items = {item.get("id"): item for item in package.iter("item")}
    guide = [link for link in package.iter("reference") if link.get("type") in _EPUB_APPARATUS]
    apparatus = {
        unquote(page): anchor for page, _, anchor in (link.get("href", "").partition("#") for link in guide)
    }
    spine = [link.get("idref") for link in package.iter("itemref") if link.get("linear") != "no"]
    if missing := [name for name in spine if name not in items]:
        raise InputError(f"{file.name} is damaged: it lists a page, '{missing[0]}', that it does not hold.")
    pages = [items[name] for name in spine if "nav" not in items[name].get("properties", "").split()]
    locked = _encrypted_parts(archive, file)
    for link in dict.fromkeys(
        page.get("href", "") for page in pages if "html" in page.get("media-type", "html")
    ):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(link)))
        if path in locked:
            raise InputError(f"{file.name} is locked with DRM, so its text cannot be read.")
        if len(pages) > 1 and _TITLE_PAGE.fullmatch(link):
            continue
        if unquote(link) not in apparatus:
            yield from read_html(_part(archive, path, file))
        elif anchor := apparatus[unquote(link)]:
            # The guide may point into a page that also holds the text.
            yield from read_html(_part(archive, path, file), apparatus_at=unquote(anchor))


def _encrypted_parts(archive: ZipFile, file: File) -> set[str]:
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    listing = parse_xml(_part(archive, "META-INF/encryption.xml", file))
    return set(map(unquote, listing.xpath("//CipherReference/@URI")))


def _part(archive: ZipFile, path: str, file: File) -> File:
    if path not in archive.namelist():
        raise InputError(f"{file.name} is damaged, or is no {file.suffix} file: it does not hold {path}.")
    return File(f"{file.name} ({path})", "", read_member(archive, path, file.name))


_OFF = ("0", "false", "off")
_DOCX_APPARATUS = word_set(
    "del moveFrom instrText delText Fallback pPr rPr posOffset align pctWidth pctHeight rt"
)


def read_docx(file: File) -> list[str]:
    """The body with tracked changes accepted. Headers, footers, comments and notes are other parts."""
    archive = open_archive(file)
    relations = parse_xml(_part(archive, "_rels/.rels", file))
    main = [link.get("Target", "") for link in relations if link.get("Type", "").endswith("/officeDocument")]
    body = parse_xml(_part(archive, main[0].lstrip("/") if main else "word/document.xml", file)).find("body")
    if body is None:
        raise InputError(f"{file.name} is not a Word document.")
    styles = _styles(archive, file)

    def style(element: Element) -> str:
        applied = _value(element, "pPr/pStyle") if element.tag == "p" else ""
        return ((_value(styles[applied], "name") if applied in styles else "") or applied).lower()

    def is_hidden(properties: Element | None, paragraph: Element | None) -> bool:
        """Direct formatting decides. Failing that, each of the paragraph's and the run's styles turns it over."""
        if properties is not None and (direct := properties.find("vanish")) is not None:
            return attribute(direct, "val") not in _OFF
        return (_value(properties, "rStyle") in hiding) != (_value(paragraph, "pPr/pStyle") in hiding)

    def is_apparatus(element: Element) -> bool:
        if element.tag == "r":
            return is_hidden(element.find("rPr"), next(element.iterancestors("p"), None))
        is_deleted_row = element.tag == "tr" and element.find("trPr/del") is not None
        return is_deleted_row or element.tag in _DOCX_APPARATUS or style(element).startswith("toc")

    def runs_on(paragraph: Element) -> bool:
        """Word joins a paragraph to the next where the mark between them is deleted or hidden.

        It also keeps a dropped capital in a paragraph of its own.
        """
        frame = paragraph.find("pPr/framePr")
        if frame is not None and attribute(frame, "dropCap") in ("drop", "margin"):
            return True
        mark = paragraph.find("pPr/rPr")
        return mark is not None and (
            any(one.tag in ("del", "moveFrom") for one in mark) or is_hidden(mark, None)
        )

    hiding = {name for name in styles if _hides(name, styles)}
    for element in body.iter():
        # Only <t> holds text: white space between other tags must not split a word.
        element.tail = None
        if element.tag != "t":
            element.text = "-" if element.tag == "noBreakHyphen" else None
    for box in reversed(list(body.iter("txbxContent"))):
        # A text box may be anchored in the middle of a sentence.
        anchor = next(box.iterancestors("p"), None)
        if anchor is not None and not any(map(is_apparatus, box.iterancestors())):
            anchor.addnext(box)
    vocabulary = TagSet(
        blocks=word_set("p"),
        lines=word_set("br cr"),
        spaces=word_set("tab ptab"),
        is_heading=lambda element: bool(re.fullmatch("title|heading ?[1-3]", style(element))),
        is_apparatus=is_apparatus,
        runs_on=runs_on,
    )
    paragraphs = paragraphs_in(body, vocabulary)
    if not paragraphs and body.xpath("boolean(.//drawing | .//pict)"):
        raise _no_text(file)
    return paragraphs


def _styles(archive: ZipFile, file: File) -> dict[str, Element]:
    """By identifier. Word translates that, but keeps a style's name in English."""
    if "word/styles.xml" not in archive.namelist():
        return {}
    styles = parse_xml(_part(archive, "word/styles.xml", file)).iterfind("style")
    return {attribute(style, "styleId"): style for style in styles}


def _hides(name: str, styles: dict[str, Element]) -> bool:
    """Whether a style, or the nearest that it is based on, makes text hidden."""
    for _ in range(limits.NESTING):
        if name not in styles:
            break
        if (vanish := styles[name].find("rPr/vanish")) is not None:
            return attribute(vanish, "val") not in _OFF
        name = _value(styles[name], "basedOn")
    return False


def _value(element: Element | None, path: str) -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else attribute(found, "val")


_PAGE_NUMBER = re.compile(r"[\d\s–—/-]+|^\W*(?=[ivx])x{0,3}(?:i[xv]|v?i{0,3})[\s–—-]*$")
"""With its ornaments. A preface has small Roman numerals."""


def read_pdf(file: File) -> Iterator[str]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    with parsing(file.name, "PDF"):
        reader = pypdf.PdfReader(BytesIO(file.content))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(f"{file.name} is locked with a password. Save a copy without one.")
        limits.check(len(reader.pages), limits.PDF_PAGES, "pages", file.name)
        pages = [_page_lines(page, file.name) for page in progress("Reading", reader.pages, unit="page")]
        bookmarks = {
            " ".join(str(mark.title).split()) for mark in reader.outline if not isinstance(mark, list)
        }
    if not any(pages):
        raise _no_text(file)
    text = "\n".join(line.rstrip() for page in _without_running_heads(pages) for line in page)
    if not re.search(r"[^\W\d]-[^\W\d]", text):
        # A font has one glyph for both kinds of hyphen, and the file may call every use of it soft.
        text = text.replace("\u00ad", "-")
    for paragraph in plain_paragraphs(text, typeset=True):
        yield Heading(paragraph) if paragraph in bookmarks else paragraph


def _page_lines(page: Any, name: str) -> list[str]:
    if (contents := page.get_contents()) is not None:
        limits.check(len(contents.get_data()), limits.PDF_PAGE_BYTES, "bytes on one page", name)
    return page.extract_text().strip().splitlines()


def _without_running_heads(pages: list[list[str]]) -> Iterator[list[str]]:
    """Drop page numbers, and lines that recur at the top or foot of many pages."""
    uses = Counter(line for page in pages for line in page)

    def edges(page: list[str]) -> dict[int, str]:
        places = {0, 1, len(page) - 2, len(page) - 1} if len(page) > 4 else {0, len(page) - 1}
        # Short chapters open many pages with lines that differ only in their numbers.
        return {
            place: line if uses[line] == 1 and is_heading(line) else _PAGE_NUMBER.sub("", line)
            for place, line in enumerate(page)
            if place in places
        }

    pages_with = Counter(line for page in pages for line in set(edges(page).values()))
    fewest = 2 if len(pages) == 2 else max(3, len(pages) / 3)
    running = {line for line, count in pages_with.items() if count >= fewest} | {""}
    for page in pages:
        dropped = {place for place, line in edges(page).items() if line in running}
        yield [line for place, line in enumerate(page) if place not in dropped]
