"""Differences between languages, with their intervals, and word shifts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from xling.analyses.compare.panel import FALSE_DISCOVERY_RATE
from xling.analyses.compare.positivity import BANDS
from xling.comparators.delta_m import GAPS
from xling.dictionary import NEUTRAL
from xling.languages.records import language
from xling.report.labels import shortened, text_width
from xling.report.style import BLUE, FAINT, GREY, INK, ORANGE, PALETTE, SKY, VERMILION, canvas, name_rows

_ROW_HEIGHT = 0.23
_HALF_PANEL = 215
"""In points, beside the longest name of a kind of contribution."""
_MARKERS = "osD^vP"
_KINDS = {
    "+↑ high-scoring word, used more": ORANGE,
    "+↓ high-scoring word, used less": "#F6DDA4",
    "−↑ low-scoring word, used more": BLUE,
    "−↓ low-scoring word, used less": "#B5DCF2",
}
NEGLIGIBLE = 1e-12
_AS_OFTEN = "= used as often; only its share differs"
_CAUSES = {
    "rating": ("Rated differently", VERMILION),
    "usage": ("Used more or less", SKY),
    "one_side": ("On one side only", GREY),
}


def forest(table: pd.DataFrame, label: str, axis: str, reference: float | None = None) -> Figure:
    """A row for each estimate: a thin line for the wide interval, a thick one for that over words."""
    figure = canvas(0.9 + _ROW_HEIGHT * len(table))
    axes = figure.subplots()
    _intervals(axes, table, np.arange(len(table)), BLUE)
    name_rows(axes, table[label].tolist(), axis)
    if reference is not None:
        axes.axvline(reference, color=VERMILION, linewidth=1, linestyle="--")
    return figure


def by_pair(pairs: pd.DataFrame, means: Mapping[str, Mapping[str, float]], axis: str) -> Figure:
    """Every pair of dictionaries, grouped by the second, above the named means."""
    figure = canvas(0.7 + _ROW_HEIGHT * (len(pairs) + len(means)))
    axes = figure.subplots()
    labels: list[str] = []
    for index, (_, group) in enumerate(pairs.groupby("second", sort=False)):
        rows = len(labels) + np.arange(len(group))
        _intervals(axes, group, rows, PALETTE[index % len(PALETTE)], _MARKERS[index % len(_MARKERS)])
        labels += (group["first"] + " − " + group["second"]).tolist()
    rows = len(labels) + np.arange(len(means))
    axes.axhspan(rows[0] - 0.5, rows[-1] + 0.5, color=FAINT, alpha=0.6, linewidth=0)
    _intervals(axes, pd.DataFrame(list(means.values())), rows, INK, "D")
    name_rows(axes, [*labels, *means], axis)
    axes.get_yticklabels()[rows[0]].set_fontweight("bold")
    return figure


def gaps_by_kind(pairs: pd.DataFrame, axis: str) -> Figure:
    """A line for each pair of dictionaries, through its gaps on negative, neutral and positive words."""
    figure = canvas(3.2)
    axes = figure.subplots()
    for index, (second, group) in enumerate(pairs.groupby("second", sort=False)):
        style: dict[str, Any] = {
            "color": PALETTE[index % len(PALETTE)],
            "marker": _MARKERS[index % len(_MARKERS)],
        }
        lines = axes.plot(group[list(GAPS)].to_numpy().T, linewidth=1, markersize=4, alpha=0.8, **style)
        lines[0].set_label(f"against {second}")
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.set_xticks(range(len(GAPS)), ["Negative words", "Neutral words", "Positive words"])
    axes.set(ylabel=axis, xlim=(-0.25, len(GAPS) - 0.75))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def tested(table: pd.DataFrame, labels: Sequence[str], axis: str) -> Figure:
    """A row for each word or domain, in order of its difference. Findings are in colour."""
    table = table.assign(label=list(labels)).sort_values("difference", ascending=False, ignore_index=True)
    colours = np.where(table.q <= FALSE_DISCOVERY_RATE, np.where(table.difference > 0, BLUE, VERMILION), GREY)
    return _differences(table, table.label.tolist(), colours, axis)


def category_differences(rows: pd.DataFrame, order: str) -> Figure:
    points = 100 * rows[["difference", "low", "high"]].reset_index(drop=True)
    colours = np.where((rows.low > 0) | (rows.high < 0), BLUE, GREY)
    return _differences(
        points, list(map(shortened, rows.category)), colours, f"{order}, in percentage points"
    )


def _differences(table: pd.DataFrame, labels: list[str], colours: np.ndarray, axis: str) -> Figure:
    figure = canvas(0.9 + 0.8 * _ROW_HEIGHT * len(table))
    axes = figure.subplots()
    axes.hlines(table.index, table.low, table.high, colors=colours.tolist(), linewidth=1.2)
    axes.scatter(table.difference, table.index, 18, colours, zorder=3)
    name_rows(axes, labels, axis)
    return figure


def by_frequency(bands: pd.DataFrame, dimension: str) -> Figure:
    """A panel for each language, with each dictionary's mean score in each band of frequency."""
    figure = canvas(3.4)
    languages = bands.groupby("language", sort=False)
    (panels,) = figure.subplots(1, languages.ngroups, sharey=True, squeeze=False)
    present = [band for band in BANDS if band in set(bands.per_million)]
    for axes, (code, rows) in zip(panels, languages, strict=True):
        for index, (name, own) in enumerate(rows.groupby("dictionary", sort=False)):
            places = own.per_million.map(present.index) + 0.04 * index
            colour, marker = PALETTE[index % len(PALETTE)], _MARKERS[index % len(_MARKERS)]
            axes.plot(places, own["mean"], color=colour, marker=marker, markersize=4, linewidth=1, label=name)
            axes.vlines(places, own.low, own.high, color=colour, linewidth=1)
        axes.axhline(NEUTRAL, color=INK, linewidth=0.8)
        axes.set_xticks(range(len(present)), present)
        axes.set(title=language(str(code)).name, xlabel="Uses in a million words")
        axes.legend(fontsize=7.5, ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.2))
    panels[0].set_ylabel(f"Mean {dimension}")
    return figure


