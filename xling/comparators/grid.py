"""ΔM for every pair of dictionaries (and every work), and the ways of summing those up."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from xling.comparators.uncertainty import WORDS, Uncertain, crossed_mean
from xling.dictionary import Dictionary
from xling.dictionary.weights import Weighting, independent_families, pair_weights
from xling.languages.records import language
from xling.stats import Interval, t_interval

WORKS = "works"
FEWEST_WORDS = 10


@dataclass(frozen=True)
class Estimate:
    """A ΔM with its two 95% intervals."""

    delta_m: float
    interval: Interval | None
    """Over words, dictionaries and, when there are several, works. None when a side has one dictionary."""
    word_interval: Interval | None
    variances: Mapping[str, float]
    families: Mapping[str, int]
    """For each language, how many independent dictionaries it rests on."""

    @property
    def higher(self) -> str | None:
        """The language on whose side of zero the whole interval lies."""
        if self.interval is None or self.interval[0] <= 0 <= self.interval[1]:
            return None
        first, second = self.families
        return first if self.interval[0] > 0 else second

    def row(self) -> dict[str, float]:
        low, high = self.interval or (np.nan, np.nan)
        return {"delta_m": self.delta_m, "low": low, "high": high} | word_bounds(self.word_interval)

    def variance_table(self) -> pd.DataFrame:
        """How the variance divides. A side with one dictionary has no estimate, and then there are no shares."""
        sources = [*map(_side_name, self.families), *([WORKS] if WORKS in self.variances else []), WORDS]
        variances = np.array([self.variances.get(source, np.nan) for source in sources])
        shares = variances / variances.sum() if variances.sum() else np.nan
        return pd.DataFrame({"source": sources, "standard_error": np.sqrt(variances), "share": shares})


def word_bounds(interval: Interval | None) -> dict[str, float]:
    return dict(zip(("word_low", "word_high"), interval or (np.nan, np.nan), strict=True))


def _side_name(lang: str) -> str:
    return f"{language(lang).name} dictionaries"


@dataclass(frozen=True)
class Grid:
    firsts: Sequence[Dictionary]
    seconds: Sequence[Dictionary]
    cells: pd.DataFrame
    """A row for each difference: `first`, `second`, `n` words, `delta_m`; for texts, `work` and `translation`."""
    covariance: np.ndarray
    """Of the cells' ΔM, when words are resampled."""

    @property
    def languages(self) -> tuple[str, str]:
        return self.firsts[0].language, self.seconds[0].language

    def largest_pair(self) -> tuple[Dictionary, Dictionary]:
        """The two dictionaries whose ΔM rests on the most words."""
        first, second = self.cells.groupby(["first", "second"], sort=False)["n"].sum().idxmax()
        by_name = {dictionary.name: dictionary for dictionary in (*self.firsts, *self.seconds)}
        return by_name[first], by_name[second]

    def where(self, kept: Any) -> "Grid":
        """The cells for which a boolean array is true."""
        kept = np.asarray(kept)
        return replace(self, cells=self.cells[kept], covariance=self.covariance[kept][:, kept])

    def among(self, names: Collection[str]) -> "Grid":
        """The cells of these dictionaries alone."""
        return self.where([first in names and second in names for first, second in self._pairs])

    @cached_property
    def sound(self) -> np.ndarray:
        """The cells that have a ΔM, less those that rest on a handful of words where others have many."""
        words = self._words
        most = np.zeros(len(words))
        np.maximum.at(most, self._works, words)
        floor = np.minimum(np.clip(most / 10, 2, FEWEST_WORDS), most)[self._works]
        return ~np.isnan(self._values) & (words >= floor)

    def weights(self, weighting: Weighting) -> np.ndarray:
        """Each cell's share of the estimate. A cell with too few words has none, and a work counts once."""
        defined = self.sound
        if not defined.any():
            return np.zeros(len(defined))
        by_pair = pair_weights(*self._sides(defined), weighting)
        weights = np.array([by_pair.get(pair, 0.0) for pair in self._pairs]) * defined
        if not weights.any():  # only pairs that are no evidence have words in common
            weights = defined.astype(float)
        totals = np.bincount(self._works, weights)[self._works]
        weights = np.divide(weights, totals, out=np.zeros_like(weights), where=totals > 0)
        return weights / weights.sum()

    def estimate(self, weighting: Weighting) -> Estimate:
        weights = self.weights(weighting)
        used = weights > 0
        factors, families = {WORKS: self._works[used]}, {}
        for side, (lang, dictionaries) in enumerate(zip(self.languages, self._sides(used), strict=True)):
            independent = independent_families(dictionaries)
            families[lang] = len(set(independent.values()))
            factors[_side_name(lang)] = np.array([independent.get(pair[side], "") for pair in self._pairs])[
                used
            ]
        mean = Uncertain(np.nan, None, None, {})
        if used.any():
            words = int(self._words[used].max())
            covariance, sides = self.covariance[used][:, used], set(factors) - {WORKS}
            mean = crossed_mean(self._values[used], weights[used], covariance, words, factors, sides)
        wide = mean.interval if min(families.values()) > 1 else None
        return Estimate(mean.value, wide, mean.word_interval, mean.variances, families)

    def table(self, weighting: Weighting) -> pd.DataFrame:
        """The cells, each with its interval over words and its weight."""
        bounds = [
            word_bounds(t_interval(value, variance, words - 1))
            for value, variance, words in zip(
                self._values, self.covariance.diagonal(), self.cells["n"], strict=True
            )
        ]
        return (
            self.cells.reset_index(drop=True)
            .join(pd.DataFrame(bounds))
            .assign(weight=self.weights(weighting))
        )

    def by(self, columns: list[str], weighting: Weighting) -> pd.DataFrame:
        """An estimate for each group of cells."""
        groups = self.cells.groupby(columns, sort=False).ngroup().to_numpy()
        rows = []
        for group in range(groups.max() + 1):
            part = self.where(groups == group)
            rows.append(part.cells[columns].iloc[0].to_dict() | part.estimate(weighting).row())
        return pd.DataFrame(rows)

    def left_out(self, weighting: Weighting) -> pd.DataFrame:
        """The estimate without each dictionary in turn, with the others weighed anew."""
        names = {dictionary.name for dictionary in (*self.firsts, *self.seconds)}
        rows = [
            {"without": dictionary.name} | self.among(names - {dictionary.name}).estimate(weighting).row()
            for side in (self.firsts, self.seconds)
            for dictionary in side
            if len(side) > 1
        ]
        return pd.DataFrame(rows, columns=["without", "delta_m", "low", "high", "word_low", "word_high"])

    def _sides(self, kept: np.ndarray) -> tuple[tuple[Dictionary, ...], tuple[Dictionary, ...]]:
        present = {name for pair, keep in zip(self._pairs, kept, strict=True) if keep for name in pair}
        firsts, seconds = (
            tuple(item for item in side if item.name in present) for side in (self.firsts, self.seconds)
        )
        return firsts, seconds

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.cells["first"].tolist(), self.cells["second"].tolist(), strict=True))

    @cached_property
    def _words(self) -> np.ndarray:
        return self.cells["n"].to_numpy()

    @cached_property
    def _values(self) -> np.ndarray:
        return self.cells["delta_m"].to_numpy(float)

    @cached_property
    def _works(self) -> np.ndarray:
        return self.cells["work"].factorize()[0] if "work" in self.cells else np.zeros(len(self.cells), int)
