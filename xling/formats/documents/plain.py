"""Paragraphs and headings in plain text, however its lines were broken."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from xling.formats.documents.document import Heading

TAG = r"</?(?:[a-z][a-z0-9]{0,15}|[A-Z][A-Z0-9]{0,15})(?:\s{1,9}[a-zA-Z:-]{1,30}=[^<>]{0,1000})?\s?/?>"
ENTITY = r"&(?:[a-zA-Z]{2,8}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
_MARKUP = re.compile(f"{TAG}|{ENTITY}")
_INLINE_TAG = re.compile(r"(?i)</?(?:[abisu]|em|strong|span|font|small|big|su[bp]|mark|img\d*)[\s/>]")
_TAGGED_HEADING = re.compile(r"\s*<h[1-6]>")
# Russian typists put the Cyrillic letters that look like X and I.
_ROMAN = r"(?=[IІVXХLC])C{0,3}(?:[XХ][CL]|L?[XХ]{0,3})(?:[IІ][XХV]|V?[IІ]{0,3})"
_ORDINAL = (
    r"(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third|last"
    r"|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th|\w+teen(?:th)?|\w{3,5}t(?:y|ieth)(?:-\w+)?)"
    r"|(?:\w+цать )?(?:перв|втор|четв[её]рт|пят|шест|седьм|восьм|девят|десят|\w+цат)(?:ая|ое|ый|ой)"
    r"|треть[яе]|третий|последн(?:яя|ее)"
)
_HEADING = re.compile(
    r"(?:Chapter|Book|Part|Volume|Act|Scene|Canto|CHAPTER|BOOK|PART|VOLUME|ACT|SCENE|CANTO"
    r"|Глава|Часть|Книга|Том|Томъ|Действие|Дѣйствіе|Явление|Сцена|ГЛАВА|ЧАСТЬ|КНИГА|ТОМ|ТОМЪ|ДЕЙСТВИЕ|ЯВЛЕНИЕ|СЦЕНА"
    r"|Kapitel|Chapitre|Cap[ií]t[ou]lo)"
    rf" (?:\d{{1,3}}|{_ROMAN}|(?i:{_ORDINAL}))(?:\.?|(?:[.:]| ?[-–—]+)? ?(?<!\w)[\"“«‘']?[A-ZА-ЯЁ].{{0,80}})"
    rf"|{_ROMAN}\.?|Prologue|Epilogue|PROLOGUE|EPILOGUE|Пролог|Эпилог|ПРОЛОГ|ЭПИЛОГ"
)
_SENTENCE_END = re.compile(r"[.!?…:][\"'”’»)\]_]*$")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)-\n *([^\W\d_]+)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
BOUND_PREFIX = "un|dis|mis|im|ir|не|без|бес"
"""A hyphen after one of these at a line end is the printer's. Left in, it would turn *unhappy* into *happy*."""
_HYPHENATED_ENDINGS = frozenset({"то", "нибудь", "либо", "таки"})
_SHORTEST_HALF = 3
"""Word lists hold so many abbreviations that a shorter syllable would pass for a word."""

_LONGEST_VERSE = 80
_WRAPPED_SHARE = 0.3
"""Wrapped prose breaks about three lines in four in mid-sentence; verse and whole paragraphs almost none."""
_FULL_LINE = 0.75


def without_tags(text: str, line_break: str = " ") -> str:
    """Drop the tags that plain-text editions and scraped texts keep, and read their entities."""
    return (
        _MARKUP.sub(lambda found: shown(found[0], line_break), text) if "<" in text or "&" in text else text
    )


def shown(markup: str, line_break: str) -> str:
    """What a tag or an entity stands for. A tag of style may be inside a word."""
    if markup.startswith("&"):
        return html.unescape(markup)
    return "" if _INLINE_TAG.match(markup) else line_break


