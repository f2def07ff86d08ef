"""Lemmatisers. Each gives, for a normalised word, the headwords under which a dictionary may list it."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from xling import folders
from xling.errors import InputError, require
from xling.languages.arrays import Strings, matching
from xling.languages.normaliser import normalise_all
from xling.languages.records import Language

WordReading = tuple[bool, str]
"""Whether an entry spelt like the word itself is likely to be that word; then other entries to try, best first,
with tabs between them."""

_WORTH_A_GUESS = re.compile("[^a-z]|(?:cies|[mt]s|nces|ships|tions|ized|erves)$")
_IRREGULAR_HOSTS = {"can't": "can", "won't": "will", "shan't": "shall", "ain't": "be"}
# simplemma's English table gives playing → playe and travelling → travell, which would lose these words or find others.
_WITH_A_LETTER_TOO_MANY = """
    asse attache cancell crafte crosse deposite develope dispell fixe growe guarde labell lense longe masse mixe
    modell playe preferr prefixe proclaime signall smoothe springe sweare swinge thanke thinke travell unfolde winge
"""
_MENDED_LEMMAS = {lemma: lemma[:-1] for lemma in _WITH_A_LETTER_TOO_MANY.split()} | {
    "determin": "determine",
    "envie": "envy",
    "exemplifie": "exemplify",
    "fantasie": "fantasy",
    "nannie": "nanny",
    "orgie": "orgy",
}
_ENGLISH_LEMMAS = {
    "broke": "break",
    "calves": "calf",
    "gone": "go",
    "housewives": "housewife",
    "left": "leave",
    "loaves": "loaf",
    "morals": "moral",
    "shelves": "shelf",
    "singing": "sing",
    "thieves": "thief",
    "thought": "think",
    "wives": "wife",
    "won": "win",
    "worse": "bad",
} | {
    word: word
    for word in ["bare", "bloke", "cola", "greed", "media", "opera", "reed", "span", "unpaid", "unwilling"]
}


class Lemmatiser(ABC):
    name: str
    packages: tuple[str, ...] = ()
    """The modules whose releases decide its answers. Without any, its answers are not cached."""
    words_per_second = math.inf
    """Roughly. It decides whether more processes are worth starting."""

    def __init__(self, language: Language) -> None:
        self.language = language

    @abstractmethod
    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        """The library's own answer for each word, out of context."""

    def lemmas(self, words: Sequence[str]) -> list[str]:
        """The likeliest lemma of each word, normalised."""
        return normalise_all(self.first_lemmas(self._hosts(words)))

    def readings(self, words: Sequence[str]) -> list[WordReading]:
        """A word's own form comes first, since a lookup lemmatiser can overreach (excited → excite)."""
        return [
            (True, lemma if host in (word, lemma) else f"{host}\t{lemma}")
            for word, host, lemma in zip(words, self._hosts(words), self.lemmas(words), strict=True)
        ]

    def may_change(self, words: Strings) -> np.ndarray:
        """False for the words that are known, at less cost than their readings, to be their own lemmas."""
        return np.ones(len(words), bool)

    def cannot_match(self, words: Strings, entries: Strings) -> np.ndarray:
        """The words that are known, at less cost than their readings, to match none of `entries`."""
        return np.zeros(len(words), bool)

    def _hosts(self, words: Sequence[str]) -> list[str]:
        """The words without their clitics: mother's → mother, l'amour → amour."""
        clitics = re.compile(self.language.clitics)
        return [
            _IRREGULAR_HOSTS.get(word) or clitics.sub("", word) or word if "'" in word else word
            for word in words
        ]


class Unlemmatised(Lemmatiser):
    name = "none"

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        return list(words)

    def _hosts(self, words: Sequence[str]) -> list[str]:
        return list(words)


class Simplemma(Lemmatiser):
    name = "simplemma"
    packages = ("simplemma",)
    words_per_second = 300_000

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        import simplemma

        lemmatise, code = simplemma.Lemmatizer(cache_max_size=0).lemmatize, self.language.code
        try:
            return [word and lemmatise(word, code) for word in words]
        except ValueError as error:
            raise InputError(
                f"simplemma has no lemmas for {self.language.name}. To match word forms, use --lemmatiser none."
            ) from error


