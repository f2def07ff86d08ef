"""What `add` read, for the user to check."""

from collections.abc import Iterator
from dataclasses import replace as replaced
from itertools import compress
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd

from xling.dictionary import Dictionary
from xling.dictionary.layout import Layout
from xling.dictionary.user_dictionary import LoadedDictionary
from xling.languages.records import language
from xling.languages.tokeniser import can_match
from xling.provenance import sign
from xling.report.result import Result
from xling.wording import counted, listed

_SHOWN, _RATERS_SHOWN = 3, 12


class Added(Result):
    title: ClassVar[str] = "An added dictionary"

    name: str
    language: str
    rows: int
    words: int
    entries: str
    malformed: list[int]
    """The rows that were left out for a bad score."""
    dimensions: pd.DataFrame
    """Each dimension's column and scale, and the lowest, mean and highest score once rescaled."""
    extremes: pd.DataFrame
    """The lowest and highest words. If they look swapped, the scale is reversed."""
    categories: pd.DataFrame
    """For a category dictionary, how many entries each category has, and the first of them."""
    raters: list[str]
    unmatchable: list[str]
    """The entries that no text can match."""
    _layout: Layout
    _dictionary: Dictionary

    @property
    def dictionary(self) -> Dictionary:
        return self._dictionary

    def summary(self) -> list[str]:
        layout = self._layout
        size = f"Added {self.name}: {counted(self.words, f'{language(self.language).name} word')}"
        if layout.categories:
            return [
                f"{size} in {counted(len(layout.categories), 'category', 'categories')}, from {layout.word}, "
                f"read as {self.entries}. Use it with: -d {self.name}"
            ]
        dimension, column = next(iter(layout.dimensions.items()))
        scores = f"{dimension} is column '{column}'"
        if layout.raters:
            scores = (
                f"{dimension} is the mean of {len(self.raters)} raters ({listed(self.raters, _RATERS_SHOWN)})"
            )
        elif layout.category:
            scores = (
                f"the scores are column '{column}', and column '{layout.category}' says what each measures"
            )
        return [
            f"{size} from {counted(self.rows, 'row')}. The words are column '{layout.word}', read as "
            f"{self.entries}; {scores}. Use it with: -d {self.name}"
        ]

    @property
    def tables(self) -> dict[str, Any]:
        return {name: table for name, table in super().tables.items() if len(table)}

    def printed_tables(self) -> dict[str, Any]:
        return self.tables


def result_of(loaded: LoadedDictionary, file: Path | None) -> Added:
    dictionary, layout, rows = loaded.dictionary.whole, loaded.layout, loaded.rows
    dimensions = [
        (
            name,
            listed(layout.raters, _SHOWN) if layout.raters and column == layout.raters[0] else str(column),
            "{:g} to {:g}".format(*layout.scale_of(name)),
            *dictionary.table[name].agg(["min", "mean", "max"]),
        )
        for name, column in layout.dimensions.items()
    ]
    members = {name: dictionary.table.index[dictionary.ratings[name] > 0] for name in layout.categories}
    categories = [(name, len(words), ", ".join(words[:_SHOWN])) for name, words in members.items()]
    unmatchable = list(compress(dictionary.words, ~can_match(dictionary.words)))
    return Added(
        provenance=sign(dictionary=replaced(dictionary.citation, path=file)),
        notes=tuple(_notes(loaded, unmatchable)),
        name=dictionary.name,
        language=dictionary.language,
        rows=rows.row.nunique(),
        words=len(dictionary),
        entries=dictionary.entries,
        malformed=list(rows.attrs.get("malformed", ())),
        dimensions=pd.DataFrame(
            dimensions, columns=["dimension", "column", "scale", "lowest", "mean", "highest"]
        ),
        extremes=pd.DataFrame(columns=["word"]) if layout.categories else _extremes(loaded.dictionary),
        categories=pd.DataFrame(categories, columns=["category", "words", "examples"]),
        raters=rows.rater.unique().tolist() if "rater" in rows else [],
        unmatchable=unmatchable,
        _layout=layout,
        _dictionary=loaded.dictionary,
    )


def _extremes(dictionary: Dictionary) -> pd.DataFrame:
    ranked = dictionary.table.sort_values(dictionary.dimension, kind="stable").reset_index()
    if len(ranked) <= 2 * _SHOWN:
        return ranked
    return pd.concat([ranked.head(_SHOWN), ranked.tail(_SHOWN)], ignore_index=True)


def _notes(loaded: LoadedDictionary, unmatchable: list[str]) -> Iterator[str]:
    rows, dictionary = loaded.rows, loaded.dictionary
    yield from loaded.notes
    yield from loaded.left_out
    if unmatchable:
        yield (
            f"{counted(len(unmatchable), 'entry', 'entries')} can never match, since no text is cut into such "
            f"words: {listed([f'“{entry}”' for entry in unmatchable], 10)}."
        )
    if phrases := [word for word in dictionary.words if " " in word]:
        yield (
            f"{counted(len(phrases), 'phrase')}, such as “{phrases[0]}”, will not match in score or parallel, "
            "which count single words."
        )
    if loaded.layout.categories or loaded.layout.category:
        return
    if "rater" in rows:
        yield f"Each word gets the mean of its raters. To check them, run: xling audit {dictionary.name}"
    elif repeated := rows.word[rows.word.duplicated()].nunique():
        yield f"Words with several rows get the mean of them: {repeated:,} of {len(dictionary):,}."
