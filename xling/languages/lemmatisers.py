"""Lemmatisers. Each gives, for a normalised word, the headwords under which a dictionary may list it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from xling.languages.normaliser import normalise_all


class Lemmatiser(ABC):
    name: str

    @abstractmethod
    def lemmas(self, words: Sequence[str]) -> list[str]:
        """The likeliest lemma of each word, out of context."""

    def headwords(self, words: Sequence[str]) -> list[tuple[str, ...]]:
        """The entries to try in a dictionary of lemmas, best first.

        A word's own form comes first, since a lookup lemmatiser can overreach (worse → wrong).
        """
        return list(zip(words, normalise_all(self.lemmas(words)), strict=True))


class Unlemmatised(Lemmatiser):
    name = "none"

    def lemmas(self, words: Sequence[str]) -> list[str]:
        return list(words)


class Simplemma(Lemmatiser):
    name = "simplemma"

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def lemmas(self, words: Sequence[str]) -> list[str]:
        import simplemma

        return [simplemma.lemmatize(word, self.lang).lower() for word in words]


class Pymorphy(Lemmatiser):
    name = "pymorphy3"

    def __init__(self) -> None:
        import pymorphy3

        self.analyser = pymorphy3.MorphAnalyzer()

    def lemmas(self, words: Sequence[str]) -> list[str]:
        return [self.analyser.parse(word)[0].normal_form.replace("ё", "е") for word in words]

    def headwords(self, words: Sequence[str]) -> list[tuple[str, ...]]:
        return [(lemma, word) for word, lemma in zip(words, self.lemmas(words), strict=True)]
