"""One side of the linked passages, read word by word: terms, charges, negation and degree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from xling.analyses.fidelity.drift import feelings
from xling.analyses.fidelity.drift.places import Places
from xling.dictionary.equating import CommonScale
from xling.languages.adapter import Adapter
from xling.languages.modifiers import modifiers
from xling.languages.modifiers.scope import Negator, Scopes, find_scopes
from xling.languages.running_text import RunningText, read_words
from xling.languages.signs import valence_of
from xling.translation import table

EMOTIVE = 1.0
"""The size of the charge of a word of feeling."""
_CHARGE_OF_GRADE = np.array([0, 1.2, 1.8, 2.4])
_STRONGEST_SIGN = 3
"""The charge of an emoji that is rated 1."""


@dataclass(frozen=True, eq=False)
class Words:
    """Arrays have an item for each occurrence of a word."""

    lang: str
    text: RunningText
    scopes: Scopes
    terms: pd.DataFrame
    """The distinct words: `word`, `lemma` and the table's `phrase` that it is a part of, or ""."""
    term: np.ndarray
    families: pd.DataFrame
    score: np.ndarray
    """By the language's own dictionaries, on the common scale, or NaN."""
    rated_charge: np.ndarray
    """In standard deviations from an ordinary word, by its own ratings and its renderings'. NaN if neither."""

    def __len__(self) -> int:
        return len(self.term)

    @cached_property
    def is_content(self) -> np.ndarray:
        is_emoji = self.text.is_sign & ~np.isnan(self.rated_charge)
        return (self.scopes.is_content | is_emoji) & ~self.text.is_name

    @cached_property
    def places(self) -> Places:
        scopes = self.scopes
        chosen = (
            self.is_content | scopes.is_content | (scopes.negator > Negator.NONE) | scopes.is_vague_degree
        )
        return Places(self.text.passage, chosen, len(self.text.passages))

    @cached_property
    def negated(self) -> np.ndarray:
        return self.scopes.negated_by >= 0

    @cached_property
    def is_turned(self) -> np.ndarray:
        """Whether the word is negated, or follows a word that turns it, as in "without fear" and "less dangerous"."""
        turns = (self.scopes.negator == Negator.VEILED) & (self.scopes.head == np.arange(len(self)) + 1)
        has_affix = np.array(
            [bool(modifiers(self.lang).without_negative_affix(word)) for word in self.terms.word], bool
        )
        return self.negated | np.roll(turns & ~has_affix[self.term], 1)

    @cached_property
    def grade(self) -> np.ndarray:
        """From -3 to 3 in its families of feeling, and 0 for any other word."""
        grades = self.families[self.families.grade != 0].groupby("term").grade.mean().round()
        return grades.reindex(self.terms.index, fill_value=0).to_numpy(int)[self.term] * self.is_content

    @cached_property
    def charge(self) -> np.ndarray:
        """The mean of what the dictionaries and the families say, or 0 if they say nothing."""
        by_family = np.where(self.grade, np.sign(self.grade) * _CHARGE_OF_GRADE[np.abs(self.grade)], np.nan)
        return np.nan_to_num(_mean_of_two(self.rated_charge, by_family)) * self.is_content

    def offsets(self, passage: np.ndarray, within: np.ndarray) -> np.ndarray:
        """Places in passages as places in the whole text."""
        return np.cumsum([0, *(len(text) + 1 for text in self.text.passages)])[passage] + within

    def span(self, *words: int) -> str:
        first, last = min(words), max(words)
        return self.text.passages[self.text.passage[first]][self.text.start[first] : self.text.end[last]]


def read_side(passages: Sequence[str], adapter: Adapter, scale: CommonScale, side: int, other: str) -> Words:
    """The words of the source (`side` 0) or the target (1). `other` is the language of the side opposite."""
    lang, text = adapter.language.code, read_words(passages, adapter, signs=True)
    lemmas = adapter.lemmas(text.vocabulary)
    tabled = table.covers((lang, other))
    terms, term = _terms(text, lemmas, lang, tabled)
    families = feelings.families_of(list(zip(terms.word, terms.lemma, strict=True)), lang)
    ruler = scale.rulers[side]
    score = ruler.combine(
        np.column_stack([item.values_at(text.entries(item)) for item in ruler.dictionaries])
    )
    charge = scale.charge(
        _mean_of_two(score, _borrowed(terms, lang, other, scale, side)[term] if tabled else score)
    )
    signs = np.flatnonzero(text.is_sign)
    charge[signs] = _STRONGEST_SIGN * valence_of([text.vocabulary[word] for word in text.word[signs]])
    return Words(lang, text, find_scopes(text, lemmas, modifiers(lang)), terms, term, families, score, charge)


def _terms(text: RunningText, lemmas: list[str], lang: str, tabled: bool) -> tuple[pd.DataFrame, np.ndarray]:
    """A form that is no headword of the table counts as its lemma."""
    forms, lemma = np.array(text.vocabulary, object), np.array(lemmas, object)
    word, phrase = lemma, np.full(len(text), "", object)
    if tabled:
        word = np.where(table.headwords(lang).index.get_indexer(forms) >= 0, forms, lemma)
        running = lemma[text.word].tolist()
        for first, stop in pairwise(np.searchsorted(text.passage, range(len(text.passages) + 1)).tolist()):
            for start, end, found in table.find_phrases(running[first:stop], lang):
                phrase[first + start : first + end] = found
    occurrences = pd.DataFrame(
        {"word": word[text.word], "lemma": lemma[text.word], "phrase": phrase}, dtype=object
    )
    term = occurrences.groupby(list(occurrences), sort=False).ngroup().to_numpy(np.intp)
    return occurrences.drop_duplicates(ignore_index=True), term


def _borrowed(terms: pd.DataFrame, lang: str, other: str, scale: CommonScale, side: int) -> np.ndarray:
    """Each term's mean score by the ratings of its sound renderings, weighted by their probabilities."""
    known = table.renderings(lang, other)
    known = known[(known.score >= table.ACCEPTED) & known.word.isin(terms.word)]
    scores = scale.rulers[1 - side].scores_of(known.translation.tolist())
    sums = pd.DataFrame(
        {"total": known.probability * scores, "weight": known.probability * ~np.isnan(scores)}
    )
    sums = sums.groupby(known.word).sum()
    return (sums.total / sums.weight).reindex(terms.word).to_numpy(float)


def _mean_of_two(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (np.fmin(first, second) + np.fmax(first, second)) / 2
