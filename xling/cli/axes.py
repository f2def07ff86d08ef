"""The commands for affect axes in a model: axes and steer."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import xling
from xling.cli import options
from xling.cli.command import command

app = typer.Typer()

Layer = Annotated[
    int | None,
    Option("--layer", metavar="N", help="A causal model's layer. By default, two thirds of the way up."),
]
Poles = Annotated[
    Path | None,
    Option(
        "--poles", metavar="FILE", help="Your own pole words: columns word, axis, pole (high or low), lang."
    ),
]


@command(app, options.BEYOND_VALENCE, "xling axes --model HuggingFaceTB/SmolLM2-135M --report axes.html")
def axes(
    model: options.Model = None,
    layer: Layer = None,
    poles: Poles = None,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="The language of the pole words to fit. By default, English.")
    ] = None,
    dictionaries: options.Dictionaries = None,
    sample: Annotated[int, Option(metavar="N", help="How many words of each dictionary to test on.")] = 1000,
    seed: options.Seed = 0,
) -> "xling.Result":
    """Find Evaluation, Potency and Activity in a model, and test them across languages."""
    return xling.axes(**locals())


@command(app, options.BEYOND_VALENCE, 'xling steer "The town where I live is" --axis evaluation')
def steer(
    prompt: Annotated[str, Argument(help="The words that the model continues.")],
    axis: Annotated[
        str, Option(metavar="NAME", help="evaluation, potency, activity, or an axis of your own poles.")
    ] = "evaluation",
    strengths: Annotated[
        list[float] | None,
        Option(
            "--strength",
            metavar="X",
            help="How much of the difference between the poles to add. May be repeated. By default, −2 to 2.",
        ),
    ] = None,
    model: options.Model = None,
    layer: Layer = None,
    poles: Poles = None,
    lang: options.Lang = None,
    dictionaries: options.Dictionaries = None,
    dimension: Annotated[
        str | None, Option(metavar="NAME", help="What to score. By default, the axis's own dimension.")
    ] = None,
    samples: Annotated[int, Option(metavar="N", help="Texts for each strength.")] = 16,
    length: Annotated[int, Option(metavar="N", help="Tokens in each text.")] = 30,
    seed: options.Seed = 0,
) -> "xling.Result":
    """Push a language model along an affect axis while it writes, and score the effect."""
    return xling.steer(**locals())
