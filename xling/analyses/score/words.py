"""The two steps of scoring that can be looked at alone: the counts of words, and their lemmas."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import pandas as pd

from xling.counting.counts import SUFFIX, Counts
from xling.formats.documents import cite_lines, read_lines
from xling.languages.adapter import adapter
from xling.languages.detection import detect
from xling.languages.normaliser import normalise_all
from xling.languages.records import language
from xling.provenance import sign
from xling.report.result import Result
from xling.wording import counted


class WordCounts(Result):
    title = "Word counts"
    printed_rows = 20

    language: str | None
    tokens: int
    types: int
    _counts: Counts

    @classmethod
    def of(cls, counts: Counts) -> Self:
        return cls(
            language=counts.language or None,
            tokens=counts.tokens,
            types=len(counts),
            _counts=counts,
            provenance=sign(text=counts),
        )

    def data(self) -> dict[str, Any]:
        return super().data() | {"words": self._counts.table}

    def save(self, path: str | Path, name: str | None = None) -> Path:
        return self._counts.save(path) if Path(path).suffix == SUFFIX else super().save(path, name)

    def summary(self) -> list[str]:
        word = f"{language(self.language).name} word" if self.language else "word"
        return [
            f"{self._counts.citation.name} has {counted(self.tokens, word)}, {self.types:,} of them distinct."
        ]


class Lemmas(Result):
    title = "Lemmas"

    words: pd.DataFrame
    """A row for each line: `word` as written, and `lemma`, which is missing for a blank line."""

    def summary(self) -> list[str]:
        lemmas = self.words.lemma
        return [f"{counted(lemmas.count(), 'word')}, with {counted(lemmas.nunique(), 'distinct lemma')}."]


def lemmatize(
    words: str | Path | Iterable[str],
    *,
    lang: str | None = None,
    lemmatiser: str | None = None,
    preset: str | None = None,
    encoding: str | None = None,
) -> Lemmas:
    """The likeliest lemma of each word, out of context: in lower case, and with е for ё.

    `words` is a list, or a file or string with one word a line.

    >>> lemmatize(["Счастья", "людей"]).words.lemma.tolist()
    ['счастье', 'человек']
    """
    lines = read_lines(words, encoding=encoding)
    citation = cite_lines(words, lines)
    written = list(dict.fromkeys(filter(None, lines)))
    chosen = adapter(lang or detect("\n".join(written), citation.name), lemmatiser, preset)
    normalised = normalise_all(written)
    forms = list(dict.fromkeys(filter(None, normalised)))
    lemma_of_form = dict(zip(forms, chosen.lemmas(forms), strict=True))
    lemma_of_line = dict(zip(written, map(lemma_of_form.get, normalised), strict=True))
    return Lemmas(
        words=pd.DataFrame({"word": lines, "lemma": list(map(lemma_of_line.get, lines))}),
        provenance=sign(words=citation, lang=chosen.language.code, lemmatiser=str(chosen)),
    )
