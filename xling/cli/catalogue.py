"""xling dictionaries, fetch, add, remove and sample."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import xling
from xling.cli import options
from xling.cli.clashes import Written
from xling.cli.command import command, emit, passed_on
from xling.cli.options import OutputFormat
from xling.errors import InputError

app = typer.Typer()
_COLUMNS, _ABOUT = "Columns (a heading, or a number from 1)", "About the dictionary"
Scale = Annotated[
    tuple[float, float] | None,
    Option(metavar="LO HI", help="The ends of the rating scale, the negative one first. Never guessed."),
]
Word = Annotated[str | None, Option(metavar="COL", help="The words.", rich_help_panel=_COLUMNS)]
Score = Annotated[str | None, Option(metavar="COL", help="The scores.", rich_help_panel=_COLUMNS)]
Rater = Annotated[
    str | None, Option(metavar="COL", help="Who gave each row's rating.", rich_help_panel=_COLUMNS)
]
Raters = Annotated[
    str | None, Option(metavar="COL,COL|all", help="A column for each rater.", rich_help_panel=_COLUMNS)
]
DropRater = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Leave out this rater. May be repeated.", rich_help_panel=_COLUMNS),
]


@command(app, options.AUDIT_DICTIONARIES, "xling dictionaries --lang ru")
def dictionaries(
    lang: Annotated[str | None, Option(metavar="CODE", help="List only this language.")] = None,
) -> "xling.Result":
    """List the dictionaries, what is installed, and on what terms."""
    return xling.dictionaries(lang=lang)


@command(app, options.AUDIT_DICTIONARIES, "xling fetch kartaslovsent books")
def fetch(
    names: Annotated[
        list[str], Argument(metavar="NAME...", help="Dictionaries, pair lists, works, 'books' or 'all'.")
    ],
    output: options.Format = OutputFormat.table,
) -> None:
    """Download dictionaries, pair lists and books, and check them."""
    emit(xling.fetch(*names), output)


@command(app, options.AUDIT_DICTIONARIES, "xling add ratings.xlsx --name my-norms --lang ru --scale 1 9")
def add(
    file: Annotated[
        Path, Argument(metavar="FILE", help="CSV, TSV, XLSX, XLS, ODS, JSON, Parquet or LIWC's .dic.")
    ],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="What to call it.")] = None,
    lang: Annotated[str | None, Option(metavar="CODE", help="The language of its words.")] = None,
    scale: Scale = None,
    labels: Annotated[
        str | None, Option(metavar="LABEL=SCORE,...", help="Scores for labels: positive=1,negative=-1.")
    ] = None,
    skip_malformed: Annotated[
        bool, Option("--skip-malformed", help="Count and leave out rows with a bad score.")
    ] = False,
    replace: Annotated[bool, Option("--replace", help="Replace a dictionary of the same name.")] = False,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    word: Word = None,
    score: Score = None,
    rater: Rater = None,
    raters: Raters = None,
    drop_rater: DropRater = None,
    category: Annotated[
        str | None, Option(metavar="COL", help="Each row's category.", rich_help_panel=_COLUMNS)
    ] = None,
    also: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=COL[:LO:HI]",
            help="A further dimension, with its own scale if that differs. May be repeated.",
            rich_help_panel=_COLUMNS,
        ),
    ] = None,
    dimension: Annotated[
        str, Option(metavar="NAME", help="What the scores measure.", rich_help_panel=_ABOUT)
    ] = "valence",
    entries: Annotated[
        str | None, Option(metavar="lemmas|forms", help="By default, inferred.", rich_help_panel=_ABOUT)
    ] = None,
    asterisks: Annotated[
        str | None,
        Option(metavar="wildcards|footnotes", help="By default, inferred.", rich_help_panel=_ABOUT),
    ] = None,
    neutral: Annotated[
        tuple[float, float] | None,
        Option(
            metavar="LO HI", help="Its neutral band, on the scale of the ratings.", rich_help_panel=_ABOUT
        ),
    ] = None,
    family: Annotated[
        str | None,
        Option(metavar="NAME", help="A dictionary that rests on the same ratings.", rich_help_panel=_ABOUT),
    ] = None,
    credit: Annotated[str | None, Option(metavar="TEXT", help="Who made it.", rich_help_panel=_ABOUT)] = None,
    terms: Annotated[str | None, Option(metavar="TEXT", help="Its licence.", rich_help_panel=_ABOUT)] = None,
    output: options.Format = OutputFormat.table,
) -> None:
    """Register your own ratings or categories, or a manual download."""
    result = xling.add(
        file,
        also=dict(map(_further_dimension, also or [])),
        labels=parse_labels(labels),
        raters=parse_columns(raters),
        drop_raters=tuple(drop_rater or ()),
        **passed_on(locals(), but="file labels raters drop_rater also output"),
    )
    emit(result, output)


@command(app, options.AUDIT_DICTIONARIES, "xling remove my-norms")
def remove(names: Annotated[list[str], Argument(metavar="NAME...", help="Added or fetched ones.")]) -> None:
    """Remove dictionaries. The files that they were added from stay."""
    xling.remove(*names)
    print(f"Removed {', '.join(names)}.", file=sys.stderr)


@command(app, options.CHECK_TRANSLATIONS, "xling sample")
def sample(
    out: Annotated[Path, Written(), Option(metavar="DIR", help="Where to put them.")] = Path("texts/sample"),
) -> None:
    """Copy the sample story and its two translations here, to try commands on."""
    print(*xling.sample(out), sep="\n")


def parse_columns(text: str | None) -> list[str] | None:
    return [column.strip() for column in text.split(",")] if text else None


def parse_labels(text: str | None) -> dict[str, float] | None:
    return dict(map(_label, text.split(","))) if text else None


def _label(item: str) -> tuple[str, float]:
    label, _, score = item.rpartition("=")
    if not label.strip():
        raise InputError(f"--labels takes LABEL=SCORE pairs, such as positive=1,negative=-1, not '{item}'.")
    return label.strip(), _number(score, "--labels")


def _further_dimension(item: str) -> tuple[str, Any]:
    name, _, column = item.partition("=")
    if column.count(":") < 2:
        return name, column or name
    column, low, high = column.rsplit(":", 2)
    return name, (column, _number(low, "--also"), _number(high, "--also"))


def _number(text: str, option: str) -> float:
    try:
        return float(text)
    except ValueError as error:
        raise InputError(f"'{text}' in {option} is not a number.") from error
