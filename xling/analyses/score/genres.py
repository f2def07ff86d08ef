"""Texts or genres of one language against their counterparts in another."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from xling.analyses.inputs import ordered
from xling.dictionary import Dictionary
from xling.errors import InputError, unknown
from xling.weights import significance_weights

_MEASURES = ("token_mean", "type_mean", "not_positive_share")


def compare_genres(
    table: pd.DataFrame, dictionaries: dict[str, list[Dictionary]], asked: Sequence[tuple[str, str]]
) -> pd.DataFrame:
    """For each pair of texts and each measure: both weighted means, their difference, and its range over dictionaries.

    `table` has a row for each text and dictionary, with `token_mean`, `type_mean` and `positive_type_share`.
    """
    languages = ordered(list(dictionaries))
    weights = {
        dictionary.name: weight
        for items in dictionaries.values()
        for dictionary, weight in zip(items, significance_weights(items), strict=True)
    }
    table = table.assign(
        not_positive_share=1 - table.positive_type_share, weight=table.dictionary.map(weights)
    )
    sides = [dict(list(table[table.language == code].groupby("text", sort=False))) for code in languages]
    rows = [
        {"first": first, "second": second, "measure": measure}
        | _difference(sides[0][first], sides[1][second], measure)
        for first, second in _pairs(*map(list, sides), asked)
        for measure in _MEASURES
    ]
    return pd.DataFrame(rows)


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


def _difference(first: pd.DataFrame, second: pd.DataFrame, measure: str) -> dict[str, float]:
    sides = [side[side[measure].notna() & (side.weight > 0)] for side in (first, second)]
    ours, theirs = (np.average(side[measure], weights=side.weight) if len(side) else np.nan for side in sides)
    return {
        "first_value": ours,
        "second_value": theirs,
        "difference": ours - theirs,
        "low": sides[0][measure].min() - sides[1][measure].max(),
        "high": sides[0][measure].max() - sides[1][measure].min(),
    }
