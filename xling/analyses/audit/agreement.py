"""How far two dictionaries of one language agree on the words that they share."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from xling.dictionary import NEUTRAL, Dictionary, shared_entries
from xling.stats import fisher, spearman_interval, t_interval, wilson_interval

STATISTICS = ("spearman", "pearson", "icc", "alpha", "polarity", "offset", "slope", "intercept")
_CORRELATIONS = ("pearson", "icc", "alpha")
_MOST_DIFFERING = 10
_UNDEFINED = (np.nan, np.nan, np.nan)

Bounded = tuple[float, float, float]
"""An estimate and the two ends of its interval."""


def same_language_pairs(dictionaries: Sequence[Dictionary]) -> list[tuple[Dictionary, Dictionary]]:
    return [
        (first, second)
        for first, second in combinations(dictionaries, 2)
        if first.language == second.language
    ]


def shared_words(first: Dictionary, second: Dictionary) -> pd.DataFrame:
    ours, theirs = shared_entries(first, second)
    words = [first.words[entry] for entry in ours.tolist()]
    return pd.DataFrame(
        {"word": words, "first_score": first.values[ours], "second_score": second.values[theirs]}
    )


def agreement(first: np.ndarray, second: np.ndarray) -> dict[str, Bounded]:
    """Each of `STATISTICS` with its 95% interval."""
    found = {"spearman": spearman_interval(first, second), "polarity": _polarity(first, second)}
    if len(first) > 2:
        found |= _jackknifed(first, second)
    return {name: found.get(name, _UNDEFINED) for name in STATISTICS}


def pair_tables(dictionaries: Sequence[Dictionary]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row of statistics for each pair of dictionaries, and the words on which each pair differs most."""
    rows, differing = [], []
    for first, second in same_language_pairs(dictionaries):
        names = {"first": first.name, "second": second.name}
        shared = shared_words(first, second)
        found = agreement(shared.first_score.to_numpy(), shared.second_score.to_numpy())
        means = [shared.first_score.mean(), shared.second_score.mean()]
        bounds = [bound for _, *interval in found.values() for bound in interval]
        rows.append(
            [*names.values(), len(shared), *(estimate for estimate, *_ in found.values()), *means, *bounds]
        )
        shared["gap"] = shared.first_score - shared.second_score
        largest = shared.loc[shared.gap.abs().round(9).nlargest(_MOST_DIFFERING).index]
        differing += [names | word for word in largest.to_dict("records")]
    bound_names = [f"{name}_{end}" for name in STATISTICS for end in ("low", "high")]
    return (
        pd.DataFrame(
            rows, columns=["first", "second", "n", *STATISTICS, "first_mean", "second_mean", *bound_names]
        ),
        pd.DataFrame(differing, columns=["first", "second", "word", "first_score", "second_score", "gap"]),
    )


def _from_moments(n: int, moments: np.ndarray) -> dict[str, np.ndarray]:
    """The statistics that follow from the means of x, y, x², y² and xy."""
    x, y, xx, yy, xy = moments
    first_variance, second_variance, covariance = (
        np.array([xx - x * x, yy - y * y, xy - x * y]).round(15) * n / (n - 1)
    )
    offset, variances = x - y, first_variance + second_variance
    mean_squared_gap = xx + yy - 2 * xy
    pooled_variance = ((n - 1) * variances + n * offset**2 / 2) / (2 * n - 1)
    # The reduced major axis, since neither dictionary is free of error.
    slope = np.sign(covariance) * np.sqrt(first_variance / second_variance)
    return {
        "pearson": covariance / np.sqrt(first_variance * second_variance),
        # ICC(A,1): two-way, absolute agreement, one rater.
        "icc": 2 * covariance / (variances + offset**2 - (variances - 2 * covariance) / n),
        "alpha": 1 - mean_squared_gap / (2 * pooled_variance),
        "offset": offset,
        "slope": slope,
        "intercept": x - slope * y,
    }


def _jackknifed(first: np.ndarray, second: np.ndarray) -> dict[str, Bounded]:
    """The jackknife assumes no bell curve, which ratings with a pile-up at neutral are far from."""
    n = len(first)
    terms = np.array([first, second, first**2, second**2, first * second])
    totals = terms.sum(axis=1, keepdims=True)
    found = {}
    with np.errstate(all="ignore"):
        whole, without_each = _from_moments(n, totals / n), _from_moments(n - 1, (totals - terms) / (n - 1))
        for name, (estimate,) in whole.items():
            values = np.append(without_each[name], estimate)
            if name in _CORRELATIONS:
                values = fisher(values)
            bounds = t_interval(values[-1], (n - 1) * values[:-1].var(), n - 1) or (np.nan, np.nan)
            low, high = np.tanh(bounds) if name in _CORRELATIONS else bounds
            found[name] = (estimate, low, high) if np.isfinite(estimate) else _UNDEFINED
    return found


def _polarity(first: np.ndarray, second: np.ndarray) -> Bounded:
    """The share on the same side of neutral, among words that neither calls neutral, with Wilson's interval."""
    sides = np.sign((first - NEUTRAL).round(12)) * np.sign((second - NEUTRAL).round(12))
    share, low, high = wilson_interval(np.sum(sides > 0), np.sum(sides != 0))
    return float(share), float(low), float(high)
