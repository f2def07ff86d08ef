"""Ousiograms of a dictionary, a corpus or any table."""

from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike
from xling.analyses.ousio import figures
from xling.analyses.ousio.clouds import Cloud, corpus_cloud, dictionary_cloud, table_cloud
from xling.analyses.ousio.inputs import UNITS, Texts
from xling.dictionary.dimensions import POLES
from xling.errors import InputError, unknown
from xling.provenance import sign
from xling.report.blocks import Plot, Section, Table
from xling.report.cells import cell
from xling.report.result import Result
from xling.stats import covariance_axes, weighted_median
from xling.wording import counted

_FEWEST_WORDS, _MOST_BINS = 4, 500
CAPTION = (
    "A histogram of words: darker squares hold more. The words at the edge of the cloud are named, with some inside "
    "it. The ellipse reaches 1.5 standard deviations. Grey bars count the words along each axis, and triangles mark "
    "the medians."
)


class Ousiogram(Result):
    title = "Ousiogram"

    words: pd.DataFrame
    marginals: pd.DataFrame
    x: str
    y: str
    measure: str
    correlation: float
    _cloud: Cloud
    _sequence_first: bool
    _drawing: dict[str, Any]

    @classmethod
    def of(
        cls,
        cloud: Cloud,
        x: str,
        y: str,
        measure: str | None,
        sequence: bool,
        bin_width: float | None,
        spacing: float,
    ) -> Self:
        measure = measure or ("token" if "count" in cloud.words else "type")
        words = _weighted(cloud, measure)
        _check_spread(words[[x, y]], cloud.name, bin_width)
        marginals, correlation = _described(words, x, y)
        return cls(
            words=words,
            marginals=marginals,
            x=x,
            y=y,
            measure=measure,
            correlation=correlation,
            _cloud=cloud,
            _sequence_first=sequence,
            _drawing={"title": f"{cloud.name}, by {measure}", "bin_width": bin_width, "spacing": spacing},
            provenance=sign(**cloud.settings, x=x, y=y, measure=measure),
            notes=cloud.notes,
        )

    def summary(self) -> list[str]:
        medians = [cell(median) for median in self.marginals["median"]]
        answer = (
            f"{self._cloud.name}, {counted(len(self.words), 'distinct word')}, by {self.measure}: the median of "
            f"{self.x} is {medians[0]} and that of {self.y} is {medians[1]}. "
            f"They correlate at {cell(self.correlation)}."
        )
        return [answer, UNITS] if self._cloud.in_paper_units else [answer]

    def printed_tables(self) -> dict[str, Any]:
        return {"marginals": self.marginals}

    def sections(self) -> list[Section]:
        drawing: dict[str, Any] = self._drawing | {
            "unit": f"{self.measure}s".capitalize(),
            "centred": self._cloud.in_paper_units,
        }
        plot = Plot(
            "ousiogram",
            lambda: figures.ousiogram.ousiogram(self.words, self.x, self.y, **drawing),
            f"{CAPTION} {self.summary()[0]}",
        )
        marginals = Table("marginals", self.marginals, "Where the words lie on each axis.")
        sections = [Section("The ousiogram", [plot, marginals])]
        if self._cloud.in_paper_units:
            caption = (
                "The same words by valence, arousal and dominance (A–C), by goodness, aggression and "
                "structure (D–F), and by power, danger and structure (G–I). Darker squares hold more words, "
                "and an ellipse that is tilted shows that its two dimensions correlate."
            )
            plot = Plot("sequence", lambda: figures.ousiogram.sequence(self.words, **self._drawing), caption)
            sections.insert(
                0 if self._sequence_first else 1, Section("The same words on every two dimensions", [plot])
            )
        return sections


