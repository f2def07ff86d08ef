"""A pair of sentences under edit, which keeps track of the label that each word has earned."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import regex

from scripts.judge.morphology import Reading, plain, readings
from xling.models.judge.words import WORD

UNKNOWN = "unknown"
"""The label of a word that may or may not be at fault. Nothing is learned from it."""
UNREVERSED = "unreversed"
"""The label of a word that may have lost or gained something, and is not contradicted."""

_ARTICLE = regex.compile(r"\b([Aa])n? $")
_STRANDED_COMMA = regex.compile(r"[,;:]\s*$")


class Labelled(NamedTuple):
    text: str
    labels: list[tuple[int, int, str]]
    """The characters and label of each word that an edit concerns. Any other word is sound."""


@dataclass(eq=False)
class Word:
    side: "Side"
    number: int
    before: str
    """The spaces and punctuation in front of it."""
    written: str
    form: str
    """The word before any edit, in lower case."""
    partner: "Word | None" = None
    label: str | None = None

    @property
    def lang(self) -> str:
        return self.side.lang

    @property
    def readings(self) -> list[Reading]:
        """What the word can be. An English word that fits several parts of speech follows its partner."""
        found = readings(self.form, self.lang)
        if self.lang != "en" or not self.partner:
            return list(found)
        part = readings(self.partner.form, self.partner.lang)[0].part
        return sorted(found, key=lambda reading: part == "other" or reading.part != part)

    @property
    def lemma(self) -> str:
        return self.readings[0].lemma

    @property
    def part(self) -> str:
        return self.readings[0].part

    @property
    def is_name(self) -> bool:
        return self.written[:1].isupper() and self.before.isspace()

    @property
    def is_content(self) -> bool:
        return self.part != "other" and not self.is_name

    @property
    def previous(self) -> str:
        """The form of the word just before it in its clause, if there is one."""
        return self.side.words[self.number - 1].form if self.number and self.before == " " else ""

    @property
    def following(self) -> list["Word"]:
        """The rest of its clause."""
        rest = self.side.words[self.number + 1 :]
        return rest[: next((at for at, word in enumerate(rest) if word.before.strip()), len(rest))]

    def near(self, reach: int) -> list["Word"]:
        return self.side.words[max(self.number - reach, 0) : self.number + reach + 1]

    def rewrite(self, written: str, label: str) -> None:
        self.written = written[:1].upper() + written[1:] if self.written[:1].isupper() else written
        self.label = label

    def prefix(self, words: str, label: str) -> None:
        self.rewrite(f"{words} {self.written if self.form == 'i' else self.written.lower()}", label)

    def delete(self) -> None:
        after = self.side.words[self.number + 1 : self.number + 2]
        if after and self.written[:1].isupper() and not self.before.isspace():
            after[0].written = after[0].written[:1].upper() + after[0].written[1:]
        self.written, self.label = "", "sound"


class Side:
    def __init__(self, text: str, lang: str) -> None:
        self.lang = lang
        self.at: dict[int, Word] = {}
        end = 0
        for number, match in enumerate(WORD.finditer(text)):
            self.at[match.start()] = Word(self, number, text[end : match.start()], match[0], plain(match[0]))
            end = match.end()
        self.words = list(self.at.values())
        self.closing = text[end:]

    def append(self, before: str, written: str, label: str) -> None:
        self.words.append(Word(self, len(self.words), before, written, plain(written), label=label))

    def insert(self, before: Word, written: str, label: str) -> None:
        added = Word(self, before.number, before.before, before.written, plain(written))
        added.rewrite(written, label)
        before.before, before.written, before.label = " ", before.written.lower(), "sound"
        self.words.insert(before.number, added)
        for number, word in enumerate(self.words):
            word.number = number

    def give_up(self) -> None:
        """Mark that some word of this side is at fault, and that nothing tells which."""
        for word in self.words:
            word.label = word.label or UNKNOWN

    def labelled(self) -> Labelled:
        text, labels, gap = "", [], None
        for word in self.words:
            follows_deletion = gap is not None
            # Around deleted words, one of the gaps stays: the first with punctuation, or the opening one.
            if gap is None or (text and not gap.strip()):
                gap = word.before
            if not word.written:
                continue
            text += gap
            if (word.label or follows_deletion) and self.lang == "en":
                text = _ARTICLE.sub(r"\1n " if word.written[0] in "aeiou" else r"\1 ", text)
            if word.label:
                labels.append((len(text), len(text) + len(word.written), word.label))
            text, gap = text + word.written, None
        return Labelled(_STRANDED_COMMA.sub("", text) + self.closing, labels)


class Draft:
    def __init__(self, text: str, lang: str, english: str, links: Iterable[tuple[int, int]]) -> None:
        self.sides = (Side(text, lang), Side(english, "en"))
        for starts in links:
            first, second = (side.at.get(start) for side, start in zip(self.sides, starts, strict=True))
            if not first or not second:
                continue
            for word, other in ((first, second), (second, first)):
                if not word.partner or other.is_content:
                    word.partner = other

    def opposite(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]