class EnglishSimplemma(Simplemma):
    """With the faults of its table mended for common words."""

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        """Most of simplemma's time goes on guessing at unknown words, which in English needs one of a few endings."""
        from simplemma.strategies import DictionaryLookupStrategy

        look_up = DictionaryLookupStrategy().get_lemma
        lemmas = [look_up(word, "en") if word.isalpha() else None for word in words]
        guessed = [at for at, word in enumerate(words) if not lemmas[at] and _WORTH_A_GUESS.search(word)]
        for at, lemma in zip(guessed, super().first_lemmas([words[at] for at in guessed]), strict=True):
            lemmas[at] = lemma
        return [lemma or word for word, lemma in zip(words, lemmas, strict=True)]

    def may_change(self, words: Strings) -> np.ndarray:
        is_listed = np.fromiter(map(self._forms.__contains__, words.to_pylist()), bool, len(words))
        return is_listed | matching(words, _WORTH_A_GUESS.pattern)

    @cached_property
    def _forms(self) -> frozenset[str]:
        from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

        return frozenset(map(str.lower, [*DEFAULT_DICTIONARY_FACTORY.get_dictionary("en"), *_ENGLISH_LEMMAS]))

    def lemmas(self, words: Sequence[str]) -> list[str]:
        return [
            _ENGLISH_LEMMAS.get(host) or (lemma if lemma == host else _MENDED_LEMMAS.get(lemma, lemma))
            for host, lemma in zip(self._hosts(words), super().lemmas(words), strict=True)
        ]


class WordNet(Lemmatiser):
    """NLTK's lemmatiser with no part of speech, as in the paper: it takes every word for a noun."""

    name = "wordnet"
    packages = ("nltk",)

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        nouns, irregular, endings = _wordnet_nouns()

        def lemma(word: str) -> str:
            forms = irregular.get(word) or [
                word.removesuffix(old) + new for old, new in endings if word.endswith(old)
            ]
            return min((form for form in (word, *forms) if form in nouns), key=len, default=word)

        return list(map(lemma, words))


@cache
def _wordnet_nouns() -> tuple[set[str], dict[str, list[str]], list[tuple[str, str]]]:
    """The nouns, their irregular forms and their regular endings. NLTK's own reader takes seconds to load all else."""
    import nltk
    from nltk.corpus import CorpusReader, LazyCorpusLoader, WordNetCorpusReader

    if (mirror := folders.mirror()) and str(mirror / "nltk_data") not in nltk.data.path:
        nltk.data.path.append(str(mirror / "nltk_data"))
    files = LazyCorpusLoader("wordnet", CorpusReader, [])
    try:
        index, exceptions = (files.raw(name).splitlines() for name in ("index.noun", "noun.exc"))
    except LookupError as error:
        raise InputError(
            "The WordNet lemmatiser needs NLTK's WordNet data. Run: python -m nltk.downloader wordnet"
        ) from error
    nouns = {line.partition(" ")[0] for line in index} - {""}
    irregular = {form: lemmas for form, *lemmas in map(str.split, exceptions)}
    return nouns, irregular, WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS["n"]


class Spacy(Lemmatiser):
    """An installed pipeline, or without one the language's lookup table."""

    def __init__(self, language: Language, pipeline: str = "") -> None:
        super().__init__(language)
        self.pipeline = pipeline
        self.name = f"spacy:{pipeline}" if pipeline else "spacy"

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        nlp = self._nlp
        documents = nlp.pipe(require("spacy.tokens", "spacy").Doc(nlp.vocab, [word or " "]) for word in words)
        return [document[0].lemma_ or word for word, document in zip(words, documents, strict=True)]

    @cached_property
    def _nlp(self) -> Any:
        spacy = require("spacy", "spacy")
        return self._installed(spacy) if self.pipeline else self._lookup(spacy)

    def _installed(self, spacy: Any) -> Any:
        try:
            nlp = spacy.load(self.pipeline, exclude=["parser", "ner", "senter"])
        except OSError as error:
            raise InputError(
                f"spaCy has no pipeline '{self.pipeline}'. Run: python -m spacy download {self.pipeline}"
            ) from error
        if nlp.lang != self.language.code:
            raise InputError(f"spaCy's pipeline '{self.pipeline}' is not for {self.language.name}.")
        if not any("token.lemma" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise InputError(f"spaCy's pipeline '{self.pipeline}' has no lemmatiser. Choose another.")
        return nlp

    def _lookup(self, spacy: Any) -> Any:
        require("spacy_lookups_data", "spacy")
        try:
            nlp = spacy.blank(self.language.code)
            nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize()
        except (ImportError, ValueError) as error:
            raise InputError(
                f"spaCy has no lookup table for {self.language.name}. Name a pipeline: --lemmatiser spacy:PIPELINE"
            ) from error
        return nlp
