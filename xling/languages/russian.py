"""Russian lemmas from pymorphy3, and the headwords under which dictionaries list them."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product, repeat
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.languages.arrays import Strings, find, strings, take
from xling.languages.lemmatisers import Lemmatiser, WordReading

LIKELY = 0.3
"""The probability, summed over its parses, from which a lemma other than the first counts."""

Parse = tuple[str, Any, str, float, Any]
"""pymorphy3's form, tag, lemma, probability and method."""

_USUAL_HEADWORDS = {"деньга": "деньги", "должный": "должен", "больший": "большой"}
_OWN_LEMMAS = {
    word: word for word in ["во", "со", "об", "ко", "его", "ее", "их", "больше", "меньше"]
} | dict.fromkeys(("этого", "этом", "этим", "этому"), "этот")
"""Closed-class words, as dictionaries and treebanks list them."""
_HEADING = frozenset({"nomn", "COMP", "ADJS", "PRTS", "GRND", "impr"})
_RARE_FORMS = frozenset({"impr", "GRND"})
_FUNCTION_WORDS = frozenset({"ADVB", "CONJ", "INTJ", "NPRO", "NUMR", "PRCL", "PRED", "PREP"})
_ADJECTIVE_ENDINGS = "ый ий ого его ому ему ыми ими ым им ом ем ая яя ой ей ою ею ую юю ое ее ые ие ых их"
_NOUN_ENDINGS = "а я у ю е и ы о ь й ом ем ой ей ою ею ов ев ам ям ами ями ах ях"
_VERB_ENDINGS = "ть л ла ло ли ю у шь ешь ет ем ете ют ут т м те й йте и ь ьте я в вши"
_ADJECTIVE = re.compile(f"(.*?)(?:{'|'.join(_ADJECTIVE_ENDINGS.split())})(ся|)")
_SHORT_PARTICIPLE = re.compile("(.*?)(н?)[аоы]?")
_NEW_WORD = re.compile(
    "(?P<stem>.+?)(?:(?P<noun>[уеыи]|ой|ами|а[мх])"
    "|(?:(?P<in_it>ят|ит|ишь|ите|ил[аои]?)|а(?:ют?|ет|ешь|ем|ете|л[аои]?))(?P<reflexive>с[яь])?)"
)
_HEADWORD_ENDING = "(?:(?:[ое]вать|[аеиоуыя]ть|[иоы]й)(?:ся)?|[ое][кц]|[иь][ея]|[аеийоыья])$"
_SHORTEST_STEM, _SHORTEST_VERB_STEM, _LONGEST_ENDING, _LONGEST_WORD = 3, 2, 9, 50


class Pymorphy(Lemmatiser):
    name = "pymorphy3"
    packages = ("pymorphy3", "pymorphy3_dicts_ru")
    words_per_second = 80_000

    def first_lemmas(self, words: Sequence[str]) -> list[str]:
        return [self._parses(word)[0][2] if word else word for word in words]

    def lemmas(self, words: Sequence[str]) -> list[str]:
        return [word and (_OWN_LEMMAS.get(word) or self._lemma(word)) for word in words]

    def readings(self, words: Sequence[str]) -> list[WordReading]:
        return [self._reading(word) if word else (False, word) for word in words]

    def cannot_match(self, words: Strings, entries: Strings) -> np.ndarray:
        """Guessing at an unknown word is the slowest work of all, and a guess counts only if `_inflects` holds."""
        stems = pc.replace_substring_regex(pc.unique(entries), _HEADWORD_ENDING, "", max_replacements=1)
        fits = find(words, pa.concat_arrays([stems, entries])) >= 0
        octets, endings = words.cast(pa.binary()), strings(_endings())
        owners, beginnings = [], []
        for length in range(2, 2 * _LONGEST_ENDING + 1, 2):  # two bytes a letter
            owners.append(np.flatnonzero(find(pc.binary_slice(octets, -length), endings) >= 0))
            beginnings.append(pc.binary_slice(take(octets, owners[-1]), 0, -length))
        fits[np.concatenate(owners)[find(pa.chunked_array(beginnings), stems) >= 0]] = True
        doubtful, analyser = np.flatnonzero(~fits), self._analyser
        spellings = map(
            analyser.dictionary.words.similar_keys,
            take(words, doubtful).to_pylist(),
            repeat(analyser.char_substitutes),
        )
        fits[doubtful] = list(map(bool, spellings))
        return ~fits

    @cached_property
    def _analyser(self) -> Any:
        import pymorphy3

        return pymorphy3.MorphAnalyzer(result_type=None, probability_estimator_cls=None)

    @cached_property
    def _estimator(self) -> Any:
        from pymorphy3.analyzer import ProbabilityEstimator

        return ProbabilityEstimator(self._analyser.dictionary.path)

    @cached_property
    def _plurals(self) -> dict[int, list[tuple[str, str]]]:
        """For each paradigm that has been met, the affixes of its nominative plural, if it has one."""
        return {}

    def _parses(self, word: str) -> list[Parse]:
        """Likeliest first. Probabilities cost as much as parsing, and matter only between lemmas."""
        if len(word) > _LONGEST_WORD:  # pymorphy3 recurses on each prefix
            return [(word, self._analyser.TagClass("UNKN"), word, 1.0, ())]
        parses = self._analyser.parse(word)
        if len(parses) > 1 and len({parse[2] for parse in parses}) > 1:
            return self._estimator.apply_to_parses(word, word, parses)
        return parses

    def _lemma(self, word: str) -> str:
        first = self._parses(word)[0]
        if "Supr" in first[1].grammemes:
            return self._headwords(word, first)[0]
        return _spellings(word, first[2].replace("ё", "е"))[0]

    def _reading(self, word: str) -> WordReading:
        first, *later = parses = self._parses(word)
        headwords = self._headwords(word, first)
        if first[0] not in self._analyser.dictionary.words:
            guesses = [*headwords, *(parse[2].replace("ё", "е") for parse in later), *_regular_lemmas(word)]
            fitting = [guess for guess in dict.fromkeys(guesses) if _inflects(word, guess)]
            return True, "\t".join(fitting) or word
        chances = _later_lemmas(first, later) if later else {}
        headwords += [lemma for lemma, chance in chances.items() if chance >= LIKELY]
        if word in headwords or word in chances:
            return word in headwords, "\t".join(headwords)
        # An entry spelt like an oblique form is seldom that form: стола is a Roman dress.
        may_head = any(not _HEADING.isdisjoint(tag.grammemes) for _, tag, *_ in parses)
        return may_head, "\t".join(headwords if may_head else [*headwords, word])

    def _headwords(self, word: str, parse: Parse) -> list[str]:
        """The lemma, and the forms of it that dictionaries treat as words of their own."""
        lemmas, grammemes = _spellings(word, parse[2].replace("ё", "е")), parse[1].grammemes
        if "NOUN" in grammemes:  # родителей → родители after родитель
            return lemmas + self._plural(parse) if "plur" in grammemes else lemmas
        if ("PRTF" in grammemes or "Supr" in grammemes) and (long := _ADJECTIVE.fullmatch(word)):
            # уставшего → уставший before устать; лучшей → лучший before хороший
            stem, reflexive = long.groups()
            return [stem + ("ий" if stem.endswith(("ш", "щ")) else "ый") + reflexive, *lemmas]
        if "PRTS" in grammemes and (short := _SHORT_PARTICIPLE.fullmatch(word)):  # обижена → обиженный
            return [short[1] + 2 * short[2] + "ый", *lemmas]
        return lemmas

    def _plural(self, parse: Parse) -> list[str]:
        form, _, _, _, methods = parse
        lexicon = self._analyser.dictionary
        if len(methods) > 1 or form not in lexicon.words:
            return []
        _, _, paradigm, place = methods[0]
        if paradigm not in self._plurals:
            self._plurals[paradigm] = [
                (prefix, suffix)
                for prefix, tag, suffix in lexicon.build_paradigm_info(paradigm)
                if tag.grammemes >= {"plur", "nomn"}
            ][:1]
        stem = lexicon.build_stem(lexicon.paradigms[paradigm], place, form)
        return [(prefix + stem + suffix).replace("ё", "е") for prefix, suffix in self._plurals[paradigm]]


