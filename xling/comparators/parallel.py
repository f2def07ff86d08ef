"""ΔM between texts and their translations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Literal

import numpy as np
import pandas as pd

from xling.comparators.delta_m import rated, stretched
from xling.comparators.entries import Band, Concepts, UsedEntries
from xling.comparators.grid import Grid
from xling.counting.counts import Counts, Matcher, Tally
from xling.counting.merging import regrouped, total
from xling.dictionary import Dictionary
from xling.languages.adapter import Adapter
from xling.languages.sparse_counts import sums
from xling.stats import mean_and_influence

PAPER_BAND = (0.3, 0.7)
Measure = Literal["token", "type"]


@dataclass(frozen=True)
class TextPair:
    work: str
    translation: str
    """Tells several translations of one work apart."""
    direction: str
    counts: Mapping[str, Counts]
    """By language."""


@dataclass(frozen=True, eq=False)
class _Scored:
    used: UsedEntries
    mean: float
    units: np.ndarray
    pulls: np.ndarray
    """Each used entry's unit, and its pull on the mean."""


def _covariance(cells: Sequence[tuple[_Scored, _Scored]]) -> np.ndarray:
    """Of the differences between each two means. It follows from that of the means, which are far fewer."""
    places = {mean: place for place, mean in enumerate(dict.fromkeys(chain(*cells)))}
    size = max(mean.units.max(initial=0) for mean in places) + 1
    pulls = np.array([np.bincount(mean.units, mean.pulls, size) for mean in places])
    ours, theirs = ([places[mean] for mean in side] for side in zip(*cells, strict=True))
    products = pulls @ pulls.T
    across = products[ours] - products[theirs]
    covariance = across[:, ours] - across[:, theirs]
    np.fill_diagonal(covariance, covariance.diagonal().clip(0))  # rounding may leave a zero just below it
    return covariance


class ParallelTexts:
    """Pairs of texts, looked up once in every dictionary, from which any variant of ΔM follows quickly."""

    def __init__(
        self,
        texts: Sequence[TextPair],
        firsts: Sequence[Dictionary],
        seconds: Sequence[Dictionary],
        adapters: Mapping[str, Adapter],
        pairs: pd.DataFrame,
    ) -> None:
        self.texts, self.firsts, self.seconds = texts, firsts, seconds
        self.adapters = adapters
        # With one vocabulary for all the texts of a language, each dictionary is searched once.
        self._matchers = {
            lang: Matcher(
                total(regrouped(text.counts[lang].bags, np.array([at])) for at, text in enumerate(texts)),
                adapter,
            )
            for lang, adapter in adapters.items()
        }
        dictionaries = [*firsts, *seconds]
        self._used = {
            item.name: [UsedEntries.of_tally(tally, item) for tally in self.tallies(item)]
            for item in dictionaries
        }
        # What is sampled is the concept: a word is one unit in every text and dictionary, and so is a stable pair.
        unpaired: dict[tuple[str, str], int] = {}
        scores = rated(pairs, dictionaries)
        self._rates_unit = scores.notna().groupby(level=0).any()
        concepts = {lang: Concepts(pairs[lang].tolist(), adapter) for lang, adapter in adapters.items()}
        self._units = {
            item.name: self._number_units(item, concepts[item.language], scores.index.tolist(), unpaired)
            for item in dictionaries
        }
        self._unit_count = len(self._rates_unit) + len(unpaired)

    def tallies(self, dictionary: Dictionary) -> list[Tally]:
        """Of each text in the dictionary's language."""
        matches = self._matchers[dictionary.language].match(dictionary)
        masks = (matches.text == text for text in range(len(self.texts)))
        return [
            Tally(sums(matches.entry[own], matches.count[own], len(dictionary)), int(tokens))
            for own, tokens in zip(masks, matches.tokens, strict=True)
        ]

    def _number_units(
        self,
        dictionary: Dictionary,
        concepts: Concepts,
        of_pairs: list[int],
        unpaired: dict[tuple[str, str], int],
    ) -> np.ndarray:
        used = np.unique(np.concatenate([used.entries for used in self._used[dictionary.name]]))
        words, rows = concepts.of(used, dictionary)
        units, paired = np.zeros(len(dictionary), np.intp), len(self._rates_unit)
        units[used] = [
            of_pairs[row]
            if row >= 0
            else paired + unpaired.setdefault((dictionary.language, word), len(unpaired))
            for word, row in zip(words, rows.tolist(), strict=True)
        ]
        return units

    def grid(
        self,
        neutral: Band,
        measure: Measure = "token",
        *,
        stable_only: bool = False,
        stretch: Mapping[str, float] | None = None,
    ) -> Grid:
        """ΔM for each pair of texts and of dictionaries.

        `stable_only` scores only the words of stable pairs that both dictionaries rate. A `stretch` is applied
        before the neutral band, which would otherwise drop more from a dictionary of narrower spread.
        """
        rows, cells = [], []
        for index, text in enumerate(self.texts):
            whole = {}
            for item in (*self.firsts, *self.seconds):
                used = self._used[item.name][index]
                if stretch:
                    used = replace(used, scores=stretched(used.scores, stretch[item.name]))
                whole[item.name] = self._scored(used.outside(neutral), item, measure)
            for first, second in product(self.firsts, self.seconds):
                ours, theirs = whole[first.name], whole[second.name]
                if stable_only:
                    stable = np.zeros(self._unit_count, bool)
                    stable[self._rates_unit.index] = (
                        self._rates_unit[first.name] & self._rates_unit[second.name]
                    )
                    ours = self._scored(self._within(stable, ours.used, first), first, measure)
                    theirs = self._scored(self._within(stable, theirs.used, second), second, measure)
                cells.append((ours, theirs))
                rows.append(
                    {
                        "work": text.work,
                        "translation": text.translation,
                        "direction": text.direction,
                        "first": first.name,
                        "second": second.name,
                        "n": min(len(ours.used.entries), len(theirs.used.entries)),
                        "first_coverage": ours.used.coverage,
                        "second_coverage": theirs.used.coverage,
                        "first_mean": ours.mean,
                        "second_mean": theirs.mean,
                        "delta_m": ours.mean - theirs.mean,
                    }
                )
        return Grid(self.firsts, self.seconds, pd.DataFrame(rows), _covariance(cells))

    def _within(self, units: np.ndarray, used: UsedEntries, dictionary: Dictionary) -> UsedEntries:
        return used.where(units[self._units[dictionary.name][used.entries]])

    def _scored(self, used: UsedEntries, dictionary: Dictionary, measure: Measure) -> _Scored:
        weights = used.frequencies if measure == "token" else np.ones(len(used.entries))
        mean, influence = mean_and_influence(used.scores, weights)
        return _Scored(used, mean, self._units[dictionary.name][used.entries], influence)
