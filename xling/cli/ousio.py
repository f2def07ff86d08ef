"""The commands of essential meaning: ousio with its subcommands, and arc."""

from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import options
from xling.cli.command import command, passed_on
from xling.cli.help import Group

app = typer.Typer()
group = typer.Typer(cls=Group, no_args_is_help=True, epilog="Example: xling ousio axes -d warriner")
app.add_typer(
    group,
    name="ousio",
    help="Power, danger and structure: axes, ousiograms, ranked words and the safety bias.",
    rich_help_panel=options.BEYOND_VALENCE,
)

Top = Annotated[int, typer.Option(metavar="N", help="How many words each list holds.")]
_TABLE = "Any table"


@command(group, None, "xling ousio axes -d warriner")
def axes(
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
) -> "xling.Result":
    """Find a dictionary's principal axes, and hold them against the published ones."""
    return xling.ousio.axes(**locals())


@command(group, None, "xling ousio ousiogram novel.txt --save ousiogram.pdf")
def ousiogram(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[TEXT]...", help="A corpus. By default, the dictionary itself."),
    ] = None,
    x: Annotated[str | None, typer.Option("--x", metavar="NAME", help="Across: by default, power.")] = None,
    y: Annotated[str | None, typer.Option("--y", metavar="NAME", help="Up: by default, danger.")] = None,
    measure: Annotated[
        str | None,
        typer.Option(metavar="type|token", help="Count words or, by default for texts, their uses."),
    ] = None,
    sequence: Annotated[
        bool, typer.Option("--sequence", help="Make the nine planes of dimensions the main figure.")
    ] = False,
    bin_width: Annotated[float | None, typer.Option(metavar="WIDTH", help="By default, 1/30.")] = None,
    spacing: Annotated[float, typer.Option(metavar="FACTOR", help="Above 1, fewer words are written.")] = 1,
    table: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw this table's columns --x and --y.", rich_help_panel=_TABLE),
    ] = None,
    word: Annotated[
        str | None,
        typer.Option(metavar="COL", help="Labels: by default, the first of text.", rich_help_panel=_TABLE),
    ] = None,
    weight: Annotated[
        str | None,
        typer.Option(metavar="COL", help="Counts, for drawing by token.", rich_help_panel=_TABLE),
    ] = None,
    sheet: options.Sheet = None,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
    lemmatiser: options.Lemmatiser = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Draw an annotated histogram of a dictionary, a corpus or any table. See it with --save or --report."""
    return xling.ousio.ousiogram(files or None, **passed_on(locals(), but="files"))


@command(group, None, "xling ousio cube --report cube.html")
def cube(
    top: Top = 20,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
) -> "xling.Result":
    """Rank words along the 13 axes of the cube of meaning."""
    return xling.ousio.cube(**locals())


@command(group, None, "xling ousio neighbours wisdom")
def neighbours(
    word: Annotated[str, typer.Argument(help="A word, in any form.")],
    top: Top = 10,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
) -> "xling.Result":
    """List the nearest and the opposite words in essential meaning."""
    return xling.ousio.neighbours(**locals())


@command(group, None, "xling ousio circumplex angry bored serene --save circle.svg")
def circumplex(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD... | FILE]", help="Words, or a file of one a line. By default, affect words."
        ),
    ] = None,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Place affect words on the circle of goodness, power, aggression and danger."""
    given = words[0] if words and len(words) == 1 else words or None
    return xling.ousio.circumplex(given, dictionaries=dictionaries, lang=lang, encoding=encoding)


@command(group, None, "xling ousio bias emma.txt persuasion.txt")
def bias(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[TEXT]...", help="By default, the fetched books and their translations."),
    ] = None,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
    lemmatiser: options.Lemmatiser = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Measure how far a corpus leans to safe words, by token and by type."""
    return xling.ousio.bias(files or None, **passed_on(locals(), but="files"))


@command(app, options.BEYOND_VALENCE, "xling arc ru.txt en.txt --save arcs.png")
def arc(
    files: Annotated[
        list[Path], typer.Argument(metavar="TEXT [TRANSLATION]...", help="Texts to draw together.")
    ],
    dimension: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="One dimension, such as valence or danger. By default, goodness, aggression, power, danger "
            "and structure.",
        ),
    ] = None,
    window: Annotated[
        int | None, typer.Option(metavar="WORDS", help="By default a tenth of the text, and at most 10,000.")
    ] = None,
    step: Annotated[
        int | None, typer.Option(metavar="WORDS", help="By default a hundredth of the window.")
    ] = None,
    dictionaries: options.Dictionaries = None,
    lang: options.Lang = None,
    lemmatiser: options.Lemmatiser = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Follow power, danger or any other dimension through a text and its translations."""
    return xling.arc(files, **passed_on(locals(), but="files"))
