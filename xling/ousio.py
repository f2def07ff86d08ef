"""Ousiometrics: power, danger and structure. The functions are named like `xling ousio`'s subcommands."""

from xling.analyses.ousio.axes import axes
from xling.analyses.ousio.bias import bias
from xling.analyses.ousio.circumplex import circumplex
from xling.analyses.ousio.cube import cube
from xling.analyses.ousio.neighbours import neighbours
from xling.analyses.ousio.ousiogram import ousiogram

__all__ = ["axes", "bias", "circumplex", "cube", "neighbours", "ousiogram"]
