"""Usage: both words of a translation get one score, so that only how often they are used can differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from xling.analyses.inputs.sides import Sides
from xling.comparators.entries import Band, outside_band
from xling.comparators.uncertainty import crossed_mean
from xling.counting.counts import Counts
from xling.dictionary import NEUTRAL, Dictionary
from xling.dictionary.equating import CommonScale, ratings_of
from xling.languages.adapter import Adapter
from xling.languages.modifiers import modifiers
from xling.provenance import Citation
from xling.stats import Interval, mean_and_influence, weighted_median
from xling.translation import table
from xling.translation.interface import is_among, positions_in
from xling.wording import word_set

_WEAKEST_HINT = 0.2
_GRAMMATICAL = word_set(
    "across against along apart around aside away back behind like can could must мочь смочь"
)
"""Particles, modal verbs and the preposition *like*. Raters find feeling in them, but grammar decides their use."""


@dataclass(frozen=True)
class Usage:
    """The first language's mean score minus the second's, when a word and its translation score the same."""

    delta_m: float
    interval: Interval | None
    """95%, over words and, when there are several, works."""
    n: int
    """The pairs of words that it rests on."""


@dataclass(frozen=True)
class Frequencies:
    """How often two languages use their words: in a corpus of each, or else by the shipped table."""

    corpora: Mapping[str, Counts] = field(default_factory=dict)
    adapters: Mapping[str, Adapter] = field(default_factory=dict)

    def shares(self, dictionary: Dictionary) -> np.ndarray:
        """Each entry's share of the running words. It is 0 for all in a language that has no frequencies."""
        lang = dictionary.language
        if self.corpora:
            tally = self.corpora[lang].tally(dictionary, self.adapters[lang])
            return tally.frequencies / max(tally.tokens, 1)
        if lang not in table.LANGUAGES:
            return np.zeros(len(dictionary))
        frequency = table.headwords(lang).frequency
        return np.append(frequency, 0)[positions_in(dictionary.words, frequency.index)]


class Bridge:
    """Links between two languages' words, strongest first, over which their counts are set against each other."""

    def __init__(self, links: pd.DataFrame, hints: pd.DataFrame | None = None) -> None:
        """`hints` are looser pairs, such as angry and сердиться, which may answer each other as a last resort."""
        self.languages = list(links)
        ends, self.words = zip(*(pd.factorize(links[lang]) for lang in self.languages), strict=True)
        self.ends = np.array(ends)
        """For each language and link, its word's position in `words`."""
        self._strongest = [np.flatnonzero(_are_first(side)) for side in self.ends]
        self._mutual = np.intersect1d(self._strongest[0], self._strongest[1], assume_unique=True)
        hinted = np.array(
            [
                positions_in([] if hints is None else hints[lang], words)
                for lang, words in zip(self.languages, self.words, strict=True)
            ]
        )
        hinted = hinted[:, (hinted >= 0).all(axis=0)]
        self._answers = np.hstack([self.ends, hinted])
        # What a hint answers is counted on the stronger of its two words' strongest links.
        hosts = np.minimum(self._strongest[0][hinted[0]], self._strongest[1][hinted[1]])
        self._hosts = np.concatenate([np.arange(len(links)), hosts])

    @classmethod
    def of(cls, sides: Sides) -> Self:
        links = sides.links
        if not isinstance(sides.translator, table.TableTranslator):
            return cls(links)
        for lang in sides.languages:
            # In a text, "hated" is nearly always a form of "hate".
            headwords = table.headwords(lang)
            links = links[~is_among(links[lang], headwords.index[headwords.inflected])]
        looser = table.renderings(*table.LANGUAGES)
        looser = looser[looser.score.between(_WEAKEST_HINT, table.ACCEPTED, "left")]
        hints = looser.sort_values("score", ascending=False, kind="stable")[["word", "translation"]]
        return cls(links, hints.set_axis(table.LANGUAGES, axis="columns"))

    def tally(self, counts: Counts, adapter: Adapter) -> np.ndarray:
        """How often a text uses each of its language's `words`."""
        return counts.tally(self.word_lists[counts.language], adapter).frequencies

    def scores(self, scale: CommonScale) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Each link's one score, the mean of what the two languages give its words; and each dictionary's own.

        A score is NaN where there is no rating, and for grammatical words, which languages need in different amounts.
        """
        by_language, by_dictionary = {}, {}
        for lang, ruler, ends in zip(self.languages, scale.rulers, self.ends, strict=True):
            ratings = ratings_of(ruler.dictionaries, self.word_lists[lang].words)[ends]
            ratings[self._is_grammar] = np.nan
            by_language[lang] = ruler.combine(ratings)
            for dictionary, linked in zip(ruler.dictionaries, ruler.equating.apply(ratings).T, strict=True):
                by_dictionary[dictionary.name] = linked
        return pd.DataFrame(by_language).mean(axis="columns").to_numpy(), by_dictionary

    def carry(self, counts: Sequence[np.ndarray]) -> tuple[np.ndarray, float]:
        """Each language's counts, moved from its words onto the links; and the first's usual ratio to the second's.

        A link takes as many uses from both its words as they have left, strongest link first, so a word is
        answered by whichever of its renderings the other side uses. What is left of a word goes to its strongest link.
        """
        firsts, seconds = self._answers
        used = np.flatnonzero((counts[0][firsts] > 0) & (counts[1][seconds] > 0))
        mutual = np.intersect1d(used, self._mutual, assume_unique=True)
        ratio = _usual_ratio(counts[0][firsts[mutual]], counts[1][seconds[mutual]]) or _ratio_of_sums(counts)
        left, answered = (counts[0].astype(float), ratio * counts[1]), np.zeros(len(firsts))
        while len(used):
            # Links that wait for no stronger one have no word in common, so they can take their turns at once.
            ready = used[_are_first(firsts[used]) & _are_first(seconds[used])]
            answered[ready] = np.minimum(left[0][firsts[ready]], left[1][seconds[ready]])
            left[0][firsts[ready]] -= answered[ready]
            left[1][seconds[ready]] -= answered[ready]
            used = used[(left[0][firsts[used]] > 0) & (left[1][seconds[used]] > 0)]
        carried = np.zeros(self.ends.shape)
        carried += np.bincount(self._hosts, answered, len(self.ends[0]))
        for side, strongest, rest in zip(carried, self._strongest, left, strict=True):
            side[strongest] += rest
        carried[1] /= ratio
        return carried, ratio

    @cached_property
    def _is_grammar(self) -> np.ndarray:
        found = np.zeros(self.ends.shape[1], bool)
        for record, words, ends in zip(map(modifiers, self.languages), self.words, self.ends, strict=True):
            listed = words.isin(record.function_words | record.negators | record.concord | _GRAMMATICAL)
            found |= (listed | words.str.fullmatch(record.particle))[ends]
        return found

    @cached_property
    def word_lists(self) -> dict[str, Dictionary]:
        """Each language's `words`, as a list in which a text's words can be looked up."""
        return {
            lang: Dictionary(Citation("links"), lang, words.tolist(), {}, entries="forms")
            for lang, words in zip(self.languages, self.words, strict=True)
        }


def outside_common_band(scores: np.ndarray, scale: CommonScale, neutral: Band) -> np.ndarray:
    """Which links are scored and kept. The band is laid about the ordinary word, so no dictionary's offset moves it."""
    return ~np.isnan(scores) & outside_band(scores - scale.centre + NEUTRAL, neutral)


