"""The result of `study`."""

from functools import partial
from typing import Any

import pandas as pd

from xling.analyses.audit.result import Audit
from xling.analyses.compare.compare_result import Comparison
from xling.analyses.compare.parallel_result import Parallel
from xling.analyses.compare.verdict import RATERS, SIGNED_COLUMNS, USAGE_LIMITS
from xling.analyses.score.score import Scores
from xling.analyses.study.specifications import TEXT_CHOICES, WORD_CHOICES
from xling.languages.records import language
from xling.report.blocks import Block, Plot, Section, Table, blocks_in
from xling.report.cells import signed, span
from xling.report.result import Result
from xling.report.terms import Terms
from xling.wording import listed

FURTHER = "kotelnikov"
"""A human-rated dictionary that the paper lacks. It is too coarse to score texts by default, but one more witness."""
PUBLISHED = {"Dodds et al. 2015": 0.0263, "Solovyev and Ivleva 2024": -0.0185}


class Study(Result):
    title = "Is English or Russian the more positive language?"
    signed_columns = (*SIGNED_COLUMNS, *Audit.signed_columns, *Scores.signed_columns)
    borrowed_terms = ("compare",)

    word_specifications: pd.DataFrame
    text_specifications: pd.DataFrame
    audit: Audit
    words: Comparison
    texts: Parallel
    bias: Scores
    sample_only: bool
    """True when no real work is installed, so that `texts` and `bias` show the model-written sample story."""

    def data(self) -> dict[str, Any]:
        headline = {
            name: getattr(self.words, name)
            for name in (
                "verdict",
                "delta_m",
                "interval",
                "interval_reason",
                "word_interval",
                "usage",
                "pairs",
            )
        }
        fields = {
            name: value.data() if isinstance(value, Result) else value
            for name, value in super().data().items()
        }
        return headline | fields

    def printed_tables(self) -> dict[str, Any]:
        return {}

    def summary(self) -> list[str]:
        verdict = self.words.judgement
        differing = self.words.word_finding() or ["Too few words are rated on both sides to say."]
        if self.sample_only:
            on_texts = "The sample story stands in for real books. To get those, run: xling fetch books"
        else:
            answer, *split = self.texts.findings()[:-1] or self.texts.findings()
            on_texts = " ".join(
                ["The same questions are put to books and their translations.", answer, *split]
            )
        return [
            f"What is known: {self._known()}.",
            self._unknown(),
            f"Which words differ most: {differing[0][0].lower()}{differing[0][1:]}",
            " ".join([self._basis(), *self.words.spread(), *verdict.checks()]),
            on_texts,
            f"{RATERS} {USAGE_LIMITS}",
            *verdict.advice("valence"),
        ]

    def _known(self) -> str:
        usage, positivity = self.words.usage, self.words.positivity
        rising = (positivity.spearman_low > 0).groupby(positivity.language).all()
        names = [language(code).name for code in rising.index[rising]]
        clauses = [f"commoner words are more positive in {listed(names)}"] if names else []
        if usage.interval:
            first, second = self.words.judgement.names[:: 1 if usage.delta_m > 0 else -1]
            finding = f"{first} uses more positive words than {second}"
            if usage.interval[0] <= 0 <= usage.interval[1]:
                finding = "neither language clearly uses more positive words than the other"
            clauses.append(
                f"{finding} (English minus Russian is {signed(usage.delta_m)} on a scale from 0 to 1, with a 95% "
                f"interval of {span(usage.interval)})"
            )
        return ", and ".join(clauses) or "little, since these dictionaries rate too few words"

    def _unknown(self) -> str:
        words, first = self.words, "What is not known:"
        figure = f"ΔM, the mean difference between a word and its translation, is {signed(words.delta_m)}"
        if words.interval:
            figure += f", with a 95% interval of {span(words.interval)}"
        if words.verdict:
            name = language(words.verdict).name
            return f"{first} whether it is the language or its raters that make {name} words score higher ({figure})."
        reason = words.interval_reason or "The choice of dictionaries could account for the difference."
        return (
            f"{first} whether the same word feels more positive in either language, because "
            f"{reason[0].lower()}{reason[1:-1]} ({figure})."
        )

    def _basis(self) -> str:
        names = self.audit.dictionaries.groupby("language", sort=False)["name"]
        sides = [f"{listed(group.tolist())} for {language(str(code)).name}" for code, group in names]
        left_out = self.words.left_out.set_index("without").delta_m
        basis = f"This rests on {'; and on '.join(sides)}."
        if FURTHER in left_out:
            basis += f" Without {FURTHER}, which Solovyev and Ivleva did not use, ΔM is {signed(left_out[FURTHER])}."
        return basis

    def sections(self) -> list[Section]:
        # Its last section, on frequency, would repeat that of the words.
        texts = self.texts.sections()[:2]
        title = "Parallel texts: the sample story" if self.sample_only else texts[0].title
        texts[0] = Section(title, [*self.texts.findings(), *texts[0].blocks])
        audited = self.audit.lent_sections()
        audited[0] = Section(audited[0].title, [*self.audit.summary(), *audited[0].blocks])
        bias = blocks_in(self.bias.lent_sections())
        words = self.words.sections()
        return [
            *words[:-1],
            Section("Every defensible choice", self._curves()),
            *texts,
            Section("Positivity bias by type and by token", bias),
            *audited,
            words[-1],
        ]

    def _by_translator(self) -> list[str]:
        """The translator moves ΔM about as much as either published value, so it gets a sentence of its own."""
        curve = self.word_specifications.dropna(subset="delta_m")
        sizes = curve.dictionaries.str.count(",")
        usual = curve[(sizes == sizes.max()) & (curve.words == "all") & (curve.start != "en")]
        usual = usual.sort_values("weighting").drop_duplicates("translator", keep="last")
        values = [f"{signed(row.delta_m)} with '{row.translator}'" for row in usual.itertuples()]
        return (
            [f"The translator matters too: over all dictionaries ΔM is {listed(values)}."]
            if len(values) > 1
            else []
        )

    def _curves(self) -> list[Block]:
        from xling.analyses.compare.figures import specification_curve

        published = {f"{name}: {signed(value)}": value for name, value in PUBLISHED.items()}
        curves = {
            "word": ("On stable words", self.word_specifications, WORD_CHOICES),
            "text": (
                "On the sample story" if self.sample_only else "On parallel texts",
                self.text_specifications,
                TEXT_CHOICES,
            ),
        }
        blocks: list[Block] = [
            "A specification is one way of making every choice that the procedure leaves open.",
            *self._by_translator(),
        ]
        for kind, (where, table, choices) in curves.items():
            if table.delta_m.isna().all():
                continue
            found = _curve_in_words(table.dropna(subset="delta_m"))
            listing = Table(
                f"{kind}_specifications", table, f"{where}: ΔM of every specification", 20, folded=True
            )
            labels = {choice: Terms(["study"]).column(choice, listing).label for choice in choices}
            blocks += [
                Plot(
                    f"{kind}_specifications",
                    partial(specification_curve, table, labels, published, "ΔM, English minus Russian"),
                    f"{where}: ΔM under each combination of the choices marked below it, which the next table defines. "
                    "Dictionaries are taken all together, all but one, and in single pairs. Blue bars are 95% "
                    "intervals over words, grey ones over dictionaries too. Dashed lines are the two published "
                    f"values. The {found}",
                ),
                listing,
            ]
        return blocks


def _curve_in_words(table: pd.DataFrame) -> str:
    sentence = (
        f"{len(table):,} specifications give ΔM from {signed(table.delta_m.min())} to {signed(table.delta_m.max())}; "
        f"English is higher in {(table.delta_m > 0).mean():.0%} of them."
    )
    wide = table.dropna(subset="low")
    if wide.empty:
        return sentence
    decided = int((wide.low * wide.high > 0).sum())
    return f"{sentence} The interval excludes zero in {decided or 'none'} of the {len(wide):,} that have one."
