"""The audit command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import catalogue, options
from xling.cli.clashes import Written
from xling.cli.command import command, passed_on
from xling.errors import InputError

app = typer.Typer()


@command(app, options.AUDIT_DICTIONARIES, "xling audit warriner anew --report audit.html")
def audit(
    dictionaries: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DICTIONARY]...", help="Names or files. By default, the English and Russian ones."
        ),
    ] = None,
    known: Annotated[
        bool, typer.Option("--known", help="Add the installed dictionaries of the same language.")
    ] = False,
    dimension: options.Dimension = "valence",
    text: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Measure the coverage of this text.")
    ] = None,
    consensus: Annotated[
        Path | None,
        Written(),
        typer.Option(metavar="FILE.csv", help="Write the dictionaries' consensus, which -d accepts."),
    ] = None,
    mismatches: Annotated[
        Path | None,
        Written(),
        typer.Option(metavar="FILE.csv", help="Write likely mistranslations, which --exclude accepts."),
    ] = None,
    norms: Annotated[
        Path | None,
        Written(),
        typer.Option(metavar="FILE.csv", help="Write each word's raters, mean, SD and interval."),
    ] = None,
    scale: catalogue.Scale = None,
    word: catalogue.Word = None,
    score: catalogue.Score = None,
    rater: catalogue.Rater = None,
    raters: catalogue.Raters = None,
    drop_rater: catalogue.DropRater = None,
    sheet: options.Sheet = None,
    translator: options.Translator = None,
    lang: options.Lang = None,
    preset: options.Preset = None,
    encoding: options.Encoding = None,
) -> "xling.Result":
    """Measure whether dictionaries or raters agree, and look for faults."""
    result = xling.audit(
        raters=catalogue.parse_columns(raters),
        drop_raters=tuple(drop_rater or ()),
        **passed_on(locals(), but="consensus mismatches norms raters drop_rater"),
    )
    if mismatches and not result.paired:
        raise InputError(
            "--mismatches needs English and Russian dictionaries, or two languages and a --translator."
        )
    if norms and result.words.empty:
        raise InputError("--norms needs a file that keeps each rater's ratings, and these have only means.")
    if consensus:
        terms = result.consensus(consensus).citation.terms
        print(f"The terms of the consensus. {terms}", file=sys.stderr)
    if norms:
        result.save(norms, "words")
    if mismatches:
        result.save(mismatches, "mismatches")
    for path in filter(None, (consensus, mismatches, norms)):
        print(f"Wrote {path}", file=sys.stderr)
    return result
