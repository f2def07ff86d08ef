"""One look for every figure, in colours that survive colour blindness (Okabe and Ito's palette)."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PINK, SKY, INK, GREY, FAINT = "#CC79A7", "#56B4E9", "#1F2933", "#7B8794", "#E4E7EB"
PALETTE = (BLUE, VERMILION, GREEN, ORANGE, PINK, SKY, INK, GREY)
DIVERGING = LinearSegmentedColormap.from_list("xling-diverging", [VERMILION, "#F7F7F5", BLUE])
SEQUENTIAL = LinearSegmentedColormap.from_list("xling-sequential", ["#EAF3F9", SKY, BLUE, "#062F49"])
WIDTH = 8.4
"""The width of a page's column, in inches."""

_SETTINGS: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.7,
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,  # or matplotlib measures every tick to place each title
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "grid.color": FAINT,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "xling",
    "text.color": INK,
    "text.parse_math": False,  # a user's $x$ stays text
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}
_UNDATED: dict[str, Any] = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}, "png": {}}


class StyledFigure(Figure):
    """A figure that keeps the style wherever it is drawn, and shows itself in a notebook."""

    def draw(self, renderer: Any) -> None:
        # Tick labels are made as late as this.
        with matplotlib.rc_context(_SETTINGS):
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return rendered(self, "png", dpi=110)


def canvas(height: float, width: float = WIDTH) -> Figure:
    """A blank figure, outside pyplot's global state."""
    return StyledFigure(figsize=(width, height))


def name_rows(axes: Axes, names: Sequence[str], label: str) -> None:
    """Make a chart of rows 0, 1, … from the top down, with a line at zero."""
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel=label, ylim=(len(names) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def drawn(draw: Callable[[], Figure]) -> Figure:
    with matplotlib.rc_context(_SETTINGS):
        return draw()


def as_svg(draw: Callable[[], Figure]) -> bytes:
    """A figure that is saved only once is laid out beforehand, which spares matplotlib a trial drawing."""
    with matplotlib.rc_context(_SETTINGS):
        figure = FigureCanvasSVG(draw()).figure
        if layout := figure.get_layout_engine():
            layout.execute(figure)
    with matplotlib.rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
        figure.set_layout_engine(None)
    return rendered(figure, "svg", dpi=150)


def rendered(figure: Figure, kind: str, dpi: int = 300) -> bytes:
    """The figure as SVG, PDF or PNG, with no date in it, so that equal runs give equal files."""
    buffer = io.BytesIO()
    with matplotlib.rc_context(_SETTINGS):
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return buffer.getvalue()