def _later_lemmas(first: Parse, later: list[Parse]) -> dict[str, float]:
    """The probabilities of the other lemmas.

    With no corpus evidence all parses tie, so some count for nothing: commands and gerunds (жаль is not жалить),
    and rivals of a word that does not inflect (сорок is not сорока), unless they are its adjective.
    """
    inflects = _FUNCTION_WORDS.isdisjoint(first[1].grammemes)
    chances: dict[str, float] = {}
    for _, tag, lemma, chance, _ in later:
        if lemma != first[2]:
            counts = _RARE_FORMS.isdisjoint(tag.grammemes) and (inflects or "ADJS" in tag.grammemes)
            folded = lemma.replace("ё", "е")
            chances[folded] = chances.get(folded, 0) + chance * counts
    return chances


def _spellings(word: str, lemma: str) -> list[str]:
    """The lemma's spellings, with the word's own first: счастья → счастье, счастие."""
    if lemma.endswith(("ие", "ье")) and len(lemma) > 4:
        stem = lemma[:-2]
        both = [stem + "ье", stem + "ие"]
        return both if word.startswith(stem + "ь") or (lemma == both[0] and word != both[1]) else both[::-1]
    return [_USUAL_HEADWORDS[lemma], lemma] if lemma in _USUAL_HEADWORDS else [lemma]


def _regular_lemmas(word: str) -> list[str]:
    """The word's lemma in each of the paradigms that new words follow: троллят → троллить, имбу → имба."""
    if not (found := _NEW_WORD.fullmatch(word)):
        return []
    if found["noun"]:
        return [found["stem"] + "а"]
    return [found["stem"] + ("ить" if found["in_it"] else "ать") + ("ся" if found["reflexive"] else "")]


def _inflects(word: str, headword: str) -> bool:
    """Whether the word is the headword's stem with a regular ending."""
    stem = re.sub(_HEADWORD_ENDING, "", headword, count=1)
    shortest = _SHORTEST_VERB_STEM if headword.endswith("ать") else _SHORTEST_STEM
    return len(stem) >= shortest and word.startswith(stem) and word[len(stem) :] in _endings()


@cache
def _endings() -> frozenset[str]:
    def joined(*slots: Sequence[str]) -> set[str]:
        return set(map("".join, product(*slots)))

    cases, adjectival = ["", *_NOUN_ENDINGS.split()], _ADJECTIVE_ENDINGS.split()
    themes, reflexive = ["", "а", "я", "е", "и", "у", "ю", "ы", "о", "ова", "ева", "л"], ("", "ся", "сь")
    endings = (
        joined(("", "и", "ь", "к", "ц", "ок", "ек", "ец"), cases)
        | joined(("", "ейш"), adjectival, ("", "ся"))
        | joined(themes, _VERB_ENDINGS.split(), reflexive)
        | joined(themes, ["вш", "щ", "ющ", "нн", "енн", "м", "ем", "т"], adjectival, ("", "ся"))
        | joined(themes, ("н", "ен"), ("", "а", "о", "ы"))
    )
    return frozenset(ending for ending in endings if len(ending) <= _LONGEST_ENDING)
