"""The rows of a table, or the sentences of a treebank, as texts."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow.compute as pc

from xling.counting import blocks
from xling.counting.batches import Batch
from xling.counting.groups import Groups
from xling.counting.merging import regrouped, total
from xling.formats.documents.plain import ENTITY, TAG, without_tags
from xling.formats.tables.batches import TableBatch
from xling.languages.arrays import Strings, holding, matching, strings, take, to_arrow
from xling.languages.detection import NO_WORDS, check_rows, row_languages
from xling.languages.sparse_counts import Bags
from xling.languages.tokeniser import tokenised
from xling.provenance import checksum_of

_TAG = TAG.replace("{0,1000}", "*")
"""Arrow cannot compile so long a repeat."""


@dataclass
class Rows:
    """One table, whose rows may be in different languages."""

    name: str
    lang: str | None
    as_one: str | None
    """The name of the one text that rows with no group make, or None for a text each."""
    prefix: str
    index: Strings | None
    """The rows' names, if not their numbers from 1."""
    checksum: str = ""

    def batches(self, tables: Iterable[TableBatch], spread: Callable[..., Iterator[Any]]) -> Iterator[Batch]:
        """`spread` maps a function over the tables' columns, on threads or on a cluster."""
        done, is_checked = 0, False
        waiting: deque[TableBatch] = deque()

        def columns() -> Iterator[Sequence[Strings]]:
            for table in tables:
                waiting.append(table)
                yield table.wanted

        for batch, checksum in spread(replace(self, index=None)._counted, columns()):
            table = waiting.popleft()
            if not is_checked:
                check_rows(batch.bags, batch.languages, self.name, self.lang)
                is_checked = bool(len(batch.bags.word))
            self.checksum = checksum_of([self.checksum, checksum])
            if batch.rows is None:
                batch = replace(batch, names=self._row_names(done, batch.bags.texts), table=table)
            done += batch.bags.texts
            yield batch
        if not done:
            yield Batch(strings([self.as_one or self.name]), np.array([self.lang or NO_WORDS]), total([]))

    def _counted(self, columns: Sequence[Strings]) -> tuple[Batch, str]:
        """The groups, or else the rows without their names; and a checksum of their words."""
        with blocks.naming(self.name):
            pieces = blocks.count_each(without_markup(columns[0]))
        if len(columns) > 1:
            groups = Groups()
            batch = self._grouped(pieces, groups.of(columns[1]), strings(groups.names))
        elif self.as_one is not None:
            batch = self._grouped(pieces, np.zeros(pieces.texts, np.intp), strings([self.as_one]))
        else:
            words = tokenised(pieces, self.lang)
            batch = Batch(strings([]), row_languages(words, self.lang), words)
        return batch, batch.bags.checksum()

    def _grouped(self, pieces: Bags, group: np.ndarray, names: Strings) -> Batch:
        """A text for each group and language. Rows are tokenised one by one only where their languages may differ."""
        if self.lang or not all(
            matching(pieces.vocabulary, letter).any() for letter in ("[a-zA-Z]", "[а-яА-Я]")
        ):
            words = tokenised(_joined(pieces, group), self.lang)
            return Batch(names, row_languages(words, self.lang), words, rows=np.bincount(group))
        words = tokenised(pieces, None)
        codes, code = np.unique(row_languages(words, None), return_inverse=True)
        kinds, kind, rows = np.unique(group * len(codes) + code, return_inverse=True, return_counts=True)
        return Batch(
            take(names, kinds // len(codes)), codes[kinds % len(codes)], _joined(words, kind), rows=rows
        )

    def _row_names(self, first: int, rows: int) -> Strings:
        if self.index is None:
            names = to_arrow(np.arange(first + 1, first + rows + 1)).cast("string")
        else:
            names = self.index[first : first + rows]
        return pc.utf8_replace_slice(names, 0, 0, self.prefix) if self.prefix else names


def _joined(rows: Bags, group: np.ndarray) -> Bags:
    return (
        total([regrouped(rows, group)]) if group.any() else Bags.of_one_text(rows.vocabulary, rows.by_case())
    )


def without_markup(texts: Strings) -> Strings:
    """Scraped reviews and posts often keep <br /> and &amp;."""
    if not holding(texts, b"&").any():
        return pc.replace_substring_regex(texts, _TAG, " ") if holding(texts, b"<").any() else texts
    # Few texts have an entity, and those few are read one by one.
    has_entity = pc.match_substring_regex(texts, ENTITY)
    read = strings(without_tags(text) for text in texts.filter(has_entity).to_pylist())
    return pc.replace_with_mask(pc.replace_substring_regex(texts, _TAG, " "), has_entity, read)
