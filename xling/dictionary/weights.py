"""How much each dictionary counts: one vote for a family, and Solovyev and Ivleva's significance weights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal, get_args

import numpy as np

from xling.dictionary import Dictionary, shared_scores
from xling.errors import unknown
from xling.stats import spearman

Weighting = Literal["significance", "equal", "paper"]
"""`paper` is `significance` with a full vote for every member of a family, as Solovyev and Ivleva have it."""


_FEWEST_WORDS, _FEWEST_LEVELS = 20, 6
_SAME_SCORE, _SAME_SHARE = 0.001, 0.9


def independent_families(dictionaries: Sequence[Dictionary]) -> dict[str, str]:
    """The family of each dictionary that is evidence about its language.

    xling's own estimates are not, nor is a consensus beside any of its sources. Copies, and dictionaries
    with a source in common, are one family whatever they declare.
    """
    present = {dictionary.family for dictionary in dictionaries}
    evidence = [
        item for item in dictionaries if item.origin == "published" and present.isdisjoint(item.derived_from)
    ]
    families = {item.name: item.family for item in evidence}
    for first, second in combinations(evidence, 2):
        if set(first.derived_from) & set(second.derived_from) or same_ratings(first, second):
            kept, merged = families[first.name], families[second.name]
            families = {name: kept if family == merged else family for name, family in families.items()}
    return families


def votes(dictionaries: Sequence[Dictionary], *, by_family: bool = True) -> np.ndarray:
    """Each dictionary's part of its family's one vote. What is no evidence has none, unless nothing is."""
    families = independent_families(dictionaries) or {dictionary.name: "" for dictionary in dictionaries}
    sizes = Counter(families.values())
    parts = {name: 1 / sizes[family] if by_family else 1.0 for name, family in families.items()}
    return np.array([parts.get(dictionary.name, 0.0) for dictionary in dictionaries])


@lru_cache(maxsize=128)
def same_ratings(first: Dictionary, second: Dictionary) -> bool:
    """Whether nearly all shared words have equal scores, which on a fine scale does not happen by chance."""
    ours, theirs = shared_scores(first, second)
    if len(ours) < _FEWEST_WORDS or len(np.unique(ours)) < _FEWEST_LEVELS:
        return False
    return bool(np.mean(np.abs(ours - theirs) <= _SAME_SCORE) >= _SAME_SHARE)


def chosen_weighting(name: str | None, preset: str | None = None) -> Weighting:
    if preset not in (None, "paper"):
        raise unknown("preset", preset, ["paper"])
    for weighting in get_args(Weighting):
        if weighting == (name or preset or "significance"):
            return weighting
    raise unknown("weighting", name, get_args(Weighting))


def significance_weights(dictionaries: Sequence[Dictionary], *, by_family: bool = True) -> np.ndarray:
    """w = 1 − d/Σd + r/Σr for the dictionaries of one language.

    d is the distance of a dictionary's mean from the mean of the means, and r is its mean Spearman
    correlation with the dictionaries of other families. Sums and means go by `votes`.
    """
    vote = votes(dictionaries, by_family=by_family)
    families = independent_families(dictionaries)
    means = np.array([dictionary.values.mean() for dictionary in dictionaries])
    distances = np.abs(means - np.average(means, weights=vote)).round(12)

    correlations, peers = np.zeros((2, len(dictionaries), len(dictionaries)))
    for (i, first), (j, second) in combinations(enumerate(dictionaries), 2):
        if families.get(first.name, first.family) != families.get(second.name, second.family):
            correlations[i, j] = correlations[j, i] = _agreement(first, second)
            peers[i, j], peers[j, i] = vote[j], vote[i]
    agreement = (correlations * peers).sum(axis=1) / np.maximum(peers.sum(axis=1), np.finfo(float).tiny)

    def part(values: np.ndarray) -> np.ndarray:
        total = values @ vote
        return values / total if total else np.zeros_like(values)

    return np.where(vote > 0, np.maximum(1 - part(distances) + part(agreement), 0), 0)


@lru_cache(maxsize=128)
def pair_weights(
    firsts: tuple[Dictionary, ...], seconds: tuple[Dictionary, ...], weighting: Weighting
) -> Mapping[tuple[str, str], float]:
    """The sum of the two dictionaries' weights, times their votes. Not normalised."""
    by_family = weighting != "paper"
    weights = np.outer(votes(firsts, by_family=by_family), votes(seconds, by_family=by_family))
    if weighting != "equal":
        weights *= np.add.outer(
            *(significance_weights(side, by_family=by_family) for side in (firsts, seconds))
        )
    return {
        (first.name, second.name): weights[i, j]
        for i, first in enumerate(firsts)
        for j, second in enumerate(seconds)
    }


@lru_cache(maxsize=128)
def _agreement(first: Dictionary, second: Dictionary) -> float:
    """A negative or undefined correlation counts as 0."""
    correlation = spearman(*shared_scores(first, second))
    return correlation if correlation > 0 else 0.0
