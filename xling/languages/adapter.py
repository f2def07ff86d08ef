"""One language with one way of lemmatising it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow as pa

from xling import folders
from xling.cache import code_checksum
from xling.errors import InputError, unknown
from xling.languages.arrays import NOWHERE, Strings, distinct, release_memory, strings, take
from xling.languages.common_forms import common_readings
from xling.languages.lemma_cache import ReadingCache, Readings
from xling.languages.lemmatisers import EnglishSimplemma, Lemmatiser, Simplemma, Spacy, Unlemmatised, WordNet
from xling.languages.lookup import Lookup, WordList, entries_of, stems_of
from xling.languages.normaliser import normalise_all
from xling.languages.old_spelling import in_modern_spelling
from xling.languages.records import Language, language
from xling.languages.russian import Pymorphy
from xling.languages.workers import default_workers, on_processes
from xling.progress import progress

_LEMMATISERS = {kind.name: kind for kind in (Pymorphy, Simplemma, WordNet, Unlemmatised)}
_ONLY_FOR = {"pymorphy3": "ru", "wordnet": "en"}
_OF_THE_PAPER = {code: name for name, code in _ONLY_FOR.items()}
_FILES_OF_RULES = ("lemma_cache.py", "lemmatisers.py", "normaliser.py", "records.py", "russian.py")
_SHORT_VOCABULARY, _VOCABULARY_AT_ONCE, _FILLS_MEMORY = 15_000, 750_000, 2_000_000
_WORTH_SORTING = 5_000
"""With more new words than this, it pays to sort out those that need no lemmatiser."""
_WORTH_LOADING = 10_000
"""Fewer new words than this are lemmatised sooner than the shipped readings are loaded."""
_WORDS_AT_ONCE, _SECONDS_WORTH_PROCESSES = 20_000, 1.5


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
        if self.language.code == "ru":
            words = in_modern_spelling(strings(words)).to_pylist()
        if self.paper:
            return normalise_all(self.lemmatiser.first_lemmas(words))
        return self.lemmatiser.lemmas(words)

    def match(self, words: Sequence[str], dictionary: WordList) -> np.ndarray:
        """Each normalised word's position in `dictionary.words`, or -1."""
        vocabulary, word = distinct([strings(words)])
        return self.look_up(vocabulary, [dictionary]).positions(dictionary)[word].astype(np.intp)

    def look_up(
        self,
        words: Strings,
        only: Sequence[WordList] = (),
        workers: int | None = None,
        needed: np.ndarray = NOWHERE,
    ) -> Lookup:
        """Lemmatise distinct words once, for any number of dictionaries.

        It is quicker if `only` names them: a word that cannot be in them then gets no lemma, unless its position is
        among the `needed`.
        """
        places = None
        if self.language.code == "ru" and (modern := in_modern_spelling(words)) is not words:
            words, places = distinct([modern])
        if isinstance(self.lemmatiser, Unlemmatised):
            words = words if places is None else modern
            return Lookup(words, np.ones(len(words), bool), words, knows_forms=True)
        cache, workers = self._cache(len(words)), workers or default_workers()
        if len(words) > _FILLS_MEMORY:  # more processes would take the run past 1 GB
            workers = 1
        sought = None
        if only and not self.paper and not any(map(stems_of, only)):
            also = take(words, needed if places is None else places[needed])
            sought = pa.concat_arrays([*map(entries_of, only), also])
        starts = range(0, len(words) or 1, _VOCABULARY_AT_ONCE)
        parts = [
            self._readings(words[start : start + _VOCABULARY_AT_ONCE], cache, sought, workers)
            for start in starts
        ]
        own_form = np.concatenate([own for own, _ in parts])
        headwords = pa.concat_arrays([listed for _, listed in parts])
        if places is not None:
            words, own_form, headwords = modern, own_form[places], take(headwords, places)
        return Lookup(words, own_form, headwords, not self.paper)

    def _readings(
        self, words: Strings, cache: ReadingCache | None, sought: Strings | None, workers: int
    ) -> tuple[np.ndarray, Strings]:
        """Cached, shipped or else lemmatised. A word that cannot be among the `sought` gets no headword."""
        places, cached = cache.find(words) if cache else (NOWHERE, Readings.none())
        missing = np.flatnonzero(np.bincount(places, minlength=len(words)) == 0)
        known, common = NOWHERE, Readings.none()
        if len(missing) > _WORTH_LOADING and isinstance(self.lemmatiser, Pymorphy) and not self.paper:
            found, common = common_readings(take(words, missing))
            known, missing = missing[found], np.delete(missing, found)
        if sought is not None and len(missing) > _WORTH_SORTING:
            missing = missing[~self.lemmatiser.cannot_match(take(words, missing), sought)]
            release_memory()
        is_plain = np.zeros(len(missing), bool)
        if len(missing) > _WORTH_SORTING and not self.paper:
            is_plain = ~self.lemmatiser.may_change(take(words, missing))
        plain, read = take(words, missing[is_plain]), self._read_all(take(words, missing[~is_plain]), workers)
        new = Readings.joined([common, Readings(plain, np.ones(len(plain), bool), plain), read])
        if cache:
            cache.add(new)
        readings = Readings.joined([cached, new, Readings.of(strings([""]), [(False, "")])])
        order = np.full(len(words), len(readings) - 1)
        answered = np.concatenate([places, known, missing[is_plain], missing[~is_plain]])
        order[answered] = np.arange(len(answered))
        return readings.own_form[order], take(readings.headwords, order)

    def _read(self, words: Strings) -> Readings:
        if not len(words):
            return Readings.none()
        if self.paper:
            return Readings.of(words, [(False, lemma) for lemma in self.lemmas(words.to_pylist())])
        return Readings.of(words, self.lemmatiser.readings(words.to_pylist()))

    def _read_all(self, words: Strings, workers: int) -> Readings:
        if len(words) <= _WORDS_AT_ONCE:
            return self._read(words)
        starts = range(0, len(words), _WORDS_AT_ONCE)
        parts = (pa.concat_arrays([words[start : start + _WORDS_AT_ONCE]]) for start in starts)
        if workers > 1 and len(words) > _SECONDS_WORTH_PROCESSES * self.lemmatiser.words_per_second:
            settings = self.language.code, self.lemmatiser.name, "paper" if self.paper else None
            done = on_processes(partial(_read_elsewhere, settings), parts, workers)
        else:
            done = map(self._read, parts)
        return Readings.joined(list(progress("Lemmatising", done, total=len(starts))))

    def _cache(self, words: int) -> ReadingCache | None:
        if not self.lemmatiser.packages:
            return None
        # A story should not have to search the vocabulary of a whole corpus.
        size, capacity = ("short", 100_000) if words <= _SHORT_VOCABULARY else ("long", 2_000_000)
        name = f"{self.language.code}-{self.lemmatiser.name}{'-paper' if self.paper else ''}-{size}"
        return _reading_cache(folders.home(), capacity, name, _release(self.lemmatiser.packages))


@lru_cache(maxsize=8)
def _reading_cache(home: Path, capacity: int, *name: str) -> ReadingCache:
    """One for each home, since it holds what it has read."""
    return ReadingCache(capacity, *name)


@cache
def _release(packages: tuple[str, ...]) -> str:
    """Changes with the rules here or with a library. importlib.metadata would take a tenth of a short run."""
    rules = code_checksum(Path(__file__).with_name(name) for name in _FILES_OF_RULES)
    installed = [
        Path(spec.origin).stat().st_mtime_ns for spec in map(find_spec, packages) if spec and spec.origin
    ]
    return f"{rules} {installed}"


def _read_elsewhere(settings: tuple[str, str, str | None], words: Strings) -> Readings:
    return adapter(*settings)._read(words)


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
    return (
        EnglishSimplemma(record) if (name, record.code) == ("simplemma", "en") else _LEMMATISERS[name](record)
    )
