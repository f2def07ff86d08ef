"""The parts of the audit's page."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from xling.analyses.audit import agreement, figures
from xling.analyses.audit.profile import by_language
from xling.dictionary import Dictionary
from xling.languages.records import language
from xling.report.blocks import Block, Plot, Table
from xling.report.cells import cell, signed

_MOST_DISPUTED = 200


def profiles(audited: Sequence[Dictionary], table: pd.DataFrame, coverage: pd.DataFrame) -> list[Block]:
    covered = _filled(Table("coverage", coverage, "How much of the text each dictionary covers"))
    if not audited:
        return covered
    table = table.dropna(subset="mean")
    lowest, highest = (table.loc[row] for row in (table["mean"].idxmin(), table["mean"].idxmax()))
    found = (
        f" Means run from {cell(lowest['mean'])} ({lowest['name']}) to {cell(highest['mean'])} ({highest['name']})."
        if len(table) > 1
        else ""
    )
    bands = ["name", "neutral_low", "neutral_high", "positive", "negative", "band_ratio", "positive_ratio"]
    return [
        Plot(
            "distributions",
            partial(figures.distributions, audited),
            "Each dictionary's scores, rescaled to run from 0 to 1. The solid line is the middle of the scale, the "
            f"dashed line is the mean, and a grey band is what the makers call neutral.{found}",
        ),
        Table("dictionaries", table.drop(columns=bands[1:]), "Each dictionary's size, scores and weight"),
        Table("positive_ratios", table[bands], "Positive against negative words, counted in two ways"),
        *covered,
    ]


def raters(reliability: pd.DataFrame, panel: pd.DataFrame, words: pd.DataFrame) -> list[Block]:
    reliability = reliability.dropna(axis="columns", how="all")
    blocks = _filled(Table("raters", reliability, "The reliability of the files that keep every rating"))
    for name, own in panel.groupby("dictionary", sort=False):
        flagged = int((own.finding != "").sum())
        caption = (
            f"The raters of {name}, each against the mean of the others. A sound rater lies to the right, near the "
            f"line of no offset; a flat one is drawn at zero. Orange marks the flagged ones: {flagged} of {len(own)}."
        )
        blocks.append(Plot(f"raters_{name}", partial(figures.panel, own), caption))
    widest_first = words.sort_values("sd", ascending=False, kind="stable").dropna(axis="columns", how="all")
    return blocks + _filled(
        Table("panel", panel, "Each rater against the others, the flagged ones first", 60),
        Table(
            "word_ratings",
            widest_first if len(panel) else widest_first.head(_MOST_DISPUTED),
            "The words on which raters differ most, with each mean's interval",
            20,
            folded=panel.empty,
        ),
    )


def pairs(audited: Sequence[Dictionary], table: pd.DataFrame) -> list[Block]:
    if table.empty:
        return []
    blocks: list[Block] = [
        "Spearman's and Pearson's correlations measure whether two dictionaries order words alike. The intraclass "
        "correlation (ICC), Krippendorff's alpha and polarity, the share of words on the same side of 0.5, measure "
        "whether they give the same scores. For all five, 1 is perfect.",
        Table(
            "agreement",
            table[["first", "second", "n", "spearman", "icc", "polarity", "offset", "slope", "intercept"]],
            "Agreement on the words that both dictionaries list",
            100,
        ),
        Table(
            "agreement_intervals",
            table,
            "Every measure of agreement, with its 95% interval",
            100,
            folded=True,
        ),
    ]
    for code, group in by_language(audited).items():
        shared = {
            (a.name, b.name): agreement.shared_words(a, b) for a, b in agreement.same_language_pairs(group)
        }
        if shared := {names: words for names, words in shared.items() if len(words)}:
            own = table[table["first"].isin([item.name for item in group])]
            blocks += _pair_plots(code, shared, own)
    return blocks


def _pair_plots(code: str, shared: figures.SharedWords, table: pd.DataFrame) -> list[Block]:
    name, closest, widest = language(code).name, "", ""
    if len(measured := table.dropna(subset=["icc", "offset"])) > 1:
        best, apart = measured.loc[measured.icc.idxmax()], measured.loc[measured.offset.abs().idxmax()]
        closest = f" {best['first']} and {best['second']} agree best (ICC {cell(best.icc)})."
        widest = f" It is largest for {apart['first']} minus {apart['second']}: {signed(apart.offset, 3)}."
    return [
        Plot(
            f"scatter_{code}",
            partial(figures.scatters, shared),
            f"{name} dictionaries against each other. Darker cells hold more words, and on the line the scores are "
            f"equal.{closest}",
        ),
        Plot(
            f"bland_altman_{code}",
            partial(figures.bland_altman, shared),
            f"The difference between two {name} dictionaries against their mean (Bland-Altman plots). Darker cells "
            f"hold more words, and about 95% lie between the dashed lines. The solid line is the mean "
            f"difference.{widest}",
        ),
    ]


def categories(sizes: pd.DataFrame, agreements: pd.DataFrame) -> list[Block]:
    return _filled(
        Table(
            "category_pairs",
            agreements,
            "Agreement by category, on the words that both dictionaries list",
            100,
        ),
        Table("category_sizes", sizes, "Each category's size, and the mean score of its words", 100),
    )


def words(
    loners: pd.DataFrame, mismatches: pd.DataFrame, differing: pd.DataFrame, twice: pd.DataFrame
) -> list[Block]:
    apart = "Translation pairs that every pair of dictionaries rates far apart: likely homonyms and mistranslations"
    return _filled(
        Table("loners", loners, "Words on which one dictionary stands alone", 15),
        Table("mismatches", mismatches, apart, 15),
        Table("differing", differing, "The words on which each pair differs most", 150, folded=True),
        Table(
            "conflicts",
            twice.drop(columns="by_raters"),
            "Words entered again with another score",
            40,
            folded=True,
        ),
    )


def _filled(*tables: Table) -> list[Block]:
    return [table for table in tables if len(table.frame)]
