"""The two sides of a comparison across languages: their dictionaries, and the pairs of words that join them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike, dictionaries_for, named_dictionaries, ordered
from xling.analyses.inputs.transfer import paired_part
from xling.dictionary import Dictionary, vocabulary
from xling.dictionary.equating import CommonScale, common_scale
from xling.errors import InputError, unknown
from xling.languages.records import language
from xling.translation.interface import Translator
from xling.translation.stable import Exclusions, ExclusionsLike, read_exclusions, stable_pairs
from xling.translation.translators import TranslatorLike, load_translator
from xling.wording import counted


@dataclass(frozen=True)
class Sides:
    firsts: Sequence[Dictionary]
    seconds: Sequence[Dictionary]
    translator: Translator
    start: str
    exclusions: Exclusions | None = None

    @property
    def languages(self) -> tuple[str, str]:
        return self.firsts[0].language, self.seconds[0].language

    @property
    def dictionaries(self) -> list[Dictionary]:
        return [*self.firsts, *self.seconds]

    @property
    def dimension(self) -> str:
        return self.firsts[0].dimension

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The translation-stable pairs, in a column for each language."""
        found = self._before_exclusions
        return self.exclusions.applied_to(found, *found.columns) if self.exclusions else found

    @cached_property
    def _before_exclusions(self) -> pd.DataFrame:
        (other,) = set(self.languages) - {self.start}
        words, other_words = (
            vocabulary(tuple(item for item in self.dictionaries if item.language == lang))
            for lang in (self.start, other)
        )
        return stable_pairs(self.translator, words, self.start, other, other_words=other_words)

    @cached_property
    def scale(self) -> CommonScale:
        """All the dictionaries, linked through the stable pairs."""
        return common_scale([self.firsts, self.seconds], self.pairs[list(self.languages)])

    @cached_property
    def links(self) -> pd.DataFrame:
        """Every pair of words that translate each other, stable or not, the likeliest first."""
        # In an order that does not depend on which language comes first.
        languages = ordered(self.languages)
        found = [self.pairs[languages].assign(probability=1.0)]
        for source, target in (languages, languages[::-1]):
            if words := self.translator.words(source):
                renderings = self.translator.renderings(words, source, target)
                found.append(renderings.rename(columns={"word": source, "translation": target}))
        likelihood = pd.concat(found).groupby(languages).probability.sum().round(9)
        links = likelihood.sort_values(ascending=False, kind="stable").reset_index()[list(self.languages)]
        return self.exclusions.applied_to(links, *self.languages) if self.exclusions else links

    def through_one_lens(self) -> "Sides":
        """For texts: when one side's scores were transferred, limit the other side to the same words."""
        first, second = self.languages
        if all(item.origin == "transferred" for item in self.seconds):
            return replace(self, firsts=[paired_part(item, second) for item in self.firsts])
        if all(item.origin == "transferred" for item in self.firsts):
            return replace(self, seconds=[paired_part(item, first) for item in self.seconds])
        return self

    def notes(self) -> tuple[str, ...]:
        if self.exclusions is None:
            return ()
        dropped = len(self._before_exclusions) - len(self.pairs)
        return (f"{self.exclusions.citation.name} excluded {counted(dropped, 'stable pair')}.",)

    def settings(self) -> dict[str, object]:
        """Its part of a signature."""
        return {
            "languages": self.languages,
            "dictionaries": self.dictionaries,
            "dimension": self.dimension,
            "translator": self.translator,
            "start": self.start,
            "exclude": self.exclusions,
        }


def load_sides(
    languages: Sequence[str],
    dictionaries: DictionariesLike,
    dimension: str,
    translator: TranslatorLike = None,
    *,
    start: str | None = None,
    exclude: ExclusionsLike = None,
    model: str | Path | None = None,
    encoding: str | None = None,
) -> Sides:
    start = starting_language(languages, start)
    firsts, seconds = (dictionaries_for(lang, dictionaries, dimension) for lang in languages)
    names = [dictionary.name for dictionary in (*firsts, *seconds)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two dictionaries are called '{repeated[0]}'. Give each its own name.")
    translating = load_translator(translator, languages, model, encoding=encoding)
    return Sides(firsts, seconds, translating, start, read_exclusions(exclude, encoding=encoding))


def starting_language(languages: Sequence[str], start: str | None) -> str:
    # The default does not depend on the order, so that swapping the languages only changes the sign.
    code = language(start).code if start else ordered(languages)[-1]
    if code not in languages:
        raise unknown("starting language", code, languages)
    return code


def chosen_languages(languages: Sequence[str] | None, dictionaries: DictionariesLike) -> list[str]:
    """The languages as given, or else those of the named dictionaries, made up to two with English and Russian."""
    if languages:
        codes = [language(code).code for code in ([languages] if isinstance(languages, str) else languages)]
        if len(codes) < 2 or len(set(codes)) < len(codes):
            raise InputError(f"Give two or more different languages, not: {' '.join(codes)}.")
        return codes
    named = ordered([dictionary.language for dictionary in named_dictionaries(dictionaries)])
    return named if len(named) > 1 else ordered(list(dict.fromkeys([*named, "en", "ru"]))[:2])
