"""Predicting listed words from training ratings, so that no rating of a word bears on its own prediction.

The listed words' ratings are removed first. Scales, pooling, the model and the interval all come after.
"""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd

from xling.dictionary import Dictionary
from xling.dictionary.equating import equate
from xling.errors import InputError
from xling.progress import progress
from xling.stats import CONFIDENCE, pearson

FOLDS = 10
FEWEST_WORDS = 20
FOREIGN_WIDENING = 1.25
"""How much wider an interval is in a language with no training ratings. Set on Russian development words."""
_CALIBRATION_WORDS = 2000
_WORDS_PER_BLOCK = 2000


@dataclass(frozen=True)
class Fit:
    predict: Callable[[Any], np.ndarray]
    """From expanded features to ratings."""
    left_out: np.ndarray
    """For each checked training word, the prediction of a model that had not seen it."""


class Learner(Protocol):
    """A regression that holds the features of all training words, and none of their ratings."""

    def fit(self, targets: np.ndarray, checked: np.ndarray) -> Fit:
        """`targets` is NaN for the words to leave out. `checked` are positions of words that are in."""

    def expand(self, features: np.ndarray) -> Any:
        """The work on new words that every fit shares."""


@dataclass(frozen=True, eq=False)
class Training:
    """For each dimension, a table of words by dictionaries. The first, the lead, sets the scale."""

    words: pd.MultiIndex
    """Levels `lang` and `word`."""
    ratings: dict[str, pd.DataFrame]

    @classmethod
    def of(cls, dictionaries: Sequence[Dictionary], dimensions: Sequence[str]) -> "Training":
        tables = {item.name: pd.concat({item.language: item.table}, names=["lang"]) for item in dictionaries}
        joined = pd.concat(tables, axis="columns").swaplevel(axis="columns")[list(dimensions)]
        joined = joined.dropna(how="all").sort_index()
        return cls(joined.index, {dimension: joined[dimension] for dimension in dimensions})

    def only(self, kept: np.ndarray) -> "Training":
        return Training(self.words[kept], {name: table[kept] for name, table in self.ratings.items()})


@dataclass(frozen=True, eq=False)
class Induced:
    scores: pd.DataFrame
    """For each listed word: each dimension with its `_low` and `_high`, and whether it was `withheld`."""
    validation: pd.DataFrame
    folds: int


def cross_fit(
    learner: Learner, training: Training, lang: str, words: Sequence[str], features: np.ndarray, seed: int
) -> Induced:
    """Predict the distinct normalised `words` of `lang`, whose `features` are given."""
    rows = training.words.get_indexer([(lang, word) for word in words])
    folds = _folds(training, words, rows, seed)
    blocks, checks = [], []
    for fold in progress("Fitting", np.unique(folds), unit=" folds"):
        members = np.flatnonzero(folds == fold)
        withheld = np.isin(np.arange(len(training.words)), rows[members])
        models = {
            dimension: _calibrated(learner, table, withheld, lang, seed)
            for dimension, table in training.ratings.items()
        }
        checks += [{"dimension": dimension, **model.checks} for dimension, model in models.items()]
        parts = np.array_split(members, math.ceil(len(members) / _WORDS_PER_BLOCK))
        for part in progress("Predicting", parts, unit=" blocks"):
            blocks.append(pd.DataFrame(_columns(models, learner.expand(features[part])), index=part))
    scores = pd.concat(blocks).sort_index().clip(0, 1).round(4).assign(withheld=rows >= 0)
    validation = pd.DataFrame(checks).groupby(["dimension", "dictionary", "lang"], sort=False).mean()
    return Induced(scores.set_axis(list(words)), validation.astype({"n": int}).reset_index(), len(set(folds)))


def conformal_margin(errors: np.ndarray) -> float:
    """The size that a further error of the same kind stays within, with probability CONFIDENCE.

    >>> conformal_margin(np.arange(1.0, 100))
    95.0
    """
    return float(np.sort(np.abs(errors))[math.ceil(CONFIDENCE * (len(errors) + 1)) - 1])


def _folds(training: Training, words: Sequence[str], rows: np.ndarray, seed: int) -> np.ndarray:
    """One fold for all words while each lead keeps most of its own. Otherwise the rated words take turns."""
    rated = rows >= 0
    leads = [table.iloc[:, 0] for table in training.ratings.values()]
    kept = [(lead.count() - lead.iloc[rows[rated]].count(), lead.count()) for lead in leads]
    if all(left >= max(size / 2, FEWEST_WORDS) for left, size in kept):
        return np.zeros(len(words), int)
    turns = [zlib.crc32(f"{seed} {word}".encode(errors="replace")) % FOLDS for word in words]
    return np.array(turns)


@dataclass(frozen=True)
class _FittedFold:
    predict: Callable[[Any], np.ndarray]
    margin: float
    checks: dict[str, object]


def _calibrated(
    learner: Learner, ratings: pd.DataFrame, withheld: np.ndarray, lang: str, seed: int
) -> _FittedFold:
    ratings = ratings.copy()
    ratings[withheld] = np.nan
    lead = ratings.iloc[:, 0]
    if lead.count() < FEWEST_WORDS:
        raise InputError(
            f"{lead.name} has {lead.count()} words to learn from, and {FEWEST_WORDS} are the fewest. "
            "Train on a larger dictionary."
        )
    checked = np.random.default_rng(seed).permutation(np.flatnonzero(lead.notna()))[:_CALIBRATION_WORDS]
    table = ratings.to_numpy()
    pooled = equate(table, names=list(ratings)).combine(table)
    fit, rated = learner.fit(pooled, checked), lead.to_numpy()[checked]
    # Pooled ratings have a scale of their own, and a line takes them back to the lead's.
    is_pooled = ratings.shape[1] > 1 and np.ptp(fit.left_out) > 0
    line = np.polyfit(fit.left_out, rated, 1) if is_pooled else np.array([1.0, 0.0])
    errors = rated - np.polyval(line, fit.left_out)
    lead_lang = lead.index[checked[0]][0]
    margin = conformal_margin(errors) * (1 if lead_lang == lang else FOREIGN_WIDENING)
    checks = {
        "dictionary": lead.name,
        "lang": lead_lang,
        "n": len(checked),
        "pearson": pearson(rated, rated - errors),
        "mean_error": np.abs(errors).mean(),
        "margin": margin,
    }
    return _FittedFold(lambda expanded: np.polyval(line, fit.predict(expanded)), margin, checks)


def _columns(models: dict[str, _FittedFold], expanded: Any) -> dict[str, np.ndarray]:
    columns = {}
    for dimension, model in models.items():
        scores = model.predict(expanded).astype(float).clip(0, 1)
        columns[dimension] = scores
        columns[f"{dimension}_low"] = scores - model.margin
        columns[f"{dimension}_high"] = scores + model.margin
    return columns
