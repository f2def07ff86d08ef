"""The command for networks of concepts."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import xling
from xling.cli import catalogue, options
from xling.cli.command import command, passed_on

app = typer.Typer()

_READING = "Reading the file"

First = Annotated[
    Path,
    Argument(
        metavar="FILE",
        help="A square matrix, rows of two concepts and a value, or a list of words. "
        "emotion-words-en and emotion-words-ru are built in.",
    ),
]
Second = Annotated[
    Path | None, Argument(metavar="SECOND", help="Another network, to compare with the first.")
]
Threshold = Annotated[
    float | None,
    Option(
        "--threshold",
        metavar="S",
        help="Keep links with a similarity of at least S, or a distance of at most S, in the file's units. "
        "By default, the value that divides the network best.",
    ),
]
CliqueSize = Annotated[
    int, Option("--clique-size", min=2, metavar="K", help="Build clusters from cliques of K concepts.")
]
Values = Annotated[
    str | None,
    Option("--values", metavar="KIND", help="similarities or distances.", rich_help_panel=_READING),
]
Scale = Annotated[
    tuple[float, float] | None,
    Option("--scale", metavar="LO HI", help="The ends of the rating scale.", rich_help_panel=_READING),
]
Score = Annotated[
    str | None,
    Option(
        "--score", metavar="COL", help="The column of values, or a MATLAB variable.", rich_help_panel=_READING
    ),
]
Rater = Annotated[str | None, Option("--rater", metavar="COL", help="Who rated.", rich_help_panel=_READING)]
Labels = Annotated[
    str | None,
    Option(
        "--labels",
        metavar="LABEL=SCORE,...",
        help="Values for labels: alike=2,unlike=0.",
        rich_help_panel=_READING,
    ),
]
OnlyRater = Annotated[
    str | None, Option("--only-rater", metavar="NAME", help="Use one rater's own network, not the average.")
]
Attributes = Annotated[
    Path | None,
    Option(
        "--attributes", metavar="FILE", help="A table of concepts with valence, intensity or other numbers."
    ),
]


@command(
    app, options.BEYOND_VALENCE, "xling network ratings.csv --threshold 3 -d warriner --report network.html"
)
def network(
    first: First,
    second: Second = None,
    threshold: Threshold = None,
    clique_size: CliqueSize = 3,
    values: Values = None,
    scale: Scale = None,
    score: Score = None,
    rater: Rater = None,
    only_rater: OnlyRater = None,
    labels: Labels = None,
    sheet: options.Sheet = None,
    attributes: Attributes = None,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
    languages: options.Languages = None,
    translator: options.Translator = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
    seed: options.Seed = 0,
) -> "xling.Result":
    """Find overlapping clusters of emotion concepts, or compare two languages' networks."""
    return xling.network(labels=catalogue.parse_labels(labels), **passed_on(locals(), but="labels"))
