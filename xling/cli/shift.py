"""The shift command."""

from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import options
from xling.cli.output import emit

app = typer.Typer()


@app.command(
    rich_help_panel=options.COMPARE_LANGUAGES,
    epilog="Example: xling shift texts/sample/en.txt texts/sample/en-altered.txt --report shift.html",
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
    output: options.Format = options.OutputFormat.table,
    report: options.Report = None,
    save: options.Save = None,
) -> None:
    """Show which words make two texts differ.

    The difference is TEXT minus REFERENCE within a language, and English minus Russian across them.
    """
    result = xling.shift(
        reference,
        text,
        dictionaries=dictionaries,
        dimension=dimension,
        lang=lang,
        languages=languages,
        neutral=neutral,
        translator=translator,
        exclude=exclude,
        lemmatiser=lemmatiser,
        preset=preset,
        model=model,
        encoding=encoding,
    )
    emit(result, output, report, save)
