"""The results of `compare`."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd

from xling.analyses.compare.differences import Differences
from xling.analyses.compare.domains import Domains
from xling.analyses.compare.positivity import positivity, positivity_in_words
from xling.analyses.compare.usage import Bridge, Frequencies, Usage, usage_of_languages
from xling.analyses.compare.verdict import RATERS, SIGNED_COLUMNS, USAGE_LIMITS, Verdict, usage_in_words
from xling.analyses.inputs.sides import Sides
from xling.comparators.delta_m import control, gaps, rated, scale_profile, stretches, word_grid
from xling.comparators.grid import FEWEST_WORDS, Grid
from xling.dictionary.weights import Weighting
from xling.languages.records import language
from xling.provenance import joined, sign
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import signed
from xling.report.result import Result
from xling.stats import Interval
from xling.translation import table
from xling.wording import counted, listed

_EXAMPLES = 10


class Comparison(Result):
    title = "Two languages compared on translation-stable words"
    signed_columns = SIGNED_COLUMNS

    languages: tuple[str, str]
    dimension: str
    verdict: str | None
    """The code of the language that is rated higher, if `interval` and `linked_interval` both say so."""
    delta_m: float
    interval: Interval | None
    interval_reason: str | None
    """Why `interval` is missing."""
    word_interval: Interval | None
    linked_delta_m: float
    """With every dictionary's scores given one spread about the middle of the scale."""
    linked_interval: Interval | None
    plain_delta_m: float
    """With equal weights."""
    usage: Usage
    pairs: pd.DataFrame
    variance: pd.DataFrame
    left_out: pd.DataFrame
    control: pd.DataFrame
    largest_gaps: pd.DataFrame
    smallest_gaps: pd.DataFrame
    usage_by_dictionary: pd.DataFrame
    words: pd.DataFrame
    domains: pd.DataFrame
    replication: pd.DataFrame
    positivity: pd.DataFrame
    positivity_by_frequency: pd.DataFrame
    _verdict: Verdict
    _differences: Differences
    _frequencies: Frequencies

    @classmethod
    def of(
        cls,
        sides: Sides,
        weighting: Weighting,
        frequencies: Frequencies,
        domains: Domains,
        *,
        common: bool = False,
    ) -> Self:
        scores, scale = rated(sides.pairs, sides.dictionaries), sides.scale
        kept = (np.all if common else np.any)(scores.notna().to_numpy(), axis=1)
        scores, stable = scores[kept], sides.pairs.loc[kept, list(sides.languages)]
        grid = word_grid(scores, sides.firsts, sides.seconds)
        linked = word_grid(scores, sides.firsts, sides.seconds, stretches(scale)) if scale.equated else None
        verdict, examples = Verdict.of(grid, linked, weighting), _gaps_of_largest_pair(stable, grid)
        differences = Differences.of(stable, scale, domains)
        usage, usage_by_dictionary = usage_of_languages(Bridge.of(sides), scale, frequencies)
        by_dictionary, by_frequency = positivity(sides.dictionaries, frequencies)
        return cls(
            provenance=sign(
                **sides.settings(),
                weighting=weighting,
                words="common" if common else "all",
                frequencies=list(frequencies.corpora.values())
                or (table.citation() if len(by_dictionary) else None),
                domains=domains if len(differences.domains) else None,
            ),
            notes=(
                *sides.notes(),
                *_doubtful_pairs(pairs := _pair_table(scores, grid, linked, weighting), grid),
            ),
            languages=sides.languages,
            dimension=sides.dimension,
            verdict=verdict.language,
            **verdict.fields(),
            plain_delta_m=grid.estimate("equal").delta_m,
            usage=usage,
            pairs=pairs,
            variance=verdict.estimate.variance_table(),
            left_out=grid.left_out(weighting),
            control=control(sides.firsts, sides.seconds),
            largest_gaps=examples.head(_EXAMPLES),
            smallest_gaps=examples[::-1].head(_EXAMPLES).reset_index(drop=True),
            usage_by_dictionary=usage_by_dictionary,
            words=differences.words,
            domains=differences.domains,
            replication=differences.replication,
            positivity=by_dictionary,
            positivity_by_frequency=by_frequency,
            _verdict=verdict,
            _differences=differences,
            _frequencies=frequencies,
        )

    @property
    def judgement(self) -> Verdict:
        """The estimates behind `verdict`, and their wording."""
        return self._verdict

    def summary(self) -> list[str]:
        paragraphs = [
            self._verdict.answer(self.dimension),
            " ".join([*self.spread(), *self._verdict.checks()]),
            " ".join([self.usage_finding(), *positivity_in_words(self.positivity, self.dimension)]),
            " ".join([*self.word_finding(), *self._differences.domains_in_words(self.dimension)]),
            f"{RATERS} {USAGE_LIMITS}" if self.usage.n else RATERS,
            *self._verdict.advice(self.dimension),
        ]
        return list(filter(None, paragraphs))

    def usage_finding(self) -> str:
        first, second = self._verdict.names
        if self.usage.n:
            users = "the {} texts" if self._frequencies.corpora else "writers of {}"
            return usage_in_words(self.usage, (users.format(first), users.format(second)), self.dimension)
        if self._frequencies.corpora or table.covers(self.languages):
            return "Usage cannot be compared, since no paired word is both rated and used."
        return f"To compare usage as well, give a corpus in {first} and one in {second} with --corpora."

    def word_finding(self) -> list[str]:
        return self._differences.words_in_words(self.dimension)

    def spread(self) -> list[str]:
        """Sentences on how far the dictionaries disagree."""
        scored = self.pairs[self.pairs.weight > 0]
        if len(scored) < 2:
            return [f"It rests on {counted(int(self.pairs.n.max()), 'translation-stable word')}."]
        sizes = " to ".join(f"{n:,}" for n in sorted({scored.n.min(), scored.n.max()}))
        sentences = [
            f"Over {len(scored)} pairs of dictionaries, with {sizes} translation-stable words each, "
            f"ΔM runs from {signed(scored.delta_m.min())} to {signed(scored.delta_m.max())}."
        ]
        if len(within := self.control[self.control.n >= FEWEST_WORDS]):
            widest = within.loc[within.delta_m.abs().idxmax()]
            sentences.append(
                f"Two {language(widest.language).name} dictionaries, {widest['first']} and {widest['second']}, "
                f"differ by {abs(widest.delta_m):.4f} on the very same words."
            )
        return sentences

    def printed_tables(self) -> dict[str, Any]:
        return {
            "pairs": self.pairs[
                ["first", "second", "n", "spearman", "slope", "delta_m", "linked_delta_m", "weight"]
            ]
        }

    def sections(self) -> list[Section]:
        from xling.analyses.compare import sections

        verdict, dimension = self._verdict, self.dimension
        found = [
            sections.ratings(self.pairs, verdict, dimension),
            sections.doubts(self.variance, self.left_out, self.control, verdict)
            if len(self.pairs) > 1
            else None,
            sections.usage(
                self.usage, self.usage_by_dictionary, self.usage_finding(), verdict, self._frequencies
            ),
            sections.positivity(self.positivity, self.positivity_by_frequency, dimension, "positivity"),
            sections.words(self._differences, dimension),
            sections.domains(self._differences, dimension),
            sections.examples(self.largest_gaps, self.smallest_gaps, verdict),
        ]
        return list(filter(None, found))


