"""A sentiment dictionary: normalised words with scores on [0, 1], or with categories."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, compress, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np

from xling.errors import InputError
from xling.provenance import Citation
from xling.wording import listed

if TYPE_CHECKING:
    import pandas as pd

NEUTRAL = 0.5
"""The middle of every scale. A word is positive above it."""

Origin = Literal["published", "induced", "transferred"]


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """Words of one language and their ratings, with one dimension in use."""

    citation: Citation
    language: str
    words: Sequence[str]
    """Normalised and distinct. Each has a rating on the dimension in use."""
    ratings: Mapping[str, np.ndarray]
    """For each dimension, a score on [0, 1] for each word, or NaN."""
    dimension: str = "valence"
    entries: Literal["lemmas", "forms"] = "lemmas"
    family: str = ""
    """Dictionaries that rest on the same ratings share a family and count once. By default, its own name."""
    derived_from: tuple[str, ...] = ()
    """The families that it was computed from. Beside any of them it adds no evidence."""
    origin: Origin = "published"
    """Induced and transferred scores are xling's own estimates, never evidence about their language."""
    predicted: bool = field(default=False, kw_only=True)
    """Whether its makers predicted most of its scores with a model."""
    neutral: tuple[float, float] = field(default=(NEUTRAL, NEUTRAL), kw_only=True)
    """Its makers call a word neutral when its valence is strictly between these, or in the very middle."""
    scales: Mapping[str, Sequence[float]] = field(default_factory=dict, kw_only=True)
    """For each dimension, the ends of the scale on which it was rated, where they are known."""
    inputs: tuple[Path, ...] = field(default=(), kw_only=True)
    """The user's file that an added dictionary was copied from, which no output may overwrite."""
    read_rows: Callable[[], pd.DataFrame] | None = field(default=None, kw_only=True)
    """Gives the file's rows before repeats were averaged: `row`, `entry` as written, `word`, each dimension."""
    _whole: Dictionary | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if not self.family:
            object.__setattr__(self, "family", self.name)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}: {len(self):,} {self.language} words, {self.dimension}>"

    @property
    def name(self) -> str:
        return self.citation.name

    @property
    def values(self) -> np.ndarray:
        """The scores on the dimension in use, in the order of `words`."""
        return self.ratings[self.dimension]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self.words)}

    @cached_property
    def table(self) -> pd.DataFrame:
        """A column for each dimension, indexed by word."""
        import pandas as pd

        return pd.DataFrame(dict(self.ratings), index=pd.Index(self.words, name="word"))

    @property
    def scores(self) -> pd.Series:
        """The dimension in use, indexed by word."""
        return self.table[self.dimension].rename(self.name)

    def is_transfer_of(self, original: Dictionary) -> bool:
        return self.origin == "transferred" and original.family in self.derived_from

    def values_of(self, words: Sequence[str]) -> np.ndarray:
        """The scores of these exact entries, with NaN for the absent ones."""
        return self.values_at(self.positions_of(words))

    def positions_of(self, words: Sequence[str]) -> np.ndarray:
        return np.fromiter(map(self.positions.get, words, repeat(-1)), np.intp, len(words))

    def values_at(self, positions: np.ndarray) -> np.ndarray:
        """The scores at these positions in `words`, with NaN for -1."""
        return np.append(self.values, np.nan)[positions]

    def on(self, dimension: str) -> Dictionary:
        """The words that are rated on `dimension`, with that dimension in use."""
        if dimension not in self.ratings:
            raise InputError(f"{self.name} has no '{dimension}' ratings. It has: {', '.join(self.ratings)}.")
        whole = self.whole
        rated = ~np.isnan(whole.ratings[dimension])
        if dimension == self.dimension and rated.sum() == len(self):
            return self
        if rated.all():
            return replace(whole, dimension=dimension)
        part = replace(whole.among(rated), dimension=dimension)
        object.__setattr__(part, "_whole", whole)
        return part

    @property
    def whole(self) -> Dictionary:
        """With the words that are rated on other dimensions only, as a word of joy in a list of anger and joy."""
        return self._whole or self

    def among(self, kept: np.ndarray) -> Dictionary:
        ratings = {name: values[kept] for name, values in self.ratings.items()}
        return replace(self, words=list(compress(self.words, kept)), ratings=ratings)


@lru_cache(maxsize=4)
def vocabulary(dictionaries: tuple[Dictionary, ...]) -> Sequence[str]:
    """The words that any of them lists, in alphabetical order."""
    # Each is in order already, as a rule, which makes sorting a matter of merging.
    return list(dict.fromkeys(sorted(chain.from_iterable(item.words for item in dictionaries))))


@lru_cache(maxsize=128)
def shared_entries(first: Dictionary, second: Dictionary) -> tuple[np.ndarray, np.ndarray]:
    """The positions in each dictionary of the words that both list, in the order of the first."""
    theirs = second.positions_of(first.words)
    return np.flatnonzero(theirs >= 0), theirs[theirs >= 0]


def shared_scores(first: Dictionary, second: Dictionary) -> tuple[np.ndarray, np.ndarray]:
    ours, theirs = shared_entries(first, second)
    return first.values[ours], second.values[theirs]


class CategoryDictionary(Dictionary):
    """Words and the categories that they belong to. `ratings` holds 1 or 0 for each category and word.

    It matches a text as any dictionary does, and refuses whatever needs scores.
    """

    def __repr__(self) -> str:
        return (
            f"<Dictionary {self.name}: {len(self):,} {self.language} words, {len(self.ratings)} categories>"
        )

    @property
    def categories(self) -> list[str]:
        return list(self.ratings)

    @cached_property
    def members(self) -> np.ndarray:
        """A row for each category: whether each of `words` is in it."""
        return np.array(list(self.ratings.values())) > 0

    @property
    def values(self) -> np.ndarray:
        raise self.no_scores()

    @property
    def scores(self) -> pd.Series:
        raise self.no_scores()

    def on(self, dimension: str) -> Dictionary:
        raise self.no_scores()

    def no_scores(self) -> InputError:
        return InputError(
            f"{self.name} sorts words into categories ({listed(self.categories, 3)}), and this needs a "
            "dictionary with scores. Categories work in xling score, parallel and audit."
        )
