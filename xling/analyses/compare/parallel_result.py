"""The result of `parallel`."""

import operator
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any, Self

import numpy as np
import pandas as pd

from xling.analyses.compare import contributions
from xling.analyses.compare.categories import category_summary, category_table
from xling.analyses.compare.positivity import positivity
from xling.analyses.compare.usage import Bridge, Frequencies, Usage, outside_common_band, usage
from xling.analyses.compare.verdict import RATERS, SIGNED_COLUMNS, Verdict, usage_in_words
from xling.analyses.inputs.sides import Sides
from xling.comparators.delta_m import stretches
from xling.comparators.entries import Band
from xling.comparators.grid import Grid
from xling.comparators.parallel import ParallelTexts
from xling.counting.counts import Counts
from xling.dictionary import CategoryDictionary
from xling.dictionary.weights import Weighting
from xling.languages.records import language
from xling.provenance import sign
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import signed, span
from xling.report.result import Result
from xling.stats import Interval
from xling.wording import counted

FEWEST_WORKS = 3
"""With fewer, a difference may be the translator's or the book's."""


class Parallel(Result):
    title = "Originals against their translations"
    signed_columns = SIGNED_COLUMNS

    languages: tuple[str, str]
    dimension: str
    neutral: Band
    verdict: str | None
    delta_m: float
    interval: Interval | None
    interval_reason: str | None
    word_interval: Interval | None
    linked_delta_m: float
    linked_interval: Interval | None
    type_delta_m: float
    stable_delta_m: float
    """By token, on the words of stable pairs alone."""
    usage: Usage
    """The part of ΔM that comes from which words the texts use."""
    rating: float
    """The rest of ΔM, which comes from how the dictionaries rate words and which they list."""
    pairs: pd.DataFrame
    """A row for each translation and pair of dictionaries."""
    measures: pd.DataFrame
    by_work: pd.DataFrame
    by_direction: pd.DataFrame
    by_pair: pd.DataFrame
    variance: pd.DataFrame
    left_out: pd.DataFrame
    positivity: pd.DataFrame
    positivity_by_frequency: pd.DataFrame
    categories: pd.DataFrame
    _verdict: Verdict
    _texts: ParallelTexts
    _sides: Sides
    _bridge: Bridge

    @classmethod
    def of(
        cls,
        texts: ParallelTexts,
        sides: Sides,
        neutral: Band,
        weighting: Weighting,
        categorical: Sequence[CategoryDictionary] = (),
    ) -> Self:
        grid = texts.grid(neutral)
        linked = texts.grid(neutral, stretch=stretches(sides.scale)) if sides.scale.equated else None
        others = {"type": texts.grid(neutral, "type"), "stable": texts.grid(neutral, stable_only=True)}
        verdict = Verdict.of(grid, linked, weighting)
        by_type, on_stable = (item.estimate(weighting) for item in others.values())
        measures = {
            "by token": verdict.estimate,
            "by type": by_type,
            "by token, on stable pairs alone": on_stable,
            "by token, with scales linked": verdict.linked,
        }

        def summed_up(columns: list[str]) -> pd.DataFrame:
            coverage = grid.cells.groupby(columns, sort=False)[["first_coverage", "second_coverage"]].mean()
            beside = {
                f"{name}_delta_m": other.by(columns, weighting).delta_m for name, other in others.items()
            }
            return grid.by(columns, weighting).assign(**beside).join(coverage.reset_index(drop=True))

        bridge, (first, second) = Bridge.of(sides), sides.languages
        overall, usage_by_work = _usages(texts, bridge, sides, neutral)
        by_work = summed_up(["translation", "direction"]).join(usage_by_work, on="translation")
        by_dictionary, by_frequency = positivity(
            sides.dictionaries, Frequencies(pooled_texts(texts), texts.adapters)
        )
        works = [(text.translation, text.counts[first], text.counts[second]) for text in texts.texts]
        return cls(
            provenance=sign(
                texts=list(dict.fromkeys(counts for text in texts.texts for counts in text.counts.values())),
                **sides.settings(),
                lemmatiser=[texts.adapters[code] for code in sides.languages],
                neutral=neutral,
                weighting=weighting,
                **({"categories": list(categorical)} if categorical else {}),
            ),
            notes=sides.notes(),
            languages=sides.languages,
            dimension=sides.dimension,
            neutral=neutral,
            verdict=verdict.language if _works(grid.cells) >= FEWEST_WORKS else None,
            **verdict.fields(),
            type_delta_m=by_type.delta_m,
            stable_delta_m=on_stable.delta_m,
            usage=overall,
            rating=verdict.estimate.delta_m - overall.delta_m,
            pairs=grid.table(weighting).assign(
                **{f"{name}_delta_m": other.cells.delta_m for name, other in others.items()}
            ),
            measures=pd.DataFrame(
                [{"measure": name} | item.row() for name, item in measures.items() if item]
            ),
            by_work=by_work.assign(rating=by_work.delta_m - by_work.usage),
            by_direction=_by_direction(grid, linked, weighting),
            by_pair=summed_up(["first", "second"]).drop(columns=["low", "high"]),
            variance=verdict.estimate.variance_table(),
            left_out=grid.left_out(weighting),
            positivity=by_dictionary,
            positivity_by_frequency=by_frequency,
            categories=category_table(works, categorical, texts.adapters),
            _verdict=verdict,
            _texts=texts,
            _sides=sides,
            _bridge=bridge,
        )

    def summary(self) -> list[str]:
        categories = category_summary(self.categories, self.languages)
        return [*categories, *self.findings(), RATERS, *self._verdict.advice(self.dimension)]

    def findings(self) -> list[str]:
        verdict, works = self._verdict, _works(self.pairs)
        if not works:
            return [verdict.answer(self.dimension, "texts")]
        if works >= FEWEST_WORKS:
            answer = f"{verdict.answer(self.dimension, 'texts')} It rests on {works} works."
        else:
            doubt = f"Its 95% interval is {span(self.interval)}." if self.interval else self.interval_reason
            answer = (
                f"On {counted(works, 'work')}, ΔM, {verdict.difference}, is {signed(self.delta_m)}. {doubt} "
                "Fewer than three works give no verdict on the languages."
            )
        first, second = verdict.names
        band = (
            "With scores between {:g} and {:g} dropped, the".format(*self.neutral) if self.neutral else "The"
        )
        detail = (
            f"ΔM is by token. By type it is {signed(self.type_delta_m)}, and on stable pairs alone "
            f"{signed(self.stable_delta_m)}. {band} dictionaries cover {self.pairs.first_coverage.mean():.0%} of "
            f"the {first} words and {self.pairs.second_coverage.mean():.0%} of the {second} ones, on average."
        )
        return [answer, *self.usage_finding(), " ".join([detail, *verdict.checks()])]

    def usage_finding(self) -> list[str]:
        if not self.usage.n:
            return []
        first, second = (f"the {name} pages" for name in self._verdict.names)
        return [
            f"{usage_in_words(self.usage, (first, second), self.dimension)} The other {signed(self.rating)} of ΔM "
            "comes from how the dictionaries rate words, and which they list."
        ]

    def printed_tables(self) -> dict[str, Any]:
        if len(self.categories):
            return {"categories": self.categories}
        if len(self.by_work) == 1:
            return {"by_pair": self.by_pair.drop(columns=["word_low", "word_high"])}
        by_work = self.by_work[["translation", "delta_m", "low", "high", "usage", "rating"]]
        return {"by_work": by_work, "by_direction": self.by_direction.drop(columns=["word_low", "word_high"])}

    def sections(self) -> list[Section]:
        from xling.analyses.compare import figures, sections

        axis, names = f"ΔM, {self._verdict.difference}", sections.headings(self._verdict.names)
        folded = partial(Table, rows=100, folded=True, headings=names)
        blocks: list[Block] = [
            "A translation says what its original says, so a difference in mean score, ΔM, is owed to the languages, "
            "the translator or the dictionaries. By token a word counts as often as it occurs, and by type once. "
            "Stable pairs are words that come back when translated there and back.",
            Table("text_measures", self.measures, "ΔM of the texts, by each way of counting"),
            self._by_pair_plot(axis),
            folded("texts_by_pair", self.by_pair, "ΔM of the texts for each pair of dictionaries"),
        ]
        if len(self.by_work) > 1:
            blocks += [
                Plot(
                    "texts_by_work",
                    partial(figures.usage_by_work, self.by_work, axis),
                    "For each translation, the whole ΔM (grey diamonds) and the part of it that is usage (blue, with "
                    "its 95% interval over words). Usage is the difference that is left when a word and its "
                    f"translation get one score. {' '.join(self.usage_finding())}",
                ),
                Table("texts_by_direction", self.by_direction, "ΔM for each direction of translation"),
                folded("texts_by_work", self.by_work, "ΔM for each translation, split into usage and rating"),
            ]
        blocks.append(sections.variance_table("text_variance", self.variance))
        if len(self.left_out):
            blocks.append(
                folded("texts_left_out", self.left_out, "ΔM of the texts with each dictionary left out")
            )
        blocks.append(folded("texts", self.pairs, "ΔM of every translation by every pair of dictionaries"))
        by_frequency = sections.positivity(
            self.positivity,
            self.positivity_by_frequency,
            self.dimension,
            "text_positivity",
            " in these texts",
        )
        categories = sections.categories(self.categories, self.languages) if len(self.categories) else None
        return list(
            filter(None, [categories, Section("Parallel texts", blocks), self._shift(), by_frequency])
        )

    def _by_pair_plot(self, axis: str) -> Plot:
        from xling.analyses.compare import figures

        cells, by_pair = (
            table.assign(pair=table["first"] + " − " + table["second"])
            for table in (self.pairs, self.by_pair.sort_values("second", kind="stable"))
        )
        if len(self.by_work) > 1:
            draw = partial(figures.spread, cells, by_pair, "pair", axis)
            marks = "Dots are translations, boxes hold their middle half, and diamonds are their means."
        else:
            draw = partial(figures.forest, by_pair, "pair", axis)
            marks = "Lines are 95% intervals over words."
        ends = " to ".join(dict.fromkeys(map(signed, by_pair.delta_m.agg(["min", "max"]))))
        return Plot(
            "texts_by_pair",
            draw,
            f"ΔM, the difference between the mean word scores of a text and its translation, for each pair of "
            f"dictionaries. {marks} By pair it is {ends}.",
        )

    def _shift(self) -> Section | None:
        """Of the longest translation."""
        from xling.analyses.compare.sections import shift_blocks

        longest = max(self._texts.texts, key=lambda text: text.counts[self.languages[0]].tokens)
        counts = [longest.counts[code] for code in self.languages]
        lookups = [self._texts.adapters[code] for code in self.languages]
        words = contributions.on_one_scale(counts, lookups, self._bridge, self._sides.scale, self.neutral)
        if words.contribution.isna().all():
            return None
        lead = f"The difference in usage for {longest.translation}, {signed(words.contribution.sum())}, word by word."
        first, second = (f"the {name} text" for name in self._verdict.names)
        return Section("Which words make the difference", [lead, *shift_blocks(words, first, second)])


