"""Figures of texts' scores."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from xling.counting.groups import NO_GROUP
from xling.dictionary import NEUTRAL
from xling.report import style
from xling.report.cells import elided_apart
from xling.report.labels import shortened

MOST_TEXTS = 40
FEWEST_TYPES = 3

_COLUMNS = 4
_MOST_CATEGORIES = 25
_LONGEST_LABEL, _LONGEST_IN_LEGEND = 30, 28
MEASURE_TITLES = {
    "token_mean": "Token mean",
    "type_mean": "Type mean",
    "not_positive_share": "Share not positive",
}


def means(scores: pd.DataFrame, dimension: str) -> Figure:
    """A row for each text and a colour for each dictionary; a panel for each language."""
    sides = [side for _, side in scores.groupby("language", sort=False)]
    heights = [side.text.nunique() * (0.12 + 0.07 * side.dictionary.nunique()) + 0.25 for side in sides]
    figure = style.canvas(sum(heights) + 0.4 * len(sides) + 0.5)
    panels = figure.subplots(len(sides), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for axes, side in zip(panels, sides, strict=True):
        row, texts = pd.factorize(side.text)
        series, names = pd.factorize(side.dictionary)
        heights_of_rows = row + (series - (len(names) - 1) / 2) * 0.7 / len(names)
        for number, name in enumerate(names):
            own, y = side[series == number], heights_of_rows[series == number]
            colour = style.PALETTE[number % len(style.PALETTE)]
            axes.hlines(y, own.type_mean, own.token_mean, colour, linewidth=1)
            axes.plot(own.type_mean, y, "o", color=colour, markerfacecolor="white", markersize=4.5)
            axes.plot(own.token_mean, y, "o", color=colour, markersize=4.5, label=name)
        for stripe in range(1, len(texts), 2):
            axes.axhspan(stripe - 0.5, stripe + 0.5, color=style.FAINT, alpha=0.4, linewidth=0)
        axes.axvline(NEUTRAL, color=style.GREY, linewidth=0.8, linestyle=":")
        axes.set_yticks(range(len(texts)), elided_apart(list(texts), _LONGEST_LABEL))
        axes.set_ylim(len(texts) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, borderaxespad=0.2, handletextpad=0)
    panels[-1].set_xlabel(f"Mean {dimension}")
    return figure


def distributions(scores: pd.DataFrame, dimension: str) -> Figure:
    figure, panels = _panels(scores, f"Token mean of {dimension}", "Texts")
    span = (scores.token_mean.min(), scores.token_mean.max())
    for axes, rows in panels:
        axes.hist(rows.token_mean.dropna(), bins=40, range=span, color=style.BLUE)
        axes.axvline(NEUTRAL, color=style.GREY, linewidth=0.8, linestyle=":")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure


def series(scores: pd.DataFrame, dimension: str) -> Figure:
    dated = scores[scores.text != NO_GROUP]
    figure, panels = _panels(dated, "", f"Token mean of {dimension}")
    # Every panel spans all the dates, however few of them its language has.
    ends = date2num(pd.to_datetime(dated.text, format="ISO8601").agg(["min", "max"]))
    for axes, rows in panels:
        days = pd.to_datetime(rows.text, format="ISO8601")
        axes.fill_between(days, rows.low, rows.high, color=style.SKY, alpha=0.4, linewidth=0)
        axes.plot(days, rows.token_mean, ".-", color=style.BLUE, linewidth=1)
        axes.axhline(NEUTRAL, color=style.GREY, linewidth=0.8, linestyle=":")
        axes.update_datalim([(day, NEUTRAL) for day in ends])
        axes.autoscale_view()
        axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=2, maxticks=5))
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    return figure


def ratios(bands: pd.DataFrame, dimension: str) -> Figure:
    """Few texts get a colour each. Many are drawn faintly, under their median."""
    bands = bands[bands.groupby("dictionary").types.transform("any")]
    figure, panels = _panels(bands, dimension.capitalize(), "Tokens per type")
    fullest = bands.groupby(["text", "dictionary"]).types.transform("max")
    ratio = bands.token_type_ratio.where((bands.types >= FEWEST_TYPES) | (fullest < FEWEST_TYPES))
    texts = bands.text.unique()
    colours = dict(zip(texts, style.PALETTE, strict=False)) if len(texts) <= len(style.PALETTE) else {}
    legend, labels = {}, dict(zip(texts, elided_apart(list(texts), _LONGEST_LABEL), strict=True))
    for axes, rows in panels:
        middle = (rows.above + rows.up_to) / 2
        for text, own in rows.groupby("text", sort=False):
            line: dict[str, Any] = (
                {"color": colours[text], "marker": "o", "markersize": 3}
                if colours
                else {"color": style.GREY, "alpha": 0.35}
            )
            (legend[labels[text] if colours else "One text"],) = axes.plot(
                middle[own.index], ratio[own.index], linewidth=1, **line
            )
        if not colours:
            (legend["Median"],) = axes.plot(ratio[rows.index].groupby(middle).median(), color=style.BLUE)
        axes.axvline(NEUTRAL, color=style.GREY, linewidth=0.8, linestyle=":")
        axes.set(
            xlim=(0, 1), ylim=(0, None), xticks=[0, 0.25, 0.5, 0.75, 1], xticklabels=["0", "", "0.5", "", "1"]
        )
    if len(texts) > 1:
        figure.legend(list(legend.values()), list(legend), loc="outside upper left", ncols=4)
    return figure


def genres(table: pd.DataFrame) -> Figure:
    measures = list(table.groupby("measure", sort=False))
    figure = style.canvas(1 + 0.3 * len(measures[0][1]))
    for axes, (measure, rows) in zip(figure.subplots(1, len(measures), sharey=True), measures, strict=True):
        y = np.arange(len(rows))
        axes.axvline(0, color=style.GREY, linewidth=0.8)
        axes.hlines(y, rows.low, rows.high, style.SKY, linewidth=1.2)
        axes.hlines(y, rows.word_low, rows.word_high, style.BLUE, linewidth=3)
        axes.plot(rows.difference, y, "o", color=style.INK, markersize=4)
        sides = (elided_apart(rows[side].tolist(), _LONGEST_LABEL) for side in ("first", "second"))
        axes.set_yticks(y, list(map(" − ".join, zip(*sides, strict=True))))
        axes.set(title=MEASURE_TITLES[measure], ylim=(len(rows) - 0.5, -0.5))
        axes.xaxis.set_major_locator(MaxNLocator(4))
    return figure


def category_shares(table: pd.DataFrame) -> Figure:
    order = table.groupby("category", sort=False).share.mean().nlargest(_MOST_CATEGORIES).index
    texts = [
        rows.set_index("category").loc[order]
        for _, rows in table.groupby(table.groupby("category").cumcount())
    ]
    labels = elided_apart([str(rows.text.iloc[0]) for rows in texts], _LONGEST_IN_LEGEND)
    figure = style.canvas(1.1 + len(order) * (0.16 + 0.09 * len(texts)))
    axes = figure.add_subplot()
    for number, rows in enumerate(texts):
        height = np.arange(len(order)) + 0.7 * ((number + 0.5) / len(texts) - 0.5)
        axes.hlines(height, rows.low, rows.high, color=style.PALETTE[number], linewidth=1.2)
        axes.plot(rows.share, height, "o", color=style.PALETTE[number], markersize=4, label=labels[number])
    axes.set_yticks(range(len(order)), [shortened(name) for name in order])
    axes.set(xlabel="Share of all words", xlim=(0, None), ylim=(len(order) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x")
    figure.legend(loc="outside upper left", ncols=3)
    return figure


def _panels(
    table: pd.DataFrame, x_label: str, y_label: str
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """A panel for each dictionary."""
    groups = list(table.groupby("dictionary", sort=False))
    columns = min(len(groups), _COLUMNS)
    rows = -(-len(groups) // columns)
    figure = style.canvas(0.7 + 1.9 * rows)
    panels = [
        (figure.add_subplot(rows, columns, number, title=name), group)
        for number, (name, group) in enumerate(groups, start=1)
    ]
    figure.supxlabel(x_label, fontsize="medium")
    figure.supylabel(y_label, fontsize="medium")
    return figure, panels
