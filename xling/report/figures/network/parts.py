"""What the network figures share: concepts as dots, links as lines, clusters as patches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Polygon

from xling.affect.network.graph import Graph
from xling.report import style

MOST_LINKS = 3_000
_LINKS = LinearSegmentedColormap.from_list("xling-links", ["#E9ECEF", "#A9B3BE", style.INK])
_CLUSTERS = style.PALETTE[:6]
_CIRCLE = np.exp(2j * np.pi * np.arange(24) / 24).view(float).reshape(-1, 2)


def value_name(graph: Graph) -> str:
    return "similarity" if graph.kind == "similarities" else "distance"


def shades(attribute: pd.Series) -> ScalarMappable:
    """Colours for an attribute on [0, 1]."""
    colours = style.DIVERGING if attribute.name == "valence" else style.SEQUENTIAL
    return ScalarMappable(Normalize(0, 1), colours.with_extremes(bad=style.GREY))


def link_shades(graph: Graph) -> ScalarMappable:
    return ScalarMappable(Normalize(*graph.scale), _LINKS if graph.sign > 0 else _LINKS.reversed())


def key(panel: Axes, colours: ScalarMappable, label: str, left: float = 0.0) -> None:
    """A small colour bar under a panel."""
    bar = panel.inset_axes((left, -0.045, 0.28, 0.018))
    panel.figure.colorbar(colours, cax=bar, orientation="horizontal", label=label).outline.set_visible(False)


def radius_for(concepts: int) -> float:
    return float(np.clip(36 / np.sqrt(concepts), 1.5, 6))


def dots(axes: Axes, points: np.ndarray, radius: float | np.ndarray, attribute: pd.Series | None) -> None:
    colours: Any = style.SKY if attribute is None else shades(attribute).to_rgba(attribute.to_numpy())
    axes.scatter(*points.T, s=(2 * radius) ** 2, facecolors=colours, edgecolors=style.INK, lw=0.5, zorder=2.5)


def lines(
    axes: Axes, graph: Graph, points: np.ndarray, pairs: Sequence[np.ndarray], widest: float = 3
) -> None:
    """Draw these pairs, the first on top."""
    first, second = (positions[:MOST_LINKS][::-1] for positions in pairs)
    collection = LineCollection(
        list(np.stack([points[first], points[second]], axis=1)),
        colors=link_shades(graph).to_rgba(graph.values[first, second]),
        linewidths=0.3 + widest * graph.likeness[first, second] ** 3,
        capstyle="round",
        zorder=1.5,
    )
    axes.add_collection(collection)


def patches(axes: Axes, points: np.ndarray, clusters: Sequence[Sequence[int]]) -> None:
    """A rounded outline around each cluster."""
    from scipy.spatial import ConvexHull

    margin = np.ptp(points, axis=0).max() * np.clip(0.18 / np.sqrt(len(points)), 0.01, 0.035) or 1
    for number, members in enumerate(clusters):
        around = (points[list(members), None] + margin * _CIRCLE).reshape(-1, 2)
        outline, colour = around[ConvexHull(around).vertices], _CLUSTERS[number % len(_CLUSTERS)]
        axes.add_patch(Polygon(outline, facecolor=(colour, 0.13), edgecolor=(colour, 0.7), linewidth=0.8))
