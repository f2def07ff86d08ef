"""The result of `audit`."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from xling.analyses.audit import agreement, consensus
from xling.analyses.audit.findings import FAULTS
from xling.analyses.audit.profile import by_language
from xling.analyses.audit.raters import FEWEST_RATERS, FEWEST_RATINGS
from xling.dictionary import Dictionary
from xling.dictionary.equating import FEWEST_SHARED
from xling.dictionary.storing import save_dictionary
from xling.errors import InputError
from xling.languages.records import language
from xling.report.blocks import Section
from xling.report.cells import cell, signed
from xling.report.result import Result
from xling.wording import counted, listed

_MOST_NAMED = 8


class Audit(Result):
    title = "Audit of sentiment dictionaries"
    signed_columns = ("gap", "offset", "intercept")

    dictionaries: pd.DataFrame
    pairs: pd.DataFrame
    """Each statistic's 95% interval is in its `_low` and `_high` columns."""
    findings: pd.DataFrame
    differing: pd.DataFrame
    """For each pair, the words with the largest gaps."""
    loners: pd.DataFrame
    conflicts: pd.DataFrame
    raters: pd.DataFrame
    """Reliability, with and without the raters that `panel` flags."""
    panel: pd.DataFrame
    """Each rater against the rest."""
    words: pd.DataFrame
    """Each word's number of ratings, mean, SD and interval, where a file keeps every rating."""
    categories: pd.DataFrame
    category_pairs: pd.DataFrame
    mismatches: pd.DataFrame
    """Likely homonyms and mistranslations among the stable pairs. `exclude=` takes this table."""
    coverage: pd.DataFrame
    _audited: Sequence[Dictionary]
    _named: Collection[str]
    """The summary is about these, not about the known dictionaries that were added as a yardstick."""

    def consensus(self, path: str | Path | None = None) -> Dictionary:
        """The dictionaries' mean on a common scale. A CSV `path` gets spreads and sources too."""
        if len(by_language(self._audited)) > 1 or len(self._audited) < 2:
            raise InputError(
                "A consensus needs two or more dictionaries with scores, all of one language. Name them."
            )
        if self._faults:
            raise InputError(f"{self._faults[0]} Mend that before making a consensus.")
        if not (self.pairs.n >= FEWEST_SHARED).any():
            raise InputError(f"The scales cannot be equated: no two of them share {FEWEST_SHARED} words.")
        dictionary, details = consensus.consensus(self._audited, Path(path).stem if path else "consensus")
        if path:
            save_dictionary(dictionary, Path(path), details, self.provenance.paths)
        return dictionary

    @property
    def paired(self) -> bool:
        """Whether two languages were joined, so that `mismatches` were looked for."""
        return bool(set(self.mismatches) & set(self.dictionaries.language))

    @property
    def _faults(self) -> list[str]:
        return self.findings.finding[self.findings.kind.isin(FAULTS)].tolist()

    def summary(self) -> list[str]:
        findings = self._about_named(self.findings)
        remarks = findings.finding[~findings.kind.isin(FAULTS)]
        return [
            *self._faults,
            *self._raters_in_words(),
            *self._least_agreeing(),
            *([self._agreement_in_words()] if self._audited else []),
            *self._categories_in_words(),
            *remarks,
            *self._lists_in_words(),
        ]

    def _raters_in_words(self) -> Iterator[str]:
        for row in self._about_named(self.raters).dropna(subset="raters").itertuples():
            own = self.panel[self.panel.dictionary == row.dictionary]
            flagged = own[own.finding != ""]
            reliability = f"The reliability of a word's mean (ICC) is {cell(row.icc_mean)}"
            if len(flagged):
                named = "; ".join(
                    f"{_rater_names(raters.tolist())} {'is' if len(raters) == 1 else 'are'} {finding}"
                    for finding, raters in flagged.groupby("finding", sort=False).rater
                )
                yield (
                    f"Of the {row.raters} raters of {row.dictionary}, {named}. {reliability} with all raters, and "
                    f"{cell(row.icc_mean_without)} without the flagged. To leave one out, read the file with "
                    "--drop-rater NAME."
                )
            elif (own.n >= FEWEST_RATINGS).sum() >= FEWEST_RATERS:
                yield f"None of the {row.raters} raters of {row.dictionary} stands apart. {reliability}."
            else:
                yield (
                    f"{row.dictionary} has {counted(row.raters, 'rater')}. {reliability}. To tell whether one stands "
                    f"apart takes {FEWEST_RATERS} raters with {FEWEST_RATINGS} shared words each."
                )

    def _least_agreeing(self) -> list[str]:
        """Of two, neither agrees less, so it takes three families."""
        found = []
        for code, own in self.dictionaries.dropna(subset="agreement").groupby("language", sort=False):
            if own.family.nunique() > 2:
                least, *rest = own.sort_values("agreement", kind="stable").itertuples()
                found.append(
                    f"Of the {language(code).name} dictionaries, {least.name} agrees least with the others: its mean "
                    f"rank correlation with them is {cell(least.agreement)}, and theirs run from "
                    f"{cell(rest[0].agreement)} to {cell(rest[-1].agreement)}."
                )
        return [" ".join(found)] if found else []

    def _categories_in_words(self) -> Iterator[str]:
        for (first, second), own in self.category_pairs.groupby(["first", "second"], sort=False):
            shared = f"{first} and {second} share {counted(own.n.iloc[0], 'word')}"
            shared += f" and {counted(len(own), 'category', 'categories')}"
            ranked = [
                f"{row.category} ({cell(row.kappa)})"
                for row in own.dropna(subset="kappa").sort_values("kappa").itertuples()
            ]
            if not own.n.iloc[0]:
                yield f"{first} and {second} share no word, so their categories cannot be compared."
            elif own.kappa.nunique() > 1:
                yield f"{shared}. By Cohen's kappa they agree most on {ranked[-1]} and least on {ranked[0]}."
            else:
                yield f"{shared}. Cohen's kappa is known for {listed(ranked, _MOST_NAMED) or 'none of them'}."
        compared = {*self.category_pairs["first"], *self.category_pairs["second"]}
        for name, own in self.categories.groupby("dictionary", sort=False):
            if name not in compared:
                yield (
                    f"{name} has {counted(len(own), 'category', 'categories')}. For agreement by category, name a "
                    "second dictionary of its language whose categories have the same names."
                )

    def _about_named(self, table: pd.DataFrame, column: str = "dictionary") -> pd.DataFrame:
        return table[table[column].isin(self._named)]

    def _agreement_in_words(self) -> str:
        measured = self._about_named(self.pairs, "first").dropna(subset=["spearman", "offset"])
        if len(self._audited) == 1:
            only = next(self.dictionaries.itertuples())
            return (
                f"{only.name} has {counted(only.words, 'word')}, with a mean of {cell(only.mean)}. "
                "To measure its agreement with the installed dictionaries, add --known."
            )
        if measured.empty:
            return (
                "No two of these dictionaries share enough words of one language to be compared. "
                "Name more, or add the installed ones with --known."
            )
        offset = measured.loc[measured.offset.abs().idxmax()]
        gap = f"{offset['first']} minus {offset['second']} is {signed(offset.offset, 3)} on average"
        if len(measured) == 1:
            return (
                f"On their {offset.n:,} shared words, {offset['first']} and {offset['second']} correlate at "
                f"{cell(offset.spearman)} (Spearman) and agree at {cell(offset.icc)} (ICC); {gap}."
            )
        return (
            f"Over {len(measured)} pairs of dictionaries, Spearman correlations run from "
            f"{cell(measured.spearman.min())} to {cell(measured.spearman.max())}, and absolute agreement (ICC) "
            f"from {cell(measured.icc.min())} to {cell(measured.icc.max())}. The largest offset: {gap}."
        )

    @property
    def _listed_twice(self) -> pd.DataFrame:
        """Raters differ as a matter of course, which is no conflict to look into."""
        return self.conflicts[~self.conflicts.by_raters.astype(bool)]

    def _lists_in_words(self) -> list[str]:
        lists = [
            (self._about_named(self.loners), "word", "on which one dictionary stands alone"),
            (self._about_named(self._listed_twice), "word", "entered again with another score, and averaged"),
            (self.mismatches, "stable pair", "that every pair of dictionaries rates far apart"),
        ]
        found = [f"{counted(len(table), noun)} {what}" for table, noun, what in lists if len(table)]
        return [f"The audit lists {'; '.join(found)}."] if found else []

    def printed_tables(self) -> dict[str, Any]:
        shown = [
            "name",
            "language",
            "words",
            "mean",
            "sd",
            "positive_ratio",
            "band_ratio",
            "agreement",
            "weight",
        ]
        tables = {
            "dictionaries": self.dictionaries[shown],
            "pairs": self.pairs[["first", "second", "n", *agreement.STATISTICS]],
            "raters": self.raters.drop(columns=["icc_single_without", "alpha_without"]),
            "panel": self.panel,
            "category_pairs": self.category_pairs,
            "categories": self.categories,
            "coverage": self.coverage,
        }
        return {name: table.dropna(axis="columns", how="all") for name, table in tables.items() if len(table)}

    def sections(self) -> list[Section]:
        from xling.analyses.audit import sections

        parts = {
            "The dictionaries": sections.profiles(self._audited, self.dictionaries, self.coverage),
            "Raters": sections.raters(self.raters, self.panel, self.words),
            "Agreement within each language": sections.pairs(self._audited, self.pairs),
            "Categories": sections.categories(self.categories, self.category_pairs),
            "Words to look at": sections.words(
                self.loners, self.mismatches, self.differing, self._listed_twice
            ),
        }
        if len(self.panel):
            parts = {"Raters": parts["Raters"]} | parts
        return [Section(title, blocks) for title, blocks in parts.items() if blocks]


def _rater_names(names: Sequence[str]) -> str:
    return listed([f"no. {name}" if name.isdecimal() else name for name in names], _MOST_NAMED)