def usage_by_work(works: pd.DataFrame, axis: str) -> Figure:
    usage = pd.DataFrame(
        {"label": works.translation, "delta_m": works.usage, "low": works.usage_low, "high": works.usage_high}
    )
    figure = forest(usage, "label", axis)
    figure.axes[0].plot(works.delta_m, range(len(works)), "D", color=GREY, markersize=4.5)
    return figure


def spread(cells: pd.DataFrame, groups: pd.DataFrame, label: str, axis: str) -> Figure:
    """A box of the cells' ΔM for each row of `groups`, with that row's weighted mean."""
    figure = canvas(1 + 1.25 * _ROW_HEIGHT * len(groups))
    axes = figure.subplots()
    values = [cells.delta_m[cells[label] == name].dropna().to_numpy() for name in groups[label]]
    line = {"color": GREY, "linewidth": 0.8}
    axes.boxplot(
        values,
        positions=range(len(groups)),
        orientation="horizontal",
        widths=0.6,
        showfliers=False,
        showcaps=False,
        boxprops=line,
        whiskerprops=line,
        medianprops={"color": INK},
    )
    rows = np.repeat(np.arange(len(groups)), [len(group) for group in values])
    axes.plot(np.concatenate(values), rows, "o", color=BLUE, alpha=0.4, markersize=3.5, markeredgewidth=0)
    axes.plot(groups.delta_m, range(len(groups)), "D", color=VERMILION, markersize=4.5)
    name_rows(axes, groups[label].tolist(), axis)
    return figure


def specification_curve(
    table: pd.DataFrame, choices: Mapping[str, str], published: Mapping[str, float], axis: str
) -> Figure:
    """Every specification's ΔM in rising order, above a mark for each choice that it made.

    `choices` gives the heading of each column that holds one.
    """
    table = table.dropna(subset="delta_m").sort_values("delta_m", ignore_index=True)
    options = _options(table, choices)
    figure = canvas(3.4 + 0.15 * len(options))
    curve, marks = figure.subplots(2, sharex=True, height_ratios=[2.9, 0.15 * len(options)])
    position, width = table.index.to_numpy(), min(4.0, 380 / max(len(table), 1))

    curve.vlines(position, table.low, table.high, color=FAINT, linewidth=width, rasterized=True)
    curve.vlines(
        position, table.word_low, table.word_high, color=BLUE, alpha=0.35, linewidth=width, rasterized=True
    )
    curve.plot(position, table.delta_m, ".", color=BLUE, markersize=3, rasterized=True)
    curve.axhline(0, color=INK, linewidth=0.8)
    for name, value in published.items():
        curve.axhline(value, color=VERMILION, linewidth=0.9, linestyle="--")
        end, offset, align = (0, (4, 4), ("left", "bottom")) if value > 0 else (1, (-4, -4), ("right", "top"))
        curve.annotate(
            name,
            (end, value),
            offset,
            xycoords=curve.get_yaxis_transform(),
            textcoords="offset points",
            ha=align[0],
            va=align[1],
            color=VERMILION,
            bbox={"color": "white", "pad": 1},
        )
    curve.set(ylabel=axis)

    for row, (choice, _, chosen) in enumerate(options):
        colour = (INK, BLUE)[list(choices).index(choice) % 2]
        marks.vlines(
            position[chosen], row - 0.35, row + 0.35, color=colour, linewidth=0.7 * width, rasterized=True
        )
    marks.set_yticks(range(len(options)), [label for _, label, _ in options], fontsize=7.5)
    marks.set(
        ylim=(len(options) - 0.4, -0.6), xticks=[], xlabel=f"{len(table):,} specifications, in order of ΔM"
    )
    marks.margins(x=0.01)
    marks.tick_params(length=0)
    return figure


