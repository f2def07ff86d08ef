"""The safety bias: how far the words that a text uses lie on the safe side of the dictionary's mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from xling.affect.ousio.dimensions import to_coordinate
from xling.affect.ousio.spread import mean_with_interval, weighted_median
from xling.analyses.count import count
from xling.analyses.inputs import DictionariesLike, ordered
from xling.analyses.ousio.clouds import used_words
from xling.analyses.ousio.lens import UNITS, axes_notes, lenses
from xling.analyses.ousio.texts import Texts, as_list, distinct_names
from xling.dictionary import Dictionary
from xling.errors import InputError
from xling.languages.adapter import adapters
from xling.languages.records import language
from xling.progress import progress
from xling.provenance import sign
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import counted, signed, span
from xling.report.result import Result
from xling.resources import works as catalogue_of_works

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_DRAWN = 60
_FEWEST_FOR_AN_OUSIOGRAM = 50


@dataclass(frozen=True)
class _Corpus:
    name: str
    dictionary: Dictionary
    frequencies: np.ndarray
    tokens: int


@dataclass(kw_only=True, repr=False, eq=False)
class SafetyBias(Result):
    title = "Safety bias"
    printed_rows = 60

    biases: pd.DataFrame
    works: pd.DataFrame
    """For catalogued works: mean danger by token in English and in Russian."""
    difference: float | None
    """English minus Russian, averaged over the works."""
    difference_interval: tuple[float, float] | None
    _wholes: Sequence[_Corpus]
    """For each language, all its texts together."""

    def summary(self) -> list[str]:
        paragraphs = [self._finding(whole.name) for whole in self._wholes]
        if self.difference is not None:
            paragraphs.append(
                f"Over {counted(self.works['work'].nunique(), 'work')}, English minus Russian is "
                f"{signed(self.difference, 3)} by token (95% interval over works: "
                f"{span(self.difference_interval, 3)})."
            )
        return [*paragraphs, f"{UNITS} A text's interval shows how much its mean depends on single words."]

    def _finding(self, name: str) -> str:
        token, kind = self.biases[self.biases["text"] == name].to_dict("records")[-2:]
        if not token["n"]:
            return f"{name}: no word is in {token['dictionary']}, so there is no score."
        verdict = "safety" if token["high"] < 0 else "danger" if token["low"] > 0 else None
        return (
            f"{name}: {f'a bias towards {verdict}' if verdict else 'no clear bias'}. Mean danger is "
            f"{_estimate(token)} by token and {_estimate(kind)} by type; "
            f"{token['safe_share']:.0%} of the matched tokens are on the safe side."
        )

    def printed_tables(self) -> dict[str, Any]:
        return {"biases": self.biases[["text", "by", "n", "mean", "low", "high", "median", "safe_share"]]}

    def sections(self) -> list[Section]:
        caption = f"Mean danger with 95% intervals, for at most {_MOST_DRAWN} texts."
        blocks: list[Block] = [
            Plot("bias", self._draw, caption),
            Table("biases", self.biases, "Danger", rows=200),
        ]
        sections = [Section("Safety bias", blocks)]
        if len(self.works):
            table = Table(
                "works", self.works, "Mean danger by token; the difference is English minus Russian"
            )
            sections.append(Section("Originals and translations", [table]))
        shown = [whole for whole in self._wholes if (whole.frequencies > 0).sum() >= _FEWEST_FOR_AN_OUSIOGRAM]
        return (
            [*sections, Section("Power and danger", [_ousiogram(whole) for whole in shown])]
            if shown
            else sections
        )

    def _draw(self) -> Figure:
        from xling.report.figures.ousio.estimates import safety_bias

        return safety_bias(self.biases[-2 * _MOST_DRAWN :])


def bias(
    texts: Texts | None = None,
    *,
    dictionaries: DictionariesLike = None,
    lang: str | None = None,
    lemmatiser: str | None = None,
    encoding: str | None = None,
) -> SafetyBias:
    """Measure the safety bias of each text and of each language's texts together; by default, of the books.

    `mean` is the mean danger, with each use of a word counted (`by` is "token") or each distinct entry once
    ("type"). Below 0 is safer than the dictionary's mean word. `low` and `high` bound a 95% interval over
    words: it is wide when a few frequent words decide the mean. `n` is the matched tokens or types.

    >>> result = bias("A calm and gentle sleep, a calm sea, and no war.", dictionaries="warriner")
    >>> result.biases[["by", "n"]].to_numpy().tolist()
    [['token', 6], ['type', 5]]
    """
    works = _installed_works() if texts is None else []
    editions = [edition for work in works for edition in (work.original, *work.translations)]
    if texts is None:
        counts = [count(item.read(), lang=item.language) for item in progress("Counting", editions)]
    else:
        counts = [count(text, lang=lang, encoding=encoding) for text in progress("Counting", as_list(texts))]
    languages = ordered([text.language for text in counts if text.language]) or ["en"]
    chosen, readers = lenses(languages, dictionaries), adapters(languages, lemmatiser)
    corpora = []
    names = distinct_names([text.source for text in counts])
    for name, text in zip(names, progress("Matching", counts), strict=True):
        code = text.language or languages[0]
        tally = text.tally(chosen[code], readers[code])
        corpora.append(_Corpus(name, chosen[code], tally.frequencies, tally.tokens))
    wholes = [_together([item for item in corpora if item.dictionary.language == code]) for code in languages]
    pooled = [whole for whole in wholes if not any(whole is corpus for corpus in corpora)]
    biases = pd.DataFrame([row for corpus in [*corpora, *pooled] for row in _rows(corpus)])
    pairs = pd.DataFrame(
        _pairs(works, biases), columns=["work", "translation", "english", "russian", "difference"]
    )
    overall = mean_with_interval(pairs.groupby("work")["difference"].mean().to_numpy(float))
    return SafetyBias(
        biases=biases,
        works=pairs,
        difference=overall.mean if len(pairs) else None,
        difference_interval=None if np.isnan(overall.low) else (overall.low, overall.high),
        _wholes=wholes,
        provenance=sign(
            texts=counts,
            dictionaries=list(chosen.values()),
            lemmatiser=[str(item) for item in readers.values()],
        ),
        notes=axes_notes(chosen.values()),
    )


def _installed_works() -> list[catalogue_of_works.Work]:
    if not (works := catalogue_of_works.installed()):
        raise InputError("Give a text, or fetch the catalogued books to measure those: xling fetch books")
    return works


def _together(corpora: Sequence[_Corpus]) -> _Corpus:
    first = corpora[0]
    if len(corpora) == 1:
        return first
    return _Corpus(
        f"All {len(corpora):,} {language(first.dictionary.language).name} texts",
        first.dictionary,
        np.sum([corpus.frequencies for corpus in corpora], axis=0),
        sum(corpus.tokens for corpus in corpora),
    )


def _rows(corpus: _Corpus) -> Iterator[dict[str, Any]]:
    used = corpus.frequencies > 0
    danger = to_coordinate(corpus.dictionary.ratings["danger"][used])
    for by, weights in (("token", corpus.frequencies[used]), ("type", np.ones(len(danger), int))):
        yield {
            "text": corpus.name,
            "by": by,
            "n": int(weights.sum()),
            **asdict(mean_with_interval(danger, weights)),
            "median": weighted_median(danger, weights),
            "safe_share": np.average(danger < 0, weights=weights) if len(danger) else np.nan,
            "tokens": corpus.tokens,
            "coverage": corpus.frequencies.sum() / max(corpus.tokens, 1),
            "language": corpus.dictionary.language,
            "dictionary": corpus.dictionary.name,
        }


def _pairs(works: Sequence[catalogue_of_works.Work], biases: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    means = biases[biases["by"] == "token"].set_index("text")["mean"]
    for work in works:
        for translation in work.translations:
            sides = {edition.language: means[edition.name] for edition in (work.original, translation)}
            if sides.keys() == {"en", "ru"}:
                yield work.title, translation.name, sides["en"], sides["ru"], sides["en"] - sides["ru"]


def _estimate(row: dict[Any, Any]) -> str:
    interval = "" if np.isnan(row["low"]) else f" (95% interval: {span((row['low'], row['high']), 3)})"
    return signed(row["mean"], 3) + interval


def _ousiogram(corpus: _Corpus) -> Plot:
    title = f"{corpus.name} through {corpus.dictionary.name}, by token"

    def draw() -> Figure:
        from xling.report.figures.ousio.ousiogram import ousiogram

        words = used_words(corpus.dictionary, corpus.frequencies)
        return ousiogram(words, "power", "danger", title=title, unit="Tokens")

    return Plot(f"ousiogram-{corpus.dictionary.language}", draw, f"{title}. Triangles mark the medians.")
