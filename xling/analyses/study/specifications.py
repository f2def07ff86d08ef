"""ΔM under every defensible choice, for a specification curve."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

import pandas as pd

from xling.comparators.delta_m import word_grid
from xling.comparators.grid import Grid
from xling.comparators.parallel import PAPER_BAND, Measure, ParallelTexts
from xling.dictionary import Dictionary
from xling.dictionary.weights import Weighting

WORD_CHOICES = ["dictionaries", "translator", "start", "weighting", "words"]
TEXT_CHOICES = ["dictionaries", "weighting", "measure", "neutral", "lemmatiser"]

_WEIGHTINGS: tuple[Weighting, ...] = ("significance", "equal")
_MEASURES: tuple[Measure, ...] = ("token", "type")
_BANDS = {"none": None, "0.4 to 0.6": (0.4, 0.6), "0.3 to 0.7": PAPER_BAND}


def word_specifications(
    stable: Mapping[tuple[str, str], pd.DataFrame],
    firsts: Sequence[Dictionary],
    seconds: Sequence[Dictionary],
) -> pd.DataFrame:
    """`stable` holds the `rated` pairs of each translator and starting language."""
    rows: list[dict[str, object]] = []
    for (translator, start), scores in stable.items():
        whole = word_grid(scores, firsts, seconds)
        for chosen in dictionary_sets(firsts, seconds):
            names = [item.name for side in chosen for item in side]
            grids = {"all": whole.among(names)}
            if len(names) > 2:
                grids["common"] = word_grid(scores[names].dropna(), *chosen)
            for words, grid in grids.items():
                rows += _estimates(grid, translator=translator, start=start, words=words)
    return _ordered(rows, WORD_CHOICES)


def text_specifications(by_lemmatiser: Mapping[str, ParallelTexts]) -> pd.DataFrame:
    rows: list[dict[str, object]] = []
    for (lemmatiser, texts), measure, band in product(by_lemmatiser.items(), _MEASURES, _BANDS):
        whole = _lean(texts.grid(_BANDS[band], measure))
        for chosen in dictionary_sets(texts.firsts, texts.seconds):
            grid = whole.among([item.name for side in chosen for item in side])
            rows += _estimates(grid, measure=measure, neutral=band, lemmatiser=lemmatiser)
    return _ordered(rows, TEXT_CHOICES)


def dictionary_sets(
    firsts: Sequence[Dictionary], seconds: Sequence[Dictionary]
) -> list[tuple[tuple[Dictionary, ...], tuple[Dictionary, ...]]]:
    """All of them, all but one, and each single pair."""
    sets = [
        (
            tuple(item for item in firsts if item is not absent),
            tuple(item for item in seconds if item is not absent),
        )
        for absent in (None, *firsts, *seconds)
    ]
    sets += [((first,), (second,)) for first, second in product(firsts, seconds)]
    return [chosen for chosen in dict.fromkeys(sets) if all(chosen)]


def _lean(grid: Grid) -> Grid:
    """With only what an estimate needs, in plain arrays, since it is about to be cut up many times."""
    names = grid.cells[["work", "first", "second"]].astype(object)
    return replace(grid, cells=names.join(grid.cells[["n", "delta_m"]]))


def _estimates(grid: Grid, **choices: str) -> Iterator[dict[str, object]]:
    names = list(dict.fromkeys([*grid.cells["first"], *grid.cells["second"]]))
    # A single pair has nothing to weigh.
    for weighting in _WEIGHTINGS if len(names) > 2 else _WEIGHTINGS[1:]:
        yield {
            "dictionaries": ", ".join(names),
            "weighting": weighting,
            **choices,
            **grid.estimate(weighting).row(),
        }


def _ordered(rows: list[dict[str, object]], choices: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(rows)
    return table[[*choices, *table.columns.drop(choices)]].sort_values("delta_m", ignore_index=True)
