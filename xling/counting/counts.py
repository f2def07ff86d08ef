"""How often each word occurs in a text, and how often each entry of a dictionary does."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from xling.dictionary import Dictionary
from xling.errors import InputError
from xling.languages.adapter import Adapter
from xling.languages.arrays import NOWHERE, Strings, distinct, expand, to_arrow
from xling.languages.records import language
from xling.languages.sparse_counts import CASES, LOWER, Bags, sums
from xling.languages.tokeniser import are_signs
from xling.languages.vocabulary import LemmatisedWords, find_names
from xling.provenance import Citation, checksum_of
from xling.writing import write_whole

if TYPE_CHECKING:
    import pandas as pd

SUFFIX, FORMAT = ".counts", 1
CASE_NAMES = ("lower", "opening", "inside")


@dataclass(frozen=True, eq=False)
class Tally:
    """A text's words as entries of one dictionary."""

    frequencies: np.ndarray
    """The occurrences of each entry, in the order of `dictionary.words`."""
    tokens: int
    """All words, matched or not. A compound that is matched by its parts counts as that many words, and a
    number, emoticon or emoji counts only if it is matched."""

    @property
    def matched(self) -> int:
        return int(self.frequencies.sum())


@dataclass(frozen=True, eq=False)
class Matches:
    """Several texts' words as entries of one dictionary: `text` has `entry` `count` times, in one row or more."""

    text: np.ndarray
    entry: np.ndarray
    count: np.ndarray
    tokens: np.ndarray
    """For each text, as in `Tally`."""


class Matcher:
    """Texts that are lemmatised and rid of names once, to be matched with any number of dictionaries."""

    def __init__(
        self, bags: Bags, adapter: Adapter, only: Sequence[Dictionary] = (), workers: int | None = None
    ) -> None:
        capitalised = bags.word.compress(bags.case > LOWER) if adapter.drops_names else NOWHERE
        self._vocabulary = LemmatisedWords(bags.vocabulary, adapter, only, workers, capitalised)
        self._signs = bags.rows(np.flatnonzero(self._vocabulary.is_sign.take(bags.word)))
        self._tokens = sums(bags.text, bags.count, bags.texts) - sums(
            self._signs.text, self._signs.count, bags.texts
        )
        is_compound = np.zeros(len(self._vocabulary.words) + 1, bool)
        is_compound[self._vocabulary.compounds] = True
        if (hopeless := self._vocabulary.hopeless).any():
            bags = bags.rows(~hopeless.take(bags.word))
        is_name = find_names(bags, self._vocabulary)
        self._names = bags.rows(np.flatnonzero(is_name))
        self._bags = replace(bags, word=np.where(is_name, -1, bags.word))
        self._compounds = self._bags.rows(np.flatnonzero(is_compound.take(self._bags.word)))

    def names_among(self, dictionaries: Sequence[Dictionary]) -> Counter[str]:
        """The entries that would have been scored more often, had names been kept, and by how much."""
        names, found = self._names, Counter[str]()
        for dictionary in dictionaries:
            entries = self._vocabulary.positions(dictionary)[names.word]
            counts = sums(entries[entries >= 0], names.count[entries >= 0], len(dictionary))
            found.update(
                {dictionary.words[entry]: int(counts[entry]) for entry in np.flatnonzero(counts).tolist()}
            )
            names = names.rows(entries < 0)
        return found

    def match(self, dictionary: Dictionary) -> Matches:
        vocabulary, bags = self._vocabulary, self._bags
        positions = np.append(vocabulary.positions(dictionary), np.int32(-1))
        if vocabulary.adapter.paper:
            positions[vocabulary.compounds] = -1
            is_split = np.ones(len(positions), bool)
        else:
            is_split = np.zeros(len(positions), bool)
            is_split[vocabulary.compound[positions[vocabulary.part] >= 0]] = True
            is_split &= positions < 0
        split = self._compounds.rows(np.flatnonzero(is_split[self._compounds.word]))
        row, part = expand(vocabulary.compound, len(positions), split.word)
        parts = replace(split.rows(row), word=vocabulary.part[part])
        sign_text, _, sign_count = _listed(self._signs, positions)
        tokens = (
            self._tokens
            + sums(sign_text, sign_count, bags.texts)
            + sums(parts.text, parts.count, bags.texts)
            - sums(split.text, split.count, bags.texts)
        )

        found = [_listed(words, positions) for words in (bags, parts)]
        text, entry, count = (np.concatenate(column) for column in zip(*found, strict=True))
        return Matches(text, entry, count, tokens)


