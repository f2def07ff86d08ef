"""Positivity bias within a language: how a word's score goes with its frequency."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np
import pandas as pd

from xling.analyses.compare.usage import Frequencies
from xling.analyses.compare.verdict import higher
from xling.dictionary import Dictionary
from xling.report.cells import signed
from xling.stats import mean_with_interval, spearman_interval
from xling.wording import counted

_BAND_EDGES = (1e-6, 1e-5, 1e-4)
BANDS = ("under 1", "1 to 10", "10 to 100", "over 100")
"""Uses in a million words."""
_FEWEST_WORDS = 10


def positivity(
    dictionaries: Sequence[Dictionary], frequencies: Frequencies
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each dictionary, and one for each of its bands of frequency. Unused entries are left out."""
    overall, by_band = [], []
    for dictionary in dictionaries:
        if np.count_nonzero(shares := frequencies.shares(dictionary)) < _FEWEST_WORDS:
            continue
        scores, shares = dictionary.values[shares > 0], shares[shares > 0]
        names = dictionary.language, dictionary.name
        overall.append(
            (*names, len(scores), *astuple(mean_with_interval(scores)), *spearman_interval(scores, shares))
        )
        bands = np.digitize(shares, _BAND_EDGES)
        by_band += [
            (*names, label, len(chosen), *astuple(mean_with_interval(chosen)))
            for band, label in enumerate(BANDS)
            if len(chosen := scores[bands == band]) >= _FEWEST_WORDS
        ]
    means = ["n", "mean", "low", "high"]
    return (
        pd.DataFrame(
            overall, columns=["language", "dictionary", *means, "spearman", "spearman_low", "spearman_high"]
        ),
        pd.DataFrame(by_band, columns=["language", "dictionary", "per_million", *means]),
    )


def positivity_in_words(overall: pd.DataFrame, dimension: str) -> list[str]:
    if not (known := len(overall := overall.dropna(subset="spearman"))):
        return []
    rising = int((overall.spearman_low > 0).sum())
    share = {1: "the one dictionary", 2: "both dictionaries"}.get(known, f"all {known} dictionaries")
    if rising < known:
        share = f"{rising or 'none'} of {counted(known, 'dictionary', 'dictionaries')}"
    values = " to ".join(dict.fromkeys(signed(value, 2) for value in overall.spearman.agg(["min", "max"])))
    return [
        f"Commoner words are clearly {higher(dimension)} in {share} (rank correlation with frequency {values})."
    ]