def _options(table: pd.DataFrame, choices: Mapping[str, str]) -> list[tuple[str, str, np.ndarray]]:
    """For each value of each choice that varies: the choice, a label, and which specifications took it."""
    options = []
    for choice, heading in choices.items():
        taken = table[choice].str.get_dummies(", ").astype(bool)
        if choice == "dictionaries" or taken.shape[1] > 1:
            prefix = "" if choice == "dictionaries" else f"{heading}: "
            by_effect = (taken.T @ table.delta_m / taken.sum()).sort_values().index
            options += [(choice, f"{prefix}{value}", taken[value].to_numpy()) for value in by_effect]
    return options


def _intervals(axes: Axes, table: pd.DataFrame, rows: np.ndarray, colour: str, marker: str = "o") -> None:
    if "low" in table:
        axes.hlines(rows, table.low, table.high, color=colour, linewidth=1)
    if "word_low" in table:
        axes.hlines(rows, table.word_low, table.word_high, color=colour, linewidth=3, alpha=0.55)
    axes.plot(table.delta_m, rows, marker, color=colour, markersize=4.5)


def word_shift(words: pd.DataFrame, baseline: float, axis: str, top: int = 40) -> Figure:
    """The totals of each kind of contribution, then the largest words."""
    shown = words.head(top)
    if "rating" in words:
        present = [cause for cause in _CAUSES if words[cause].any()]
        parts = words[present].set_axis([_CAUSES[cause][0] for cause in present], axis="columns")
        colours = [_CAUSES[cause][1] for cause in present]
        if present == ["usage"]:  # its total would only repeat the difference
            raising, lowering = words.usage.clip(lower=0), words.usage.clip(upper=0)
            parts, colours = (
                pd.DataFrame({"Words that raise": raising, "Words that lower": lowering}),
                [SKY, ORANGE],
            )
        labels = [
            f"{' / '.join(filter(pd.notna, pair))}  {round(ours, 1):g} : {round(theirs, 1):g}"
            for *pair, ours, theirs in shown[
                ["word", "reference_word", "count", "reference_count"]
            ].to_numpy()
        ]
    else:
        kinds = pd.Series(
            np.array(list(_KINDS))[2 * (words.score < baseline) + (words.share < words.reference_share)]
        )
        kinds = kinds.mask(words["count"] == words.reference_count, _AS_OFTEN)
        palette = _KINDS | ({_AS_OFTEN: GREY} if (kinds == _AS_OFTEN).any() else {})
        parts = pd.DataFrame({kind: words.contribution.where(kinds == kind, 0) for kind in palette})
        colours = list(palette.values())
        labels = [f"{word} {kind.split()[0]}" for word, kind in zip(shown.word, kinds, strict=False)]

    figure = canvas(1.8 + 0.25 * parts.shape[1] + 0.17 * len(labels))
    totals, bars = figure.subplots(2, height_ratios=[0.25 * (parts.shape[1] + 1), 0.17 * len(labels) + 0.2])
    sums = parts.sum()
    totals.barh([*sums.index, "Difference"], [*sums, sums.sum()], color=[*colours, INK], height=0.7)
    totals.set_title("All words")
    _centre(totals, max(sums.abs().max(), abs(sums.sum())) * 1.05)

    left, right = _stack(bars, parts.head(len(labels)), colours)
    for row, (label, total) in enumerate(zip(labels, words.contribution, strict=False)):
        end, side, offset = (right[row], "left", 3) if total >= 0 else (left[row], "right", -3)
        bars.annotate(
            label, (end, row), (offset, 0), textcoords="offset points", ha=side, va="center", fontsize=8
        ).set_in_layout(False)
    bars.set(
        title=f"The {len(labels)} words that contribute most",
        xlabel=axis,
        yticks=[],
        ylim=(-0.7, len(labels) - 0.3),
    )
    # A bar and its label must fit one half of the panel together.
    room = np.array([1 - (text_width(label, 8) + 6) / _HALF_PANEL for label in labels]).clip(0.2)
    _centre(bars, (np.maximum(right, -left) / room).max())
    figure.legend(
        handles=[Patch(color=colour, label=label) for label, colour in zip(parts, colours, strict=True)],
        loc="outside lower center",
        ncols=3,
        fontsize=7.5,
    )
    return figure


def _stack(axes: Axes, parts: pd.DataFrame, colours: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Stack gains to the right of zero and losses to the left, and return where the bars end."""
    left, right = np.zeros((2, len(parts)))
    for (_, column), colour in zip(parts.items(), colours, strict=True):
        values, rows = column.to_numpy(), np.flatnonzero(column)
        axes.barh(rows, values[rows], left=np.where(values > 0, right, left)[rows], color=colour, height=0.75)
        left, right = left + np.minimum(values, 0), right + np.maximum(values, 0)
    return left, right


def _centre(axes: Axes, reach: float) -> None:
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_xlim(-(reach or 1), reach or 1)
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
