"""Finding a text's words in a dictionary, once for each distinct word."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from xling.dictionary import Dictionary
from xling.languages.lemmatisers import Lemmatiser, Pymorphy, Simplemma
from xling.languages.records import Language, language


class Adapter:
    """One language with one way of lemmatising it."""

    def __init__(self, record: Language, lemmatiser: Lemmatiser) -> None:
        self.language = record
        self.lemmatiser = lemmatiser

    def __str__(self) -> str:
        return self.lemmatiser.name

    def lemmas(self, words: Sequence[str]) -> list[str]:
        """The likeliest lemma of each normalised word."""
        return self.lemmatiser.lemmas(words)

    def match(self, words: Sequence[str], dictionary: Dictionary) -> np.ndarray:
        """Each normalised word's position in `dictionary.words`, or -1."""
        positions = dictionary.positions
        own_form = dictionary.entries == "forms"
        found = (
            next(
                (
                    positions[entry]
                    for entry in ((word, *entries) if own_form else entries)
                    if entry in positions
                ),
                -1,
            )
            for word, entries in zip(words, self.lemmatiser.headwords(words), strict=True)
        )
        return np.fromiter(found, np.intp, len(words))


@cache
def adapter(lang: str, lemmatiser: str | None = None, preset: str | None = None) -> Adapter:
    return Adapter(language(lang), Pymorphy() if lang == "ru" else Simplemma(lang))
