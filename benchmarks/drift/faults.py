"""Planting one fault in a sentence, from resources that the detector does not use by default.

VADER and RuSentiLex say which words are emotive, WordNet gives antonyms and weaker words, OpenRussian carries
them into Russian, and pymorphy3 inflects them.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import pymorphy3
from nltk.corpus import wordnet

from benchmarks.mirror import mirrored

FAULTS = ("negation", "antonym", "removed", "weakened", "degree")
NEGATOR = {
    "en": re.compile(r"\b(not|no|never|nothing|nobody|none|neither|nor|cannot)\b|n['’]t\b", re.I),
    "ru": re.compile(r"\b(не|нет|нельзя)\b", re.I),
}
Edit = tuple[int, int, str]

_EMOTIVE, _STRONG, _WEAKER_BY = 1.0, 1.8, 0.9
"""On VADER's scale of -4 to 4."""
_SENSES = 3
_WORD = re.compile(r"(?<![\w'’-])[a-zа-яё]{3,}(?![\w'’-])")
_AUXILIARY = (
    r"\b(am|is|are|was|were|will|would|could|should|must|can"
    r"|(?:has|have|had)(?= been| \w+(?:ed|en)\b))\b(?!['’])"
)
_CONTRACTED = {"can": "can", "ca": "can", "wo": "will", "sha": "shall"}
_AFFIRMATIVES = {
    "no": "some",
    "nothing": "something",
    "nobody": "somebody",
    "нельзя": "можно",
    "никогда не": "всегда",
    "ничего не": "всё",
}
_BOOSTER = {
    "en": (r"\b(very|extremely|highly|deeply|utterly|exceedingly|greatly) (?=(\w+))", "slightly "),
    "ru": (r"\b(очень|весьма|крайне|чрезвычайно|глубоко|сильно) (?=(\w+))", "слегка "),
}
_CLASSES = {
    "ADJF": "a",
    "ADJS": "a",
    "ADVB": "r",
    "PRED": "r",
    "NOUN": "n",
    "VERB": "v",
    "INFN": "v",
    "GRND": "v",
}
_FILES = {"a": "adjectives", "r": "others", "n": "nouns", "v": "verbs"}
_morphology = cache(pymorphy3.MorphAnalyzer)


def plant(fault: str, sentence: str, lang: str, seed: int) -> str | None:
    """The sentence with one such fault, or None if it offers no place for one."""
    if fault == "negation":
        edits = _english_negations(sentence) if lang == "en" else _russian_negations(sentence)
    elif fault == "degree":
        edits = _degrees(sentence, lang)
    else:
        edits = (_english_words if lang == "en" else _russian_words)(sentence, fault)
    if not (choices := sorted(set(edits))):
        return None
    start, end, text = random.Random(f"{seed} {fault} {sentence}").choice(choices)
    return sentence[:start] + text + sentence[end:]


def _english_negations(sentence: str) -> Iterator[Edit]:
    """Take a negation away if there is one, or else add one to a verb."""
    if NEGATOR["en"].search(sentence):
        for match in re.finditer(r" (?:not|never)\b|\b(\w+)n['’]t\b|\b(can)not\b", sentence):
            verb = match[1] or match[2] or ""
            yield *match.span(), _CONTRACTED.get(verb.lower(), verb)
        yield from _affirmed(sentence)
        return
    for match in re.finditer(_AUXILIARY, sentence):
        yield match.end(), match.end(), " not"
    for match in re.finditer(r"\b(?:I|[Hh]e|[Ss]he|[Ww]e|[Tt]hey) (\w+ed)\b", sentence):
        if verb := wordnet.morphy(match[1], "v"):
            yield from ((*match.span(1), text) for text in (f"did not {verb}", f"never {match[1]}"))


def _russian_negations(sentence: str) -> Iterator[Edit]:
    if not NEGATOR["ru"].search(sentence):
        for match in _WORD.finditer(sentence):
            if _morphology().parse(match[0])[0].tag.POS in ("VERB", "ADJS", "PRED"):
                yield match.start(), match.start(), "не "
    elif not re.search(r"\bни(\b|к|ч|г)", sentence, re.I):
        yield from ((*match.span(), "") for match in re.finditer(r"\b[Нн]е ", sentence))
    yield from _affirmed(sentence)


def _affirmed(sentence: str) -> Iterator[Edit]:
    for match in re.finditer(rf"(?<=\w )({'|'.join(_AFFIRMATIVES)})(?= \w)", sentence):
        yield *match.span(), _AFFIRMATIVES[match[0]]


def _degrees(sentence: str, lang: str) -> Iterator[Edit]:
    booster, softener = _BOOSTER[lang]
    for match in re.finditer(booster, sentence):
        word = match[2]
        if _morphology().parse(word)[0].normal_form in _russian_emotive() or _intensity(word) >= _EMOTIVE:
            yield from ((*match.span(), text) for text in ("", softener))


