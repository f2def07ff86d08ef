"""One language with one way of lemmatising it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from xling.dictionary import Dictionary
from xling.errors import InputError, unknown
from xling.languages.arrays import Strings, strings
from xling.languages.lemmatisers import Lemmatiser, Reading, Simplemma, Spacy, Unlemmatised, WordNet
from xling.languages.lookup import Lookup
from xling.languages.normaliser import normalise_all
from xling.languages.records import Language, language
from xling.languages.russian import Pymorphy

_LEMMATISERS = {kind.name: kind for kind in (Pymorphy, Simplemma, WordNet, Unlemmatised)}
_ONLY_FOR = {"pymorphy3": "ru", "wordnet": "en"}
_OF_THE_PAPER = {code: name for name, code in _ONLY_FOR.items()}


@dataclass(frozen=True, eq=False)
class Adapter:
    language: Language
    lemmatiser: Lemmatiser
    paper: bool = False
    """Follow the paper: words are runs of letters, and only the first lemma is looked up."""
    keep_names: bool = False

    def __str__(self) -> str:
        return self.lemmatiser.name + ("+paper" if self.paper else "+names" if self.keep_names else "")

    @property
    def drops_names(self) -> bool:
        return self.language.capitals_mark_names and not (self.paper or self.keep_names)

    def lemmas(self, words: Sequence[str]) -> list[str]:
        """The likeliest lemma of each normalised word."""
        if self.paper:
            return normalise_all(self.lemmatiser.first_lemmas(words))
        return self.lemmatiser.lemmas(words)

    def match(self, words: Sequence[str], dictionary: Dictionary) -> np.ndarray:
        """Each normalised word's position in `dictionary.words`, or -1."""
        return self.look_up(strings(words)).positions(dictionary).copy()

    def look_up(self, words: Strings) -> Lookup:
        """Lemmatise a vocabulary once, for any number of dictionaries."""
        readings = self._readings(words.to_pylist())
        own_form = np.fromiter((likely for likely, _ in readings), bool, len(readings))
        return Lookup(words, own_form, strings(headwords for _, headwords in readings), not self.paper)

    def _readings(self, words: list[str]) -> list[Reading]:
        if self.paper:
            return [(False, lemma) for lemma in self.lemmas(words)]
        return self.lemmatiser.readings(words)


@cache
def adapter(
    lang: str, lemmatiser: str | None = None, preset: str | None = None, keep_names: bool = False
) -> Adapter:
    """The adapter for a language, by default with its best lemmatiser that needs no download.

    >>> adapter("ru").lemmas(["счастья", "почти"])
    ['счастье', 'почти']
    """
    if preset not in (None, "paper"):
        raise unknown("preset", preset, ["paper"])
    record = language(lang)
    name = lemmatiser or (preset and _OF_THE_PAPER.get(record.code)) or record.lemmatiser
    return Adapter(record, _lemmatiser(name, record), preset == "paper", keep_names)


def adapters(
    languages: Sequence[str],
    lemmatiser: str | None = None,
    preset: str | None = None,
    keep_names: bool = False,
) -> dict[str, Adapter]:
    """An adapter for each language. A lemmatiser made for one of them leaves the others their default."""
    only_for = _ONLY_FOR.get(lemmatiser or "")
    return {
        lang: adapter(
            lang, None if only_for in languages and lang != only_for else lemmatiser, preset, keep_names
        )
        for lang in languages
    }


def _lemmatiser(name: str, record: Language) -> Lemmatiser:
    kind, _, pipeline = name.partition(":")
    if kind == "spacy":
        return Spacy(record, pipeline)
    if name not in _LEMMATISERS:
        raise unknown("lemmatiser", name, [*_LEMMATISERS, "spacy", "spacy:PIPELINE"])
    if _ONLY_FOR.get(name, record.code) != record.code:
        raise InputError(
            f"{name} lemmatises {language(_ONLY_FOR[name]).name}, not {record.name}. "
            f"Leave --lemmatiser out to use {record.lemmatiser}."
        )
    return _LEMMATISERS[name](record)