def _listed(bags: Bags, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    entries = positions.take(bags.word)
    listed = np.flatnonzero((entries >= 0) & (bags.count > 0))
    return bags.text.take(listed), entries.take(listed), bags.count.take(listed)


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """How often each normalised word occurs in a text. Counts add with `+`, and stand in for the text."""

    citation: Citation
    language: str
    """Empty for a text with no words, unless a language was given."""
    words: Strings
    """With the numbers, emoticons and emoji, which some dictionaries list. `tokens` and `table` leave those out."""
    by_case: np.ndarray
    """A row for each word: its occurrences in lower case, with an opening capital, and with one inside a sentence."""
    inputs: tuple[Path, ...] = ()
    """The files that were counted, which saving may not overwrite."""
    _matchers: dict[Adapter, Matcher] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return int(self._is_word.sum())

    def __repr__(self) -> str:
        return f"<Counts {self.citation.name}: {self.tokens:,} {self.language} words, {len(self):,} distinct>"

    def __add__(self, other: Counts) -> Counts:
        if self.language and other.language and self.language != other.language:
            raise InputError(
                f"{self.citation.name} is in {language(self.language).name} and {other.citation.name} is in "
                f"{language(other.language).name}, so their counts cannot be added."
            )
        words, position = distinct([self.words, other.words])
        by_case = np.zeros((len(words), len(CASES)), np.int64)
        by_case[position[: len(self.words)]] = self.by_case
        by_case[position[len(self.words) :]] += other.by_case
        checksum = checksum_of([self.citation.checksum, other.citation.checksum])
        citation = replace(
            self.citation, name=f"{self.citation.name} + {other.citation.name}", checksum=checksum
        )
        return Counts(citation, self.language or other.language, words, by_case, self.inputs + other.inputs)

    @property
    def tokens(self) -> int:
        return int(self.by_case[self._is_word].sum())

    @cached_property
    def _is_word(self) -> np.ndarray:
        return ~are_signs(self.words)

    @property
    def bags(self) -> Bags:
        return Bags.of_one_text(self.words, self.by_case)

    @cached_property
    def table(self) -> pd.DataFrame:
        """The words, commonest first, with `count` and its division into `lower`, `opening` and `inside`."""
        import pandas as pd

        table = pd.DataFrame(self.by_case, columns=list(CASE_NAMES))
        table.insert(0, "word", self.words.to_pandas())
        table.insert(1, "count", self.by_case.sum(axis=1))
        return table[self._is_word].sort_values(["count", "word"], ascending=[False, True], ignore_index=True)

    def save(self, path: str | Path) -> Path:
        """Write a .counts file, which stands in for the text. It is Parquet, so R and pandas read it too."""
        import pyarrow.parquet as pq

        path = Path(path).expanduser()
        if path.suffix != SUFFIX:
            raise InputError(f"Saved counts are known by their suffix, so {path} should end in {SUFFIX}.")
        about = json.dumps({"format": FORMAT, "language": self.language, "checksum": self.citation.checksum})
        columns = [self.words, *map(to_arrow, self.by_case.T)]
        table = pa.Table.from_arrays(columns, ["word", *CASE_NAMES], metadata={"xling": about})
        with write_whole(path, self.inputs) as scratch:
            pq.write_table(table, scratch, compression="zstd", write_page_checksum=True)
        return path

    def tally(self, dictionary: Dictionary, adapter: Adapter) -> Tally:
        """The occurrences of each of the dictionary's entries, without names."""
        if self.language and dictionary.language != self.language:
            raise InputError(
                f"{dictionary.name} is a dictionary of {language(dictionary.language).name}, "
                f"but {self.citation.name} is in {language(self.language).name}."
            )
        if adapter not in self._matchers:
            self._matchers[adapter] = Matcher(self.bags, adapter)
        matches = self._matchers[adapter].match(dictionary)
        frequencies = sums(matches.entry, matches.count, len(dictionary))
        return Tally(frequencies, int(matches.tokens[0]))
