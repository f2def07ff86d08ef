"""Aligning whole texts: first in reading order, then whatever was left over, to find the parts that moved."""

from dataclasses import replace

import numpy as np

from xling.analyses.fidelity.alignment.anchors import find_anchors, longest_rising
from xling.analyses.fidelity.alignment.band import band_around, ranges
from xling.analyses.fidelity.alignment.lattice import Path, best_path
from xling.analyses.fidelity.alignment.model import LinkModel
from xling.analyses.fidelity.alignment.sentence_terms import SentenceTerms
from xling.languages.arrays import release_memory

_ROUNDS_FOR_LEFTOVERS = 3
_LONGEST_PAUSE = 4
"""Links with no more unlinked sentences than this between them belong to one run."""
_CONVINCING = 14
"""The log odds that a run needs to stand on its own, beyond what its links can get by accident."""
_LEAST_ACCIDENT = 1.5
_CELLS_AT_ONCE, _OVERLAP = 200_000, 60


def linked_path(source: SentenceTerms, target: SentenceTerms, model: LinkModel) -> Path:
    """The links, in the order of the source."""
    release_memory()  # what fitting the model freed would add to the peak of the search
    path = _in_order(source, target, model)
    runs = _runs(path)
    # A run that covers much of the shorter text needs no other proof, so short texts are always aligned.
    covering = 3 * np.bincount(runs, path.spans[:, 1] - path.spans[:, 0]) >= min(len(source), len(target))
    path = path.take((covering | _convincing(path, runs))[runs])
    for _ in range(_ROUNDS_FOR_LEFTOVERS):
        rows = _unlinked(path.spans[:, :2], len(source)), _unlinked(path.spans[:, 2:], len(target))
        if not len(rows[0]) or not len(rows[1]):
            break
        extended = _with_leftovers(path, source, target, model, *rows)
        if len(extended.spans) == len(path.spans):
            break
        path = extended
    return path


def _in_order(source: SentenceTerms, target: SentenceTerms, model: LinkModel) -> Path:
    anchors = longest_rising(find_anchors(source, target, model.source_clues))
    band = band_around(anchors, len(source), len(target))
    spans, scores, probabilities = [], [], []
    linked, row, column = (np.zeros(len(source)), np.zeros(len(target))), 0, 0
    # A window at a time bounds memory. Links near a window's end are left to the next, which sees past them.
    while True:
        window = band.window(row, column, _CELLS_AT_ONCE, 2 * _OVERLAP)
        rows, columns = row + np.arange(len(window.low) - 1), column + np.arange(window.high[-1] - 1)
        is_last = row + len(rows) == len(source)
        settled = len(rows) if is_last else len(rows) - _OVERLAP
        step = settled, window.low[settled]
        if len(columns):
            odds = model.within(rows, columns).scores(source.take(rows), target.take(columns), window)
            path = best_path(odds, window, np.log(model.gap_rate))
            path = path.take(path.spans[:, 0] < settled)
            spans.append(path.spans + np.array([row, row, column, column]))
            scores.append(path.scores)
            probabilities.append(path.probabilities)
            linked[0][rows], linked[1][columns] = path.linked
            step = np.vstack([step, path.spans[:, 1::2]]).max(axis=0)
        if is_last:
            return Path(np.vstack(spans), np.concatenate(scores), np.concatenate(probabilities), linked)
        row, column = row + step[0], column + step[1]


def _unlinked(spans: np.ndarray, n_sentences: int) -> np.ndarray:
    return np.setdiff1d(np.arange(n_sentences), ranges(*spans.T)[0])


def _with_leftovers(
    path: Path,
    source: SentenceTerms,
    target: SentenceTerms,
    model: LinkModel,
    source_rows: np.ndarray,
    target_rows: np.ndarray,
) -> Path:
    """Put the target's unlinked sentences into the order of the source, and align them with the source's."""
    source = source.take(source_rows)
    anchors = find_anchors(source, target.take(target_rows), model.source_clues.within(target_rows))
    landmarks = np.vstack([path.spans[:, ::2], np.c_[source_rows[anchors[:, 0]], target_rows[anchors[:, 1]]]])
    if not len(landmarks):
        return path
    target_rows = target_rows[np.argsort(_source_of_nearest(landmarks, target_rows), kind="stable")]
    more = _in_order(source, target.take(target_rows), model.within(source_rows, target_rows))
    stops = np.array([0, 1, 0, 1])
    inclusive = more.spans - stops
    spans = np.hstack([source_rows[inclusive[:, :2]], target_rows[inclusive[:, 2:]]]) + stops
    extended = path.plus(replace(more, spans=spans))
    runs = _runs(extended)
    earlier = np.isin(extended.spans[:, 0], path.spans[:, 0])
    beside_earlier = (np.bincount(runs, earlier) > 0)[runs]
    # Two editions may gloss the same name, but one sentence is not a part that moved.
    moved = (_convincing(extended, runs) & (np.bincount(runs) > 1))[runs]
    return extended.take(earlier | np.where(beside_earlier, extended.scores > _accident(extended), moved))


def _source_of_nearest(landmarks: np.ndarray, target_rows: np.ndarray) -> np.ndarray:
    """`landmarks` are rows of (source sentence, target sentence)."""
    sources, targets = landmarks[np.argsort(landmarks[:, 1])].T
    return sources[np.searchsorted((targets[:-1] + targets[1:]) / 2, target_rows)]


def _runs(path: Path) -> np.ndarray:
    """The number of each link's run."""
    pauses = np.abs(path.spans[1:, ::2] - path.spans[:-1, 1::2]).max(axis=1)
    return np.concatenate([[0], np.cumsum(pauses > _LONGEST_PAUSE)])[: len(path.spans)]


def _convincing(path: Path, runs: np.ndarray) -> np.ndarray:
    """Two prefaces or two sets of notes treat the same subject, so some of their sentences look alike."""
    return np.bincount(runs, path.scores - _accident(path)) >= _CONVINCING


def _accident(path: Path) -> float:
    """The score that a wrong link can reach."""
    return max(_LEAST_ACCIDENT, float(np.median(path.scores)) / 3) if len(path.scores) else _LEAST_ACCIDENT
