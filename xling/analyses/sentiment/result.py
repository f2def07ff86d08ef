"""The result of `sentiment`, in words and on the page."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from xling.counting.groups import NO_GROUP
from xling.dictionary import NEUTRAL
from xling.report.blocks import Plot, Section, Table
from xling.report.cells import apart_from
from xling.report.result import Result
from xling.report.spool import Spool
from xling.stats import mean_with_interval, t_margin
from xling.wording import counted

CLEAR = 0.05
"""A text is called positive or negative when its score lies further than this from the middle."""
_FOUND = ("sentiment", "language", "positive_words", "negative_words")
_MOST_DRAWN, _PARTS_PRINTED = 40, 5


class Sentiments(Result):
    title = "Sentiment of texts"
    printed_rows = 20

    groups: pd.DataFrame | None
    """With `by`: each `group`'s `n` scored texts, their mean `sentiment`, its 95% interval as `low` and `high`, and
    the shares of `positive` and `negative` texts."""
    agreement: pd.DataFrame | None
    """With `against`: `n`, `pearson` with its 95% interval as `low` and `high`, `spearman`, `auc` and `accuracy`."""
    _table: Spool
    _scores: np.ndarray
    _ratings: np.ndarray | None
    _is_series: bool
    _frame: pd.DataFrame | None
    """The caller's own table, whose index and types are kept."""

    @cached_property
    def texts(self) -> pd.DataFrame:
        """The input's rows and columns, with `sentiment`, `language`, `positive_words` and `negative_words`."""
        found = pa.concat_tables(map(pa.table, self._table.parts())).to_pandas()
        if self._frame is None:
            return found
        own = self._frame.set_axis(apart_from(_FOUND, list(self._frame)), axis="columns")
        return own.assign(**{name: found[name].array for name in _FOUND})

    @property
    def tables(self) -> dict[str, Any]:
        return super().tables | {"texts": self.texts}

    def data(self) -> dict[str, Any]:
        return {"texts": self._table} | super().data()

    def printed_tables(self) -> dict[str, Any]:
        if self.groups is not None:
            return {"groups": self.groups}
        first = pa.concat_tables(map(pa.table, islice(self._table.parts(), _PARTS_PRINTED)))[
            : self.printed_rows
        ]
        own = [name for name in first.column_names if name not in _FOUND]
        longest = max(own, key=lambda name: first[name].nbytes)
        shown = dict.fromkeys([own[0], longest, "sentiment", "positive_words", "negative_words"])
        return {"texts": {name: first[name].to_numpy() for name in shown}}

    def __str__(self) -> str:
        if self.groups is not None or len(self._table) <= self.printed_rows:
            return super().__str__()
        return f"{super().__str__()}\n… of {len(self._table):,} rows, which the CSV and JSON formats include"

    def summary(self) -> list[str]:
        reading = (
            "Scores run from 0 to 1, and 0.5 is neutral. A text is counted as positive above "
            f"{NEUTRAL + CLEAR:g} and as negative below {NEUTRAL - CLEAR:g}. Irony is not recognised."
        )
        return list(filter(None, [self._overall(), self._on_groups(), self._on_agreement(), reading]))

    def sections(self) -> list[Section]:
        from xling.analyses.sentiment import figures

        sections = []
        if self.groups is not None:
            sections.append(
                Section(
                    "Groups",
                    [*self._group_plots(self.groups), Table("groups", self.groups, "Each group's mean", 60)],
                )
            )
        spread = f"How many texts have each score. Grey bars are neutral texts. {self._overall()}"
        plots = [Plot("scores", partial(figures.distribution, self._scores, CLEAR), spread)]
        table = Table("texts", self.texts, "Each text's score, with the words behind it", 20, searchable=True)
        sections.append(Section("Texts", [*(plots if np.isfinite(self._scores).any() else []), table]))
        if self.agreement is not None and self._ratings is not None and self.agreement.n[0]:
            caption = (
                "Scores against people's ratings. A dot is the median score of the texts with about that rating, and "
                f"its line spans the middle half of them. {self._on_agreement()}"
            )
            plot = Plot("agreement", partial(figures.against, self._scores, self._ratings), caption)
            sections.append(
                Section(
                    "Agreement with people",
                    [plot, Table("agreement", self.agreement, "How the scores agree with people's ratings")],
                )
            )
        return sections

    def _group_plots(self, groups: pd.DataFrame) -> list[Plot]:
        from xling.analyses.sentiment import figures

        if self._is_series:
            draw, rows = figures.series, groups[groups.group != NO_GROUP]
            caption = "The mean score over time. A dot is a period's mean, and its line the 95% interval."
        else:
            draw, rows = figures.groups, groups.nlargest(_MOST_DRAWN, "n")
            which = "each group" if len(groups) <= _MOST_DRAWN else f"the {_MOST_DRAWN} largest groups"
            caption = f"The mean score of {which} (dot) with its 95% interval (line)."
        if (rows.n == 1).any():
            caption += " A dot with no line rests on one text."
        caption = f"{caption} The dotted line is neutral. {self._on_groups()}"
        return [Plot("groups", partial(draw, rows), caption)] if rows.n.any() else []

    def _overall(self) -> str:
        scores = self._scores[~np.isnan(self._scores)]
        if not len(scores):
            return "There is no score: no word is in any of the dictionaries."
        positive, negative = np.mean(scores > NEUTRAL + CLEAR), np.mean(scores < NEUTRAL - CLEAR)
        if len(self._scores) == 1:
            verdict = "positive" if positive else "negative" if negative else "neutral"
            return f"The text scores {scores[0]:.2f}: {verdict}."
        mean, unscored = mean_with_interval(scores), len(self._scores) - len(scores)
        interval = (
            f" (95% interval {max(mean.low, 0):.3f} to {min(mean.high, 1):.3f})" if len(scores) > 1 else ""
        )
        missing = (
            f" No word is known in {counted(unscored, 'other')}, which got no score." if unscored else ""
        )
        return (
            f"The mean score of {counted(len(scores), 'text')} is {mean.mean:.3f}{interval}: "
            f"{positive:.0%} are positive and {negative:.0%} negative.{missing}"
        )

    def _on_groups(self) -> str:
        if self.groups is None or len(scored := self.groups[self.groups.n > 0]) < 2:
            return ""
        # One text is extreme more often than a mean is.
        ranked = (scored[scored.n > 1] if (scored.n > 1).sum() > 1 else scored).sentiment
        low, high = scored.loc[ranked.idxmin()], scored.loc[ranked.idxmax()]
        overlap = "" if np.isnan([low.high, high.low]).any() else (
            f" Their 95% intervals {'overlap' if low.high >= high.low else 'do not overlap'}."
        )  # fmt: skip
        return (
            f"Of {len(ranked):,} {'periods' if self._is_series else 'groups'}"
            f"{' with several texts' if len(ranked) < len(scored) else ''}, {high.group} is the most positive "
            f"({high.sentiment:.3f}) and {low.group} the least ({low.sentiment:.3f}).{overlap}"
        )

    def _on_agreement(self) -> str:
        if self.agreement is None:
            return ""
        row = self.agreement.iloc[0]
        if np.isnan(row.pearson):
            return "Agreement with people needs three scored texts, which differ in their ratings and scores."
        interval = "" if np.isnan(row.low) else f" (95% interval {row.low:.2f} to {row.high:.2f})"
        sentence = (
            f"Over {row.n:,.0f} texts, the scores agree with people's at r = {row.pearson:.2f}{interval}."
        )
        if np.isnan(row.auc):
            return sentence
        return (
            f"{sentence} A text that people call positive outscores a negative one {row.auc:.0%} of the time."
        )


def group_means(scores: np.ndarray, group: np.ndarray, names: Sequence[str], are_dates: bool) -> pd.DataFrame:
    """Several numbers of `group` may have one name. Dates are put in order, and other groups stay as they came."""
    number, labels = pd.factorize(np.array(names, object), sort=are_dates)
    known = np.where(np.isnan(scores), np.nan, 1)
    texts = pd.DataFrame(
        {
            "score": scores,
            "positive": known * (scores > NEUTRAL + CLEAR),
            "negative": known * (scores < NEUTRAL - CLEAR),
        }
    ).groupby(number[group])
    means, n = texts.mean(), texts.score.count()
    margin = t_margin(texts.score.sem() ** 2, n - 1)
    return pd.DataFrame(
        {"group": labels, "n": n, "sentiment": means.score}
        | {"low": (means.score - margin).clip(lower=0), "high": (means.score + margin).clip(upper=1)}
        | {"positive": means.positive, "negative": means.negative}
    )
