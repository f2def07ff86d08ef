"""ΔM on translation-stable words: the mean score of the first language minus that of the second."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product

import numpy as np
import pandas as pd

from xling.comparators.grid import Grid, word_bounds
from xling.dictionary import NEUTRAL, Dictionary, shared_scores
from xling.dictionary.equating import CommonScale
from xling.stats import both_present, mean_and_influence, pearson, spearman, t_interval

GAPS = ("negative_gap", "neutral_gap", "positive_gap")
_NEUTRAL_WORDS = (0.4, 0.6)


def rated(pairs: pd.DataFrame, dictionaries: Sequence[Dictionary]) -> pd.DataFrame:
    """Each dictionary's score for its side of each pair, indexed by `units`. `pairs` has a column a language."""
    words = {lang: pairs[lang].tolist() for lang in {item.language for item in dictionaries}}
    scores = {item.name: item.values_of(words[item.language]) for item in dictionaries}
    return pd.DataFrame(scores, index=units(pairs[sorted(words)]))


def units(pairs: pd.DataFrame) -> np.ndarray:
    """A number for each pair, in order. Pairs that share a word share its errors, so they are sampled as one.

    >>> units(pd.DataFrame({"en": ["love", "hate", "love"], "ru": ["любовь", "ненависть", "любить"]})).tolist()
    [0, 1, 0]
    """
    return min((pairs[lang].factorize()[0] for lang in pairs), key=lambda codes: codes.max(initial=0))


def stretches(scale: CommonScale) -> dict[str, float]:
    """What each dictionary's distances from the middle are multiplied by, to give all one spread."""
    return {
        item.name: float(slope)
        for ruler in scale.rulers
        for item, slope in zip(ruler.dictionaries, ruler.equating.slopes, strict=True)
    }


def stretched(scores: np.ndarray, stretch: float) -> np.ndarray:
    return NEUTRAL + (scores - NEUTRAL) * stretch


def word_grid(
    scores: pd.DataFrame,
    firsts: Sequence[Dictionary],
    seconds: Sequence[Dictionary],
    stretch: Mapping[str, float] | None = None,
) -> Grid:
    """ΔM for each pair of dictionaries, from the table that `rated` gives, as it is or with `stretches`."""
    columns = {name: column.to_numpy() for name, column in scores.items()}
    if stretch:
        columns = {name: stretched(columns[name], factor) for name, factor in stretch.items()}
    rows, influences = [], []
    for first, second in product(firsts, seconds):
        row, influence = _difference(columns[first.name], columns[second.name])
        rows.append({"first": first.name, "second": second.name} | row)
        influences.append(np.bincount(scores.index, influence))
    stacked = np.array(influences)
    return Grid(firsts, seconds, pd.DataFrame(rows), stacked @ stacked.T)


def scale_profile(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """How two dictionaries' scales compare: the correlation, the slope, and the gap on each kind of word.

    A word's kind goes by the mean of its two scores, since choosing by one of them would make gaps of its errors.
    """
    first, second = both_present(first, second)
    rho = spearman(first, second)
    # The reduced major axis, as in the audit, since neither dictionary is free of error.
    slope = np.nan if np.isnan(rho) else np.sign(pearson(first, second)) * first.std() / second.std()
    kinds = np.digitize((first + second) / 2, _NEUTRAL_WORDS)
    gaps = pd.Series(first - second).groupby(kinds).mean().reindex(range(len(GAPS)))
    return {"spearman": rho, "slope": slope} | dict(zip(GAPS, gaps, strict=True))


def control(*sides: Sequence[Dictionary]) -> pd.DataFrame:
    """The same statistic between dictionaries of one language, where the language can play no part."""
    rows = []
    for first, second in (pair for side in sides for pair in combinations(side, 2)):
        scores = shared_scores(first, second)
        row, influence = _difference(*scores)
        row["spearman"] = spearman(*scores)
        bounds = word_bounds(t_interval(row["delta_m"], influence @ influence, row["n"] - 1))
        rows.append({"language": first.language, "first": first.name, "second": second.name} | row | bounds)
    columns = ["language", "first", "second", "n", "spearman", "delta_m", "word_low", "word_high"]
    return pd.DataFrame(rows, columns=columns)


def gaps(pairs: pd.DataFrame, first: Dictionary, second: Dictionary) -> pd.DataFrame:
    """The pairs that both dictionaries rate, from the largest gap to the smallest."""
    table = pd.DataFrame(
        {
            "first_word": pairs[first.language],
            "first_score": first.values_of(pairs[first.language].tolist()),
            "second_word": pairs[second.language],
            "second_score": second.values_of(pairs[second.language].tolist()),
        }
    ).dropna()
    table["gap"] = table.first_score - table.second_score
    return table.sort_values("gap", key=lambda gap: -gap.abs().round(9), kind="stable", ignore_index=True)


def _difference(first: np.ndarray, second: np.ndarray) -> tuple[dict[str, float], np.ndarray]:
    differences = first - second
    delta_m, influence = mean_and_influence(differences, ~np.isnan(differences))
    first, second = both_present(first, second)
    means = (first.mean(), second.mean()) if len(first) else (np.nan, np.nan)
    return {"n": len(first), "first_mean": means[0], "second_mean": means[1], "delta_m": delta_m}, influence
