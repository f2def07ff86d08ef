"""Figures of affect axes and of steering along them."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from xling.languages.records import language
from xling.report import style

_CHANCE = 0.5
_VIEW = np.array([(0.87, -0.5), (-0.87, -0.5), (0, 1)])
"""Where each of three axes points on the page: the isometric view of a cube."""


def space(points: pd.DataFrame, lang: str) -> Figure:
    """`points` has a column for each of three axes, and is indexed by word, lang, axis and pole."""
    fitted = points.index.get_level_values("lang") == lang
    panels = {
        f"The fitted words, in {language(lang).name}": points[fitted],
        "The other languages": points[~fitted],
    }
    panels = {title: words for title, words in panels.items() if len(words)}
    figure, reach = style.canvas(4.2), 1.1 * max(points.abs().to_numpy().max(), 1)
    plots = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for plot, (title, words) in zip(plots, panels.items(), strict=True):
        for name, colour, arm in zip(points, style.PALETTE, reach * _VIEW, strict=False):
            plot.plot(*np.array([-arm, arm]).T, color=colour, linewidth=0.8)
            for pole, end, fill in (("high", arm, colour), ("low", -arm, "white")):
                own = words[words.index.droplevel(["word", "lang"]).isin([(name, pole)])].to_numpy() @ _VIEW
                plot.scatter(*own.T, s=16, facecolors=fill, edgecolors=colour, linewidths=0.8, zorder=3)
                side = "bottom" if end[1] > 0 else "top"
                plot.text(
                    *end, f"{pole}\n{name}", color=colour, ha="center", va=side, weight="bold", zorder=4
                )
        plot.set(title=title, aspect=1)
        plot.margins(0.14)
        plot.set_axis_off()
    return figure


def accuracy(languages: pd.DataFrame) -> Figure:
    figure = style.canvas(3)
    plot = figure.subplots()
    tests = languages.lang + "\n" + languages.test
    shares = languages.assign(test=tests).pivot_table("accuracy", "test", "axis", sort=False)
    width = 0.8 / len(shares.columns)
    for number, name in enumerate(shares):
        places = np.arange(len(shares)) - 0.4 + (number + 0.5) * width
        plot.bar_label(plot.bar(places, shares[name], width * 0.92, label=name), fmt="%.2f", fontsize=7.5)
    plot.axhline(_CHANCE, color=style.INK, linewidth=0.8, linestyle=":", label="chance")
    plot.set_xticks(range(len(shares)), shares.index)
    plot.set(ylim=(0, 1.08), ylabel="Share on the right side")
    figure.legend(loc="outside upper left", ncols=6)
    return figure


def by_layer(layers: pd.DataFrame, cosines: pd.DataFrame, chosen: int) -> Figure:
    figure = style.canvas(3.6)
    between, held_out, transfer = figure.subplots(1, 3, sharex=True)
    pairs = cosines.groupby(["first", "second"], sort=False)
    for ((first, second), pair), colour in zip(pairs, cycle((style.INK, style.ORANGE, style.PINK))):
        between.plot(pair.layer, pair.cosine, color=colour, label=f"{first}, {second}")
    for (name, axis), colour in zip(layers.groupby("axis", sort=False), cycle(style.PALETTE)):
        held_out.plot(axis.layer, axis.held_out, color=colour, label=name)
        transfer.plot(axis.layer, axis.transfer, color=colour)
    between.set(title="Cosine between axes", ylim=(-1, 1))
    held_out.set(title="Held-out accuracy", ylim=(0.3, 1.02))
    transfer.set(title="Transfer to other languages", ylim=(0.3, 1.02))
    for plot, level in ((between, 0), (held_out, _CHANCE), (transfer, _CHANCE)):
        plot.axhline(level, color=style.GREY, linewidth=0.8, linestyle=":")
        plot.axvline(chosen, color=style.FAINT, linewidth=2, zorder=0)
        plot.set_xlabel("Layer")
        plot.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        _legend(plot)
    return figure


def steering(effects: pd.DataFrame, dimension: str) -> Figure:
    figure = style.canvas(3)
    effect, cost = figure.subplots(1, 2, sharex=True)
    for name, rows in effects.groupby("dictionary", sort=False):
        (line,) = effect.plot(rows.strength, rows.score, marker="o", label=name)
        effect.fill_between(
            rows.strength, rows.low, rows.high, color=line.get_color(), alpha=0.15, linewidth=0
        )
    once = effects.drop_duplicates("strength")
    cost.plot(once.strength, once.perplexity, marker="o", color=style.GREY)
    effect.set(title=f"The effect: mean {dimension}", xlabel="Strength")
    cost.set(title="The cost: perplexity", xlabel="Strength", ylim=(0, 1.1 * once.perplexity.max()))
    _legend(effect)
    return figure


def _legend(plot: Axes) -> None:
    if plot.get_legend_handles_labels()[0]:
        plot.legend(loc="lower right", fontsize=8)
