"""What `axes` returns."""

from typing import Any

import pandas as pd

from xling.analyses.axes.directions import RATED_AS
from xling.languages.records import language
from xling.report.blocks import Plot, Section, Table, Widget
from xling.report.cells import cell
from xling.report.result import Result
from xling.wording import listed


class AxesResult(Result):
    title = "Affect axes in a model"

    axes: pd.DataFrame
    """For each axis: `held_out`, `transfer` and `centred_transfer`, as shares of words on the right side."""
    cosines: pd.DataFrame
    languages: pd.DataFrame
    ratings: pd.DataFrame
    layers: pd.DataFrame | None
    layer_cosines: pd.DataFrame | None
    """`axes` and `cosines` at every layer of a causal model."""
    positions: pd.DataFrame
    """Each pole word on each axis, where the poles' means are at −1 and +1."""
    model: str
    layer: int | None
    lang: str

    def summary(self) -> list[str]:
        place = self.model if self.layer is None else f"layer {self.layer} of {self.model}"
        answer = (
            f"In {place}, axes fitted on {language(self.lang).name} pole words put "
            f"{self._shares('held_out')} of held-out words on the right side."
        )
        if others := [language(code).name for code in self.languages.lang.unique() if code != self.lang]:
            answer += f" In {listed(others)} the shares are {self._shares('transfer')}. Chance is 50%."
        paragraphs = [answer]
        if len(self.cosines):
            pairs = [f"{cell(row.cosine)} ({row.first}, {row.second})" for row in self.cosines.itertuples()]
            paragraphs.append(
                f"The cosines between axes are {listed(pairs)}; 0 means independent directions."
            )
        matching = self.ratings[self.ratings.axis.map(RATED_AS) == self.ratings.dimension]
        if len(matching):
            pairs = [
                f"{cell(row.pearson)} ({row.axis} with {row.dictionary}'s {row.dimension})"
                for row in matching.itertuples()
            ]
            paragraphs.append(
                f"Pole words are easy cases. On random rated words the correlations are {listed(pairs)}."
            )
        return paragraphs

    def printed_tables(self) -> dict[str, Any]:
        tables = {"axes": self.axes, "languages": self.languages, "ratings": self.ratings}
        return {name: table for name, table in tables.items() if len(table)}

    def sections(self) -> list[Section]:
        sections = [self._space(), self._unseen_words(), self._ratings(), self._layers()]
        return [section for section in sections if section]

    def _shares(self, column: str) -> str:
        shares = self.axes.set_index("axis")[column].dropna()
        return listed([f"{share:.0%} ({axis})" for axis, share in shares.items()])

    def _space(self) -> Section | None:
        from xling.analyses.axes import figures

        if self.cosines.empty:
            return None
        cosines = Table("cosines", self.cosines, "The cosine of each two axes.")
        if len(self.axes) < 3:
            return Section("The space", [cosines])
        names = self.axes.axis.tolist()[:3]
        points = self.positions[self.positions.axis.isin(names)].pivot_table(
            "position", ["word", "lang", "axis", "pole"], "on_axis", sort=False
        )[names]
        dots = [
            [*labels, *position]
            for labels, position in zip(points.index, points.round(2).to_numpy().tolist(), strict=True)
        ]
        return Section(
            "The space",
            [
                Plot(
                    "space",
                    lambda: figures.space(points, self.lang),
                    "Pole words by their positions on the axes. Independent axes show as three arms. "
                    f"Dots are words of a high pole, and rings of a low one. {self.summary()[1]}",
                ),
                Widget("axes/templates/space.html", {"names": names, "dots": dots}),
                cosines,
            ],
        )

    def _unseen_words(self) -> Section:
        from xling.analyses.axes import figures

        return Section(
            "Words that the axes have not seen",
            [
                Plot(
                    "accuracy",
                    lambda: figures.accuracy(self.languages),
                    "The share of pole words on the right side of each axis, by language. "
                    + self.summary()[0],
                ),
                Table(
                    "languages",
                    self.languages,
                    "How well each axis sorts the pole words of each language.",
                ),
            ],
        )

    def _ratings(self) -> Section | None:
        caption = "Each axis against each rated dimension, on random words that are not pole words."
        return Section("Ratings", [Table("ratings", self.ratings, caption)]) if len(self.ratings) else None

    def _layers(self) -> Section | None:
        from xling.analyses.axes import figures

        layers, cosines, chosen = self.layers, self.layer_cosines, self.layer
        if layers is None or cosines is None or chosen is None:
            return None
        return Section(
            "By layer",
            [
                Plot(
                    "layers",
                    lambda: figures.by_layer(layers, cosines, chosen),
                    "Cosines between axes and their accuracy at each layer; 0 is the input embedding. "
                    "The vertical line marks the layer of the other results. Held-out words are sorted best at layer "
                    f"{layers.groupby('layer').held_out.mean().idxmax()}.",
                ),
                Table("layers", layers, "Accuracy at each layer.", rows=len(layers), folded=True),
            ],
        )
