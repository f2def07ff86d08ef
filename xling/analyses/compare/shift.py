"""Why two texts' mean scores differ, word by word."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import pandas as pd

from xling.analyses.compare import contributions
from xling.analyses.compare.contributions import CAUSES
from xling.analyses.compare.two_texts import count_both
from xling.analyses.compare.usage import Bridge
from xling.analyses.inputs.dictionaries import (
    DictionariesLike,
    check_languages,
    dictionaries_for,
    named_dictionaries,
)
from xling.analyses.inputs.sides import Sides, load_sides
from xling.comparators.entries import Band, UsedEntries, checked_band
from xling.counting.counts import Counts
from xling.dictionary import Dictionary
from xling.errors import InputError
from xling.languages.adapter import Adapter, adapters
from xling.languages.records import language
from xling.provenance import sign
from xling.report.blocks import Section
from xling.report.cells import signed, span
from xling.report.result import Result
from xling.stats import Interval
from xling.translation.stable import ExclusionsLike
from xling.translation.translators import TranslatorLike
from xling.wording import listed

FEELING = (0.4, 0.6)
"""The default neutral band of valence on the common scale. The words outside it carry feeling."""
_CAUSES = {
    "rating": "words that the two dictionaries rate differently, or on different scales",
    "usage": "words used more or less often",
    "one_side": "words scored on one side only",
}


class Shift(Result):
    title = "Word shift"
    signed_columns = ("contribution", *CAUSES)
    printed_rows = 20

    text: str
    reference: str
    dictionaries: list[str]
    common_scale: bool
    """Whether a word and its translation have one score, pooled from all the dictionaries."""
    neutral: Band
    text_mean: float
    reference_mean: float
    difference: float
    """The text's mean minus the reference's. The words' contributions sum to it."""
    interval: Interval | None
    """95%, over words."""
    words: pd.DataFrame
    causes: pd.DataFrame

    @classmethod
    def of(
        cls,
        texts: Sequence[Counts],
        words: pd.DataFrame,
        dictionaries: Sequence[Dictionary],
        neutral: Band,
        common_scale: bool = False,
        **settings: object,
    ) -> Self:
        text_mean, reference_mean, interval = contributions.means(words)
        words = words.head(0) if math.isnan(text_mean - reference_mean) else words
        names = [item.citation.name for item in texts]
        if texts[0].language != texts[1].language:
            names = [
                f"{name} ({language(item.language).name})" for name, item in zip(names, texts, strict=True)
            ]
        elif names[0] == names[1]:
            names = [
                str(item.citation.path or role)
                for item, role in zip(texts, ("The text", "the reference"), strict=True)
            ]
        return cls(
            provenance=sign(texts=texts, dictionaries=dictionaries, **settings, neutral=neutral),
            text=names[0],
            reference=names[1],
            dictionaries=[item.name for item in dictionaries],
            common_scale=common_scale,
            neutral=neutral,
            text_mean=text_mean,
            reference_mean=reference_mean,
            difference=text_mean - reference_mean,
            interval=interval,
            words=words,
            causes=contributions.causes(words).head(len(CAUSES) if len(words) else 0),
        )

    def summary(self) -> list[str]:
        if math.isnan(self.difference):
            unscored = self.text if math.isnan(self.text_mean) else self.reference
            return [
                f"No word of {unscored} was scored, so there is no difference to explain.",
                self._method(),
            ]
        answer = (
            f"{self.text} scores {self.text_mean:.4f} and {self.reference} scores {self.reference_mean:.4f}: "
            f"a difference of {signed(self.difference)}"
        )
        if self.interval:
            chance = ", which includes zero" if self.interval[0] <= 0 <= self.interval[1] else ""
            answer += f", with a 95% interval over words of {span(self.interval)}{chance}"
        return [f"{answer}.", self._method()]

    def _method(self) -> str:
        band = (
            " Words between {:g} and {:g} are left out as neutral.".format(*self.neutral)
            if self.neutral
            else ""
        )
        if self.common_scale:
            return (
                f"A word and its translation have one score, from {listed(self.dictionaries)} on a common scale, "
                f"so the difference lies in which words are used.{band}"
            )
        parts = [
            f"{signed(total)} from {_CAUSES[cause]}" for cause, total in self.causes.itertuples(index=False)
        ]
        split = f" The difference is made of {'; '.join(parts)}." if len(parts) > 1 else ""
        return f"The scores are those of {listed(self.dictionaries)}.{band}{split}"

    def printed_tables(self) -> dict[str, Any]:
        hidden = ["share", "reference_share", *((*CAUSES, "reference_score") if self.common_scale else ())]
        return {"words": self.words.drop(columns=hidden)}

    def sections(self) -> list[Section]:
        from xling.analyses.compare.sections import shift_blocks

        if self.words.empty:
            return []
        return [Section("Each word's part", shift_blocks(self.words, self.text, self.reference))]


