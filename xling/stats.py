"""Small statistics that several comparators need. A statistic that is undefined is NaN."""

import numpy as np

CONFIDENCE = 0.95


def both_present(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    present = ~(np.isnan(first) | np.isnan(second))
    return first[present], second[present]


def pearson(first: np.ndarray, second: np.ndarray) -> float:
    """Over the items that both have."""
    first, second = both_present(first, second)
    if len(first) < 3 or not np.ptp(first) or not np.ptp(second):
        return np.nan
    return float(np.corrcoef(first, second)[0, 1])


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    """Over the items that both have."""
    import pandas as pd  # ranks as scipy.stats does, and is imported already where that would cost a second

    # Rounding keeps ties tied when rescaling or averaging has left a trace in the last digits.
    ranks = [pd.Series(values.round(12)).rank().to_numpy() for values in both_present(first, second)]
    return pearson(*ranks)


def weighted_median(values: np.ndarray, weights: np.ndarray | None = None) -> float:
    """The median that repeating each value by its weight would give.

    >>> weighted_median(np.array([1.0, 2.0, 4.0]), np.array([1, 2, 3]))
    3.0
    """
    if not len(values):
        return np.nan
    order = np.argsort(values)
    running = np.cumsum(np.ones(len(values)) if weights is None else weights[order])
    middle = [np.searchsorted(running, running[-1] / 2, side) for side in ("left", "right")]
    return float(values[order[middle]].mean())
