"""The commands that compare languages: study, compare, parallel, shift and pairs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import options
from xling.cli.clashes import Written
from xling.cli.command import command, emit, passed_on
from xling.errors import InputError

app = typer.Typer()

Weighting = Annotated[
    str | None,
    typer.Option(
        "--weighting", metavar="NAME", help="How dictionaries count: significance (default), equal or paper."
    ),
]
Corpora = Annotated[
    tuple[Path, Path] | None,
    typer.Option(
        "--corpora",
        metavar="A B",
        help="A text, folder or frequency list in each language, for usage. By default, the table's frequencies.",
    ),
]
Groups = Annotated[
    Path | None,
    typer.Option(
        "--groups", metavar="FILE", help="Words and their groups, to compare in place of WordNet's domains."
    ),
]
_LATEST = Path("reports/latest")


@command(app, options.COMPARE_LANGUAGES, "xling fetch all && xling study")
def study(
    out: Annotated[
        Path | None,
        Written(),
        typer.Option(metavar="DIR", help=f"The report's folder. Without --report, {_LATEST}."),
    ] = None,
    dictionaries: options.Dictionaries = None,
    translator: options.Translator = None,
    exclude: options.Exclude = None,
    corpora: Corpora = None,
    groups: Groups = None,
    preset: options.Preset = None,
    output: options.Format = options.OutputFormat.table,
    report: options.Report = None,
    save: options.Save = None,
) -> None:
    """Run the whole English-Russian study and write its report."""
    out = out or (None if report else _LATEST)
    result = xling.study(**passed_on(locals(), but="output report save"))
    emit(result, output, report, save)
    if out:
        print(f"\nReport: {out / 'index.html'}", file=sys.stdout if output == "table" else sys.stderr)


@command(
    app,
    options.COMPARE_LANGUAGES,
    "xling compare -d warriner -d anew -d labmt-ru",
    context_settings={"allow_extra_args": True},
)
def compare(
    context: typer.Context,
    dictionaries: options.Dictionaries = None,
    languages: options.Languages = None,
    dimension: options.Dimension = "valence",
    translator: options.Translator = None,
    start: options.Start = None,
    exclude: options.Exclude = None,
    weighting: Weighting = None,
    common: Annotated[
        bool, typer.Option("--common", help="Use only words that every dictionary rates.")
    ] = False,
    corpora: Corpora = None,
    groups: Groups = None,
    preset: options.Preset = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Compare how languages rate and use their words, and find those that differ.

    --languages takes two or more codes here.
    """
    # An option cannot take a varying number of values, so a third language arrives as an extra argument.
    if context.args and not languages:
        raise InputError(
            f"Unexpected '{context.args[0]}'. Name each dictionary with -d, and languages with --languages."
        )
    return xling.compare(
        languages=[*languages, *context.args] if languages else None,
        **passed_on(locals(), but="context languages"),
    )


@command(app, options.COMPARE_LANGUAGES, "xling parallel texts/sample/ru.txt texts/sample/en.txt")
def parallel(
    original: Annotated[
        Path | None, typer.Argument(help="A text, or a bilingual file. By default, all fetched works.")
    ] = None,
    translation: Annotated[Path | None, typer.Argument(help="Its translation.")] = None,
    works: Annotated[
        list[str] | None, typer.Option("--work", metavar="NAME", help="A catalogued work. May be repeated.")
    ] = None,
    dictionaries: options.Dictionaries = None,
    languages: options.Languages = None,
    dimension: options.Dimension = "valence",
    neutral: options.Neutral = None,
    translator: options.Translator = None,
    exclude: options.Exclude = None,
    weighting: Weighting = None,
    lemmatiser: options.Lemmatiser = None,
    preset: options.Preset = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> "xling.Result":
    """Compare originals with their translations.

    For valence the neutral band is 0.3 0.7 unless given; 0.5 0.5 keeps every word.
    """
    return xling.parallel(**locals())


@command(
    app,
    options.COMPARE_LANGUAGES,
    "xling shift texts/sample/en.txt texts/sample/en-altered.txt --report shift.html",
)
def shift(
    reference: Annotated[Path, typer.Argument(help="The text, folder or saved counts to compare against.")],
    text: Annotated[Path, typer.Argument(help="The other one.")],
    dictionaries: options.Dictionaries = None,
    dimension: options.Dimension = "valence",
    lang: options.Lang = None,
    languages: options.Languages = None,
    neutral: options.Neutral = None,
    translator: options.Translator = None,
    exclude: options.Exclude = None,
    lemmatiser: options.Lemmatiser = None,
    preset: options.Preset = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Show which words make two texts differ.

    The difference is TEXT minus REFERENCE within a language, and English minus Russian across them. There a word and
    its translation get one score, unless you name one dictionary for each language.
    """
    return xling.shift(**locals())


@command(app, options.COMPARE_LANGUAGES, "xling pairs -d warriner -d labmt-ru --save pairs.csv")
def pairs(
    dictionaries: options.Dictionaries = None,
    languages: options.Languages = None,
    translator: options.Translator = None,
    start: options.Start = None,
    exclude: options.Exclude = None,
    model: options.Model = None,
    install: Annotated[
        bool, typer.Option("--install", help="Let Argos download the language packages that it lacks.")
    ] = False,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Export the pairs of words that survive back-translation.

    With -d, only the words that those dictionaries rate, with their scores.
    """
    return xling.pairs(**locals())
