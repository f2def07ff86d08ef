"""Scoring batches of texts as they arrive, and keeping only what the result needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from xling.analyses.inputs.dictionaries import check_languages, dictionaries_for
from xling.comparators import lpb
from xling.comparators.categories import category_shares
from xling.comparators.entries import Band
from xling.counting.batches import Batch
from xling.counting.counts import Matcher, Matches
from xling.dictionary import CategoryDictionary, Dictionary
from xling.languages.adapter import Adapter, adapters
from xling.languages.arrays import Strings, matching
from xling.languages.detection import DETECTED, NO_WORDS
from xling.languages.lookup import entries_of
from xling.languages.records import language
from xling.languages.sparse_counts import Bags, sums
from xling.languages.tokeniser import are_signs
from xling.languages.workers import default_workers, on_threads
from xling.wording import counted, listed

MOST_IN_DETAIL = 200
"""With more texts than this, medians, shares and bands are given for all of a language's texts together."""


@dataclass(frozen=True)
class TextUsage:
    """The entries of one dictionary that occur in a text, and how often."""

    text: int | None
    """Its number, or None for all the texts of the dictionary's language."""
    dictionary: Dictionary
    entries: np.ndarray
    frequencies: np.ndarray

    @classmethod
    def of(cls, text: int | None, dictionary: Dictionary, frequencies: np.ndarray) -> TextUsage:
        entries = np.flatnonzero(frequencies)
        return cls(text, dictionary, entries, frequencies[entries])

    @property
    def scores(self) -> np.ndarray:
        return self.dictionary.values[self.entries]


@dataclass(frozen=True)
class ScoredRows:
    """Rows of a table: some texts of one language in one dictionary."""

    dictionary: Dictionary
    language: str
    texts: np.ndarray
    measures: dict[str, np.ndarray]


