"""What `induce` returns."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from xling.dictionary import Dictionary, storing
from xling.languages.records import language
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import cell
from xling.report.result import Result
from xling.stats import pearson, spearman
from xling.wording import counted, listed

LABEL = "model-labelled"

_METHODS = {"kernel-ridge": "kernel ridge regression", "emo2val": "Emo2Val"}
_EMO2VAL_CAPTIONS = {
    "degrees": "The cross-validated R² of each degree that has 15 words for each parameter.",
    "regression": "The polynomial's errors, on [0, 1]. One point of a scale from 1 to 9 is 0.125.",
    "logistic": "The logistic model of positive against other words, in 10-fold cross-validation.",
}
_SPREAD_CAPTION = (
    f"Each bar counts the words with that {LABEL} score, from 0 (lowest) to 1 (highest). Predictions crowd "
    "towards the middle more than people's ratings do."
)
_EXTREMES = 12


class InduceResult(Result):
    title = "Model-labelled scores"
    printed_rows = 20

    words: pd.DataFrame
    """A row for each input line. `withheld` marks a word whose training ratings were set aside."""
    validation: pd.DataFrame
    """For each dimension, the fit on `n` left-out words of the lead dictionary, and the interval's margin."""
    agreement: pd.DataFrame | None
    """The scores against the test dictionary's ratings."""
    degrees: pd.DataFrame | None = None
    regression: pd.DataFrame | None = None
    logistic: pd.DataFrame | None = None
    """The three tables of the Emo2Val paper."""
    lang: str
    method: str
    trained_on: list[str]
    folds: int
    _dictionary: Dictionary
    _scores: pd.DataFrame
    _reference: Dictionary | None

    def __post_init__(self) -> None:
        self.notes = (self._dictionary.citation.caveat, *self._interval_notes())
        super().__post_init__()

    @property
    def dictionary(self) -> Dictionary:
        """The scores as a dictionary that any analysis takes."""
        return self._dictionary

    def save_dictionary(self, path: str | Path) -> Path:
        """Write the dictionary as CSV, with a TOML file beside it that keeps it marked as model-labelled."""
        return storing.save_dictionary(self.dictionary, path, self._extra(), self.provenance.paths)

    def install(self, *, replace: bool = False) -> None:
        """Make the dictionary available under its name."""
        storing.register(self.dictionary, self._extra(), replace=replace)

    def summary(self) -> list[str]:
        checks = list(self.validation.itertuples())
        words = counted(len(self._scores), f"{language(self.lang).name} word")
        fits = [f"{cell(row.pearson)} for {row.dictionary}'s {row.dimension}" for row in checks]
        paragraphs = [
            f"{LABEL.capitalize()} {listed([row.dimension for row in checks])} for {words}, by "
            f"{_METHODS[self.method]} trained on {listed(self.trained_on)}.",
            f"On left-out training words, the correlation with the ratings is {listed(fits)}.",
        ]
        if self.agreement is not None:
            paragraphs += [
                f"Against {row.dictionary}'s {row.dimension} for {counted(row.n, 'word')}, r = "
                f"{cell(row.pearson)}, and {row.coverage:.0%} of the ratings lie in their intervals."
                for row in self.agreement[self.agreement.n > 0].itertuples()
            ]
        if withheld := int(self._scores.withheld.sum()):
            how = "all at once" if self.folds == 1 else f"in {self.folds} folds"
            paragraphs.append(
                f"The training ratings of {counted(withheld, 'listed word')} were set aside, {how}."
            )
        return paragraphs

    def printed_tables(self) -> dict[str, Any]:
        dimensions = self.validation.dimension.tolist()
        shown = ["word", *dimensions, *(["valence_low", "valence_high"] if dimensions == ["valence"] else [])]
        return self.tables | {"words": self.words[shown]}

    def sections(self) -> list[Section]:
        from xling.analyses.induce import figures

        scores, dimensions = self._scores, self.validation.dimension.tolist()
        spread = Plot("scores", lambda: figures.spread(scores[dimensions]), _SPREAD_CAPTION)
        extremes = Table("extremes", self._extremes(dimensions), "The words at the ends of each dimension.")
        words = Table("words", self.words, "Each word, with 95% intervals.", rows=200, folded=True)
        sections = [Section("The scores", [spread, extremes, words]), Section("Accuracy", self._accuracy())]
        tables = self.tables
        paper = [
            Table(name, tables[name], text) for name, text in _EMO2VAL_CAPTIONS.items() if name in tables
        ]
        return [*sections, Section("Emo2Val's own tests", paper)] if paper else sections

    def _accuracy(self) -> list[Block]:
        from xling.analyses.induce import figures

        caption = "Accuracy on left-out training words. An interval is the score plus or minus the margin."
        blocks: list[Block] = [Table("validation", self.validation, caption)]
        if self._reference is not None and self.agreement is not None and self.agreement.n.any():
            reference, dimensions = self._reference, self.agreement.dimension.tolist()
            blocks += [
                Plot(
                    "agreement",
                    lambda: figures.against(self._scores[dimensions], reference.table, reference.name),
                    "Each dot is a word: its score against a rating that the model had not seen. On the dotted line "
                    f"they are equal. For {dimensions[0]}, r = {cell(self.agreement.pearson.iloc[0])}.",
                ),
                Table(
                    "agreement",
                    self.agreement,
                    f"How well the scores agree with the ratings of {reference.name}, which the model had not seen.",
                ),
            ]
        return blocks

    def _extremes(self, dimensions: list[str]) -> pd.DataFrame:
        count = min(_EXTREMES, max(1, len(self._scores) // 2))
        ends = {}
        for dimension in dimensions:
            ends[f"lowest_{dimension}"] = self._scores[dimension].nsmallest(count).index
            ends[f"highest_{dimension}"] = self._scores[dimension].nlargest(count).index
        return pd.DataFrame(ends)

    def _extra(self) -> pd.DataFrame:
        """For each word of the dictionary, its intervals and where its scores come from."""
        extra = self._scores.drop(columns=["withheld", *self.validation.dimension]).assign(origin=LABEL)
        return extra.reindex(self.dictionary.words).fillna({"origin": "extended dictionary"})

    def _interval_notes(self) -> list[str]:
        foreign = self.validation.dimension[self.validation.lang != self.lang].tolist()
        own = language(self.lang).name
        note = (
            f"No {own} ratings of {listed(foreign)} were trained on, so expect less accuracy than on the "
            "training words. The intervals are widened for this, not calibrated, and are on the training "
            f"dictionary's scale, which {own} dictionaries may not share."
        )
        return [note] if foreign else []


def agreement(scores: pd.DataFrame, ratings: pd.DataFrame) -> pd.DataFrame:
    """A row for each dimension that both have. Both are indexed by word."""
    rows = []
    for dimension in ratings.columns.intersection(scores.columns, sort=False):
        columns = {dimension: "score", f"{dimension}_low": "low", f"{dimension}_high": "high"}
        both = scores[list(columns)].rename(columns=columns).assign(rating=ratings[dimension]).dropna()
        rows.append({"dimension": dimension, "n": len(both), **_measures(both)})
    return pd.DataFrame(rows)


def _measures(both: pd.DataFrame) -> dict[str, float]:
    score, rating = both.score.to_numpy(), both.rating.to_numpy()
    correlation = pearson(score, rating)
    errors = both.rating - both.score
    rescaled_coverage = np.nan
    if correlation > 0:
        # Dictionaries use their scales differently. This line takes the ratings to the scale of the scores.
        slope, intercept = np.polyfit(score, rating, 1)
        rescaled_coverage = ((both.rating - intercept) / slope).clip(0, 1).between(both.low, both.high).mean()
    return {
        "pearson": correlation,
        "spearman": spearman(score, rating),
        "r2": np.nan if np.isnan(correlation) else 1 - (errors**2).mean() / rating.var(),
        "mean_error": errors.abs().mean(),
        "coverage": both.rating.between(both.low, both.high).mean(),
        "rescaled_coverage": rescaled_coverage,
    }
