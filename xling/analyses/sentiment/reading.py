"""Reading short texts of one language: what each word adds in its place, and what they come to together."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.analyses.sentiment.lexicon import Lexicon
from xling.analyses.sentiment.weights import Weights, opinions
from xling.dictionary import NEUTRAL
from xling.languages.adapter import adapter
from xling.languages.arrays import Strings, holding, strings, take, to_numpy
from xling.languages.lookup import entries_of
from xling.languages.modifiers import modifiers
from xling.languages.modifiers.scope import Scopes, latest_of, next_of
from xling.languages.running_text import read_words
from xling.languages.signs import bracket_smileys, valence_of, with_grawlixes

LONG_TEXT = 500
"""In characters. A longer text is scored by the charge that it has in so many, on average."""
_NOTICEABLE, _CHARGED = 0.05, 0.2
_MOST_NAMED = 6
_EMPTY_HEADING = r"(?i)(pros|cons|достоинства|недостатки|плюсы|минусы):\s*(none|нет)"
"""Of a shop's form for reviews. Its colon would part the heading from the negator."""


@dataclass(frozen=True)
class Cues:
    """The words, phrases and signs of some texts that can bear on their scores, with what surrounds each."""

    text: np.ndarray
    entry: np.ndarray
    """Its position in the lexicon, or -1."""
    sign: np.ndarray
    """The rating of an emoticon, emoji or bracket smiley; otherwise NaN."""
    negation: np.ndarray
    """The number of the negation that governs it, or -1."""
    degree: np.ndarray
    is_before_contrast: np.ndarray
    is_unreal: np.ndarray
    is_shouted: np.ndarray
    label: np.ndarray
    """Its position in `labels`."""


@dataclass(frozen=True)
class ReadTexts:
    cues: Cues
    negation_text: np.ndarray
    negation_label: np.ndarray
    labels: Strings
    has_match: np.ndarray
    is_exclaimed: np.ndarray
    length: np.ndarray

    def contributions(self, charges: np.ndarray, weights: Weights) -> tuple[np.ndarray, np.ndarray]:
        """What each cue adds to its text, and what each negation adds by itself."""
        cues = self.cues
        charge = np.where(np.isnan(cues.sign), charges.take(cues.entry), weights.sign * cues.sign)
        charge *= weights.degree**cues.degree
        charge[cues.is_before_contrast] *= weights.before_contrast
        charge[cues.is_unreal] *= weights.unreal
        charge[cues.is_shouted] *= weights.emphasis
        negated = np.flatnonzero(cues.negation >= 0)
        governed = np.bincount(cues.negation[negated], abs(charge[negated]), len(self.negation_text))
        charge[negated] *= -np.where(charge[negated] > 0, weights.negated_positive, weights.negated_negative)
        charge[charge < 0] *= weights.negative
        return charge, -(weights.negator - governed).clip(min=0)

    def scores(self, of_cues: np.ndarray, of_negations: np.ndarray, weights: Weights) -> np.ndarray:
        text, added = (
            np.concatenate([self.cues.text, self.negation_text]),
            np.concatenate([of_cues, of_negations]),
        )
        portions = np.maximum(self.length / LONG_TEXT, 1)
        total, mass = (np.bincount(text, values, len(portions)) / portions for values in (added, abs(added)))
        strength = weights.gain * np.where(self.is_exclaimed, weights.emphasis, 1)
        return np.where(
            self.has_match, NEUTRAL + np.tanh(strength * total / (1 + mass) ** weights.crowding) / 2, np.nan
        )

    def words(self, of_cues: np.ndarray, of_negations: np.ndarray) -> Strings:
        """For each text, the words that raise its score, strongest first."""
        cues, labels = self.cues, len(self.labels) + 1
        added = np.concatenate([of_cues, of_negations])
        noticed = np.flatnonzero(added >= _NOTICEABLE)
        negator = np.append(self.negation_label, -1)[cues.negation]
        text, before, label = (
            np.concatenate(parts)[noticed].astype(np.int64)
            for parts in (
                (cues.text, self.negation_text),
                (negator + 1, np.zeros_like(self.negation_label)),
                (cues.label, self.negation_label),
            )
        )
        _, first, same = np.unique(
            (text * labels + before) * labels + label, return_index=True, return_inverse=True
        )
        named = first[np.argsort(text[first] + 1 / (1 + np.bincount(same, added[noticed])), kind="stable")]
        named = named[np.arange(len(named)) - np.searchsorted(text[named], text[named]) < _MOST_NAMED]
        space, comma = strings([" ", ", "])
        choices = pa.concat_arrays([strings([""]), self.labels])
        words = pc.ascii_ltrim(
            pc.binary_join_element_wise(take(choices, before[named]), take(self.labels, label[named]), space),
            " ",
        )
        bounds = np.searchsorted(text[named], np.arange(len(self.length) + 1)).astype(np.int32)
        lists = pa.Array.from_buffers(
            pa.list_(pa.string()), len(self.length), [None, pa.py_buffer(bounds)], children=[words]
        )
        return pc.binary_join(lists, comma)


