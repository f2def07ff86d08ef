"""Russian lemmas from pymorphy3, and the headwords under which dictionaries list them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from xling.languages.lemmatisers import Lemmatiser, Reading

LIKELY = 0.3
"""The probability, summed over its parses, from which a lemma other than the first counts."""

_USUAL_HEADWORDS = {"деньга": "деньги"}


class Pymorphy(Lemmatiser):
    name = "pymorphy3"
    packages = ("pymorphy3", "pymorphy3_dicts_ru")

    @cached_property
    def _analyser(self) -> Any:
        import pymorphy3

        return pymorphy3.MorphAnalyzer()

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        return [self._analyser.parse(word)[0].normal_form for word in words]

    def lemmas(self, words: Sequence[str]) -> list[str]:
        return [_spellings(word, lemma)[0] for word, lemma in zip(words, super().lemmas(words), strict=True)]

    def readings(self, words: Sequence[str]) -> list[Reading]:
        return [self._reading(word) for word in words]

    def _reading(self, word: str) -> Reading:
        first, *later = self._analyser.parse(word)
        headwords = _headwords(word, first)
        chances: dict[str, float] = {}
        for parse in later:
            if parse.normal_form != first.normal_form:
                lemma = parse.normal_form.replace("ё", "е")
                # With no corpus evidence all parses tie, and жаль would be a command to sting.
                chances[lemma] = chances.get(lemma, 0) + (0 if "impr" in parse.tag.grammemes else parse.score)
        headwords += [lemma for lemma, chance in chances.items() if chance >= LIKELY]
        return word in headwords or word not in chances, "\t".join(headwords)


def _headwords(word: str, parse: Any) -> list[str]:
    """The lemma, and the forms of it that dictionaries treat as words of their own."""
    lemmas, grammemes = _spellings(word, parse.normal_form.replace("ё", "е")), parse.tag.grammemes
    if "PRTF" in grammemes or "PRTS" in grammemes:  # уставшего → уставший before устать
        return _inflected(parse, "PRTF", "masc", "sing", "nomn") + lemmas
    if "Supr" in grammemes:  # лучшего → лучший before хороший
        return _inflected(parse, "Supr", "masc", "sing", "nomn") + lemmas
    if "NOUN" in grammemes and "plur" in grammemes:  # родителей → родители after родитель
        return lemmas + _inflected(parse, "plur", "nomn")
    return lemmas


def _inflected(parse: Any, *grammemes: str) -> list[str]:
    form = parse.inflect(set(grammemes))
    return [form.word.replace("ё", "е")] if form else []


def _spellings(word: str, lemma: str) -> list[str]:
    """The lemma's spellings, with the word's own first: счастья → счастье, счастие."""
    if lemma.endswith(("ие", "ье")) and len(lemma) > 4:
        stem = lemma[:-2]
        both = [stem + "ье", stem + "ие"]
        return both if word.startswith(stem + "ь") or (lemma == both[0] and word != both[1]) else both[::-1]
    return [_USUAL_HEADWORDS[lemma], lemma] if lemma in _USUAL_HEADWORDS else [lemma]