def plain_paragraphs(text: str, *, typeset: bool = False) -> Iterator[str]:
    """Paragraphs, unwrapped. `typeset` text, as from a PDF, may have words hyphenated at line ends."""
    lines = [line.rstrip() for line in _with_whole_words(text, typeset).splitlines()]
    blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
    width = _wrapping_width(blocks)
    for block in blocks:
        for paragraph in _paragraphs_of(block, width):
            rows = (" ".join(row.split()) for row in without_tags(paragraph, "\n").split("\n"))
            if clean := "\n".join(filter(None, rows)):
                yield Heading(clean) if is_heading(paragraph) else clean


def _with_whole_words(text: str, typeset: bool) -> str:
    """Rejoin a word that a line end broke. Its spelling elsewhere tells whether the hyphen is its own."""
    text = text.replace("\u00ad\n", "")
    if not re.search(r"-\n(?<=\w-\n)", text):
        return text
    spellings = Counter(_WORD.findall(text.lower()))

    def whole(match: re.Match[str]) -> str:
        closed, hyphenated = "".join(match.groups()), "-".join(match.groups())
        lead = spellings[closed.lower()] - spellings[hyphenated.lower()]
        if lead:
            return closed if lead > 0 else hyphenated
        has_prefix = re.fullmatch(BOUND_PREFIX, match[1].lower())
        return closed if has_prefix or (typeset and not _is_compound(*match.groups())) else hyphenated

    return _BROKEN_WORD.sub(whole, text)


def _is_compound(first: str, second: str) -> bool:
    """Whether a hyphen at a line end is the word's own, as in *well-known* but not *grand-daughter*."""
    import simplemma

    def is_known(word: str) -> bool:
        return simplemma.is_known(word, "en" if word.isascii() else "ru")

    if not second.islower():
        return True
    if is_known(first + second):
        return False
    return (
        second in _HYPHENATED_ENDINGS
        or is_known(f"{first}-{second}")
        or all(len(half) >= _SHORTEST_HALF and is_known(half) for half in (first, second))
    )


def _wrapping_width(blocks: list[list[str]]) -> int | None:
    """The length of a full line, or None when the text is not hard-wrapped."""
    breaks = [pair for block in blocks for pair in pairwise(block)]
    lengths = sorted(len(line) for line, following in breaks if _runs_on(line, following))
    if len(lengths) <= _WRAPPED_SHARE * len(breaks):
        return None
    return lengths[len(lengths) // 2]


def _runs_on(line: str, following: str) -> bool:
    return following.lstrip()[0].islower() and " " in line.lstrip() and line[-1] not in ".!?…"


def _paragraphs_of(block: list[str], width: int | None) -> Iterator[str]:
    verse, margin = _is_verse(block, width), min(map(_indent, block))
    lines = [block[0]]
    for previous, line in pairwise(block):
        if _opens_paragraph(previous, line, width, margin, verse):
            yield ("\n" if verse else " ").join(lines)
            lines = []
        lines.append(line)
    yield ("\n" if verse else " ").join(lines)


def _is_verse(block: list[str], width: int | None) -> bool:
    if len(block) < 2 or max(map(len, block)) > _LONGEST_VERSE:
        return False
    if width and not all(_is_short(line, following, width) for line, following in pairwise(block)):
        return False
    unfinished = sum(not _SENTENCE_END.search(line[-6:]) for line in block[:-1])
    return 2 * unfinished >= len(block)


def _opens_paragraph(previous: str, line: str, width: int | None, margin: int, verse: bool) -> bool:
    if _runs_on(previous, line):
        return False
    if not width:
        return not verse or is_heading(previous) or is_heading(line)
    short, finished = _is_short(previous, line, width), bool(_SENTENCE_END.search(previous[-6:]))
    if (short and is_heading(previous)) or ((short or finished) and is_heading(line)):
        return True
    return not verse and (short or (finished and _indent(line) > margin))


def _is_short(line: str, following: str, width: int) -> bool:
    """Whether the next word would have fitted with room to spare, so that the break was meant."""
    return len(line) + len(following.split(maxsplit=1)[0]) < _FULL_LINE * width


def is_heading(line: str) -> bool:
    return bool(_TAGGED_HEADING.match(line) or (len(line) < 200 and _HEADING.fullmatch(line.strip())))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
