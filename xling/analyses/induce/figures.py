"""Figures of induced scores."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from xling.report import style


def spread(scores: pd.DataFrame) -> Figure:
    figure = style.canvas(2.5, min(style.WIDTH, 4.5 * scores.shape[1]))
    plots = figure.subplots(1, scores.shape[1], sharey=True, squeeze=False)[0]
    for plot, dimension, colour in zip(plots, scores, cycle(style.PALETTE), strict=False):
        plot.hist(scores[dimension], np.linspace(0, 1, 41), color=colour)
        plot.set(xlabel=f"Model-labelled {dimension}", xlim=(0, 1))
    plots[0].set_ylabel("Words")
    plots[0].yaxis.set_major_locator(MaxNLocator(integer=True))
    return figure


def against(scores: pd.DataFrame, ratings: pd.DataFrame, name: str) -> Figure:
    """Both tables are indexed by word."""
    figure = style.canvas(3.2, min(style.WIDTH, 3.6 * scores.shape[1]))
    plots = figure.subplots(1, scores.shape[1], squeeze=False)[0]
    opacity = float(np.clip(600 / len(scores), 0.06, 0.8))
    for plot, dimension, colour in zip(plots, scores, cycle(style.PALETTE), strict=False):
        rated = ratings[dimension].reindex(scores.index)
        plot.scatter(
            scores[dimension], rated, s=7, color=colour, alpha=opacity, linewidths=0, rasterized=True
        )
        plot.axline((0, 0), slope=1, color=style.GREY, linewidth=0.8, linestyle=":")
        plot.set(xlabel=f"Model-labelled {dimension}", ylabel=f"Rating in {name}", aspect=1)
        plot.set(xlim=(0, 1), ylim=(0, 1))
    return figure