def _pair_table(scores: pd.DataFrame, grid: Grid, linked: Grid | None, weighting: Weighting) -> pd.DataFrame:
    pairs = grid.table(weighting)
    names = zip(pairs["first"], pairs["second"], strict=True)
    profiles = pd.DataFrame(
        [scale_profile(scores[first].to_numpy(), scores[second].to_numpy()) for first, second in names]
    )
    pairs.insert(3, "spearman", profiles.pop("spearman"))
    return pairs.join(profiles).assign(linked_delta_m=linked.cells.delta_m if linked else float("nan"))


def _doubtful_pairs(pairs: pd.DataFrame, grid: Grid) -> list[str]:
    names = pairs["first"] + " with " + pairs["second"]
    notes = {
        "These pairs of dictionaries have too few stable words to count: {}.": ~grid.sound,
        "These correlate negatively, so a scale may be reversed (see xling audit): {}.": grid.sound
        & (pairs.spearman < -0.3),
    }
    return [note.format(listed(names[which].tolist())) for note, which in notes.items() if which.any()]


def _gaps_of_largest_pair(stable: pd.DataFrame, grid: Grid) -> pd.DataFrame:
    first, second = grid.largest_pair()
    examples = gaps(stable, first, second)
    examples.insert(0, "first", first.name)
    examples.insert(3, "second", second.name)
    return examples


class Comparisons(Result):
    """Every two of three or more languages. `result["en", "es"]` is one comparison in full."""

    title = "Languages compared on translation-stable words"
    signed_columns = SIGNED_COLUMNS

    comparisons: pd.DataFrame
    pairs: pd.DataFrame
    _parts: Sequence[Comparison]

    @classmethod
    def of(cls, parts: Sequence[Comparison]) -> Self:
        rows = [
            dict(zip(("first_language", "second_language"), part.languages, strict=True))
            | part.judgement.estimate.row()
            | {"interval_reason": part.interval_reason, "verdict": part.verdict}
            for part in parts
        ]
        return cls(
            provenance=joined([part.provenance for part in parts]),
            notes=tuple(note for part in parts for note in part.notes),
            comparisons=pd.DataFrame(rows),
            pairs=pd.concat([part.pairs for part in parts], ignore_index=True),
            _parts=parts,
        )

    def __getitem__(self, languages: tuple[str, str]) -> Comparison:
        return {part.languages: part for part in self._parts}[languages]

    def summary(self) -> list[str]:
        names = list(dict.fromkeys(language(code).name for part in self._parts for code in part.languages))
        decided = sum(part.verdict is not None for part in self._parts)
        return [
            f"Of the {len(self._parts)} comparisons among {listed(names)}, {decided or 'none'} gave a verdict.",
            *(part.judgement.answer(part.dimension) for part in self._parts),
            RATERS,
        ]

    def printed_tables(self) -> dict[str, Any]:
        return {"comparisons": self.comparisons.drop(columns="interval_reason")}

    def sections(self) -> list[Section]:
        from xling.analyses.compare import figures, sections

        labelled = self.comparisons.assign(label=[part.judgement.difference for part in self._parts])
        blocks: list[Block] = [
            sections.STABLE,
            Plot(
                "languages",
                partial(figures.forest, labelled, "label", "ΔM"),
                f"ΔM for each two languages. {sections.LINES}",
            ),
            Table("comparisons", self.comparisons, "ΔM and the verdict for each two languages", 100),
            Table("pairs", self.pairs, "ΔM for each pair of dictionaries", 200),
        ]
        return [Section("Translation-stable words", blocks)]
