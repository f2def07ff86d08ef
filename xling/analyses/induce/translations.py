"""Scoring a word together with its translations in the shipped table, which know words that encoders do not."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from xling.analyses.induce.folds import Fit
from xling.analyses.induce.kernel import KernelRidge
from xling.analyses.induce.relatives import relatives
from xling.translation import table
from xling.translation.interface import is_among

_LEAST_SCORE = 0.2
_MISPLACED, _PLACED, _LEAST_TRUST = 0.25, 0.5, 0.1
"""Between these cosines with its translations, a word's own vector goes from counting little to counting in full."""


def weighted_translations(words: list[str], lang: str, other: str, rated: pd.Index) -> pd.DataFrame:
    """The position of each `word` in the list, with a `translation` of it or of its headword, and a `weight`.

    A word has its likeliest translation and those that are `rated`. Others would have to be encoded for little gain.
    A word with none borrows the rated translations of its relatives.
    """
    listed = pd.Series(words, dtype=str)
    unknown = listed[~is_among(listed, table.headwords(lang).index)]
    listed[unknown.index] = table.headwords_of(unknown.tolist(), lang)
    rows = table.renderings(lang, other)
    rows = rows.assign(weight=np.sqrt(rows["probability"]) * rows["score"])[rows["score"] >= _LEAST_SCORE]
    is_rated = is_among(rows["translation"], rated)
    found = listed.rename("word").reset_index().merge(rows[~rows["word"].duplicated() | is_rated])
    lacking = pd.Series(words, dtype=str).drop(found["index"])
    lent = rows[is_rated & (rows["score"] >= table.ACCEPTED) & ~rows["word"].str.contains(" ", regex=False)]
    if len(lacking) and len(lent):
        lent = lent.assign(weight=lent["weight"] / lent.groupby("word")["weight"].transform("sum"))
        borrowed = relatives(lacking, lent["word"].drop_duplicates(), lang).merge(lent)
        found = pd.concat([found, borrowed.assign(weight=borrowed["weight"] * borrowed["share"])])
    return found[["index", "translation", "weight"]].rename(columns={"index": "word"})


@dataclass(frozen=True, eq=False)
class Translations:
    vectors: np.ndarray
    weights: sparse.csr_array
    """Listed words × translations."""


@dataclass(frozen=True, eq=False)
class _Mixture:
    expanded: np.ndarray
    """The weighted mean of each word's own expansion and its unrated translation's."""
    rated: sparse.csr_array
    """Words × training words: the shares of the rated translations."""


class WithTranslations:
    """A learner whose prediction for a word is a weighted mean of the word's own and its translations'.

    Its features are positions in the list of words. The `rated` translations are the learner's training words.
    """

    def __init__(
        self, learner: KernelRidge, own: np.ndarray, rated: Translations, unrated: Translations
    ) -> None:
        self._learner, self._own, self._rated, self._unrated = learner, own, rated, unrated

    def fit(self, targets: np.ndarray, checked: np.ndarray) -> Fit:
        fit = self._learner.fit(targets, checked)
        # A rating holds its raters' noise and the word's other senses, and the fit evens out both.
        values = np.where(np.isnan(targets), fit.fitted, (fit.fitted + targets) / 2)

        def predict(mixture: _Mixture) -> np.ndarray:
            return (1 - mixture.rated.sum(axis=1)) * fit.predict(mixture.expanded) + mixture.rated @ values

        return Fit(predict, fit.left_out)

    def expand(self, features: np.ndarray) -> _Mixture:
        own, rated, unrated = (
            self._own[features],
            self._rated.weights[features],
            self._unrated.weights[features],
        )
        totals = rated.sum(axis=1) + unrated.sum(axis=1)
        products = (own * (rated @ self._rated.vectors + unrated @ self._unrated.vectors)).sum(axis=1)
        cosines = np.divide(
            products, totals * np.square(own).sum(axis=1), np.ones_like(totals), where=totals > 0
        )
        trust = np.interp(cosines, [_MISPLACED, _PLACED], [_LEAST_TRUST, 1]).astype(np.float32)
        used = np.unique(unrated.indices)
        mixed = trust[:, None] * self._learner.expand(own)
        mixed += unrated[:, used] @ self._learner.expand(self._unrated.vectors[used])
        shares = sparse.diags_array(1 / (trust + totals)) @ rated
        return _Mixture(mixed / (trust + unrated.sum(axis=1))[:, None], shares)
