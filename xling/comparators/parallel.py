"""ΔM between texts and their translations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
import pandas as pd

from xling.comparators.band import Band
from xling.comparators.delta_m import rated
from xling.comparators.grid import Grid
from xling.comparators.uncertainty import mean_and_influence
from xling.comparators.usage import Concepts, Usage
from xling.counts import Counts
from xling.dictionary import Dictionary
from xling.languages.adapter import Adapter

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
        self.texts, self.firsts, self.seconds, self.adapters, self.pairs = (
            texts,
            firsts,
            seconds,
            adapters,
            pairs,
        )
        dictionaries = [*firsts, *seconds]
        self._usages = {
            item.name: [Usage.of(text.counts[item.language], item, adapters[item.language]) for text in texts]
            for item in dictionaries
        }
        # What is sampled is the concept: a word is one unit in every text and dictionary, and so is a stable pair.
        unpaired: dict[tuple[str, str], int] = {}
        self._concepts = {lang: Concepts(pairs, adapter) for lang, adapter in adapters.items()}
        self._units = {item.name: self._number_units(item, unpaired) for item in dictionaries}
        self._unit_count = len(pairs) + len(unpaired)
        self._rates_pair = rated(pairs, dictionaries).notna()

    def _number_units(self, dictionary: Dictionary, unpaired: dict[tuple[str, str], int]) -> np.ndarray:
        used = np.unique(np.concatenate([usage.entries for usage in self._usages[dictionary.name]]))
        words, rows = self._concepts[dictionary.language].of(used, dictionary)
        units = np.zeros(len(dictionary), np.intp)
        units[used] = [
            row
            if row >= 0
            else len(self.pairs) + unpaired.setdefault((dictionary.language, word), len(unpaired))
            for word, row in zip(words, rows.tolist(), strict=True)
        ]
        return units

    def usage(self, text: int, dictionary: Dictionary) -> Usage:
        return self._usages[dictionary.name][text]

    def grid(self, neutral: Band, measure: Measure = "token", *, stable_only: bool = False) -> Grid:
        """`stable_only` scores only the words of stable pairs that both dictionaries rate."""
        rows, influences = [], []
        for (index, text), first, second in product(enumerate(self.texts), self.firsts, self.seconds):
            usages = [self.usage(index, item).outside(neutral) for item in (first, second)]
            if stable_only:
                stable = np.zeros(self._unit_count, bool)
                stable[: len(self.pairs)] = self._rates_pair[first.name] & self._rates_pair[second.name]
                usages = [
                    usage.where(stable[self._units[item.name][usage.entries]])
                    for usage, item in zip(usages, (first, second), strict=True)
                ]
            (first_mean, first_pull), (second_mean, second_pull) = (
                self._mean(usage, item, measure) for usage, item in zip(usages, (first, second), strict=True)
            )
            influences.append(first_pull - second_pull)
            rows.append(
                {
                    "work": text.work,
                    "translation": text.translation,
                    "direction": text.direction,
                    "first": first.name,
                    "second": second.name,
                    "n": min(len(usage.entries) for usage in usages),
                    "first_coverage": usages[0].coverage,
                    "second_coverage": usages[1].coverage,
                    "first_mean": first_mean,
                    "second_mean": second_mean,
                    "delta_m": first_mean - second_mean,
                }
            )
        stacked = np.array(influences)
        stacked = stacked[:, stacked.any(axis=0)]
        return Grid(self.firsts, self.seconds, pd.DataFrame(rows), stacked @ stacked.T)

    def _mean(self, usage: Usage, dictionary: Dictionary, measure: Measure) -> tuple[float, np.ndarray]:
        weights = usage.frequencies if measure == "token" else np.ones(len(usage.entries))
        mean, influence = mean_and_influence(usage.scores, weights)
        return mean, np.bincount(self._units[dictionary.name][usage.entries], influence, self._unit_count)
