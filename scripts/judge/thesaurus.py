"""For a Russian or English word: its opposites, and milder and stronger words of its meaning."""

import tomllib
from collections import defaultdict
from itertools import combinations, permutations, product
from pathlib import Path

from nltk.corpus import wordnet

from scripts.judge.morphology import PARTS, Reading, adverb_of, is_known, plain, readings
from xling import folders

_SCALES = tomllib.loads(Path(__file__).with_name("scales.toml").read_text("utf-8"))
_PHRASES = tomllib.loads(Path(__file__).with_name("rewordings.toml").read_text("utf-8"))
_WORDNET_PARTS = {"a": "adjective", "n": "noun", "v": "verb", "r": "adverb"}
_COMMON_SENSES = 2

Pole = list[list[str]]
"""Words of one meaning, in grades from mild to strong."""

Phrases = dict[tuple[str, ...], list[str]]
"""For the words of a phrase, what can be put for it."""


class Thesaurus:
    """The scales beside this file, with the package's families of feelings and WordNet for variety."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.intensifiers, self.softeners, self.endearments, self.insults, self.curses = (
            plain(_SCALES[lang][name]).split(", ")
            for name in ("intensifiers", "softeners", "endearments", "insults", "curses")
        )
        self.feelings: set[str] = set()
        self._sources: dict[tuple[str, str, str], dict[str, list[str]]] = defaultdict(dict)
        self.rewordings: Phrases = defaultdict(list)
        self.denials: Phrases = defaultdict(list)
        self._add_phrases()
        self._add_scales()
        self._add_families()
        if lang == "en":
            self._add_wordnet()

    def related(self, relation: str, reading: Reading) -> list[list[str]]:
        """The "opposite", "milder", "stronger", "bland" or "loaded" lemmas, by source, the most exact first."""
        return list(self._sources.get((relation, reading.lemma, reading.part), {}).values())

    def _add(self, source: str, relation: str, part: str, words: list[str], others: list[str]) -> None:
        for word, other in product(words, others):
            if word != other:
                self._sources[relation, word, part].setdefault(source, []).append(other)

    def _add_poles(self, source: str, part: str, poles: list[Pole]) -> None:
        for pole in poles:
            for mild, strong in combinations(pole, 2):
                self._add(source, "stronger", part, mild, strong)
                self._add(source, "milder", part, strong, mild)
        for first, second in permutations([[word for grade in pole for word in grade] for pole in poles], 2):
            self._add(source, "opposite", part, first, second)

    def _add_phrases(self) -> None:
        for line in plain(_PHRASES[self.lang]["same"]).splitlines():
            phrase, *others = line.split(" = ")
            self.rewordings[tuple(phrase.split())] += others
        for line in plain(_PHRASES[self.lang]["denying"]).splitlines():
            phrase, others = line.split(" > ")
            self.denials[tuple(phrase.split())] += others.split(" | ")

    def _add_scales(self) -> None:
        for part in ("adjective", "verb", "noun", "other"):
            for line in plain(_SCALES[self.lang][part]).splitlines():
                poles = [[grade.split() for grade in pole.split("<")] for pole in line.split("/")]
                self._add_poles("scales", part, poles)
                if part == "adjective":
                    self._add_poles("scales", "adverb", [list(map(self._adverbs, pole)) for pole in poles])

    def _adverbs(self, adjectives: list[str]) -> list[str]:
        return [adverb for word in adjectives if (adverb := adverb_of(word, self.lang))]

    def _add_families(self) -> None:
        stored = tomllib.loads(folders.shipped("feelings-ru-en.toml").read_text("utf-8"))
        families = stored["pleasant"] | stored["unpleasant"]
        for part, family in product(PARTS, families.values()):
            words = self._members(family, part, "mild", "plain", "strong")
            self.feelings.update(words)
            # Neighbouring grades of a family render each other too often to count as a fault.
            self._add_poles(
                "families", part, [[self._members(family, part, grade) for grade in ("mild", "strong")]]
            )
            for name in family.get("opposite", "").split()[:1]:
                opposites = self._members(families[name], part, "plain", "strong")
                self._add("families", "opposite", part, words, opposites)
                self._add("families", "opposite", part, opposites, words)
        for part, line in product(PARTS, plain(_SCALES[self.lang]["bland"]).splitlines()):
            names, words = line.split(": ")
            bland = self._members({"bland": words}, part, "bland")
            for name in names.split():
                self._add(
                    "bland", "bland", part, self._members(families[name], part, "plain", "strong"), bland
                )
                self._add("bland", "loaded", part, bland, self._members(families[name], part, "strong"))

    def _members(self, family: dict[str, str], part: str, *grades: str) -> list[str]:
        words = [word for grade in grades for word in family.get(grade, "").split()]
        return [
            word
            for word in words
            if is_known(word, self.lang)
            and (word, part) in [found[:2] for found in readings(word, self.lang)]
        ]

    def _add_wordnet(self) -> None:
        for letter, part in _WORDNET_PARTS.items():
            for word in filter(str.isalpha, wordnet.all_lemma_names(letter)):
                # Most of WordNet's opposite nouns are mere counterparts, such as "brother" and "sister".
                if is_known(word, "en") and (part != "noun" or word in self.feelings):
                    senses = wordnet.lemmas(word, letter)[:_COMMON_SENSES]
                    opposites = [other.name() for sense in senses for other in sense.antonyms()]
                    self._add("wordnet", "opposite", part, [word], list(filter(str.isalpha, opposites)))
