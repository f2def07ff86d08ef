"""The fitted model: from a word's evidence to the odds of each change at that word.

benchmarks/drift/fit.py writes its weights.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from xling.analyses.fidelity.drift.evidence import Evidence
from xling.analyses.fidelity.drift.links import View

WEIGHTS = Path(__file__).with_name("weights.json")
CHANGES = ("reversed", "stronger", "unrendered", "omitted")
"""The other side has the word's opposite, has less of its feeling, lacks the word, or lacks its whole sentence."""
_LESSER, _MOST_LESSER_ODDS = ("stronger", "unrendered"), 53
"""However sure the loss of a word is, a plain reversal or a long omission outranks it."""
_MOST_WORDS = 200
_DOUBTED = 0.05


@dataclass(frozen=True)
class DriftModel:
    """A network with one hidden layer. Each weight matrix ends in a row of biases."""

    names: list[str]
    hidden: np.ndarray
    output: np.ndarray

    def odds(self, evidence: Evidence) -> np.ndarray:
        """Words × CHANGES."""
        units = np.tanh(as_matrix(evidence, self.names) @ self.hidden[:-1] + self.hidden[-1])
        return np.exp(units @ self.output[:-1] + self.output[-1], dtype=float)


def odds_of(view: View, evidence: Evidence) -> np.ndarray:
    """Words × CHANGES."""
    return fitted().odds(evidence) * suspects(view, evidence)[:, None]


def drift_of(views: Sequence[View], odds: Sequence[np.ndarray]) -> np.ndarray:
    """For each passage, the logarithm of one plus the odds of all changes at all words of both sides."""
    totals, greatest = np.zeros((2, views[0].own.places.passages, len(CHANGES)))
    for view, own in zip(views, odds, strict=True):
        np.add.at(totals, view.own.text.passage, own)
        np.maximum.at(greatest, view.own.text.passage, own)
    # Slight doubts about each word of a whole page must not add up to a flag.
    words = views[0].own.places.sizes + views[1].own.places.sizes
    totals = greatest + (totals - greatest) * (_MOST_WORDS / np.maximum(words, _MOST_WORDS))[:, None]
    is_lesser = np.isin(CHANGES, _LESSER)
    lesser = totals[:, is_lesser].sum(axis=1)
    lesser /= np.hypot(1, lesser / _MOST_LESSER_ODDS)
    return np.log1p(totals[:, ~is_lesser].sum(axis=1) + lesser)


def suspects(view: View, evidence: Evidence) -> np.ndarray:
    """Which words can be blamed: none that the glossary excuses, and a function word only if the judge doubts it."""
    return (view.own.places.chosen | (evidence.get("surely_faulty", 0) > _DOUBTED)) & ~view.is_intended


def as_matrix(evidence: Evidence, names: list[str]) -> np.ndarray:
    matrix = np.zeros((len(evidence["charge"]), len(names)), np.float32, order="F")
    for column, name in enumerate(names):
        matrix[:, column] = evidence.get(name, 0)
    return matrix


@cache
def fitted() -> DriftModel:
    written = json.loads(WEIGHTS.read_text("utf-8"))
    hidden, output = (np.array(list(written[layer].values()), np.float32) for layer in ("hidden", "output"))
    return DriftModel(list(written["hidden"])[:-1], hidden, output.T)
