"""Aligning whole texts: first in reading order, then whatever was left over, to find the parts that moved."""

import numpy as np

from xling.translation.alignment.anchors import find_anchors
from xling.translation.alignment.band import band_around, ranges
from xling.translation.alignment.lattice import Path, best_path
from xling.translation.alignment.model import Model
from xling.translation.alignment.side import Side

_LONGEST_PAUSE = 4
"""Links with no more unlinked sentences than this between them belong to one run."""
_CONVINCING = 14
"""The log odds that a run needs to stand on its own, away from other links."""
_MOST_WORK = 12
"""Leftovers are searched until this many times the texts have been read, which keeps the time linear."""


def search(source: Side, target: Side, model: Model) -> Path:
    found: list[Path] = []
    free = np.ones(len(source), bool), np.ones(len(target), bool)
    work_left = _MOST_WORK * len(source)
    while free[0].any() and free[1].any() and work_left > 0:
        rows = np.flatnonzero(free[0]), np.flatnonzero(free[1])
        path = _in_order(source.take(rows[0]), target.take(rows[1]), model.within(*rows))
        spans = _renumbered(path.spans, *rows)
        kept = _in_convincing_runs(spans, path.scores, None if found else min(len(source), len(target)))
        found.append(Path(spans[kept], path.scores[kept], path.probabilities[kept], path.linked))
        if not kept.any():
            break
        free[0][ranges(*spans[kept, :2].T)[0]] = False
        free[1][ranges(*spans[kept, 2:].T)[0]] = False
        work_left -= len(rows[0])
    return Path(
        np.concatenate([path.spans for path in found]),
        np.concatenate([path.scores for path in found]),
        np.concatenate([path.probabilities for path in found]),
        found[0].linked,
    )


def _in_order(source: Side, target: Side, model: Model) -> Path:
    band = band_around(find_anchors(source, target, model.source_clues), len(source), len(target))
    return best_path(model.scores(source, target, band), band)


def _renumbered(spans: np.ndarray, source_rows: np.ndarray, target_rows: np.ndarray) -> np.ndarray:
    stops = np.array([0, 1, 0, 1])
    inclusive = spans - stops
    return np.hstack([source_rows[inclusive[:, :2]], target_rows[inclusive[:, 2:]]]) + stops


def _in_convincing_runs(spans: np.ndarray, scores: np.ndarray, shorter_text: int | None) -> np.ndarray:
    """Among two prefaces or two sets of notes, a few sentences always look alike by accident.

    A run that covers much of the shorter text needs no other proof, so short texts are always aligned.
    `shorter_text` is its number of sentences, or None for a search among leftovers.
    """
    pauses = np.abs(spans[1:, ::2] - spans[:-1, 1::2]).max(axis=1)
    runs = np.concatenate([[0], np.cumsum(pauses > _LONGEST_PAUSE)])[: len(spans)]
    convincing = np.bincount(runs, scores) >= _CONVINCING
    if shorter_text:
        convincing |= 3 * np.bincount(runs, spans[:, 1] - spans[:, 0]) >= shorter_text
    else:
        # Two editions may gloss the same name, but one sentence is not a part that moved.
        convincing &= np.bincount(runs) > 1
    return convincing[runs]
