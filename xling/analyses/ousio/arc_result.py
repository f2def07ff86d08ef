"""What `arc` returns."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from xling.analyses.ousio import figures
from xling.analyses.ousio.inputs import UNITS, UNITS_WITH_STRUCTURE
from xling.dictionary.dimensions import DERIVED
from xling.report.blocks import Plot, Section, Table
from xling.report.cells import cell
from xling.report.result import Result
from xling.wording import counted, listed


class Arcs(Result):
    title = "The ousiometer"

    arcs: pd.DataFrame
    texts: pd.DataFrame
    extremes: pd.DataFrame
    dimensions: tuple[str, ...]
    _in_paper_units: bool
    _one_lens: bool

    def summary(self) -> list[str]:
        leading = "danger" if len(self.dimensions) > 1 else self.dimensions[0]
        rows = self.extremes[self.extremes["dimension"] == leading].to_dict("records")
        findings = [
            _finding(row, text) for row, text in zip(rows, self.texts.to_dict("records"), strict=True)
        ]
        if len(rows) > 1:
            shapes = listed([f"{row['text']} at {cell(row['correlation'])}" for row in rows[1:]])
            findings.insert(0, f"The {leading} arc of {rows[0]['text']} correlates with that of {shapes}.")
        units = UNITS_WITH_STRUCTURE if "structure" in self.dimensions else UNITS
        return [*findings, units if self._in_paper_units else "Scores are on [0, 1]."]

    def printed_tables(self) -> dict[str, Any]:
        return {"extremes": self.extremes}

    def sections(self) -> list[Section]:
        tables = [
            Table("extremes", self.extremes, "Each arc's mean, and its lowest and highest points"),
            Table("texts", self.texts, "Each text's length and window, in words"),
            Table("arcs", self.arcs, "The mean of each window", folded=True),
        ]
        return [Section("Arcs", list(self._figures())), Section("Numbers", tables)]

    def _as_drawn(self) -> tuple[pd.DataFrame, str]:
        """The arcs for a figure, and its title."""
        first, arcs = self.texts.iloc[0], self.arcs
        window = counted(first["window"], "word")
        title = f"{first['text']} through {first['dictionary']}: windows of {window}"
        if len(self.texts) > 1:
            share, lenses = first["window"] / first["tokens"], self.texts["dictionary"].unique().tolist()
            title = f"Through {listed(lenses)}: windows of {share:.1%} of each text"
        if not self._one_lens:
            series = [name for name in arcs if name in (*DERIVED, *self.dimensions)]
            arcs = arcs.assign(**arcs[series] - arcs.groupby("text")[series].transform("mean"))
            title += "; each text less its own mean"
        return arcs, title

    def _figures(self) -> Iterator[Plot]:
        arcs, title = self._as_drawn()
        colours = " Colours mark tenths of the text." if len(self.texts) == 1 else ""
        if len(self.dimensions) > 1:
            caption = (
                "The mean of each window: its path through the plane of power and danger, from the ring to "
                f"the square, and five series that share one vertical range.{colours} {self.summary()[0]}"
            )
            yield Plot("ousiometer", lambda: figures.arc.ousiometer(arcs, title), caption)
        else:
            caption = f"The mean score of each window through the text.{colours} {self.summary()[0]}"
            yield Plot("series", lambda: figures.arc.series(arcs, self.dimensions[0], title), caption)
        if self._in_paper_units:
            centre = "the dictionary's mean word" if self._one_lens else "each text's own mean"
            caption = (
                "The path of the window's mean through the plane of power and danger, from the ring to the square. "
                f"The compass is centred on 0, {centre}.{colours} {self.summary()[0]}"
            )
            yield Plot("trajectory", lambda: figures.arc.trajectory(arcs, title), caption)


def _finding(row: Mapping[Any, Any], text: Mapping[Any, Any]) -> str:
    if np.isnan(row["highest"]):
        return f"No window of {text['text']} has a word of {text['dictionary']}, so it has no arc."
    return (
        f"In {text['text']}, {row['dimension']} averages {cell(row['mean'])}. It is highest at "
        f"{row['highest_at']:.0%} of the way through ({cell(row['highest'])}) and lowest at "
        f"{row['lowest_at']:.0%} ({cell(row['lowest'])}). {text['dictionary']} matches "
        f"{text['matched'] / text['tokens']:.0%} of its {counted(text['tokens'], 'word')}, read in "
        f"windows of {text['window']:,} and steps of {text['step']:,}."
    )