@dataclass
class Scorer:
    named: Sequence[Dictionary]
    categories: Sequence[CategoryDictionary]
    dimension: str
    neutral: Band
    lemmatiser: str | None
    preset: str | None
    keep_names: bool
    workers: int | None
    with_intervals: bool
    dictionaries: dict[str, list[Dictionary]] = field(default_factory=dict)
    adapters: dict[str, Adapter] = field(default_factory=dict)
    names: list[Strings] = field(default_factory=list)
    parts: list[ScoredRows] = field(default_factory=list)
    category_parts: list[ScoredRows] = field(default_factory=list)
    own_columns: list[dict[str, Strings]] = field(default_factory=list)
    """For each batch, the columns of its table."""
    texts: int = 0
    rows: int = 0
    """How many of the texts are rows of a table."""
    _unserved: Counter[str] = field(default_factory=Counter)
    left_out_as_names: Counter[str] = field(default_factory=Counter)
    _usages: list[TextUsage] = field(default_factory=list)
    _totals: dict[Dictionary, np.ndarray] = field(default_factory=dict)

    @property
    def used(self) -> list[Dictionary]:
        rated = [dictionary for dictionaries in self.dictionaries.values() for dictionary in dictionaries]
        return [*rated, *self.categories]

    @property
    def usages(self) -> list[TextUsage]:
        if self.texts <= MOST_IN_DETAIL:
            return sorted(self._usages, key=lambda usage: usage.text or 0)
        return [TextUsage.of(None, dictionary, total) for dictionary, total in self._totals.items()]

    def score_all(self, batches: Iterable[Batch]) -> None:
        scored = on_threads(self._score_batch, batches, self.workers or default_workers(), in_turn=True)
        for numbers, bags in list(chain.from_iterable(scored)):
            for code in list(self.dictionaries) or self._named_languages or DETECTED:
                self._score(code, numbers, bags)
        self._check(list(self.dictionaries or self._unserved))

    def _score_batch(self, batch: Batch) -> list[tuple[np.ndarray, Bags]]:
        """The numbers and bags of its texts with no words, which must wait until the others' languages are known."""
        numbers, wordless = np.arange(self.texts, self.texts + len(batch.names)), []
        self.names.append(batch.names)
        self.own_columns.append(_own_columns(batch))
        self.texts += len(numbers)
        self.rows += len(numbers) if batch.table else 0
        for code in _in_order(batch.languages):
            chosen = batch.languages == code
            if code == NO_WORDS:
                wordless.append((numbers[chosen], batch.bags.of_texts(chosen)))
            elif batch.table and not self._serves(code):
                self._leave_unscored(code, numbers[chosen], batch.bags.of_texts(chosen))
            else:
                self._score(code, numbers[chosen], batch.bags.of_texts(chosen))
        return wordless

    @property
    def _named_languages(self) -> list[str]:
        return list(dict.fromkeys(item.language for item in [*self.named, *self.categories]))

    def _serves(self, code: str) -> bool:
        """Any dimension but valence can be transferred from another language."""
        return code in (self._named_languages or [code]) or self.dimension != "valence"

    def _score(self, code: str, numbers: np.ndarray, bags: Bags) -> None:
        if code not in self.dictionaries:
            self._prepare(code)
        rated, categories = (
            self.dictionaries[code],
            [item for item in self.categories if item.language == code],
        )
        matcher = Matcher(bags, self.adapters[code], [*rated, *categories], self.workers)
        self.left_out_as_names += matcher.names_among([*rated, *categories])
        for dictionary in rated:
            matches = lpb.without_neutral(matcher.match(dictionary), dictionary.values, self.neutral)
            self._add(dictionary, code, numbers, matches)
            self._keep_usage(dictionary, numbers, matches)
        for dictionary in categories:
            self._add(dictionary, code, numbers, matcher.match(dictionary))

    def _leave_unscored(self, code: str, numbers: np.ndarray, bags: Bags) -> None:
        """Rows in a language for which no dictionary was named keep their place, with no score."""
        self._unserved[code] += len(numbers)
        nothing, words = np.zeros(0, np.int32), bags.rows(~are_signs(bags.vocabulary).take(bags.word))
        for dictionary in self.named:
            tokens = sums(words.text, words.count, bags.texts)
            self._add(dictionary, code, numbers, Matches(nothing, nothing, nothing, tokens))

    def _add(self, dictionary: Dictionary, code: str, numbers: np.ndarray, matches: Matches) -> None:
        if isinstance(dictionary, CategoryDictionary):
            shares = category_shares(matches, dictionary)
            self.category_parts.append(ScoredRows(dictionary, code, numbers[shares.pop("text")], shares))
        values = np.full(len(dictionary), np.nan) if dictionary in self.categories else dictionary.values
        measures = lpb.means(matches, values) | (
            lpb.intervals(matches, values) if self.with_intervals else {}
        )
        self.parts.append(ScoredRows(dictionary, code, numbers, measures))

    def _prepare(self, code: str) -> None:
        if code not in self._named_languages:
            check_languages([*self.named, *self.categories], [code], self.dimension, "at least one text")
        only_categories = code in self._named_languages and not self.named
        self.dictionaries[code] = (
            [] if only_categories else dictionaries_for(code, self.named, self.dimension)
        )
        self.adapters[code] = adapters([*DETECTED, code], self.lemmatiser, self.preset, self.keep_names)[code]

    def _check(self, languages: list[str]) -> None:
        """Refuse a dictionary or a lemmatiser that no text turned out to have a use for."""
        check_languages([*self.named, *self.categories], languages, self.dimension)
        adapters(languages, self.lemmatiser, self.preset, self.keep_names)

    def _keep_usage(self, dictionary: Dictionary, numbers: np.ndarray, matches: Matches) -> None:
        total = sums(matches.entry, matches.count, len(dictionary))
        self._totals[dictionary] = self._totals.get(dictionary, 0) + total
        if self.texts > MOST_IN_DETAIL:
            return
        order = np.argsort(matches.text, kind="stable")
        rows_of_texts = np.split(order, np.searchsorted(matches.text[order], np.arange(1, len(numbers))))
        for number, rows in zip(numbers.tolist(), rows_of_texts, strict=True):
            frequencies = sums(matches.entry[rows], matches.count[rows], len(dictionary))
            self._usages.append(TextUsage.of(number, dictionary, frequencies))

    def notes(self) -> list[str]:
        notes = [
            f"No {language(code).name} dictionary was named, so there is no score for {counted(rows, 'row')} in it."
            for code, rows in self._unserved.items()
        ]
        if names := self.left_out_as_names:
            commonest = ", ".join(word.capitalize() for word, _ in names.most_common(5))
            notes.append(
                f"Left out as names, though a dictionary lists them: {counted(names.total(), 'token')} "
                f"({commonest}{', …' if len(names) > 5 else ''}). To score them, give --keep-names."
            )
        phrases = {item.name: int(matching(entries_of(item), " ").sum()) for item in self.used}
        if left_out := [f"{number:,} of {name}" for name, number in phrases.items() if number]:
            notes.append(
                f"Single words are counted, which leaves out the entries that are phrases: {listed(left_out)}."
            )
        notes += [
            f"xling has no lemmatiser for {language(code).name}, so words match only as they are listed."
            for code, adapter in self.adapters.items()
            if language(code).lemmatiser == adapter.lemmatiser.name == "none" and language(code).spaced
        ]
        return notes


def _own_columns(batch: Batch) -> dict[str, Strings]:
    """All but a scored column named `text`, since that is what the result calls the row."""
    if batch.table is None:
        return {}
    return {
        name: batch.table.column(place)
        for place, name in enumerate(batch.table.names)
        if (name, place) != ("text", batch.table.places[0])
    }


def _in_order(languages: np.ndarray) -> list[str]:
    if (languages == languages[0]).all():
        return [str(languages[0])]
    return list(dict.fromkeys(languages.tolist()))
