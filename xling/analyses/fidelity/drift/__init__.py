"""Drift: how far the feeling of each passage changed in translation. docs/drift.md describes the method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from itertools import pairwise

import numpy as np
import pandas as pd

from xling.analyses.fidelity.drift import feelings, model
from xling.analyses.fidelity.drift.evidence import Evidence, gather
from xling.analyses.fidelity.drift.findings import describe, mark_words
from xling.analyses.fidelity.drift.links import FIRM, View, link_sides
from xling.analyses.fidelity.drift.verdicts import Verdicts, verdicts_on
from xling.analyses.fidelity.drift.words import EMOTIVE, read_side
from xling.dictionary import NEUTRAL, Dictionary
from xling.dictionary.equating import CommonScale, common_scale
from xling.languages.adapter import Adapter, adapter, adapters
from xling.languages.arrays import release_memory
from xling.languages.modifiers import modifiers
from xling.languages.records import language
from xling.languages.running_text import read_words
from xling.models.judge import Judge
from xling.models.judge.judge import Judgement
from xling.provenance import Citation
from xling.translation import table
from xling.translation.interface import Translator
from xling.translation.stable import stable_pairs

THRESHOLD = 2.73
KINDS = (
    "reversed",
    "softened",
    "intensified",
    "emotion lost",
    "emotion added",
    "omitted",
    "added",
    "untranslated",
)
_LEAST_KNOWN = 1 / 3
"""Without the judge, this share of each side's content words must be rated or linked for a pair to be judged."""
_ANY_LANGUAGE = "xx"
_SLAB = 1_200_000
"""Characters of both sides. Longer texts are weighed a slab at a time, which bounds the memory."""
_NEGATED = -0.5
"""What a negation leaves of a word's charge: "not happy" is milder than "sad"."""


@dataclass(frozen=True, eq=False)
class Drift:
    segments: pd.DataFrame
    """A row for each pair: `drift`, `flagged`, `judged`, `kind`, `words`, `source_mean`, `target_mean`."""
    marks: pd.DataFrame
    """A row for each emotive or responsible word: `segment`, `side`, `start`, `end`, `score`, `kind`, `partner`."""
    word_scores: tuple[pd.DataFrame, pd.DataFrame]
    """For the source and the target, a row for each word: its `segment`, its `score`, and the `surplus` of that
    over an ordinary word's which the other side does not render."""
    neutral: float
    spread: float
    """The score of an ordinary word on the common scale, and the standard deviation of words' scores."""
    unchecked: str
    """What was not checked, in a sentence, or ""."""


