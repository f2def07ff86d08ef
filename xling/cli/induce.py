"""The command that predicts ratings."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import xling
from xling.cli import options
from xling.cli.clashes import Written
from xling.cli.command import command, passed_on

app = typer.Typer()

_EMO2VAL = "Emo2Val, in place of kernel ridge"


@command(app, options.BEYOND_VALENCE, "xling induce --lang ru --train warriner --name ru-vad")
def induce(
    file: Annotated[
        Path | None,
        Argument(
            help="One word a line, or with --extend a text. By default, the language's commonest words."
        ),
    ] = None,
    lang: options.Lang = None,
    train: Annotated[
        list[str] | None,
        Option(
            metavar="DICT",
            help="Ratings to learn from, in any language. May be repeated. "
            "By default warriner, with nrc-vad if it is installed.",
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        Option(
            metavar="NAME|FOLDER",
            help="An encoder on the Hugging Face hub, or its folder. May be repeated. "
            "By default LaBSE with multilingual MPNet.",
        ),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many common words to score without a FILE.")] = 20_000,
    extend: Annotated[
        str | None, Option(metavar="DICT", help="Add the words of the text that this dictionary lacks.")
    ] = None,
    test: Annotated[
        str | None,
        Option(
            metavar="DICT", help="Compare the scores with these ratings. Without a FILE, score its words."
        ),
    ] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="Install the dictionary under this name, for -d NAME."),
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Replace a dictionary of the same name.")] = False,
    out: Annotated[
        Path | None,
        Written(),
        Option(metavar="FILE.csv", help="Write the dictionary to a file, for -d FILE.csv."),
    ] = None,
    emotion_seeds: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Seed words, with the columns word and emotion.", rich_help_panel=_EMO2VAL
        ),
    ] = None,
    emotion_scores: Annotated[
        Path | None,
        Option(metavar="FILE", help="Words with a column for each emotion.", rich_help_panel=_EMO2VAL),
    ] = None,
    encoding: options.Encoding = None,
    seed: options.Seed = 0,
) -> "xling.Result":
    """Predict valence, arousal and dominance for words that no dictionary has."""
    result = xling.induce(file, **passed_on(locals(), but="file out"))
    if name:
        typer.echo(f"Installed the dictionary. Use it with: -d {result.dictionary.name}", err=True)
    if out:
        typer.echo(f"Wrote {result.save_dictionary(out)}", err=True)
    return result
