"""Goodness, aggression, power, danger and structure, from valence, arousal and dominance.

Every dictionary goes through the published loadings, so that a name means one thing in all of them.
A coordinate is in the paper's units, with 0 at the dictionary's mean word; a score is 0.5 + coordinate / 2.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from xling.dictionary import NEUTRAL, Dictionary
from xling.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

VAD = ("valence", "arousal", "dominance")
GAS = ("goodness", "aggression", "structure")
PDS = ("power", "danger", "structure")
DERIVED = ("goodness", "aggression", "power", "danger", "structure")

POLES = {
    "valence": ("negative", "positive"),
    "arousal": ("calm", "aroused"),
    "dominance": ("submissive", "dominant"),
    "goodness": ("bad", "good"),
    "aggression": ("gentle", "aggressive"),
    "power": ("weak", "powerful"),
    "danger": ("safe", "dangerous"),
    "structure": ("structured", "unstructured"),
}
"""The low and the high end of each dimension. As in the paper, high structure means unstructured."""

PUBLISHED_GAS = np.array(
    [
        [+0.86368835, -0.14924560, +0.48142308],
        [-0.15955949, +0.82506963, +0.54203402],
        [+0.47810375, +0.54496409, -0.68878947],
    ]
)
"""The paper's Eq. 2, with the further digits that the SVD of NRC-VAD gives, so that it is a true rotation."""
GAS_TO_PDS = np.array([[1, 1, 0], [-1, 1, 0], [0, 0, np.sqrt(2)]]) / np.sqrt(2)
PUBLISHED_PDS = GAS_TO_PDS @ PUBLISHED_GAS

_LOADINGS = dict(zip(GAS + PDS, [*PUBLISHED_GAS, *PUBLISHED_PDS], strict=True))
_SPAN = 2
"""The paper draws every axis from −1 to 1."""


def to_score(coordinates: np.ndarray) -> np.ndarray:
    return NEUTRAL + coordinates / _SPAN


def to_coordinate(scores: np.ndarray) -> np.ndarray:
    return (scores - NEUTRAL) * _SPAN


def has_vad(dictionary: Dictionary) -> bool:
    return all(name in dictionary.ratings for name in VAD)


def with_vad(dictionary: Dictionary) -> Dictionary:
    """The words that are rated on all of valence, arousal and dominance."""
    if not has_vad(dictionary):
        raise InputError(
            f"This needs valence, arousal and dominance, and {dictionary.name} has only "
            f"{', '.join(dictionary.ratings)}. Use a dictionary that has all three, such as warriner."
        )
    rated = ~np.isnan(np.sum([dictionary.ratings[name] for name in VAD], axis=0))
    if not rated.any():
        raise InputError(f"No word of {dictionary.name} is rated on all of valence, arousal and dominance.")
    return dictionary if rated.all() else dictionary.among(rated)


def with_derived(dictionary: Dictionary) -> Dictionary:
    """The words rated on valence, arousal and dominance, with the five derived dimensions as scores.

    A dimension that is there already stays as it is, so a transfer or a part keeps the zero of its source.
    """
    rated = with_vad(dictionary)
    if not (missing := [name for name in DERIVED if name not in rated.ratings]):
        return rated
    ratings = np.column_stack([rated.ratings[name] for name in VAD])
    centre = ratings.mean(axis=0)
    scores = _scores(ratings - centre, missing)
    for name, values in scores.items():
        if (outside := (values < 0) | (values > 1)).any():
            word = rated.words[int(outside.argmax())]
            raise InputError(
                f"In {rated.name}, '{word}' lies so far from the mean word that its "
                f"{name} is off the scale. Check that the dictionary was added with the right --scale."
            )
    read_rows = rated.read_rows and partial(_rows_with_derived, rated.read_rows, centre, missing)
    return replace(rated, ratings={**rated.ratings, **scores}, read_rows=read_rows)


def coordinates(dictionary: Dictionary) -> dict[str, np.ndarray]:
    """All eight dimensions in the paper's units, for a dictionary that `with_derived` gave."""
    derived = {name: to_coordinate(dictionary.ratings[name]) for name in DERIVED}
    centred = PUBLISHED_GAS.T @ np.array([derived[name] for name in GAS])
    return derived | dict(zip(VAD, centred, strict=True))


def _scores(centred: np.ndarray, names: list[str]) -> dict[str, np.ndarray]:
    return {name: to_score(centred @ _LOADINGS[name]) for name in names}


def _rows_with_derived(
    read_rows: Callable[[], pd.DataFrame], centre: np.ndarray, names: list[str]
) -> pd.DataFrame:
    rows = read_rows()
    return rows.assign(**_scores(rows[list(VAD)].to_numpy(float) - centre, names))
