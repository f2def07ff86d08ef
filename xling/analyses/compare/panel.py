"""Which words and domains two languages rate differently, with the dictionaries as repeated measurements.

The scales are linked first, so the average word has no gap: a finding is always relative to the other words.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import stdtr

from xling.comparators.delta_m import units
from xling.dictionary.equating import FEWEST_SHARED, CommonScale, ratings_of
from xling.dictionary.weights import independent_families
from xling.stats import pearson, q_values, t_margin

FALSE_DISCOVERY_RATE = 0.05
FEWEST_IN_A_DOMAIN = 10
REPLICATION = ["findings", "found_in", "checked", "same_sign", "surest_same_sign", "correlation"]
SUREST = {"words": 100, "domains": 5}
"""How many are checked in other dictionaries even if they fall short of findings."""
_LEAST_NOISE, _LEAST_NOISE_SHARE, _LEAST_RELIABILITY = 0.005**2, 0.5, 0.25
"""Bounds on estimates of a dictionary's noise, so that none is taken for faultless, or blown up as worthless."""
_LEAST_KURTOSIS = 0.01


@dataclass(frozen=True)
class Panel:
    """The stable pairs that both languages rate, with a column of linked scores for each family of dictionaries."""

    pairs: pd.DataFrame
    ratings: np.ndarray
    names: np.ndarray
    side: np.ndarray
    """For each column, 0 for the first language and 1 for the second."""
    noise: np.ndarray
    """For each column, the variance of its errors."""

    @classmethod
    def of(cls, pairs: pd.DataFrame, scale: CommonScale) -> Self | None:
        """None when the languages cannot be linked, or one has no ratings that are evidence about it."""
        columns, names, sides = [], [], []
        for side, ruler in enumerate(scale.rulers):
            words = pairs.iloc[:, side].tolist()
            linked = pd.DataFrame(
                ruler.equating.apply(ratings_of(ruler.dictionaries, words)),
                columns=[item.name for item in ruler.dictionaries],
            )
            # A model's errors on single words would pass for findings.
            families = independent_families(
                [item for item in ruler.dictionaries if not item.predicted] or ruler.dictionaries
            )
            for family in dict.fromkeys(families.values()):
                members = [name for name in families if families[name] == family]
                if (column := linked[members].mean(axis="columns")).count() >= FEWEST_SHARED:
                    columns.append(column.to_numpy())
                    names.append(" + ".join(members))
                    sides.append(side)
        if not scale.equated or len(set(sides)) < 2:
            return None
        ratings, side_of = np.column_stack(columns), np.array(sides)
        both = np.all([~np.isnan(ratings[:, side_of == side]).all(axis=1) for side in (0, 1)], axis=0)
        if both.sum() < FEWEST_SHARED:
            return None
        ratings = _unattenuated(ratings[both], side_of)
        return cls(
            pairs[both].reset_index(drop=True), ratings, np.array(names), side_of, _noise(ratings, side_of)
        )

    @property
    def alone(self) -> tuple[str, ...]:
        return tuple(self.names[np.bincount(self.side)[self.side] == 1].tolist())

    def words(self) -> pd.DataFrame:
        """Each pair's two scores, their difference with its interval, and its q.

        A pair with one rating a side is not tested, since a single slip would make it a finding.
        """
        test = self._word_tests(self._kurtosis, self._own_freedom > 0)
        raters = self._raters
        scores = {"first_score": self._means[0], "second_score": self._means[0] - self._gaps}
        table = self.pairs.assign(
            **scores, **test, first_dictionaries=raters[0], second_dictionaries=raters[1]
        )
        return _surest_first(table)

    def domains(self, rows: Mapping[str, np.ndarray]) -> pd.DataFrame:
        """Each domain's mean gap, with an interval over its words and over dictionaries, and its q."""
        return _surest_first(self._domain_tests(rows))

    def replication(self, rows: Mapping[str, np.ndarray]) -> pd.DataFrame:
        """What half of each language's dictionaries find, checked in the other half. It needs two a side."""
        found = []
        if min(np.bincount(self.side)) > 1:
            by_size = np.lexsort([np.isnan(self.ratings).sum(axis=0), self.side])
            halves = [self._only(np.sort(by_size[start::2])) for start in (0, 1)]
            tests = {
                "words": [pd.DataFrame(half._word_tests(self._kurtosis)) for half in halves],
                "domains": [half._domain_tests(rows).set_index("domain") for half in halves],
            }
            found = [
                (
                    kind,
                    ", ".join(halves[own].names),
                    *_confirmation(tables[own], tables[1 - own], SUREST[kind]),
                )
                for kind, tables in tests.items()
                for own in (0, 1)
            ]
        return pd.DataFrame(found, columns=REPLICATION)

    def _only(self, columns: np.ndarray) -> Self:
        kept = {name: getattr(self, name)[..., columns] for name in ("ratings", "names", "side", "noise")}
        return replace(self, **kept)

    @cached_property
    def _weights(self) -> np.ndarray:
        return ~np.isnan(self.ratings) / self.noise

    @cached_property
    def _raters(self) -> np.ndarray:
        return np.array([(self._weights[:, self.side == side] > 0).sum(axis=1) for side in (0, 1)])

    @cached_property
    def _precisions(self) -> np.ndarray:
        """Of each language's mean for each word, or NaN where it has none."""
        totals = np.array([self._weights[:, self.side == side].sum(axis=1) for side in (0, 1)])
        return np.where(totals > 0, totals, np.nan)

    @cached_property
    def _means(self) -> np.ndarray:
        weighted = np.nan_to_num(self.ratings) * self._weights
        return np.array([weighted[:, self.side == side].sum(axis=1) for side in (0, 1)]) / self._precisions

    @cached_property
    def _gaps(self) -> np.ndarray:
        gaps = self._means[0] - self._means[1]
        return gaps - pd.Series(gaps).mean()

    @cached_property
    def _own_freedom(self) -> np.ndarray:
        return np.maximum(self._raters.sum(axis=0) - 2, 0)

    @cached_property
    def _disagreement(self) -> np.ndarray:
        """Each word's sum of squares within the languages, in units of the dictionaries' usual noise."""
        return np.nansum((self.ratings - self._means[self.side].T) ** 2 / self.noise, axis=1)

    @cached_property
    def _kurtosis(self) -> float:
        """The excess kurtosis of two same-language dictionaries' differences, weighted as the dictionaries are."""
        found, weights = [], []
        for one, other in combinations(range(len(self.side)), 2):
            apart = pd.Series(self.ratings[:, one] - self.ratings[:, other]).dropna()
            if self.side[one] == self.side[other] and len(apart) >= FEWEST_SHARED:
                found.append(apart.kurt())
                weights.append(len(apart) / (self.noise[one] + self.noise[other]))
        return max(float(np.average(found, weights=weights)) if found else 0, _LEAST_KURTOSIS)

    def _word_tests(self, kurtosis: float, tested: np.ndarray | bool = True) -> dict[str, np.ndarray]:
        """The moderated t test: a word on which its own language's dictionaries disagree needs a larger gap.

        So does one with a single rating on a side, where a slip cannot show.
        """
        # Student's t has an excess kurtosis of 6 / (freedom − 4). One error has twice that of a difference.
        prior, of_one_error = 4 + 6 / kurtosis, 4 + 3 / kurtosis
        freedom, usual = prior + self._own_freedom, (prior - 2) / prior
        # Agreement earns a word nothing, since it may be one language's agreement only.
        inflation = np.maximum((prior * usual + self._disagreement) / freedom, usual)
        variances = np.where(tested, inflation * (1 / self._precisions).sum(axis=0), np.nan)
        return _tests(self._gaps, variances, np.where(self._raters.min(axis=0) == 1, of_one_error, freedom))

    def _domain_tests(self, rows: Mapping[str, np.ndarray]) -> pd.DataFrame:
        rated = {name: found[~np.isnan(self._gaps[found])] for name, found in rows.items()}
        rated = {name: found for name, found in rated.items() if len(found) >= FEWEST_IN_A_DOMAIN}
        sizes = np.array([len(found) for found in rated.values()], int)
        gaps = np.array([self._gaps[found].mean() for found in rated.values()])
        unit = units(self.pairs)
        independent = np.array([max(len(np.unique(unit[found])), 2) for found in rated.values()], int)
        over_words = np.array([self._gaps[found].var(ddof=1) for found in rated.values()]) / independent
        shares = self._weights / self._precisions[self.side].T
        shares = np.reshape([shares[found].mean(axis=0) for found in rated.values()], (-1, len(self.side)))
        over_dictionaries = (self._leanings(list(rated.values()))[:, self.side] * shares**2).sum(axis=1)
        # Satterthwaite's degrees of freedom. The leanings are pooled over the domains.
        variance = over_words + over_dictionaries + np.finfo(float).eps
        pooled_freedom = max(len(self.side) - 2, 1) * np.sqrt(max(len(rated), 1))
        inverse = (variance - over_dictionaries) ** 2 / (
            independent - 1
        ) + over_dictionaries**2 / pooled_freedom
        return pd.DataFrame(
            {"domain": list(rated), "n": sizes} | _tests(gaps, variance, variance**2 / inverse)
        )

    def _leanings(self, domains: list[np.ndarray]) -> np.ndarray:
        """For each domain and language, the variance of a dictionary's own leaning on that whole domain.

        A domain has at least the average of all domains, and a language with one dictionary has the other's.
        """
        excess, shared = np.zeros((2, len(domains), 2))
        for one, other in combinations(range(len(self.side)), 2):
            if (side := self.side[one]) != self.side[other]:
                continue
            apart = self.ratings[:, one] - self.ratings[:, other]
            for domain, rows in enumerate(domains):
                if len(values := apart[rows][~np.isnan(apart[rows])]) > 1:
                    excess[domain, side] += (len(values) * values.mean() ** 2 - values.var(ddof=1)) / 2
                    shared[domain, side] += len(values)
        pooled = np.maximum(excess.sum(axis=0), 0) / np.maximum(shared.sum(axis=0), 1)
        leanings = np.maximum(excess / np.maximum(shared, 1), pooled)
        return np.where(shared.any(axis=0), leanings, leanings[:, ::-1])


