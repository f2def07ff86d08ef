"""The commands that check a translation: fidelity, align and serve."""

import signal
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import options
from xling.cli.clashes import Written
from xling.cli.command import command, emit, passed_on

app = typer.Typer()

_REVISIONS = "From one revision to the next"

Original = Annotated[
    Path,
    typer.Argument(
        help="The original; or a bilingual file (TMX, XLIFF, PO, a sheet), a folder of them, or a fetched work."
    ),
]
Sentences = Annotated[bool, typer.Option("--sentences", help="Each line is one sentence.")]
Aligned = Annotated[
    bool, typer.Option("--aligned", help="Line N of the translation matches line N of the original.")
]
Languages = Annotated[
    tuple[str, str] | None,
    typer.Option(
        "--languages",
        metavar="A B",
        help="Of the original and the translation. Russian and English are detected.",
    ),
]
Corrections = Annotated[
    Path | None,
    typer.Option(
        "--alignment",
        metavar="FILE",
        help="An exported alignment with your corrections.",
        rich_help_panel=_REVISIONS,
    ),
]


@command(app, options.CHECK_TRANSLATIONS, "xling fidelity ru.txt en.txt --report fidelity.html")
def fidelity(
    original: Original,
    translations: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[TRANSLATION]...", help="Several are also compared. Or more bilingual files."
        ),
    ] = None,
    aligned: Aligned = False,
    sentences: Sentences = False,
    fail_above: Annotated[
        float | None,
        typer.Option(
            metavar="DRIFT", min=0, help="Exit with status 1 if a passage, not dismissed, drifts more."
        ),
    ] = None,
    flags: Annotated[
        list[Path] | None,
        Written(updates="dismissed"),
        typer.Option(
            metavar="FILE",
            help="Write the findings as a sheet (.xlsx, .csv), which keeps what was written in it before; or as "
            "comments in a copy of the translation (.docx, .xlf, .po, or a folder for several). May be repeated.",
            rich_help_panel=_REVISIONS,
        ),
    ] = None,
    dismissed: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Exported flags with ticks and comments to carry over. By default, the sheet named by --flags.",
            rich_help_panel=_REVISIONS,
        ),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The flags of an earlier run. --fail-above then fails on new findings only.",
            rich_help_panel=_REVISIONS,
        ),
    ] = None,
    glossary: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Two columns: words and their intended renderings.",
            rich_help_panel=_REVISIONS,
        ),
    ] = None,
    alignment: Corrections = None,
    dictionaries: options.Dictionaries = None,
    dimension: options.Dimension = "valence",
    quick: Annotated[
        bool, typer.Option("--quick", help="Compare the words alone, without the judge and its download.")
    ] = False,
    model: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The judge's base model, if it cannot be downloaded."),
    ] = None,
    translator: options.Translator = None,
    lemmatiser: options.Lemmatiser = None,
    languages: Languages = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    seed: options.Seed = 0,
    output: options.Format = options.OutputFormat.table,
    report: options.Report = None,
    save: options.Save = None,
) -> None:
    """Show the passages where a translation changes the feeling, and the words that do it."""
    keywords = passed_on(locals(), but="original translations fail_above flags dismissed output report save")
    from xling.analyses.fidelity.review.copies import check_suffix
    from xling.analyses.fidelity.review.sheet import existing_sheet

    for path in flags or []:
        check_suffix(path)
    sheets = list(filter(None, map(existing_sheet, flags or [])))
    earlier = dismissed or next(iter(sheets), None)
    result = xling.fidelity(original, *translations or [], dismissed=earlier, **keywords)
    for path in flags or []:
        typer.echo(f"Wrote {result.save_flags(path)}", err=True)
    emit(result, output, report, save)
    if fail_above is not None and len(failed := result.above(fail_above)):
        passages = "new findings" if baseline else "passages"
        typer.echo(f"Drift is above {fail_above:g} in {len(failed):,} of the {passages}.", err=True)
        raise typer.Exit(1)


@command(app, options.CHECK_TRANSLATIONS, "xling align ru.txt en.txt --save book.tmx")
def align(
    original: Original,
    translation: Annotated[Path | None, typer.Argument(help="Its translation.")] = None,
    sentences: Sentences = False,
    aligned: Aligned = False,
    alignment: Corrections = None,
    languages: Languages = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> "xling.Result":
    """Link the sentences of a text to those of its translation. --save also writes .tsv and .tmx."""
    return xling.align(original, translation, **passed_on(locals(), but="original translation"))


@command(app, options.CHECK_TRANSLATIONS, "xling serve")
def serve(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="By default 8741, or any that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Review translations in the browser. Texts and decisions stay on this computer."""
    from xling.app import server

    def announce(address: str) -> None:
        print(address, flush=True)
        print("Keep this window open while you work. Ctrl+C stops xling; all is saved.", file=sys.stderr)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.serve(port, announce)
