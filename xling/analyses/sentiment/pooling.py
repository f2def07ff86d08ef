"""One charge for each word, from all the dictionaries and from the word's translations.

There are three kinds of evidence. xling's own list says which words express an opinion. A dictionary of sentiment
words, such as VADER, says much by listing a word at all. Norms rate every word, and find *garden* nearly as pleasant
as *good*, so they count least.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd
import pyarrow as pa

from xling.analyses.sentiment.weights import Weights, opinions
from xling.dictionary import NEUTRAL, Dictionary
from xling.dictionary.equating import CommonScale, Ruler, common_scale
from xling.languages.adapter import adapter
from xling.languages.arrays import find, strings
from xling.languages.modifiers import modifiers
from xling.languages.normaliser import normalise_all
from xling.provenance import Citation
from xling.translation import table

_STRONGEST = 4
_STRONG = 0.25
_NEAR_NEUTRAL, _FEW_NEUTRAL = 0.1, 0.3
"""A dictionary is one of sentiment words if under this share of its ratings lie so near the middle."""
_SPREADS_TO_THE_END = 3
"""An extreme word lies about this many standard deviations from an ordinary one."""
_ROUNDS = 2
_DERIVED = re.compile("(?<=....)(?:ly|ness)$")
_UNWANTED = r"^\d+$|(\w)\1\1"
"""A number is seldom the slang that VADER lists, and a stretched word is better read as the plain one."""


@dataclass(frozen=True)
class Evidence:
    """What is known of one language's words, each on a scale from -1 to 1, or NaN."""

    words: list[str]
    opinion: np.ndarray
    polarity: np.ndarray
    norms: np.ndarray


@dataclass(frozen=True)
class Renderings:
    """Positions among two languages' words, with the second's share among the translations of the first."""

    word: np.ndarray
    translation: np.ndarray
    share: np.ndarray

    def mean_of(self, values: np.ndarray, size: int) -> np.ndarray:
        """For each word, the mean over its translations; zero if it has none."""
        return np.bincount(self.word, self.share * values.take(self.translation), size)


class Pool:
    """The dictionaries of Russian and English together, or of one other language."""

    def __init__(
        self, dictionaries: Mapping[str, Sequence[Dictionary]], leading: Collection[str] = ()
    ) -> None:
        """The dictionaries named in `leading` take the place of xling's list for the words that they have."""
        rated = {lang: own for lang, own in dictionaries.items() if own}
        scale = common_scale(list(rated.values()), _pairs(list(rated)) if len(rated) > 1 else None)
        rulers = dict(zip(rated, scale.rulers, strict=True))
        self.evidence = {lang: _evidence(lang, rulers.get(lang), scale, leading) for lang in dictionaries}
        self._renderings = {
            (lang, other): _renderings(lang, other, self.evidence)
            for lang in dictionaries
            for other in dictionaries
            if lang != other
        }

    def charges(self, weights: Weights) -> dict[str, np.ndarray]:
        """For each language, a charge for each of its evidence's words, or NaN.

        A word's rating is a mean of its own and its translations', weighted by how far each is trusted. A second
        round brings in the translations' translations, which are the word's synonyms.
        """
        own = {lang: _own_ratings(evidence, weights) for lang, evidence in self.evidence.items()}
        pooled, sharing = dict(own), weights.translations / (1 + weights.translations)
        for _ in range(_ROUNDS):
            pooled |= {
                lang: (1 - sharing) * own[lang]
                + sharing * np.array([links.mean_of(row, own[lang].shape[1]) for row in pooled[other]])
                for (lang, other), links in self._renderings.items()
            }
        charges = {}
        for lang, (weighted, trust) in pooled.items():
            rating = np.where(
                self.evidence[lang].opinion == 0, 0, weighted / np.where(trust > 0, trust, np.nan)
            )
            charges[lang] = np.sign(rating) * abs(rating) ** weights.sharpness
        return charges


def _own_ratings(evidence: Evidence, weights: Weights) -> np.ndarray:
    """Two rows: each word's rating times the trust in it, and that trust."""
    opinion, polarity = evidence.opinion, evidence.polarity
    is_listed, is_rated = ~np.isnan(opinion), ~(np.isnan(polarity) & np.isnan(evidence.norms))
    blended = weights.opinion * opinion + (1 - weights.opinion) * polarity
    listed = np.where(np.isnan(polarity) | (opinion == 0), opinion, blended)
    unlisted = weights.polarity * np.nan_to_num(polarity) + weights.norms * np.nan_to_num(evidence.norms)
    trust = np.select([is_listed, is_rated], [1, weights.unlisted])
    return np.array([trust * np.where(is_listed, listed, unlisted), trust])


