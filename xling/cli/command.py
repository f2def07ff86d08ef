"""What every command does around its function. Data goes to standard output, all else to standard error."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import typer

import xling
from xling.cli import options
from xling.cli.clashes import Written, refuse_clashes
from xling.cli.help import Command
from xling.cli.options import OutputFormat
from xling.errors import InputError
from xling.writing import naming_failure, refuse_input

_PIPE_CLOSED = 141
_OUTPUT_OPTIONS = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
    for name, annotation, default in (
        ("output", options.Format, OutputFormat.table),
        ("report", options.Report, None),
        ("save", options.Save, None),
    )
]


def command(app: typer.Typer, panel: str | None, example: str, **settings: Any) -> Callable[[Callable], None]:
    """A decorator that registers a command. One that returns a result gets --format, --report and --save."""

    def register(function: Callable) -> None:
        signature = inspect.signature(function)
        added = [] if signature.return_annotation is None else _OUTPUT_OPTIONS
        parameters = [*signature.parameters.values(), *added]
        outputs = {
            parameter.name: mark
            for parameter in parameters
            for mark in getattr(parameter.annotation, "__metadata__", ())
            if isinstance(mark, Written)
        }

        def run(**given: Any) -> None:
            refuse_clashes(given, outputs)
            _check_report(given.get("report"))
            printing = {parameter.name: given.pop(parameter.name) for parameter in added}
            try:
                result = function(**given)
                if printing:
                    emit(result, **printing)
            except BrokenPipeError:
                # The reader has had enough, as `head` has. Python would try to flush again on its way out.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                sys.exit(_PIPE_CLOSED)

        # Typer reads the options from these two.
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        texts: dict[str, Any] = {"help": inspect.getdoc(function), "epilog": f"Example: {example}"}
        app.command(function.__name__, cls=Command, rich_help_panel=panel, **texts, **settings)(run)

    return register


def passed_on(parameters: Mapping[str, Any], but: str = "") -> dict[str, Any]:
    """A command's options, less those that `but` lists, as keywords for a function that gives them the same names."""
    return {name: value for name, value in parameters.items() if name not in but.split()}


def emit(
    result: "xling.Result", output: OutputFormat, report: Path | None = None, save: list[Path] | None = None
) -> None:
    paths = [path for path in [report, *(save or [])] if path]
    for path in paths:
        refuse_input(path, result.provenance.paths)
    written = [result.save(path) for path in paths]
    with naming_failure("standard output"):
        match output:
            case OutputFormat.json:
                sys.stdout.writelines(result.json_pieces())
                print()
            case OutputFormat.csv:
                result.write_csv(sys.stdout)
            case OutputFormat.table:
                print(f"{result}\n\n{result.signature}")
        sys.stdout.flush()
    for line in [*(f"Note: {note}" for note in result.notes), *(f"Wrote {path}" for path in written)]:
        print(line, file=sys.stderr)


def _check_report(report: Path | None) -> None:
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"--report writes a page, so {report} should end in .html. For other files, use --save."
        )
