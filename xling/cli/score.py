"""Commands that count, lemmatise and score texts: score, count, lemmatize and sentiment."""

from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import options
from xling.cli.clashes import Written
from xling.cli.command import command, emit, passed_on
from xling.errors import InputError

app = typer.Typer()

_CORPORA = "Tables and large corpora"

Files = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="Texts, folders, tables, CoNLL-U, frequency lists, saved counts, URLs, or - for standard input.",
    ),
]
Column = Annotated[
    str | None,
    typer.Option(
        "--column",
        metavar="NAME",
        help="The column of texts in a CSV, JSON Lines or Parquet file or a sheet.",
        rich_help_panel=_CORPORA,
    ),
]
Per = Annotated[
    str | None,
    typer.Option(
        "--per",
        metavar="PERIOD",
        help="Where --by names a column of dates: day (the default), week, month or year.",
        rich_help_panel=_CORPORA,
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", help="How many cores to use. By default, up to 4.", rich_help_panel=_CORPORA
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Count on this Dask cluster.",
        rich_help_panel=_CORPORA,
    ),
]


@command(app, options.COMPARE_LANGUAGES, "xling score texts/sample/ru.txt texts/sample/en.txt")
def score(
    files: Files,
    lang: options.Lang = None,
    dictionaries: options.Dictionaries = None,
    dimension: options.Dimension = "valence",
    neutral: options.Neutral = None,
    column: Column = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Group by a column, by a CoNLL-U comment such as genre, or by 'folder'.",
            rich_help_panel=_CORPORA,
        ),
    ] = None,
    per: Per = None,
    pool: Annotated[
        bool, typer.Option("--pool", help="Score all of a language's texts as one.", rich_help_panel=_CORPORA)
    ] = False,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A=B", help="Compare a text or group with one in the other language. May be repeated."
        ),
    ] = None,
    keep_names: Annotated[
        bool, typer.Option("--keep-names", help="Score names such as Hope as words.")
    ] = False,
    lemmatiser: options.Lemmatiser = None,
    preset: options.Preset = None,
    encoding: options.Encoding = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> "xling.Result":
    """Measure how positive texts and corpora are, by token and by type."""
    return xling.score(
        _inputs(files),
        against=[_pair(pair) for pair in against or []],
        **passed_on(locals(), but="files against"),
    )


@command(app, options.COMPARE_LANGUAGES, "xling count corpus/ --save corpus.counts")
def count(
    files: Files,
    lang: options.Lang = None,
    column: Column = None,
    encoding: options.Encoding = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    output: options.Format = options.OutputFormat.table,
    report: options.Report = None,
    save: Annotated[
        list[Path] | None,
        Written(),
        typer.Option(
            metavar="PATH",
            help="Write FILE.counts, which stands in for the text, or a table (.csv .xlsx .json). May be repeated.",
            rich_help_panel="Output",
        ),
    ] = None,
) -> None:
    """Count a corpus's words once, and save them for other commands."""
    from xling.analyses.score.words import WordCounts

    counts = xling.count(
        _inputs(files), lang=lang, column=column, encoding=encoding, workers=workers, scheduler=scheduler
    )
    emit(WordCounts.of(counts), output, report, save)


@command(app, options.AUDIT_DICTIONARIES, "xling lemmatize words.txt --lang ru")
def lemmatize(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="One word a line, or - for standard input.")],
    lang: options.Lang = None,
    lemmatiser: options.Lemmatiser = None,
    preset: options.Preset = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Show the lemma that xling gives to each word."""
    return xling.lemmatize(file, lang=lang, lemmatiser=lemmatiser, preset=preset, encoding=encoding)


@command(
    app,
    options.COMPARE_LANGUAGES,
    "xling sentiment posts.csv --column text --by date --per month --save scored.csv",
)
def sentiment(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Tables, text files, folders, or - for standard input."),
    ],
    column: Column = None,
    lang: options.Lang = None,
    dictionaries: options.Dictionaries = None,
    by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Give the mean of each group or date in this column.")
    ] = None,
    per: Per = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Report agreement with people's ratings or labels in this column."
        ),
    ] = None,
    each: Annotated[
        str | None,
        typer.Option(
            metavar="line|file",
            help="What a text is in text files. By default, a line of one file, or each of several.",
        ),
    ] = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Score posts, reviews and other short texts, reading negation, slang and emoji."""
    return xling.sentiment(_inputs(files), **passed_on(locals(), but="files"))


def _inputs(files: list[str]) -> list[str | Path]:
    """A URL stays a string, since a Path would fold its slashes."""
    return [file if "://" in file else Path(file) for file in files]


def _pair(option: str) -> tuple[str, str]:
    first, _, second = option.partition("=")
    if not (first and second):
        raise InputError(
            f"--against takes two names with = between them, as in news=новости, not '{option}'."
        )
    return first, second
