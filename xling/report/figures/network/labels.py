"""Naming points without covering another name or point. Lengths are in typographic points."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from xling.report.figures.ousio.labels import shortened, text_width
from xling.report.style import GREY

_LONGEST = 34
_TURNS = np.radians([90, 270, 0, 180, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250])
_DIRECTIONS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_REACHES = (0, 8, 16, 26, 38)
_BACKING = {"boxstyle": "round,pad=0.08", "facecolor": "white", "alpha": 0.7, "linewidth": 0}


def fix_layout(figure: Figure) -> None:
    """Labels can be placed only once the panels have stopped moving."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")


def name_points(axes: Axes, points: np.ndarray, names: Sequence[str], radius: float, size: float = 8) -> None:
    """Put each name at the nearest free place. A name that finds none, among hundreds, is left out."""
    per_pixel = 72 / axes.figure.dpi
    centres = axes.transData.transform(points) * per_pixel
    low, high = axes.bbox.get_points() * per_pixel
    taken, taken_halves = centres, np.full(centres.shape, radius)
    crowding = np.exp(-np.linalg.norm(centres[:, None] - centres, axis=2) / 30).sum(axis=1)
    reaches = np.repeat(_REACHES if len(points) <= 100 else _REACHES[:1], len(_DIRECTIONS))
    directions = np.resize(_DIRECTIONS, (len(reaches), 2))
    for point in np.argsort(-crowding, kind="stable"):
        name = shortened(names[point], _LONGEST)
        half = np.array([0.52 * text_width(name, size) + 1.5, 0.6 * size])
        anchors = directions * (reaches[:, None] + radius + 0.5)
        offsets = anchors + half * directions / np.abs(directions).max(axis=1, keepdims=True)
        places = centres[point] + offsets
        covers = (np.abs(places[:, None] - taken) < half + taken_halves).all(axis=2)
        covers[:, point] = False
        inside = ((places - half > low) & (places + half < high)).all(axis=1)
        for choice in np.flatnonzero(inside & ~covers.any(axis=1))[:1]:
            taken, taken_halves = np.vstack([taken, places[choice]]), np.vstack([taken_halves, half])
            _write(axes, points[point], name, offsets[choice], size)
            if reaches[choice]:
                ends = np.array([centres[point], centres[point] + anchors[choice]]) / per_pixel
                x, y = axes.transData.inverted().transform(ends).T
                axes.plot(x, y, color=GREY, linewidth=0.5, scalex=False, scaley=False)


def _write(axes: Axes, point: np.ndarray, name: str, offset: np.ndarray, size: float) -> None:
    axes.annotate(
        name,
        tuple(point),
        tuple(offset),
        textcoords="offset points",
        ha="center",
        va="center",
        size=size,
        bbox=_BACKING,
    )
