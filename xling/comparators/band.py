"""The neutral band: scores too near the middle to be counted."""

from collections.abc import Sequence

import numpy as np

from xling.errors import InputError

Band = tuple[float, float] | None


def checked_band(neutral: Sequence[float] | None) -> Band:
    if neutral is None:
        return None
    if len(neutral) != 2 or not 0 <= neutral[0] <= neutral[1] <= 1:
        given = " ".join(f"{bound:g}" for bound in neutral)
        raise InputError(f"The neutral band is two rising scores from 0 to 1, such as 0.3 0.7, not {given}.")
    return float(neutral[0]), float(neutral[1])


def outside_band(scores: np.ndarray, neutral: Band) -> np.ndarray:
    """Which scores are kept. One that lies on a bound is, even if rescaling moved its last digit."""
    if neutral is None:
        return np.ones(len(scores), bool)
    scores = scores.round(12)
    return (scores <= neutral[0]) | (scores >= neutral[1])