def shift(
    reference: Any,
    text: Any,
    *,
    dictionaries: DictionariesLike = None,
    dimension: str = "valence",
    lang: str | None = None,
    languages: Sequence[str] | None = None,
    neutral: Band = None,
    translator: TranslatorLike = None,
    exclude: ExclusionsLike = None,
    lemmatiser: str | None = None,
    preset: str | None = None,
    model: str | Path | None = None,
    encoding: str | None = None,
) -> Shift:
    """Each word's contribution to the difference between two texts' mean scores.

    Within a language the difference is `text` minus `reference`, by the dictionary that is named or else the
    installed one that knows the most words of the texts. Across languages it is English minus Russian, or the
    first of `languages` minus the second. A word and its translation then have one score, from all the
    dictionaries on a common scale, and nearly neutral words are left out. Name one dictionary for each language
    to have their own scores, and each contribution split into `rating`, `usage` and `one_side`.

    >>> result = shift("a happy day", "a sad day", dictionaries="warriner")
    >>> sorted(result.words.word), bool(result.difference < 0)
    (['day', 'happy', 'sad'], True)
    """
    neutral = checked_band(neutral)
    counts, order = count_both([reference, text], [lang, lang] if lang else languages, encoding)
    check_languages(dictionaries, order, dimension)
    lookups = list(adapters(order, lemmatiser, preset).values())
    if len(order) == 1:
        return _within_language(counts[::-1], dictionaries, dimension, lookups[0], neutral)
    counts.sort(key=lambda item: order.index(item.language))
    sides = load_sides(
        order, dictionaries, dimension, translator, exclude=exclude, model=model, encoding=encoding
    )
    if sorted(item.language for item in named_dictionaries(dictionaries)) == sorted(order):
        return _on_own_scales(counts, sides.through_one_lens(), lookups, neutral)
    neutral = neutral or (FEELING if dimension == "valence" else None)
    words = contributions.on_one_scale(counts, lookups, Bridge.of(sides), sides.scale, neutral)
    settings: dict[str, Any] = sides.settings() | {"scale": "common", "lemmatiser": lookups}
    return Shift.of(counts, words, neutral=neutral, common_scale=True, **settings)


def _within_language(
    texts: Sequence[Counts], names: DictionariesLike, dimension: str, lookup: Adapter, neutral: Band
) -> Shift:
    lang = lookup.language.code
    if len(named := [item.name for item in named_dictionaries(names) if item.language == lang]) > 1:
        raise InputError(f"Within a language, a word shift takes one dictionary, not {listed(named)}.")
    used = {
        item: [UsedEntries.of(text, item, lookup) for text in texts]
        for item in dictionaries_for(lang, names, dimension)
    }
    chosen = max(used, key=lambda item: sum(len(side.entries) for side in used[item]))
    text, reference = (side.outside(neutral) for side in used[chosen])
    words = contributions.within_language(text, reference, chosen)
    return Shift.of(texts, words, [chosen], neutral, dimension=dimension, lemmatiser=lookup)


def _on_own_scales(texts: Sequence[Counts], sides: Sides, lookups: Sequence[Adapter], neutral: Band) -> Shift:
    used = [
        UsedEntries.of(*side).outside(neutral)
        for side in zip(texts, sides.dictionaries, lookups, strict=True)
    ]
    words = contributions.on_own_scales(used, sides.dictionaries, lookups, sides.links, neutral)
    settings: dict[str, Any] = sides.settings() | {"lemmatiser": lookups}
    return Shift.of(texts, words, neutral=neutral, **settings)