def ousiogram(
    texts: Texts | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    measure: str | None = None,
    table: str | Path | pd.DataFrame | None = None,
    word: str | None = None,
    weight: str | None = None,
    sheet: str | None = None,
    sequence: bool = False,
    bin_width: float | None = None,
    spacing: float = 1,
    dictionaries: DictionariesLike = None,
    lang: str | None = None,
    lemmatiser: str | None = None,
    encoding: str | None = None,
) -> Ousiogram:
    """Draw an annotated two-dimensional histogram of a dictionary, of the words of `texts`, or of a `table`.

    `x` and `y` are dimensions (by default power and danger) or, with `table`, columns; `word` and `weight`
    then name the columns of labels and counts. `measure="type"` counts each word once; `measure="token"`, the default
    where there are counts, counts each use. `spacing` spreads the labels. `plot()` gives the figure, and
    `plot("sequence")` the nine planes of VAD, GAS and PDS, which `sequence=True` makes the main figure.

    >>> ousiogram(dictionaries="anew").figures
    ['ousiogram', 'sequence']
    """
    _check_settings(measure, bin_width, spacing)
    if table is not None:
        if texts is not None or dictionaries or sequence:
            raise InputError("--table is drawn as it is. Leave out texts, --dictionary and --sequence.")
        cloud, x, y = table_cloud(table, x, y, word, weight, sheet, encoding)
    else:
        if word or weight or sheet:
            raise InputError("--word, --weight and --sheet name the parts of a table. Give it with --table.")
        x, y = _dimensions(x, y)
        if texts is None:
            cloud = dictionary_cloud(dictionaries, lang)
        else:
            cloud = corpus_cloud(texts, dictionaries, lang, lemmatiser, encoding)
    return Ousiogram.of(cloud, x, y, measure, sequence, bin_width, spacing)


def _check_settings(measure: str | None, bin_width: float | None, spacing: float) -> None:
    if measure not in (None, "type", "token"):
        raise unknown("way of counting", measure, ["type", "token"])
    if bin_width is not None and not 0 < bin_width < np.inf:
        raise InputError(f"--bin-width must be a number above 0, not {bin_width:g}.")
    if not 0.5 <= spacing <= 20:
        raise InputError(f"--spacing must be from 0.5 to 20, not {spacing:g}.")


def _check_spread(points: pd.DataFrame, name: str, bin_width: float | None) -> None:
    ranges = points.max() - points.min()
    if len(points) < _FEWEST_WORDS or not ranges.all():
        raise InputError(
            f"An ousiogram takes at least {_FEWEST_WORDS} words that differ in {' and in '.join(points)}. "
            f"{name} has {counted(len(points), 'word')} with both. Give more."
        )
    if bin_width and ranges.max() / bin_width > _MOST_BINS:
        raise InputError(f"--bin-width {bin_width:g} makes over {_MOST_BINS} bins a side. Give a wider one.")


def _dimensions(x: str | None, y: str | None) -> tuple[str, str]:
    x, y = x or ("danger" if y == "power" else "power"), y or ("power" if x == "danger" else "danger")
    for name in (x, y):
        if name not in POLES:
            cure = "To draw the columns of a file, give it with --table."
            raise InputError(f"{unknown('dimension', name, POLES)} {cure}")
    if x == y:
        raise InputError(f"Both axes are {x}. Give two different dimensions.")
    return x, y


def _weighted(cloud: Cloud, measure: str) -> pd.DataFrame:
    if measure == "token" and "count" not in cloud.words:
        raise InputError("Counting by token takes counts: give a text, or a table with --weight.")
    return cloud.words if measure == "token" else cloud.words.drop(columns="count", errors="ignore")


def _described(words: pd.DataFrame, x: str, y: str) -> tuple[pd.DataFrame, float]:
    points, weights = words[[x, y]].to_numpy(), words["count"].to_numpy() if "count" in words else None
    centre, semi_axes = covariance_axes(points, weights)
    covariance = semi_axes.T @ semi_axes
    deviations = np.sqrt(covariance.diagonal())
    marginals = pd.DataFrame(
        {
            "axis": [x, y],
            "mean": centre,
            "median": [weighted_median(values, weights) for values in points.T],
            "sd": deviations,
            "lowest": words["word"].iloc[points.argmin(axis=0)].tolist(),
            "highest": words["word"].iloc[points.argmax(axis=0)].tolist(),
        }
    )
    return marginals, float(covariance[0, 1] / deviations.prod())
