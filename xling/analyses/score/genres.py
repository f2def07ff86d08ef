"""Texts or genres of one language against their counterparts in another."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from xling.analyses.inputs.dictionaries import ordered
from xling.analyses.score.scorer import Scorer, TextUsage
from xling.comparators.grid import Grid
from xling.comparators.lpb import MEASURES, weighted_values
from xling.errors import InputError, unknown
from xling.stats import mean_and_influence


def compare_genres(scorer: Scorer, names: Sequence[str], asked: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """For each pair of texts and each measure: both sides' weighted means, and their difference with its intervals."""
    sides: dict[str, dict[str, list[TextUsage]]] = {code: {} for code in ordered(list(scorer.dictionaries))}
    for usage in scorer.usages:
        sides[usage.dictionary.language].setdefault(names[usage.text or 0], []).append(usage)
    firsts, seconds = sides.values()
    return pd.DataFrame(
        {"first": first, "second": second, "measure": measure}
        | _difference(firsts[first], seconds[second], measure)
        for first, second in _pairs(list(firsts), list(seconds), asked)
        for measure in MEASURES
    )


def _pairs(firsts: list[str], seconds: list[str], asked: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The pairs that were asked for, in either order; or else texts of the same name, or the only two."""
    if not asked:
        only_two = len(firsts) == len(seconds) == 1
        return [(firsts[0], seconds[0])] if only_two else [(name, name) for name in firsts if name in seconds]
    pairs = []
    for one, other in asked:
        for name in (one, other):
            if name not in firsts + seconds:
                raise unknown("text or group", name, firsts + seconds)
        fitting = [pair for pair in ((one, other), (other, one)) if pair[0] in firsts and pair[1] in seconds]
        if not fitting:
            raise InputError(
                f"'{one}' and '{other}' are in the same language, and --against pairs two languages."
            )
        pairs.append(fitting[0])
    return pairs


def _difference(firsts: list[TextUsage], seconds: list[TextUsage], measure: str) -> dict[str, float]:
    (ours, our_covariance), (theirs, their_covariance) = _means(firsts, measure), _means(seconds, measure)
    first, second = np.array(list(product(range(len(firsts)), range(len(seconds))))).T
    cells = pd.DataFrame(
        {
            "first": [firsts[at].dictionary.name for at in first],
            "second": [seconds[at].dictionary.name for at in second],
            "n": [min(len(one.entries), len(other.entries)) for one, other in product(firsts, seconds)],
            "delta_m": ours[first] - theirs[second],
        }
    )
    # The two texts are unrelated, so their words are sampled independently.
    covariance = our_covariance[np.ix_(first, first)] + their_covariance[np.ix_(second, second)]
    grid = Grid(
        [usage.dictionary for usage in firsts], [usage.dictionary for usage in seconds], cells, covariance
    )
    weights, row = grid.weights("significance"), grid.estimate("significance").row()
    first_value, second_value = (
        np.nan_to_num(values) @ weights if weights.any() else np.nan
        for values in (ours[first], theirs[second])
    )
    return {"first_value": first_value, "second_value": second_value, "difference": row.pop("delta_m")} | row


def _means(usages: list[TextUsage], measure: str) -> tuple[np.ndarray, np.ndarray]:
    """A text's mean in each dictionary, and their covariance when the words that they share are resampled."""
    means, pulls = [], []
    numbers: dict[str, int] = {}
    for usage in usages:
        mean, influence = mean_and_influence(*weighted_values(usage.scores, usage.frequencies, measure))
        means.append(mean)
        words = (usage.dictionary.words[entry] for entry in usage.entries.tolist())
        pulls.append((np.array([numbers.setdefault(word, len(numbers)) for word in words], int), influence))
    influences = np.column_stack([np.bincount(*pull, len(numbers)) for pull in pulls])
    return np.array(means), influences.T @ influences