def _english_words(sentence: str, fault: str) -> Iterator[Edit]:
    for match in _WORD.finditer(sentence):
        word = match[0]
        if _intensity(word) < _EMOTIVE:
            continue
        word_class, lemma = _commonest_reading(word)
        if fault == "removed":
            if word_class == "r" or (word_class == "a" and _precedes_noun(sentence[match.end() :])):
                yield match.start() - 1, match.end(), ""
            continue
        for other in _replacements(lemma, word_class, fault):
            if form := _inflected_like(word, lemma, other):
                yield *match.span(), form


def _russian_words(sentence: str, fault: str) -> Iterator[Edit]:
    for match in _WORD.finditer(sentence):
        parse = _morphology().parse(match[0])[0]
        lemma, word_class = parse.normal_form.replace("ё", "е"), _CLASSES.get(parse.tag.POS)
        if lemma not in _russian_emotive() or not word_class:
            continue
        if fault == "removed":
            if parse.tag.POS in ("ADJF", "ADVB") and re.match(r" \w", sentence[match.end() :]):
                yield match.start(), match.end() + 1, ""
            continue
        to_english, to_russian = _open_russian(word_class)
        tag = parse.tag
        features = {
            tag.POS,
            tag.case,
            tag.number,
            tag.tense,
            tag.person,
            tag.gender if word_class != "n" else None,
        }
        for english in _replacements(to_english.get(lemma, ""), word_class, fault):
            for other in _morphology().parse(to_russian.get(english, "-"))[:1]:
                fits = _CLASSES.get(other.tag.POS) == word_class and other.normal_form != parse.normal_form
                if fits and (form := other.inflect(features - {None})):
                    yield *match.span(), form.word


@cache
def _replacements(lemma: str, word_class: str, fault: str) -> list[str]:
    senses = wordnet.lemmas(lemma, word_class)[:_SENSES] if lemma and word_class else []
    if fault == "antonym":
        direct = [antonym.name() for sense in senses for antonym in sense.antonyms()]
        # Most adjectives have an antonym only through the head of their cluster.
        heads = [head for sense in senses[:1] for head in sense.synset().similar_tos()]
        names = direct or [antonym.name() for head in heads for antonym in head.lemmas()[0].antonyms()]
        return [
            name for name in names if name.isalpha() and _vader().get(name, 0) * _vader().get(lemma, 0) <= 0
        ]
    synsets = [sense.synset() for sense in senses]
    near = [other for synset in synsets for other in (synset, *synset.similar_tos(), *synset.hypernyms())]
    return [
        name
        for synset in near
        for name in synset.lemma_names()
        if _intensity(lemma) >= max(_STRONG, _intensity(name) + _WEAKER_BY)
        and _vader().get(name, 0) * _vader()[lemma] > 0
    ]


@cache
def _commonest_reading(word: str) -> tuple[str, str]:
    readings = [(word_class, lemma) for word_class in "arnv" if (lemma := wordnet.morphy(word, word_class))]
    counts = {reading: sum(sense.count() for sense in wordnet.lemmas(*reading[::-1])) for reading in readings}
    return max(readings, key=counts.__getitem__, default=("", word))


def _precedes_noun(rest: str) -> bool:
    following = re.match(r" ([a-z]{3,})", rest)
    return bool(following) and _commonest_reading(following[1])[0] == "n"


def _inflected_like(word: str, lemma: str, other: str) -> str | None:
    """By the regular rules, and only where WordNet takes the form back to the lemma."""
    if word == lemma:
        return other
    ending = next((ending for ending in ("ing", "ed", "s") if word.endswith(ending)), None)
    form = ending and (other if ending == "s" else other.removesuffix("e")) + ending
    return form if form and other in (wordnet.morphy(form, "v"), wordnet.morphy(form, "n")) else None


def _intensity(word: str) -> float:
    return abs(_vader().get(word, 0))


@cache
def _vader() -> dict[str, float]:
    rows = (line.split("\t") for line in mirrored("vader_lexicon.txt")[0].read_text("utf-8").splitlines())
    return {row[0]: float(row[1]) for row in rows}


@cache
def _russian_emotive() -> set[str]:
    """The lemmas that are positive in every sense, or negative in every sense."""
    labels = defaultdict(set)
    for line in mirrored("rusentilex_2017.txt")[0].read_text("utf-8").splitlines():
        if len(row := line.split(", ")) >= 5:
            labels[row[2]].add(row[3])
    return {lemma for lemma, found in labels.items() if found in ({"positive"}, {"negative"})}


@cache
def _open_russian(word_class: str) -> tuple[dict[str, str], dict[str, str]]:
    """Each Russian word's first sense, and the commonest Russian word for each sense."""
    senses = json.loads(mirrored(f"{_FILES[word_class]}.csv-russian_to_en.json")[0].read_text("utf-8"))
    to_english = {word.replace("ё", "е"): sense.removeprefix("to ") for word, sense in senses.items()}
    return to_english, {english: russian for russian, english in reversed(to_english.items())}
