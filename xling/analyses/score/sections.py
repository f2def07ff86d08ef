"""The report page of `score`."""

from functools import partial

import pandas as pd

from xling.analyses.score import figures
from xling.analyses.score.scorer import MOST_IN_DETAIL, Scorer
from xling.analyses.score.wording import across_languages, commonest_categories
from xling.report.blocks import Block, Plot, Section, Table

_MOST_TEXTS_BY_CATEGORY = 6


def sections_of(tables: dict[str, pd.DataFrame], scorer: Scorer, is_series: bool) -> list[Section]:
    scores, dimension = tables["scores"], scorer.dimension
    table = Table("scores", scores, "Means and coverage for each text and dictionary", rows=60)
    categories = [_categories(tables["categories"])] if "categories" in tables else []
    rated = scores[scores.groupby("dictionary").token_mean.transform("count") > 0]
    if rated.empty:
        return [*categories, Section("Scores", [table])]
    genres = [_genres(tables["genres"], scorer)] if "genres" in tables else []
    overview = Section("Scores", [_overview(rated, dimension, is_series), table])
    return [overview, *categories, *genres, _bias(tables["bias"], tables["bands"], scorer)]


def _overview(scores: pd.DataFrame, dimension: str, is_series: bool) -> Plot:
    if is_series:
        draw, caption = figures.series, "Each period's token mean (line) with its 95% interval (band)."
    elif scores.text.nunique() > figures.MOST_TEXTS:
        draw, caption = figures.distributions, "How many texts have each token mean."
    else:
        draw, caption = figures.means, "Each text's mean by token (filled dot) and by type (hollow dot)."
    means = scores.groupby("dictionary").token_mean.mean()
    found = f"The average by token is {means.max():.3f} in {means.idxmax()}"
    if len(means) > 1:
        found += f", the highest, and {means.min():.3f} in {means.idxmin()}, the lowest"
    return Plot(
        "score_means",
        partial(draw, scores, dimension),
        f"{caption} A dotted line marks 0.5, the middle of the scale. {found}.",
    )


def _bias(bias: pd.DataFrame, bands: pd.DataFrame, scorer: Scorer) -> Section:
    dimension = scorer.dimension
    claim = (
        "Positivity bias makes two claims: that a text's vocabulary has more positive words than negative ones "
        "(types), and that each positive word is used more often (tokens per type). "
        if dimension == "valence"
        else ""
    )
    pooled = " These measures are for all the texts together." if scorer.texts > MOST_IN_DETAIL else ""
    labels = ["text", "dictionary"]
    shares = [name for name in bias if name.endswith(("median", "share"))]
    ratios = [name for name in bias if name.endswith(("tokens", "types", "ratio"))]
    return Section(
        "Types and tokens",
        [
            f"{claim}Here positive means above 0.5 and negative below it; a word at exactly 0.5 is neither.{pooled}",
            Plot(
                "bias_ratios",
                partial(figures.ratios, bands, dimension),
                "Tokens per type in each tenth of the scale, with a line for each text. The dotted line marks 0.5. "
                f"Bands with fewer than {figures.FEWEST_TYPES} types are left out, unless the text has no fuller ones."
                f"{_on_ratios(bias)}",
            ),
            Table("bias_shares", bias[labels + shares], "Medians, and shares of positive and negative words"),
            Table("bias_polarity", bias[labels + ratios], "Tokens per type, by polarity", folded=True),
            Table("bias_bands", bands, "Tokens and types in each tenth of the scale", folded=True),
        ],
    )


def _on_ratios(bias: pd.DataFrame) -> str:
    is_higher = (bias.positive_token_type_ratio - bias.negative_token_type_ratio).dropna() > 0
    if is_higher.empty:
        return ""
    claim = "tokens per type than negative ones"
    if len(is_higher) == 1:
        return f" Positive words have {'more' if is_higher.all() else 'no more'} {claim}."
    cases = "dictionaries" if bias.text.nunique() == 1 else "pairs of a text and a dictionary"
    return f" Positive words have more {claim} in {is_higher.sum()} of {len(is_higher)} {cases}."


def _genres(genres: pd.DataFrame, scorer: Scorer) -> Section:
    caption = (
        "The first text's value minus the second's (dots), by three measures. Thin lines are 95% intervals over words "
        f"and dictionaries, and thick ones over words alone. {across_languages(scorer, genres)}"
    )
    table = genres.assign(measure=genres.measure.map(figures.MEASURE_TITLES))
    return Section(
        "Across languages",
        [
            "Each side's value is a mean over its own dictionaries, weighted by their agreement. "
            "Neither interval can separate a language from its texts or its raters.",
            Plot("score_genres", partial(figures.genres, genres), caption),
            Table("score_genres", table, "Texts against their counterparts in the other language"),
        ],
    )


def _categories(table: pd.DataFrame) -> Section:
    blocks: list[Block] = []
    for name, own in table.groupby("dictionary", sort=False):
        if len(own) <= _MOST_TEXTS_BY_CATEGORY * own.category.nunique() and own["count"].any():
            caption = (
                f"The share of each text's words in the commonest categories of {name}. A dot is the share, and its "
                f"line the 95% interval. {commonest_categories(str(name), own)}"
            )
            blocks.append(Plot(f"categories_{name}", partial(figures.category_shares, own), caption))
    caption = "Each text's words in each category, with Wilson's interval. A word may count in several"
    return Section("Categories", [*blocks, Table("categories", table, caption, 200)])
