"""Back-translation: a pair is stable when the round trip returns the word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from xling.errors import InputError
from xling.languages.normaliser import normalise_all
from xling.provenance import Citation, checksum_of
from xling.translation.interface import Translator
from xling.translation.word_columns import read_word_columns


@dataclass(frozen=True)
class Exclusions:
    """Mismatches. A word drops every pair that holds it; a pair, in either order, drops only itself."""

    citation: Citation
    pairs: frozenset[frozenset[str]]
    words: frozenset[str]

    def drops(self, first: str, second: str) -> bool:
        return first in self.words or second in self.words or frozenset((first, second)) in self.pairs

    def applied_to(self, pairs: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
        """The rows that are kept of a table with words in the columns `first` and `second`."""
        dropped = pd.Series(map(self.drops, pairs[first], pairs[second]), pairs.index, dtype=bool)
        return pairs[~dropped].reset_index(drop=True)


ExclusionsLike: TypeAlias = "str | Path | pd.DataFrame | Iterable[str | Sequence[str]] | Exclusions | None"


def read_exclusions(exclude: ExclusionsLike, *, encoding: str | None = None) -> Exclusions | None:
    """Words and pairs from a file, a table or a list.

    >>> read_exclusions(["Рак", ("мисс", "miss")]).drops("рак", "cancer")
    True
    """
    if exclude is None or isinstance(exclude, Exclusions):
        return exclude
    if isinstance(exclude, str | Path | pd.DataFrame):
        columns = read_word_columns(exclude, encoding=encoding)
        citation, rows = (
            columns.citation,
            [list(filter(None, row)) for row in columns.words.to_numpy().tolist()],
        )
    else:
        items = [[item] if isinstance(item, str) else item for item in exclude]
        if wrong := [item for item in items if not _is_word_or_pair(item)]:
            raise InputError(f"Cannot exclude {wrong[0]!r}. Give words, or pairs of words.")
        rows = [normalise_all(item) for item in items]
        citation = Citation("list", checksum_of(sorted(map("\t".join, rows))))
    return Exclusions(
        citation,
        frozenset(frozenset(row) for row in rows if len(row) == 2),
        frozenset(row[0] for row in rows if len(row) == 1),
    )


def _is_word_or_pair(item: object) -> bool:
    return isinstance(item, Sequence) and len(item) in (1, 2) and all(isinstance(word, str) for word in item)


def stable_pairs(
    translator: Translator,
    words: Iterable[str],
    start_lang: str,
    other_lang: str,
    other_words: Iterable[str] = (),
) -> pd.DataFrame:
    """The stable pairs among normalised `words` of the start language, in a column for each language.

    A word may stand in several pairs: in the table an English word has one for each part of speech.
    `other_words` add to the candidates of the embedding translator.
    """
    pairs = translator.round_trip(list(dict.fromkeys(words)), start_lang, other_lang, list(other_words))
    return pd.DataFrame(pairs, columns=[start_lang, other_lang], dtype=str)