def read_texts(texts: Strings, lang: str, lexicon: Lexicon) -> ReadTexts:
    plain = pc.replace_substring_regex(with_grawlixes(texts), _EMPTY_HEADING, r"\1 \2")
    text, record = read_words(plain.to_pylist(), adapter(lang), signs=True, apart=True), modifiers(lang)
    scopes, (entries, last) = Scopes(text, (), record), text.matches(lexicon)
    sign = np.full(len(text.lemmatised.words), np.nan)
    sign[text.lemmatised.signs] = valence_of(take(text.lemmatised.words, text.lemmatised.signs).to_pylist())
    is_rated = (entries >= 0) | ~np.isnan(sign).take(text.word)
    in_phrase, is_charged = (
        _in_phrases(last),
        (entries >= 0) & (abs(lexicon.charges) >= _CHARGED).take(entries),
    )
    degree, grades_next = _degrees(scopes, record.intensifiers, in_phrase, is_charged)
    is_negator, governor = _negations(scopes, lang, in_phrase)
    negators = np.flatnonzero(is_negator)

    at = np.flatnonzero(
        is_rated & (in_phrase | text.is_sign | (scopes.is_content & ~grades_next & ~is_negator))
    )
    entry, final, word = entries.take(at), last.take(at), text.word.take(at)
    governor = np.maximum(governor.take(at), governor.take(final))
    negation = np.where(governor >= 0, np.searchsorted(negators, governor), -1)
    contrast = next_of(scopes.among(record.contrasts))[at]
    condition = latest_of(scopes.among(record.conditions) & ~in_phrase)[at]
    words = len(text.lemmatised.words)
    smiling, smile = bracket_smileys(texts, lang)
    found = Cues(
        text=text.passage[at],
        entry=entry,
        sign=sign.take(word),
        negation=negation,
        degree=np.where(negation >= 0, 0, degree[at]),
        is_before_contrast=(contrast >= 0) & (scopes.sentence[contrast] == scopes.sentence[at]),
        is_unreal=scopes.in_question[at]
        | ((condition >= 0) & (scopes.clause[condition] == scopes.clause[at])),
        is_shouted=text.are_shouted(at),
        label=np.where((entry >= 0) & ((final > at) | (word != text.whole.take(at))), words + entry, word),
    )
    labels = pa.concat_arrays([text.lemmatised.words, entries_of(lexicon), strings(["(", ")"])])
    smileys = {
        "text": smiling,
        "entry": -1,
        "sign": smile,
        "negation": -1,
        "label": len(labels) - 2 + (smile > 0),
    }
    cues = Cues(
        **{
            name: np.concatenate([values, np.full(len(smiling), smileys.get(name, 0), values.dtype)])
            for name, values in vars(found).items()
        }
    )
    has_match = (
        np.bincount(np.concatenate([text.passage.compress(is_rated), smiling]), minlength=len(texts)) > 0
    )
    return ReadTexts(
        cues, text.passage[negators], text.word[negators], labels, has_match,
        holding(texts, b"!"), to_numpy(pc.utf8_length(texts)),
    )  # fmt: skip


def _in_phrases(last: np.ndarray) -> np.ndarray:
    """Whether each word is a part of a longer entry, which already allows for any negator or booster in it."""
    positions = np.arange(len(last))
    return np.maximum.accumulate(np.where(last > positions, last, -1)) >= positions


def _negations(scopes: Scopes, lang: str, in_phrase: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each word negates, and the position of the one that governs it."""
    affirms, denies, trails = (
        scopes.matching(opinions(lang).get("negation", {}).get(kind, ()))
        for kind in ("affirming", "denying", "trailing")
    )
    leads = (scopes.is_firm_negator & ~affirms) | scopes.among(modifiers(lang).privatives) | denies
    governor, trailing = scopes.governed_by(leads & ~in_phrase), np.flatnonzero(trails & ~in_phrase)
    # Only one word back, since people leave out the comma in `всё отлично проблем нет`.
    topic = latest_of(scopes.is_content)[trailing]
    is_near = (topic >= 0) & (scopes.clause[topic] == scopes.clause[trailing])
    governor[topic[is_near]] = trailing[is_near]
    return (leads | trails) & ~in_phrase, governor


def _degrees(
    scopes: Scopes, intensifiers: Iterable[str], in_phrase: np.ndarray, is_charged: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's degree, and whether it only grades the next word, as in *terribly good*."""
    own = np.where(in_phrase, 0, scopes.degree + scopes.among(intensifiers))
    graders = np.flatnonzero(own)
    heads = scopes.heads_of(graders)
    degree = np.bincount(heads[heads >= 0], own[graders[heads >= 0]], len(own)).clip(-1, 2)
    grades_next = np.zeros(len(own), bool)
    grades_next[graders[(heads > graders) & is_charged[heads]]] = True
    return degree, grades_next