def _pairs(languages: Sequence[str]) -> pd.DataFrame:
    """Words that are each other's likeliest translation."""
    there, back = (table.headwords(lang).translation.dropna() for lang in languages)
    return there[there.map(back) == there.index].reset_index()


def _evidence(lang: str, ruler: Ruler | None, scale: CommonScale, leading: Collection[str]) -> Evidence:
    listed, reader, record = _opinions(lang), adapter(lang), modifiers(lang)
    dictionaries = ruler.dictionaries if ruler else []
    entries = [*listed.words, *(table.headwords(lang).index if lang in table.LANGUAGES else ())]
    for dictionary in dictionaries:
        # An entry for one Russian form would hide all that is known of its lemma.
        as_lemmas = lang == "ru" and dictionary.entries == "forms"
        entries += reader.lemmas(dictionary.words) if as_lemmas else dictionary.words
    grammar = record.function_words | record.concord | record.negators
    # A phrase such as не очень would hide its negation from the word after it.
    unfinished = f"^(?:{record.particle}) (?:{'|'.join(grammar | record.boosters | record.intensifiers)})$"
    unwanted = re.compile(f"{_UNWANTED}|{unfinished}")
    # Nor may a phrase that only norms rate, such as damn good, hide an opinion word.
    strong = set(compress(listed.words, abs(listed.values - NEUTRAL) >= _STRONG))
    words = [
        word
        for word in dict.fromkeys(entries)
        if word in listed.positions
        or not (unwanted.search(word) or (" " in word and not strong.isdisjoint(word.split())))
    ]
    lookup = reader.look_up(strings(words))
    opinion = 2 * (listed.values_at(lookup.positions(listed)) - NEUTRAL)
    for at in np.flatnonzero(np.isnan(opinion)).tolist() if lang == "en" else ():
        if (base := _DERIVED.sub("", words[at])) in listed.positions:
            opinion[at] = 2 * (listed.values[listed.positions[base]] - NEUTRAL)
    polarity = norms = np.full(len(words), np.nan)
    if ruler:
        ratings = np.column_stack([item.values_at(lookup.positions(item)) for item in dictionaries])
        is_polar = np.array(
            [np.mean(abs(item.values - NEUTRAL) < _NEAR_NEUTRAL) < _FEW_NEUTRAL for item in dictionaries]
        )
        polarity, norms = (
            scale.charge(ruler.combine(np.where(chosen, ratings, np.nan))) / _SPREADS_TO_THE_END
            for chosen in (is_polar, ~is_polar)
        )
        for dictionary, own in zip(dictionaries, ratings.T, strict=True):
            if dictionary.name in leading:
                opinion = np.where(np.isnan(own), opinion, 2 * (own - NEUTRAL))
    opinion[[word in grammar for word in words]] = 0
    return Evidence(words, opinion, polarity, norms)


def _opinions(lang: str) -> Dictionary:
    ratings = {
        word: NEUTRAL + int(level) / (2 * _STRONGEST)
        for level, words in opinions(lang).get("ratings", {}).items()
        for word in normalise_all([word.replace("_", " ") for word in words.split()])
    }
    values = np.array(list(ratings.values()), float)
    return Dictionary(Citation("opinions"), lang, list(ratings), {"valence": values}, entries="forms")


def _renderings(lang: str, other: str, evidence: Mapping[str, Evidence]) -> Renderings:
    words = evidence[lang].words
    own = pd.DataFrame({"position": range(len(words)), "word": table.headwords_of(words, lang)})
    links = own.merge(table.renderings(lang, other), on="word")
    translation = find(pa.array(links.translation), evidence[other].words)
    links = links.assign(translation=translation)[translation >= 0]
    # The root lets rarer renderings count too, since translators vary more than the table's first choice does.
    weight = np.sqrt(links.probability)
    share = weight / weight.groupby(links.position).transform("sum")
    return Renderings(links.position.to_numpy(), links.translation.to_numpy(), share.to_numpy())
