"""The leading words along the 13 axes of the cube of meaning."""

from typing import Any

import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike
from xling.analyses.ousio import figures
from xling.analyses.ousio.directions import AXES, CONE_DEGREES, Direction, opposite, pole_name, ranked_in_cone
from xling.analyses.ousio.inputs import UNITS, axes_notes, check_top, lens, word_table
from xling.dictionary.dimensions import PDS
from xling.provenance import sign
from xling.report.blocks import Plot, Section, Table
from xling.report.result import Result

_PRINTED_WORDS = 4


class Cube(Result):
    title = "The cube of meaning"

    words: pd.DataFrame
    poles: pd.DataFrame
    dictionary: str

    def summary(self) -> list[str]:
        return [
            f"These words of {self.dictionary} reach furthest along each of the cube's {len(AXES)} axes, "
            f"among the {self.poles['in_cone'].sum():,} that lie within {CONE_DEGREES:.1f}° of one.",
            UNITS,
        ]

    def printed_tables(self) -> dict[str, Any]:
        return {"poles": self._leading(_PRINTED_WORDS)}

    def sections(self) -> list[Section]:
        caption = (
            "The leading words of each block of the cube, in three layers of structure. In each layer, "
            f"power grows to the right and danger upwards. {self.summary()[0]}"
        )
        lists = self._leading(len(self.words))
        return [
            Section("The cube", [Plot("cube", lambda: figures.summaries.cube(self.words), caption)]),
            Section(
                "Ranked words",
                [
                    Table("poles", lists, "The leading words at the two ends of each axis."),
                    Table("words", self.words, "Each listed word and its place.", rows=520, folded=True),
                ],
            ),
        ]

    def _leading(self, top: int) -> pd.DataFrame:
        joined = self.words[self.words["rank"] <= top].groupby("pole")["word"].agg(", ".join)
        return self.poles[["pole", "in_cone"]].assign(words=[joined.get(pole) for pole in self.poles["pole"]])


def cube(dictionaries: DictionariesLike = None, *, lang: str | None = None, top: int = 20) -> Cube:
    """Rank words along both ends of the 13 axes of a cube aligned with power, danger and structure.

    A word counts for an end if it lies within 17.6° of it, so that no word is in two lists. `component` is
    how far it reaches along the axis, and `angle` is how many degrees it strays from it.

    >>> cube("warriner").words.query("pole == 'dangerous'").shape[0]
    20
    """
    check_top(top)
    dictionary = lens(dictionaries, lang)
    words = word_table(dictionary)[["word", *PDS]]
    ends = [(axis, end) for axis in AXES for end in (axis, opposite(axis))]
    cones = [_cone(words, axis, end) for axis, end in ends]
    poles = [
        (_axis_name(axis), pole_name(end), *end, len(cone))
        for (axis, end), cone in zip(ends, cones, strict=True)
    ]
    return Cube(
        words=pd.concat([cone[:top] for cone in cones], ignore_index=True),
        poles=pd.DataFrame(poles, columns=["axis", "pole", *PDS, "in_cone"]),
        dictionary=dictionary.name,
        provenance=sign(dictionary=dictionary, top=top),
        notes=axes_notes([dictionary]),
    )


def _axis_name(axis: Direction) -> str:
    return f"{pole_name(opposite(axis))} ⇔ {pole_name(axis)}"


def _cone(words: pd.DataFrame, axis: Direction, end: Direction) -> pd.DataFrame:
    rows, components, angles = ranked_in_cone(words[list(PDS)].to_numpy(), end)
    ranked = words.iloc[rows].assign(
        axis=_axis_name(axis),
        pole=pole_name(end),
        rank=range(1, len(rows) + 1),
        component=components,
        angle=angles,
    )
    return ranked[["axis", "pole", "rank", "word", "component", "angle", *PDS]]
