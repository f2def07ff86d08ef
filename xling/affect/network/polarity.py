"""What the numbers themselves say about being similarities or distances."""

import numpy as np

from xling.stats import pearson

_FEWEST_CONCEPTS, _SAMPLE = 8, 150


def rise_with_likeness(values: np.ndarray) -> float:
    """The correlation of a pair's value with how alike its two concepts are towards all the others.

    Similarities give a positive number and distances a negative one. It is NaN for a few concepts.
    """
    values = values[:_SAMPLE, :_SAMPLE]
    if len(values) < _FEWEST_CONCEPTS:
        return np.nan
    first, second = np.triu_indices(len(values), 1)
    gaps = np.abs(values[first] - values[second])
    compared = (~np.isnan(gaps)).sum(axis=1)
    usable = compared >= _FEWEST_CONCEPTS - 2
    if usable.sum() < _FEWEST_CONCEPTS * (_FEWEST_CONCEPTS - 1) // 2:
        return np.nan
    return -pearson(values[first, second][usable], np.nansum(gaps[usable], axis=1) / compared[usable])


def longer_than_a_detour(values: np.ndarray) -> float:
    """The share of the pairs that, read as distances, break the triangle inequality."""
    values = values[:_SAMPLE, :_SAMPLE]
    detours = np.fmin.reduce(values[:, :, None] + values[None, :, :], axis=1)
    return float((values > detours).sum() / max((~np.isnan(values)).sum(), 1))
