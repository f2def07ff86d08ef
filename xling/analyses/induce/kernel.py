"""Kernel ridge regression on word vectors, in Nyström's form, whose cost is linear in the words."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular

from xling.analyses.induce.folds import Fit
from xling.models.encoder import unit
from xling.progress import progress

LANDMARKS = 4000
PENALTY = 0.3
_JITTER = 1e-3  # keeps the landmarks' kernel matrix positive definite in single precision
_WORDS_PER_BLOCK = 2000


@dataclass(frozen=True)
class KernelFit(Fit):
    fitted: np.ndarray
    """The prediction for each training word."""


class KernelRidge:
    """The kernel is exp(cosine − 1), with the cosine averaged over encoders that stand side by side."""

    def __init__(self, vectors: np.ndarray, widths: list[int], seed: int) -> None:
        self._bounds = np.cumsum(widths)[:-1]
        self._centre = vectors.mean(axis=0)
        chosen = np.random.default_rng(seed).permutation(len(vectors))[:LANDMARKS]
        self._landmarks = self._centred(vectors[chosen])
        self._root = cholesky(_ridged(self.expand(vectors[chosen]), _JITTER), lower=True)
        # In this basis, dot products are the kernel's values, so the rest is plain ridge regression.
        self._features = np.empty((len(vectors), len(chosen)), np.float32)
        self._gram = np.zeros_like(self._root)
        for start in progress("Comparing words", range(0, len(vectors), _WORDS_PER_BLOCK), unit=" blocks"):
            rows = slice(start, start + _WORDS_PER_BLOCK)
            block = self._features[rows] = _solved(self._root, self.expand(vectors[rows]))
            self._gram += block.T @ block
        self._last: tuple[bytes, np.ndarray, np.ndarray] | None = None

    def expand(self, features: np.ndarray) -> np.ndarray:
        """Each word's kernel value with each landmark."""
        return np.exp(self._centred(features) @ self._landmarks.T - 1)

    def fit(self, targets: np.ndarray, checked: np.ndarray) -> KernelFit:
        absent, mean = np.isnan(targets), np.nanmean(targets)
        factor, leverages = self._factorised(absent, checked)
        centred = np.where(absent, 0, targets - mean).astype(np.float32)
        weights = cho_solve((factor, True), centred @ self._features, check_finite=False)
        on_landmarks = solve_triangular(self._root, weights, lower=True, trans="T", check_finite=False)
        fitted = self._features @ weights
        # A residual over 1 − leverage is the error of a fit without that word.
        errors = (centred[checked] - fitted[checked]) / (1 - leverages)
        return KernelFit(
            lambda expanded: expanded @ on_landmarks + mean, targets[checked] - errors, fitted + mean
        )

    def _factorised(self, absent: np.ndarray, checked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The Cholesky factor and the leverages. Dimensions that rate the same words share them."""
        key = absent.tobytes() + checked.tobytes()
        if self._last is None or self._last[0] != key:
            left_out = self._features[absent]
            factor = cholesky(_ridged(self._gram - left_out.T @ left_out, PENALTY), lower=True)
            self._last = key, factor, np.square(_solved(factor, self._features[checked])).sum(axis=1)
        return self._last[1:]

    def _centred(self, vectors: np.ndarray) -> np.ndarray:
        return unit(np.hstack([unit(part) for part in np.hsplit(vectors - self._centre, self._bounds)]))


def _ridged(matrix: np.ndarray, amount: float) -> np.ndarray:
    matrix[np.diag_indices_from(matrix)] += amount
    return matrix


def _solved(lower: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return solve_triangular(lower, rows.T, lower=True, check_finite=False).T