def usage_of_languages(
    bridge: Bridge, scale: CommonScale, frequencies: Frequencies
) -> tuple[Usage, pd.DataFrame]:
    """Usage by all the dictionaries together, and by each one's scores alone."""
    carried, _ = bridge.carry([frequencies.shares(words) for words in bridge.word_lists.values()])

    def by(scores: np.ndarray) -> Usage:
        return usage(scores, [carried * ~np.isnan(scores)])

    together, by_dictionary = bridge.scores(scale)
    rows = [
        (name, found.n, found.delta_m, *(found.interval or (np.nan, np.nan)))
        for name, scores in by_dictionary.items()
        if (found := by(scores)).n
    ]
    return by(together), pd.DataFrame(rows, columns=["dictionary", "n", "delta_m", "low", "high"])


def usage(scores: np.ndarray, carried: Sequence[np.ndarray], works: Sequence[str] = ("",)) -> Usage:
    """The mean difference over pairs of texts, each `carried` onto links with these scores. A work counts once."""
    gaps, pulls, used, kept = [], [], np.zeros(len(scores), bool), []
    for counts, work in zip(carried, works, strict=True):
        (ours, our_pulls), (theirs, their_pulls) = (mean_and_influence(scores, side) for side in counts)
        if not np.isnan(ours - theirs):
            gaps.append(ours - theirs)
            pulls.append(our_pulls - their_pulls)
            kept.append(work)
            used |= counts.any(axis=0)
    if not gaps:
        return Usage(np.nan, None, 0)
    _, levels, sizes = np.unique(kept, return_inverse=True, return_counts=True)
    stacked, words = np.array(pulls)[:, used], int(used.sum())
    mean = crossed_mean(
        np.array(gaps), 1 / sizes[levels] / len(sizes), stacked @ stacked.T, words, {"works": levels}
    )
    return Usage(mean.value, mean.interval, words)


def _are_first(words: np.ndarray) -> np.ndarray:
    return ~pd.Index(words).duplicated()


def _usual_ratio(ours: np.ndarray, theirs: np.ndarray) -> float | None:
    """The median ratio of a word's count to its partner's, which is 1 for a text and its translation."""
    return (
        float(np.exp(weighted_median(np.log(ours / theirs), np.sqrt(ours * theirs)))) if len(ours) else None
    )


def _ratio_of_sums(counts: Sequence[np.ndarray]) -> float:
    return float(counts[0].sum() / counts[1].sum()) if counts[0].any() and counts[1].any() else 1.0