def pooled_texts(texts: ParallelTexts) -> dict[str, Counts]:
    """Each language's side of all the works as one corpus, with one translation of each."""
    one_each = {text.work: text for text in reversed(texts.texts)}.values()
    return {code: reduce(operator.add, (text.counts[code] for text in one_each)) for code in texts.adapters}


def _works(cells: pd.DataFrame) -> int:
    return cells.dropna(subset="delta_m").work.nunique()


def _usages(texts: ParallelTexts, bridge: Bridge, sides: Sides, neutral: Band) -> tuple[Usage, pd.DataFrame]:
    """Over all the works, and for each translation."""
    scores, _ = bridge.scores(sides.scale)
    kept = outside_common_band(scores, sides.scale, neutral)
    tallies = zip(*map(texts.tallies, bridge.word_lists.values()), strict=True)
    carried = [bridge.carry([side.frequencies for side in both])[0][:, kept] for both in tallies]
    each = {
        text.translation: usage(scores[kept], [counts])
        for text, counts in zip(texts.texts, carried, strict=True)
    }
    rows = [(found.delta_m, *(found.interval or (np.nan, np.nan))) for found in each.values()]
    return (
        usage(scores[kept], carried, [text.work for text in texts.texts]),
        pd.DataFrame(rows, list(each), ["usage", "usage_low", "usage_high"]),
    )


def _by_direction(grid: Grid, linked: Grid | None, weighting: Weighting) -> pd.DataFrame:
    rows = []
    for direction in grid.cells.direction.unique():
        chosen = grid.cells.direction == direction
        verdict = Verdict.of(grid.where(chosen), linked and linked.where(chosen), weighting)
        row = {"direction": direction, "works": _works(grid.cells[chosen])} | verdict.estimate.row()
        if row["works"] < FEWEST_WORKS:
            row |= {"low": np.nan, "high": np.nan, "verdict": "none: fewer than three works"}
        elif verdict.estimate.interval is None:
            row["verdict"] = "none: too few dictionaries"
        else:
            row["verdict"] = (
                f"{language(verdict.language).name} is higher" if verdict.language else "no clear difference"
            )
        rows.append(row)
    return pd.DataFrame(rows)
