"""Paragraphs and headings in HTML, Markdown, TEI and FB2."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from xling.errors import InputError
from xling.formats import limits
from xling.formats.documents.document import Heading
from xling.formats.files import File
from xling.formats.trees import Element, attribute, parse_html, parse_xml
from xling.wording import word_set


@dataclass(frozen=True)
class TagSet:
    """What a format's tags mean. Any other tag is inline."""

    blocks: frozenset[str]
    lines: frozenset[str]
    """Tags that begin a line within a paragraph."""
    is_heading: Callable[[Element], bool]
    is_apparatus: Callable[[Element], bool]
    """Whether an element is metadata, navigation, a note or code, and so not the text."""
    spaces: frozenset[str] = frozenset()
    run_in: frozenset[str] = frozenset()
    """Labels that open the next paragraph, such as a speaker's name."""
    runs_on: Callable[[Element], bool] = lambda _: False
    """Whether a block is joined to the next."""


@dataclass
class _Collector:
    vocabulary: TagSet
    paragraphs: list[str] = field(default_factory=list)
    lines: list[list[str]] = field(default_factory=lambda: [[]])
    label_only: bool = False

    def visit(self, element: Element, in_heading: bool = False) -> None:
        vocabulary, tag = self.vocabulary, element.tag
        if not isinstance(tag, str) or vocabulary.is_apparatus(element):
            return
        heading = not in_heading and vocabulary.is_heading(element)
        block = heading or (tag in vocabulary.blocks and not in_heading)
        if block and not self.label_only:
            self.close()
        elif tag in vocabulary.lines:
            self.lines.append([])
        elif tag in vocabulary.spaces or (tag in vocabulary.blocks and not block):
            self.write(" ")
        self.write(element.text)
        for child in element:
            self.visit(child, in_heading or heading)
            self.write(child.tail)
        if block and vocabulary.runs_on(element):
            self.label_only = True
        elif block:
            self.close(Heading if heading else str)
        elif tag in vocabulary.run_in:
            self.write(" ")
            self.label_only = True

    def write(self, text: str | None) -> None:
        if text:
            self.lines[-1].append(text)
            self.label_only = self.label_only and text.isspace()

    def close(self, kind: type[str] = str) -> None:
        lines = (" ".join("".join(line).split()) for line in self.lines)
        if text := "\n".join(filter(None, lines)):
            self.paragraphs.append(kind(text))
        self.lines, self.label_only = [[]], False


def paragraphs_in(root: Element, vocabulary: TagSet) -> list[str]:
    collector = _Collector(vocabulary)
    collector.visit(root)
    collector.close()
    return collector.paragraphs


_HTML_APPARATUS = word_set(
    "head title script style nav noscript template svg math rt rp select button iframe"
)
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡]{1,3})[\])]?")
_HIDING = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_HTML_ROLES = word_set(
    "noteref footnote footnotes endnote endnotes rearnote rearnotes pagebreak pagenum toc landmarks "
    "titlepage halftitlepage imprint colophon copyright-page navigation pg-boilerplate fnanchor footnote-ref"
)


def _is_note_mark(element: Element) -> bool:
    """A link such as [1] after a word, or a raised number, unless it is a power or a unit's, as in m²."""
    before = element.getparent().text if element.getprevious() is None else element.getprevious().tail
    if not (mark := _NOTE_MARK.fullmatch("".join(element.itertext()).strip())):
        return False
    if element.tag == "a":
        return bool(before) and (not before[-1].isspace() or mark[0].startswith("["))
    return not re.search(r"(?:\d|\b[^\W\d]{1,2})$", (before or "")[-4:])


def _is_html_apparatus(element: Element) -> bool:
    if element.tag in _HTML_APPARATUS or (element.tag == "code" and element.getparent().tag == "pre"):
        return True
    is_link = element.tag == "a" and "#" in element.get("href", "")
    if (element.tag == "sup" or is_link) and _is_note_mark(element):
        return True
    if not element.attrib:
        return False
    roles = f"{attribute(element, 'type')} {element.get('role', '')}".replace("doc-", "").split()
    classes = [] if element.tag in ("html", "body") else element.get("class", "").split()
    hidden = "hidden" in element.attrib or _HIDING.search(element.get("style", ""))
    return bool(hidden) or not _HTML_ROLES.isdisjoint(roles + classes)