def _noise(ratings: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Each column's error variance, from the variance of every two columns' differences.

    That is the sum of their two errors and, across languages, of the languages' true difference. A language
    with one dictionary is charged with the latter as well, since nothing tells the two apart.
    """
    design, variances = [], []
    is_separable = min(np.bincount(side)) > 1
    for one, other in combinations(range(len(side)), 2):
        apart = ratings[:, one] - ratings[:, other]
        if (shared := np.count_nonzero(~np.isnan(apart))) >= FEWEST_SHARED:
            terms = [*np.isin(range(len(side)), (one, other)), is_separable and side[one] != side[other]]
            design.append(np.sqrt(shared) * np.array(terms))
            variances.append(np.sqrt(shared) * np.nanvar(apart))
    if not design:
        return np.nanvar(ratings, axis=0)
    noise = np.linalg.lstsq(np.array(design), np.array(variances))[0][:-1]
    return np.maximum(noise, max(_LEAST_NOISE_SHARE * np.median(noise), _LEAST_NOISE))


def _unattenuated(ratings: np.ndarray, side: np.ndarray) -> np.ndarray:
    """The ratings with the spread of their true scores made equal, in place of their whole spread.

    Linking shrinks a noisy dictionary's true scores, so that every pleasant domain would seem less pleasant there.
    """
    reliability = np.maximum(1 - _noise(ratings, side) / np.nanvar(ratings), _LEAST_RELIABILITY)
    stretch, centre = 1 / np.sqrt(reliability), np.nanmean(ratings)
    return centre + (ratings - centre) * stretch / stretch.mean()


def _tests(gaps: np.ndarray, variances: np.ndarray, freedom: np.ndarray) -> dict[str, np.ndarray]:
    margin = t_margin(variances, freedom)
    q = q_values(2 * stdtr(freedom, -np.abs(gaps) / np.sqrt(variances)))
    return {"difference": gaps, "low": gaps - margin, "high": gaps + margin, "q": q}


def _surest_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[np.lexsort([-table.difference.abs(), table.q])].reset_index(drop=True)


def _confirmation(found: pd.DataFrame, again: pd.DataFrame, surest: int) -> tuple[int, float, float, float]:
    """How many findings were rated again; the share with the same sign, of those and of the `surest`; and r."""
    second = again.difference.reindex(found.index)
    agrees = (found.difference * second > 0)[second.notna()]
    confirmed = agrees[found.q[agrees.index] <= FALSE_DISCOVERY_RATE]
    sureness = (found.difference.abs() / (found.high - found.low))[agrees.index]
    correlation = pearson(found.difference.to_numpy(float), second.to_numpy(float))
    return len(confirmed), confirmed.mean(), agrees[sureness.nlargest(surest).index].mean(), correlation
