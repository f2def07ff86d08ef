"""The ousiometer's figures. `arcs` has a `text` and a `share` column, and one for each dimension."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from xling.analyses.ousio.directions import COMPASS
from xling.dictionary.dimensions import POLES
from xling.report.style import GREY, INK, PALETTE, canvas

_EPOCHS = 10
_EPOCH_COLOURS = colormaps["viridis"](np.linspace(0, 0.9, _EPOCHS))
_PAPER_RANGE = 0.2
_MOST_POINTS = 10_000
"""More windows than this cannot be told apart in print, and only swell the file."""
_TIME = "Share of the text read, %"


def ousiometer(arcs: pd.DataFrame, title: str) -> Figure:
    """The trajectory in the power-danger plane, with GAS to its right and power and danger below."""
    figure = canvas(6.6)
    panels = figure.subplot_mosaic(
        [["plane", "goodness"], ["plane", "aggression"], ["plane", "structure"], ["power", "danger"]],
        width_ratios=[1.25, 1],
    )
    _trajectory(panels.pop("plane"), arcs)
    # One vertical range for all, so that a flat series looks flat.
    extent = max(_PAPER_RANGE, 1.1 * (arcs[list(panels)].max() - arcs[list(panels)].min()).max())
    for dimension, axes in panels.items():
        _series(axes, arcs, dimension)
        middle = np.nan_to_num((arcs[dimension].max() + arcs[dimension].min()) / 2)
        axes.set_ylim(middle - extent / 2, middle + extent / 2)
    for dimension in ("power", "danger"):
        panels[dimension].set_xlabel(_TIME)
    _name_texts(figure, panels["power"], title)
    return figure


def series(arcs: pd.DataFrame, dimension: str, title: str) -> Figure:
    figure = canvas(3.3)
    axes = figure.subplots()
    _series(axes, arcs, dimension)
    axes.set(xlabel=_TIME, ylabel="Mean of the window")
    _name_texts(figure, axes, title)
    return figure


def trajectory(arcs: pd.DataFrame, title: str) -> Figure:
    figure = canvas(6.4, 6.4)
    axes = figure.subplots()
    _trajectory(axes, arcs)
    _name_texts(figure, axes, title)
    return figure


def _lines(axes: Axes, arcs: pd.DataFrame, x: str, y: str, scale: float = 1) -> None:
    """One text is coloured by tenths of its length, and several by text."""
    every = int(np.ceil(arcs["text"].value_counts().max() / _MOST_POINTS))
    arcs = arcs[::every]
    texts = arcs.groupby("text", sort=False)
    if texts.ngroups > 1:
        for (name, arc), colour in zip(texts, cycle(PALETTE)):
            axes.plot(arc[x] * scale, arc[y], color=colour, linewidth=0.9, alpha=0.9, label=f" {name}")
        return
    cuts = np.searchsorted(arcs["share"], np.linspace(0, 1, _EPOCHS + 1))
    for start, end, colour in zip(cuts, cuts[1:], _EPOCH_COLOURS, strict=False):
        epoch = arcs.iloc[start : end + 1]
        axes.plot(epoch[x] * scale, epoch[y], color=colour, linewidth=1, marker="o" if len(arcs) == 1 else "")


def _series(axes: Axes, arcs: pd.DataFrame, dimension: str) -> None:
    _lines(axes, arcs, "share", dimension, scale=100)
    axes.set(xlim=(0, 100), title=dimension.capitalize())
    axes.grid(axis="y")
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    if dimension in POLES:
        axes.set_title(" → ".join(POLES[dimension]), loc="right", size=8, weight="normal", color=GREY)


def _trajectory(axes: Axes, arcs: pd.DataFrame) -> None:
    plane = ["power", "danger"]
    _lines(axes, arcs, "power", "danger")
    # The compass names directions from the mean word, so zero is at its centre.
    reach = max(1.25 * arcs[plane].abs().max().fillna(0).max(), 0.01)
    axes.set(
        xlim=(-reach, reach), ylim=(-reach, reach), xlabel="power", ylabel="danger", box_aspect=1, anchor="N"
    )
    axes.set_title("Trajectory, from ○ to ■")
    axes.spines[:].set_visible(True)
    axes.locator_params(nbins=6)
    texts = arcs.groupby("text", sort=False)
    for (_, arc), colour in zip(texts, cycle(PALETTE if texts.ngroups > 1 else [INK])):
        path = arc[plane].dropna().to_numpy()
        axes.plot(*path[:1].T, "o", color=colour, markerfacecolor="white", markersize=9, markeredgewidth=2.2)
        axes.plot(*path[-1:].T, "s", color=colour, markeredgecolor="white", markersize=9)
    _compass(axes)


def _compass(axes: Axes) -> None:
    sides: Sequence[Sequence[str]] = (("center", "right", "left"), ("center", "top", "bottom"))
    for (across, up), name in COMPASS.items():
        end = (0.5 + across * 0.485, 0.5 + up * 0.485)
        axes.plot(
            [0.5, end[0]], [0.5, end[1]], color=GREY, lw=0.35, alpha=0.5, transform=axes.transAxes, zorder=0
        )
        axes.text(
            *end,
            name,
            transform=axes.transAxes,
            ha=sides[0][across],
            va=sides[1][up],
            rotation=0 if up else 90,
            size=8,
            weight="bold",
            color="#52606D",
            bbox={"color": "white", "pad": 1},
        )


def _name_texts(figure: Figure, axes: Axes, title: str) -> None:
    figure.suptitle(title, x=0.01, ha="left", size=10)
    handles, names = axes.get_legend_handles_labels()
    if handles:
        figure.legend(handles, names, loc="outside lower center", ncols=2)
