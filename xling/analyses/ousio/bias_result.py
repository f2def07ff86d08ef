"""Texts as counts of a dictionary's entries, and what `bias` says of their mean danger."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from xling.analyses.ousio import figures
from xling.analyses.ousio.clouds import used_words
from xling.analyses.ousio.inputs import UNITS
from xling.analyses.ousio.ousiogram import CAPTION
from xling.catalogue import works as catalogue_of_works
from xling.dictionary import Dictionary
from xling.dictionary.dimensions import to_coordinate
from xling.languages.records import language
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import signed, span
from xling.report.result import Result
from xling.stats import Mean, mean_with_interval, weighted_median
from xling.wording import counted

COMMONEST = 10
"""How many of a language's leading entries are left out to see whether grammar makes a difference."""
_MOST_DRAWN, _FEWEST_FOR_AN_OUSIOGRAM = 60, 50


@dataclass(frozen=True)
class EntryCounts:
    name: str
    dictionary: Dictionary
    frequencies: np.ndarray
    tokens: int


def together(corpora: Sequence[EntryCounts]) -> EntryCounts:
    first = corpora[0]
    if len(corpora) == 1:
        return first
    return EntryCounts(
        f"All {len(corpora):,} {language(first.dictionary.language).name} texts",
        first.dictionary,
        np.sum([corpus.frequencies for corpus in corpora], axis=0),
        sum(corpus.tokens for corpus in corpora),
    )


def rows_of(corpus: EntryCounts) -> Iterator[dict[str, Any]]:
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


def compared_works(
    works: Sequence[catalogue_of_works.Work], corpora: Sequence[EntryCounts], wholes: Sequence[EntryCounts]
) -> pd.DataFrame:
    """A row for each translation between English and Russian."""
    by_name = {corpus.name: corpus for corpus in corpora}
    commonest = {whole.dictionary.language: np.argsort(-whole.frequencies)[:COMMONEST] for whole in wholes}
    rows = []
    for work in works:
        for translation in work.translations:
            sides = {edition.language: by_name[edition.name] for edition in (work.original, translation)}
            if sides.keys() == {"en", "ru"}:
                english, russian = (_mean_danger(sides[code]) for code in ("en", "ru"))
                rest = {code: _mean_danger(corpus, commonest[code]) for code, corpus in sides.items()}
                gaps = english - russian, rest["en"] - rest["ru"]
                rows.append((work.title, translation.name, english, russian, *gaps))
    return pd.DataFrame(
        rows, columns=["work", "translation", "english", "russian", "difference", "trimmed_difference"]
    )


def _mean_danger(corpus: EntryCounts, without: np.ndarray | tuple[()] = ()) -> float:
    weights = corpus.frequencies.copy()
    weights[list(without)] = 0
    danger = to_coordinate(corpus.dictionary.ratings["danger"])
    return float(np.average(danger, weights=weights)) if weights.any() else np.nan


class SafetyBias(Result):
    title = "Safety bias"
    signed_columns = ("difference", "trimmed_difference")
    printed_rows = 60

    biases: pd.DataFrame
    works: pd.DataFrame
    """For catalogued works: mean danger by token in English and in Russian."""
    difference: Mean | None
    """English minus Russian, averaged over the works."""
    trimmed_difference: Mean | None
    """The same without each language's commonest entries, such as *be*, which Russian often omits."""
    _wholes: Sequence[EntryCounts]
    """For each language, all its texts together."""

    def summary(self) -> list[str]:
        paragraphs = [self._finding(whole.name) for whole in self._wholes]
        if self.difference and self.trimmed_difference:
            paragraphs.append(
                f"Over {counted(self.works['work'].nunique(), 'work')}, English minus Russian is "
                f"{_estimate(asdict(self.difference))} by token. Grammar alone can make such a gap: without "
                f"each language's {COMMONEST} commonest words it is {_estimate(asdict(self.trimmed_difference))}."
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
        limit = f", for the last {_MOST_DRAWN} texts" if len(self.biases) > 2 * _MOST_DRAWN else ""
        caption = (
            f"Mean danger by token and by type{limit}. Marks are means and lines are 95% intervals; "
            f"below 0 is safer than the dictionary's mean word. "
            + " ".join(self._finding(whole.name) for whole in self._wholes)
        )
        blocks: list[Block] = [
            Plot("bias", lambda: figures.summaries.safety_bias(self.biases[-2 * _MOST_DRAWN :]), caption),
            Table(
                "biases",
                self.biases,
                "The danger of each text's words. Below 0 is safer than the dictionary's mean word.",
                rows=200,
            ),
        ]
        sections = [Section("Safety bias", blocks)]
        if len(self.works):
            table = Table(
                "works", self.works, "Mean danger by token; the difference is English minus Russian"
            )
            sections.append(Section("Originals and translations", [table]))
        if shown := [
            whole for whole in self._wholes if (whole.frequencies > 0).sum() >= _FEWEST_FOR_AN_OUSIOGRAM
        ]:
            sections.append(Section("Power and danger", [_ousiogram(whole) for whole in shown]))
        return sections


def _estimate(row: dict[Any, Any]) -> str:
    interval = "" if np.isnan(row["low"]) else f" (95% interval: {span((row['low'], row['high']), 3)})"
    return signed(row["mean"], 3) + interval


def _ousiogram(corpus: EntryCounts) -> Plot:
    title = f"{corpus.name} through {corpus.dictionary.name}, by token"
    words = used_words(corpus.dictionary, corpus.frequencies)
    return Plot(
        f"ousiogram-{corpus.dictionary.language}",
        lambda: figures.ousiogram.ousiogram(words, "power", "danger", title=title, unit="Tokens"),
        f"{title}, on power and danger. {CAPTION} "
        f"{np.average(words.danger < 0, weights=words['count']):.0%} of the tokens lie on the safe side.",
    )
