"""How much each dictionary counts: families, and Solovyev and Ivleva's significance weights."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from xling.dictionary import Dictionary
from xling.stats import spearman


def is_evidence(dictionary: Dictionary, among: Sequence[Dictionary]) -> bool:
    """Whether it tells anything about its language that the others do not."""
    return dictionary.origin == "published" and not any(
        other.family in dictionary.derived_from for other in among
    )


def shares(dictionaries: Sequence[Dictionary]) -> np.ndarray:
    """Each dictionary's part of one vote. A family has one vote, and what is no evidence has none.

    When nothing is evidence, all share one vote, so that an estimate can still be given.
    """
    counted = [is_evidence(dictionary, dictionaries) for dictionary in dictionaries]
    if not any(counted):
        return np.full(len(dictionaries), 1 / len(dictionaries))
    sizes = Counter(
        dictionary.family for dictionary, counts in zip(dictionaries, counted, strict=True) if counts
    )
    return np.array(
        [
            1 / sizes[item.family] if counts else 0.0
            for item, counts in zip(dictionaries, counted, strict=True)
        ]
    )


def significance_weights(dictionaries: Sequence[Dictionary], *, by_family: bool = True) -> np.ndarray:
    """w = 1 − d/Σd + r/Σr for the dictionaries of one language.

    d is the distance of a dictionary's mean from the mean of the means, and r is its mean Spearman
    correlation with the dictionaries of other families. With `by_family` the sums and means take each
    family once; the paper takes each dictionary once. What is no evidence weighs 0.
    """
    votes = shares(dictionaries)
    if not by_family:
        votes = (votes > 0).astype(float)
    means = np.array([dictionary.values.mean() for dictionary in dictionaries])
    distances = np.abs(means - np.average(means, weights=votes)).round(12)

    correlations, peers = np.zeros((2, len(dictionaries), len(dictionaries)))
    for (i, first), (j, second) in combinations(enumerate(dictionaries), 2):
        if first.family != second.family:
            correlation = spearman(first.values, second.values_of(first.words))
            correlations[i, j] = correlations[j, i] = correlation if correlation > 0 else 0
            peers[i, j], peers[j, i] = votes[j], votes[i]
    agreement = (correlations * peers).sum(axis=1) / np.maximum(peers.sum(axis=1), np.finfo(float).tiny)

    def part(values: np.ndarray) -> np.ndarray:
        total = values @ votes
        return values / total if total else np.zeros_like(values)

    return np.where(votes > 0, np.maximum(1 - part(distances) + part(agreement), 0), 0)