HTML = TagSet(
    blocks=word_set(
        "p div section article blockquote li ul ol dl dt dd tr table caption pre hr figure figcaption header "
        "footer aside main address center details summary body h4 h5 h6"
    ),
    lines=word_set("br"),
    spaces=word_set("td th img"),
    is_heading=lambda element: element.tag in ("h1", "h2", "h3", "hgroup"),
    is_apparatus=_is_html_apparatus,
)

_TEI_APPARATUS = word_set("teiHeader front back note fw figDesc del rdg standOff facsimile sourceDoc")
_TEI = TagSet(
    blocks=word_set("p ab lg sp div head item row epigraph opener closer trailer signed dateline salute u"),
    lines=word_set("l"),
    spaces=word_set("lb cell stage s w"),
    run_in=word_set("speaker"),
    is_heading=lambda element: element.tag == "head" and element.getparent().tag.startswith(("div", "body")),
    is_apparatus=lambda element: (
        element.tag in _TEI_APPARATUS
        or element.get("break") == "no"
        or (element.tag in ("sic", "orig", "abbr") and element.getparent().tag == "choice")
    ),
)

_FB2 = TagSet(
    blocks=word_set("p stanza subtitle text-author tr section empty-line title date"),
    lines=word_set("v"),
    spaces=word_set("td th"),
    is_heading=lambda element: element.tag == "title" and element.getparent().tag in ("section", "body"),
    is_apparatus=lambda element: (
        element.tag in ("description", "binary", "stylesheet", "annotation")
        or (element.tag == "body" and element.get("name") in ("notes", "comments", "footnotes"))
        or (element.tag == "a" and element.get("type") == "note")
    ),
)

_XML_VOCABULARIES = {"TEI": _TEI, "TEI.2": _TEI, "teiCorpus": _TEI, "FictionBook": _FB2, "html": HTML}
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)(?:\n|\Z)", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]:.*|\[\^[^\]\s]{1,40}\]", re.MULTILINE)
_SELF_CLOSED = re.compile(rb"<(title|script|style|iframe|textarea)\b[^<>]*/>")


def read_html(file: File, apparatus_at: str = "") -> list[str]:
    """`apparatus_at` is the id at which notes or contents begin. They run to the next heading."""
    # An HTML parser would take XHTML's <title/> as left open, and the whole page as its content.
    root = parse_html(replace(file, content=_SELF_CLOSED.sub(b"", file.content)))
    for anchor in root.xpath("(//*[@id = $id or @name = $id])[1]", id=apparatus_at) if apparatus_at else ():
        _hide_section(anchor)
    return paragraphs_in(root, HTML)


def _hide_section(anchor: Element) -> None:
    first = next((one for one in (anchor, *anchor.iterancestors()) if HTML.is_heading(one)), None)
    if first is None:
        first = next((one for one in (anchor, *anchor.iterancestors()) if one.tag in HTML.blocks), anchor)
    holds_it_all = first is anchor and first.tag in ("div", "section", "aside", "body") and len(first)
    # An anchor may stand by itself before the section's own heading.
    if first.tag == "body" and first is not anchor:
        first = anchor if anchor.getnext() is None else anchor.getnext()
    following = () if holds_it_all else takewhile(lambda one: not HTML.is_heading(one), first.itersiblings())
    for element in (first, *following):
        element.set("hidden", "")


def read_xml(file: File) -> list[str]:
    root = parse_xml(file)
    if root.tag not in _XML_VOCABULARIES:
        raise InputError(
            f"{file.name} is XML with the root <{root.tag}>. As a text, xling reads TEI, FB2 and XHTML."
        )
    return paragraphs_in(root, _XML_VOCABULARIES[root.tag])


def read_markdown(file: File) -> list[str]:
    from markdown_it import MarkdownIt

    limits.check(len(file.content), limits.MARKDOWN_BYTES, "bytes of Markdown", file.name)
    text = _FOOTNOTE.sub("", _FRONT_MATTER.sub("", file.text()))
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2}).enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    # Past its own limit the parser would drop text without a word.
    limits.check(
        max((token.level for token in tokens), default=0), limits.NESTING, "levels of nesting", file.name
    )
    page = parser.renderer.render(tokens, parser.options, {})
    return read_html(replace(file, content=page.encode(), encoding="utf-8"))