@dataclass(frozen=True, eq=False)
class Detector:
    """All that is needed to judge passages of one pair of languages."""

    languages: tuple[str, str]
    dictionaries: tuple[Sequence[Dictionary], Sequence[Dictionary]]
    judge: Judge | None = None
    without_judge: str = "the judge was not used"
    """Why there is no judge."""
    translator: Translator | None = None
    glossary: Sequence[tuple[str, str]] = ()
    lemmatiser: str | None = None

    def measure(
        self, source: Sequence[str], target: Sequence[str], confidence: Sequence[float] | None = None
    ) -> Drift:
        """The drift of each source passage against the target passage in the same place.

        `confidence` is the aligner's in each pair. `kind` and `words` describe the likeliest change in a
        flagged pair. A pair that is not `judged` has a drift of 0.
        """
        judgements = self.judge.read(source, target) if self.judge else []
        sureness = np.ones(len(source)) if confidence is None else np.asarray(confidence, float)
        parts = [
            self._measure(source[slab], target[slab], sureness[slab], judgements[slab], slab.start)
            for slab in _slabs(source, target)
        ]
        segments, marks, *scores = (_joined(parts, place) for place in range(len(parts[0])))
        return Drift(
            segments, marks, (scores[0], scores[1]), self.scale.centre, self.scale.spread, self.unchecked
        )

    def _measure(
        self,
        source: Sequence[str],
        target: Sequence[str],
        confidence: np.ndarray,
        judgements: Sequence[Judgement],
        first: int,
    ) -> list[pd.DataFrame]:
        """The segments, marks and two sides' word scores of a slab whose passages are numbered from `first`."""
        release_memory()
        views, verdicts, evidence = self.examine(source, target, confidence, judgements)
        odds = [model.odds_of(view, found) for view, found in zip(views, evidence, strict=True)]
        judged = self._can_judge(views[0]) & self._can_judge(views[1])
        drift = model.drift_of(views, odds) * judged
        findings = describe(views, odds, verdicts, drift > THRESHOLD)
        kinds, words = np.full(len(source), None), np.full(len(source), "", object)
        for found in findings:
            kinds[found.passage] = kinds[found.passage] or found.kind
            words[found.passage] = "; ".join(filter(None, [words[found.passage], " → ".join(found.texts)]))
        segments = pd.DataFrame({"drift": drift, "flagged": drift > THRESHOLD, "judged": judged})
        segments["kind"], segments["words"] = pd.Series(kinds, dtype=object), pd.Series(words, dtype=str)
        scores = [
            self._word_scores(view, verdicts[side] if verdicts else None) for side, view in enumerate(views)
        ]
        for name, own_scores in zip(("source_mean", "target_mean"), scores, strict=True):
            segments[name] = own_scores.groupby("segment").score.mean()
        by_word = [mark_words(views, findings, self.scale), *scores]
        return [segments, *(rows.assign(segment=rows.segment + first) for rows in by_word)]

    def examine(
        self,
        source: Sequence[str],
        target: Sequence[str],
        confidence: np.ndarray,
        judgements: Sequence[Judgement],
    ) -> tuple[tuple[View, View], list[Verdicts] | None, list[Evidence]]:
        """For each side: its words with their links, the judge's verdicts on them, and the evidence of both."""
        sides = [
            read_side(texts, self.adapters[side], self.scale, side, self.languages[1 - side])
            for side, texts in enumerate((source, target))
        ]
        views = link_sides(
            sides[0], sides[1], self.translator, (self._glossary_lemmas(0), self._glossary_lemmas(1))
        )
        verdicts = verdicts_on(sides, judgements) if judgements else None
        evidence = [
            gather(
                view, (verdicts[side], verdicts[1 - side]) if verdicts else None, confidence, self._uses_links
            )
            for side, view in enumerate(views)
        ]
        return views, verdicts, evidence

    @cached_property
    def scale(self) -> CommonScale:
        translator = self.translator or (table.TableTranslator() if table.covers(self.languages) else None)
        if translator is None:
            return common_scale(self.dictionaries, pd.DataFrame(columns=[0, 1], dtype=str))
        # Starting from the language with fewer words is quicker, and gives the same pairs in both directions.
        start = min((0, 1), key=lambda side: (sum(map(len, self.dictionaries[side])), self.languages[side]))
        words = (word for dictionary in self.dictionaries[start] for word in dictionary.words)
        pairs = stable_pairs(translator, words, self.languages[start], self.languages[1 - start])
        scale = common_scale(self.dictionaries, pairs[list(self.languages)])
        # A dictionary that lists only words of feeling lists more unpleasant ones, and its median is no ordinary word.
        return replace(scale, centre=max(scale.centre, NEUTRAL))

    @cached_property
    def adapters(self) -> list[Adapter]:
        """The judge needs no lemmas, and where a language's words cannot be told apart, its clauses serve."""
        found = []
        for lang, dictionaries in zip(self.languages, self.dictionaries, strict=True):
            if not language(lang).spaced and not (lang == "zh" and find_spec("rjieba")):
                found.append(adapter(_ANY_LANGUAGE, "none"))
            else:
                lemmatiser = (
                    self.lemmatiser
                    if any(dictionaries) or self.translator or modifiers(lang).particle
                    else "none"
                )
                found.append(adapters(self.languages, lemmatiser)[lang])
        return found

    @property
    def citations(self) -> list[Citation]:
        parts = (self.judge, *self.dictionaries[0], *self.dictionaries[1], self.translator)
        shipped = [table.citation(), feelings.citation()] if table.covers(self.languages) else []
        return list(dict.fromkeys([part.citation for part in parts if part] + shipped))

    @property
    def unchecked(self) -> str:
        if self.judge:
            return ""
        if self._uses_links:
            return f"Only words were compared, and not what the sentences mean, because {self.without_judge}."
        names = " and ".join(language(lang).name for lang in self.languages)
        return f"Meaning and feeling were not checked: {self.without_judge}, and {names} have no word table."

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.dictionaries[0][0].dimension != "valence":
            notes.append("Drift was fitted on valence, and may flag more sound passages on this dimension.")
        if not all(map(any, self.dictionaries)):
            notes.append("Tone and arcs need a dictionary of each language. Register one with 'xling add'.")
        elif not self.scale.equated:
            notes.append(
                "The two languages' dictionaries share too few pairs of words to be put on one scale."
            )
        return notes

    @property
    def _uses_links(self) -> bool:
        """Beside the judge, a list of a few pairs would make every other word seem unrendered."""
        return table.covers(self.languages) or (self.translator is not None and self.judge is None)

    def _glossary_lemmas(self, side: int) -> list[list[str]]:
        text = read_words([pair[side] for pair in self.glossary], self.adapters[side])
        lemmas = np.array(self.adapters[side].lemmas(text.vocabulary), object)[text.word]
        return [lemmas[text.passage == number].tolist() for number in range(len(self.glossary))]

    def _can_judge(self, view: View) -> np.ndarray:
        own = view.own
        known = own.is_content & (~np.isnan(own.rated_charge) | (own.grade != 0) | (view.strength > 0))
        words, content, covered = (
            np.bincount(own.text.passage, chosen, own.places.passages)
            for chosen in (None, own.is_content, known)
        )
        return (words > 0) & (bool(self.judge) | (self._uses_links & (covered >= _LEAST_KNOWN * content)))

    def _word_scores(self, view: View, verdicts: Verdicts | None) -> pd.DataFrame:
        """A word that is rendered adds nothing to the tone, however its two languages' dictionaries rate it."""
        own = view.own
        if self._uses_links:
            unrendered = 1.0 * (view.best(view.likeness["table"] + view.likeness["intended"]) < FIRM)
        elif verdicts and all(map(any, self.dictionaries)):
            unrendered = verdicts.faulty
        else:
            unrendered = np.full(len(own), np.nan)
        is_feeling = ~own.scopes.is_light & (np.abs(own.charge) >= EMOTIVE)
        charge = own.charge * is_feeling * np.where(own.is_turned, _NEGATED, 1)
        surplus = self.scale.spread * charge * unrendered
        return pd.DataFrame(
            {"segment": own.text.passage.astype(np.int32), "score": own.score.clip(0, 1), "surplus": surplus}
        )


def _joined(parts: list[list[pd.DataFrame]], place: int) -> pd.DataFrame:
    """One of the tables of every slab. The slabs let go of theirs, so that a long text is not held twice."""
    release_memory()
    table = pd.concat([part[place] for part in parts], ignore_index=True)
    for part in parts:
        part[place] = pd.DataFrame()
    release_memory()
    return table


def _slabs(source: Sequence[str], target: Sequence[str]) -> list[slice]:
    """Runs of passages of about equal size."""
    sizes = np.cumsum([0, *(len(one) + len(other) for one, other in zip(source, target, strict=True))])
    cuts = np.searchsorted(sizes, np.linspace(0, sizes[-1], sizes[-1] // _SLAB + 2)[1:-1])
    return [
        slice(*ends) for ends in pairwise([0, *np.unique(cuts[cuts < len(source)]).tolist(), len(source)])
    ]
