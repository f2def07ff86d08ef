"""What the scores say, in plain words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from xling.analyses.inputs.dictionaries import ordered
from xling.analyses.score.scorer import MOST_IN_DETAIL, Scorer
from xling.dictionary import NEUTRAL
from xling.languages.arrays import find, take
from xling.languages.records import language
from xling.report.cells import signed
from xling.wording import counted, listed

if TYPE_CHECKING:
    import pandas as pd


_NAMED_CATEGORIES = 3
_SHORT_TEXT = 300
"""In words."""


def summary_of(scorer: Scorer, scores: dict[str, Any], genres: pd.DataFrame | None) -> list[str]:
    if np.isnan(scores["token_mean"]).all():
        names = listed([item.name for item in scorer.used if item not in scorer.categories])
        beyond = " outside the neutral band" if scorer.neutral else ""
        return [f"There is no score: no word{beyond} was found in {names}."]
    answer = _one_text(scorer, scores) if scorer.texts == 1 else _many_texts(scorer, scores)
    reading = (
        f"Scores for {scorer.dimension} run from 0 to 1, with 0.5 in the middle. The token mean weighs a word by "
        "how often it occurs; the type mean counts it once. Compare texts within one dictionary."
    )
    if scorer.neutral:
        reading += " Words strictly between {:g} and {:g} are left out, and do not count as matched.".format(
            *scorer.neutral
        )
    if scorer.with_intervals:
        reading += " A group's 95% interval takes its distinct words as the sample."
    if scorer.rows and scorer.dimension == "valence" and scores["tokens"].mean() < _SHORT_TEXT:
        reading += (
            " These are plain means of words, in which “not good” counts as good. For short texts such as these, "
            "“xling sentiment” also reads negation, degree words and emoji."
        )
    return [answer, *([] if genres is None else [across_languages(scorer, genres)]), reading]


def _one_text(scorer: Scorer, scores: dict[str, Any]) -> str:
    scored = ~np.isnan(scores["token_mean"])
    means, names = scores["token_mean"][scored], take(scores["dictionary"], np.flatnonzero(scored))
    coverage = _range(scores["coverage"][scored], ".0%")
    using = f"{names[0]}, which covers" if len(names) == 1 else f"{len(names)} dictionaries, which cover"
    sentence = (
        f"{scores['text'][0]} scores {_range(means)} by token and {_range(scores['type_mean'][scored])} by type "
        f"in {using} {coverage} of its words."
    )
    if scorer.dimension != "valence" or len(means) == 1:
        return sentence
    positive = int((means > NEUTRAL).sum())
    how_many = "all" if positive == len(means) else positive or "none"
    return f"{sentence} By token it leans positive in {how_many} of them."


def _many_texts(scorer: Scorer, scores: dict[str, Any]) -> str:
    sentences = [f"{counted(scorer.texts, 'text')} were scored."]
    for code in filter(scorer.dictionaries.get, scorer.dictionaries):
        parts = [part for part in scorer.parts if part.dictionary.language == code]
        widest = max(
            scorer.dictionaries[code],
            key=lambda item: sum(part.measures["matched"].sum() for part in parts if part.dictionary is item),
        )
        rows = np.flatnonzero((find(scores["dictionary"], [widest.name]) == 0) & (scores["matched"] > 0))
        means, texts = scores["token_mean"][rows], take(scores["text"], rows[:MOST_IN_DETAIL]).to_pylist()
        opening = f"In {widest.name}, which covers the most {language(code).name} words,"
        if len(rows) > MOST_IN_DETAIL:
            quartiles = np.quantile(means, [0.25, 0.75])
            sentences.append(
                f"{opening} {len(rows):,} have a score, and half of their token means are {_range(quartiles)}."
            )
        elif len(rows) > 1:
            low, high = means.argmin(), means.argmax()
            sentences.append(
                f"{opening} token means run from {means[low]:.3f} ({texts[low]}) to {means[high]:.3f} ({texts[high]})."
            )
        elif len(rows):
            sentences.append(f"{opening} {texts[0]} has a token mean of {means[0]:.3f}.")
    return " ".join(sentences)


def across_languages(scorer: Scorer, genres: pd.DataFrame) -> str:
    first, second = (language(code).name for code in ordered(list(scorer.dictionaries)))
    rows = genres[(genres.measure == "token_mean") & genres.difference.notna()]
    if rows.empty:
        return f"No pair of {first} and {second} texts has a score on both sides."
    ends = dict.fromkeys(signed(value) for value in (rows.difference.min(), rows.difference.max()))
    sentence = f"{first} minus {second}, by token and weighted over dictionaries, is {' to '.join(ends)}."
    if rows.low.isna().all():
        return f"{sentence} With one dictionary on a side, text and dictionary cannot be told apart."
    unclear = int(((rows.low <= 0) & (rows.high >= 0)).sum())
    where = "" if len(rows) == 1 else f" for {unclear or len(rows)} of the {len(rows)} pairs"
    verdict = "includes" if unclear else "excludes"
    return f"{sentence} The 95% interval over words and dictionaries {verdict} zero{where}."


def _range(values: np.ndarray, style: str = ".3f") -> str:
    return " to ".join(dict.fromkeys(format(value, style) for value in (values.min(), values.max())))


def category_summary(table: pd.DataFrame) -> list[str]:
    """A sentence for each dictionary, on its commonest categories."""
    return [commonest_categories(str(name), own) for name, own in table.groupby("dictionary", sort=False)]


def commonest_categories(dictionary: str, table: pd.DataFrame) -> str:
    totals = table.groupby("category", sort=False)["count"].sum()
    texts = len(table) // len(totals)
    where = table.text.iloc[0] if texts == 1 else f"the {texts:,} texts"
    found = totals[totals > 0].nlargest(_NAMED_CATEGORIES)
    if found.empty:
        return f"No word of {where} is in any category of {dictionary}."
    shares = table.set_index("category").share if texts == 1 else None
    parts = [
        f"{category} ({counted(count, 'word')}{'' if shares is None else f', {shares[category]:.1%}'})"
        for category, count in found.items()
    ]
    subject = "category is" if len(parts) == 1 else "categories are"
    return f"In {where}, by {dictionary}, the commonest {subject} {listed(parts)}."
