"""Signs that a dictionary is damaged or was read wrongly."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np
import pandas as pd

from xling.dictionary import NEUTRAL, Dictionary, shared_entries
from xling.dictionary.equating import CLEAR_CORRELATION
from xling.dictionary.weights import same_ratings
from xling.stats import spearman

REVERSED, SWAPPED, UNRELATED = "reversed scale", "swapped columns", "wrong column"
FAULTS = (REVERSED, SWAPPED, UNRELATED)
_FEWEST_WORDS = 10
_WORDS_FOR_NO_RELATION = 30
_SWAP_MARGIN = 0.15
_PILE_UP = 0.15
_NARROW = 0.4

Finding = tuple[str, str]


def findings(dictionaries: Sequence[Dictionary], known: Sequence[Dictionary]) -> pd.DataFrame:
    """Check each dictionary against the others and the `known` ones. It is blamed when most of them agree."""
    witnesses = {item.name: item for item in (*known, *dictionaries) if item.origin == "published"}
    rows = []
    for dictionary in dictionaries:
        others = [
            other
            for other in witnesses.values()
            if other.language == dictionary.language and other.name != dictionary.name
        ]
        checks = (
            _reversals(dictionary, others),
            _swaps(dictionary, others),
            _wrong_column(dictionary, others),
            _copies(dictionary, others),
            _shape(dictionary),
        )
        rows += [(dictionary.name, *finding) for check in checks for finding in check]
    return pd.DataFrame(rows, columns=["dictionary", "kind", "finding"])


@lru_cache(maxsize=64)
def _correlation(
    dictionary: Dictionary,
    dimension: str,
    other: Dictionary,
    other_dimension: str,
    fewest: int = _FEWEST_WORDS,
) -> float:
    if other_dimension not in other.ratings:
        return np.nan
    here, there = shared_entries(dictionary, other)
    mine, theirs = dictionary.ratings[dimension][here], other.ratings[other_dimension][there]
    return spearman(mine, theirs) if np.count_nonzero(~np.isnan(mine + theirs)) >= fewest else np.nan


def _reversals(dictionary: Dictionary, others: Sequence[Dictionary]) -> Iterator[Finding]:
    for dimension in dictionary.ratings:
        correlations = pd.Series(
            {o.name: _correlation(dictionary, dimension, o, dimension) for o in others}
        ).dropna()
        if (correlations < -CLEAR_CORRELATION).mean() > 0.5:
            culprit = "Its scale" if len(correlations) > 1 else "One of the two scales"
            yield (
                REVERSED,
                f"{dictionary.name}'s {dimension} runs against that of {correlations.idxmin()} "
                f"(Spearman {correlations.min():.2f}). {culprit} looks reversed.",
            )


def _swaps(dictionary: Dictionary, others: Sequence[Dictionary]) -> Iterator[Finding]:
    for one, another in combinations(dictionary.ratings, 2):
        evidence = {}
        for other in others:
            table = np.array(
                [[_correlation(dictionary, a, other, b) for b in (one, another)] for a in (one, another)]
            )
            if not np.isnan(table).any():
                evidence[other.name] = (np.trace(table) / 2, np.trace(np.fliplr(table)) / 2)
        swapped = {
            name: pair
            for name, pair in evidence.items()
            if pair[1] > max(pair[0] + _SWAP_MARGIN, CLEAR_CORRELATION)
        }
        if len(swapped) > len(evidence) / 2:
            name, (as_labelled, exchanged) = next(iter(swapped.items()))
            yield (
                SWAPPED,
                f"{dictionary.name}'s {one} and {another} look swapped: they correlate with {name}'s at "
                f"{as_labelled:.2f} as labelled, and at {exchanged:.2f} when exchanged.",
            )


def _wrong_column(dictionary: Dictionary, others: Sequence[Dictionary]) -> Iterator[Finding]:
    """A file with one column has nothing to be swapped with, yet it may be another dimension than it claims."""
    if len(dictionary.ratings) > 1 or dictionary.origin != "published":
        return
    claimed = dictionary.dimension
    correlations = {
        (other.name, dimension): _correlation(dictionary, claimed, other, dimension, _WORDS_FOR_NO_RELATION)
        for other in others
        for dimension in other.ratings
    }
    measured = {key: value for key, value in correlations.items() if not np.isnan(value)}
    as_claimed = [abs(value) for (_, dimension), value in measured.items() if dimension == claimed]
    if as_claimed and max(as_claimed) < CLEAR_CORRELATION:
        (name, dimension), best = max(measured.items(), key=lambda item: item[1])
        hint = (
            f"It is more like {name}'s {dimension} ({best:.2f})."
            if best > 2 * CLEAR_CORRELATION
            else "Check the column, and that scores are on their words' rows."
        )
        yield (
            UNRELATED,
            f"{dictionary.name}'s {claimed} is unrelated to that of every other dictionary. {hint}",
        )


def _copies(dictionary: Dictionary, others: Sequence[Dictionary]) -> Iterator[Finding]:
    for other in others:
        if (
            other.family != dictionary.family
            and other.dimension == dictionary.dimension
            and same_ratings(dictionary, other)
        ):
            yield (
                "same ratings",
                f"{dictionary.name} has the same {dictionary.dimension} ratings as {other.name}, "
                "so a comparison counts them once.",
            )


def _shape(dictionary: Dictionary) -> Iterator[Finding]:
    scores = dictionary.values.round(12)
    if len(scores) < _FEWEST_WORDS:
        return
    if (share := np.mean(scores == NEUTRAL)) > _PILE_UP:
        yield (
            "pile-up at neutral",
            f"{share:.0%} of {dictionary.name}'s words score exactly neutral, which weakens every correlation with it.",
        )
    if (used := np.ptp(scores)) < _NARROW:
        yield (
            "narrow range",
            f"{dictionary.name}'s scores span only {used:.0%} of the declared scale. Check the scale.",
        )
