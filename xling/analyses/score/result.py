"""The result of `score`. Its tables become DataFrames only when they are asked for, as pandas is slow to load."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from xling.analyses.score.scorer import MOST_IN_DETAIL, ScoredRows, Scorer, TextUsage
from xling.analyses.score.wording import category_summary, summary_of
from xling.comparators import lpb
from xling.comparators.entries import Band
from xling.errors import InputError
from xling.languages.arrays import Strings, strings, take
from xling.provenance import Provenance
from xling.report.blocks import Section
from xling.report.cells import apart_from
from xling.report.result import Result

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, Any]
"""Arrays of NumPy's numbers or of Arrow's strings."""

ALL_TEXTS = "all texts"


class Scores(Result):
    title = "Positivity of texts"
    signed_columns = ("delta_m", "difference", "word_low", "word_high")

    dimension: str
    neutral: Band
    _scorer: Scorer
    _is_series: bool
    _frame: pd.DataFrame | None
    """The caller's own table, whose columns keep their types."""
    genres: pd.DataFrame | None = None
    """For texts or groups paired across two languages: each side's weighted mean over its dictionaries, the
    `difference` (English minus the other), and its 95% intervals: `low` to `high` over words and dictionaries,
    `word_low` to `word_high` over words alone."""

    @classmethod
    def of(
        cls,
        scorer: Scorer,
        against: Sequence[tuple[str, str]],
        provenance: Provenance,
        notes: Sequence[str],
        *,
        is_series: bool,
        frame: pd.DataFrame | None,
    ) -> Scores:
        notes = (*notes, *scorer.notes())
        result = cls(
            dimension=scorer.dimension,
            neutral=scorer.neutral,
            _scorer=scorer,
            _is_series=is_series,
            _frame=frame,
            provenance=provenance,
            notes=notes,
        )
        are_two = len(scorer.dictionaries) == 2 and all(scorer.dictionaries.values())
        if are_two and 1 < scorer.texts <= MOST_IN_DETAIL and (against or not scorer.rows):
            from xling.analyses.score.genres import compare_genres

            genres = compare_genres(scorer, result._names.to_pylist(), against)
            result.genres = genres if len(genres) else None
        elif against:
            raise InputError(
                f"--against needs texts or groups in two languages, and at most {MOST_IN_DETAIL} of them."
            )
        return result

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each text and dictionary: tokens, matched, coverage, types, token_mean and type_mean.

        Groups also have `low` and `high`, the token mean's 95% interval, and rows have their table's columns.
        """
        return _frame(self._scores)

    @cached_property
    def categories(self) -> pd.DataFrame:
        """A row for each text and category: count, share, and the share's 95% interval as low and high."""
        return _frame(self._categories)

    @cached_property
    def bias(self) -> pd.DataFrame:
        """Medians, and the numbers, shares and token/type ratios of positive and of negative words."""
        return _frame(self._bias)

    @cached_property
    def bands(self) -> pd.DataFrame:
        """Tokens, types and their ratio in each tenth of the scale."""
        return _frame(self._bands)

    @property
    def tables(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in super().tables}

    def data(self) -> dict[str, Any]:
        tables = {"scores": self._scores, "bias": self._bias, "bands": self._bands}
        if self._scorer.category_parts:
            # The first table is the one that CSV output holds.
            categories = {"categories": self._categories}
            tables = tables | categories if self._scorer.usages else categories | tables
        return tables | super().data()

    def printed_tables(self) -> dict[str, Any]:
        hidden = ["language"] if len(self._scorer.dictionaries) == 1 else []
        scores = {name: column for name, column in self._scores.items() if name not in hidden}
        tables = {
            "scores": scores if self._scorer.usages else None,
            "categories": self._categories,
            "genres": self.genres,
        }
        return {name: table for name, table in tables.items() if table is not None and len(table)}

    def summary(self) -> list[str]:
        paragraphs = summary_of(self._scorer, self._scores, self.genres) if self._scorer.usages else []
        if self._scorer.category_parts:
            paragraphs[1:1] = category_summary(self.categories)
        return paragraphs

    def sections(self) -> list[Section]:
        from xling.analyses.score.sections import sections_of

        return sections_of(self.tables, self._scorer, self._is_series)

    @cached_property
    def _names(self) -> Strings:
        return pa.concat_arrays(self._scorer.names)

    @cached_property
    def _scores(self) -> Columns:
        return self._joined(self._scorer.parts)

    @cached_property
    def _categories(self) -> Columns:
        return self._joined(self._scorer.category_parts) if self._scorer.category_parts else {}

    def _joined(self, parts: Sequence[ScoredRows]) -> Columns:
        text = np.concatenate([part.texts for part in parts])
        order = np.argsort(text, kind="stable")
        text, part_of_row = (
            text[order],
            np.repeat(np.arange(len(parts)), [len(part.texts) for part in parts])[order],
        )
        columns = {
            "text": take(self._names, text),
            "language": take(strings(part.language for part in parts), part_of_row),
            "dictionary": take(strings(part.dictionary.name for part in parts), part_of_row),
        } | {
            name: np.concatenate([part.measures[name] for part in parts])[order] for name in parts[0].measures
        }
        own = list(dict.fromkeys(name for batch in self._scorer.own_columns for name in batch))
        return columns | {
            heading: self._own_column(name, text)
            for name, heading in zip(own, apart_from(columns, own), strict=True)
        }

    def _own_column(self, name: str, rows: np.ndarray) -> Any:
        if self._frame is not None and list(self._frame).count(name) == 1:
            return self._frame[name].iloc[rows].reset_index(drop=True)
        batches = zip(self._scorer.own_columns, self._scorer.names, strict=True)
        parts = [own.get(name, pa.nulls(len(names), pa.string())) for own, names in batches]
        return take(pa.chunked_array(parts).cast(pa.large_string()).combine_chunks(), rows)

    @cached_property
    def _bias(self) -> Columns:
        usages = self._scorer.usages
        rows = [lpb.bias(usage.scores, usage.frequencies) for usage in usages]
        return self._labels(usages, 1) | {
            name: np.array([row[name] for row in rows]) for name in (rows[0] if rows else ())
        }

    @cached_property
    def _bands(self) -> Columns:
        usages = self._scorer.usages
        parts = [lpb.bands(usage.scores, usage.frequencies) for usage in usages]
        columns = {
            name: np.concatenate([part[name] for part in parts]) for name in (parts[0] if parts else ())
        }
        return self._labels(usages, lpb.BANDS) | columns

    def _labels(self, usages: Sequence[TextUsage], rows_each: int) -> Columns:
        labels = {
            "text": [ALL_TEXTS if usage.text is None else str(self._names[usage.text]) for usage in usages],
            "language": [usage.dictionary.language for usage in usages],
            "dictionary": [usage.dictionary.name for usage in usages],
        }
        return {name: np.array(values, object).repeat(rows_each) for name, values in labels.items()}


def _frame(columns: Columns) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(
        {
            name: column.to_pandas() if isinstance(column, pa.Array) else column
            for name, column in columns.items()
        },
        copy=False,
    )
