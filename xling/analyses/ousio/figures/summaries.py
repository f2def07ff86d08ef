"""Figures of chosen words and of estimates: the cube, neighbours, the circumplex, loadings and safety bias."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from xling.analyses.ousio.directions import COMPASS, pole_name
from xling.analyses.ousio.figures.panel import SquarePanel, add_axes, fixed_canvas, meaning_axis
from xling.dictionary.dimensions import GAS, PDS, POLES, PUBLISHED_GAS, VAD
from xling.report.labels import name_points, shortened, text_width
from xling.report.style import BLUE, GREY, INK, VERMILION, WIDTH, canvas, name_rows

_LAYERS = {
    1: ("Unstructured", "#FCF0D4"),
    0: ("The power-danger plane", "#F0F2F4"),
    -1: ("Structured", "#DCECF7"),
}
_WORDS_IN_A_BLOCK = 6
_MOST_NEIGHBOURS = 15


def cube(ranked: pd.DataFrame) -> Figure:
    """The cube's three layers, one above another, with the leading words of each block."""
    layer_height, margin = 2.3, 0.1
    figure = fixed_canvas(3 * (layer_height + 0.4) + margin, WIDTH)
    leading = ranked.groupby("pole")["word"].agg(list)
    for level, (title, colour) in _LAYERS.items():
        bottom = margin + (level + 1) * (layer_height + 0.4)
        axes = add_axes(figure, margin, bottom, WIDTH - 2 * margin, layer_height)
        axes.set(xlim=(-1.5, 1.5), ylim=(-1.5, 1.5))
        axes.set_title(f" {title}", pad=4)
        axes.set_axis_off()
        for power, danger in [*COMPASS, (0, 0)]:
            if name := pole_name((power, danger, level)):
                _block(axes, (power, danger), name, leading.get(name, []), colour)
            else:
                axes.text(0, 0, "power →      danger ↑", ha="center", va="center", color=GREY)
    return figure


def _block(axes: Axes, place: tuple[int, int], name: str, words: list[str], colour: str) -> None:
    across, up = place
    axes.add_patch(Rectangle((across - 0.485, up - 0.46), 0.97, 0.92, color=colour, linewidth=0))
    axes.text(across - 0.45, up + 0.3, name, weight="bold", size=8.5, va="center")
    if not words:
        axes.text(across - 0.45, up + 0.08, "no word in the cone", size=8, color=GREY, va="center")
    for rank, word in enumerate(map(shortened, words[:_WORDS_IN_A_BLOCK])):
        column, row = divmod(rank, _WORDS_IN_A_BLOCK // 2)
        size = 8 * min(1, 85 / text_width(word, 8))
        axes.text(across - 0.45 + 0.46 * column, up + 0.08 - 0.2 * row, word, size=size, va="center")


def neighbours(words: pd.DataFrame) -> Figure:
    """Bars of power, danger and structure for a word, its nearest words and its opposites."""
    shown = words[words["rank"] <= _MOST_NEIGHBOURS]
    groups = shown["relation"].map({"itself": 0, "nearest": 1, "opposite": 2}).to_numpy()
    rows, colours = np.arange(len(shown)) + groups * 0.7, np.array([INK, BLUE, VERMILION])[groups]
    figure = canvas(1.2 + 0.19 * rows[-1])
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    limit = max(shown[list(PDS)].abs().to_numpy().max() * 1.1, 0.05)
    for axes, name in zip(panels, PDS, strict=True):
        axes.barh(rows, shown[name], color=colours, height=0.7)
        axes.axvline(0, color=GREY, linewidth=0.7)
        axes.set(title=name.capitalize(), xlabel=" → ".join(POLES[name]), xlim=(-limit, limit))
        axes.spines["left"].set_visible(False)
        axes.tick_params(axis="y", length=0)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(axis="x")
    panels[0].set_yticks(rows, [shortened(word) for word in shown["word"]])
    panels[0].set_ylim(rows[-1] + 0.8, -0.8)
    return figure


def circumplex(placed: pd.DataFrame, background: pd.DataFrame, title: str) -> Figure:
    """Words in the power-danger plane, over the histogram of their dictionary."""
    plane = ["power", "danger"]
    data, everything = placed[plane].to_numpy(float), background[plane].to_numpy(float)
    axes = [meaning_axis(name, np.abs(everything).max() * 1.05) for name in plane]
    figure = fixed_canvas(7.2, 7.2)
    panel = SquarePanel(figure, 0.75, 0.55, 6.25, *axes)
    panel.axes.set_title(title)
    panel.histogram(everything, None, alpha=0.4)
    panel.guides()
    panel.name_directions(size=9)
    radius = np.median(np.linalg.norm(data, axis=1))
    panel.axes.add_patch(Circle((0, 0), radius, fill=False, color=GREY, linewidth=0.6, linestyle=(0, (4, 3))))
    panel.axes.plot(*data.T, "o", markersize=4, color=VERMILION, zorder=4)
    name_points(panel.axes, data, placed["word"].tolist(), radius=2.5, size=8.5)
    return figure


def loadings(axes_table: pd.DataFrame, name: str) -> Figure:
    """The first three rows of the table of axes, beside the published loadings."""
    figure = canvas(2.7)
    rows = np.arange(len(VAD))
    for rank, axes in enumerate(figure.subplots(1, 3, sharex=True, sharey=True)):
        own = axes_table.iloc[rank]
        axes.barh(rows, own[list(VAD)].to_numpy(float), color=BLUE, height=0.55, label=name)
        axes.plot(PUBLISHED_GAS[rank], rows, "D", color=VERMILION, mec="white", label="published")
        axes.axvline(0, color=GREY, linewidth=0.7)
        axes.set_title(f"{own['axis'].capitalize()}: {own['variance_explained']:.0%} of variance")
        axes.set(
            xlim=(-1.05, 1.05), ylim=(2.5, -0.5), xlabel=f"{own['angle']:.0f}° from published {GAS[rank]}"
        )
        axes.set_yticks(rows, VAD)
        axes.grid(axis="x")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def safety_bias(biases: pd.DataFrame) -> Figure:
    """Each text's mean danger by token and by type, with intervals. Two rows of the table make a text."""
    names = biases["text"][::2]
    figure = canvas(1.3 + 0.27 * len(names))
    axes = figure.subplots()
    rows = np.arange(len(names))
    for by, colour, marker, shift in (("token", BLUE, "o", -0.13), ("type", VERMILION, "s", 0.13)):
        part = biases[biases["by"] == by]
        axes.hlines(rows + shift, part["low"], part["high"], color=colour, linewidth=1.2)
        axes.plot(part["mean"], rows + shift, marker, color=colour, markersize=4.5, label=f"by {by}")
    label = "Mean danger: safe ← 0, the dictionary's mean word → dangerous"
    name_rows(axes, [shortened(name, 44) for name in names], label)
    figure.legend(loc="outside upper right", ncols=2)
    return figure
