"""The command line: argument parsing and printing only."""

import gc
import os
import sys
import traceback
from typing import Any, cast

import typer
from typer.core import TyperCommand

from xling.cli import (
    arc,
    audit,
    axes,
    catalogue,
    compare,
    fidelity,
    induce,
    network,
    ousio,
    pairs,
    score,
)
from xling.cli.clashes import refuse_clashes
from xling.cli.help import Group, PlainHelp
from xling.errors import InputError
from xling.version import __version__

_BAD_INPUT, _FAILED, _PIPE_CLOSED = 2, 3, 141
"""Exit statuses. 1 only ever means that --fail-above found something."""
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""With Python's own 700, a tenth of a run goes on searching the libraries and word lists for garbage."""


class _Command(PlainHelp, TyperCommand):
    def invoke(self, context: Any) -> Any:
        refuse_clashes({max(item.opts, key=len): context.params.get(item.name) for item in self.params})
        try:
            return super().invoke(context)
        except BrokenPipeError:
            # The reader has had enough, as `head` has. Python would try to flush again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(_PIPE_CLOSED)


def _with_own_classes(commands: typer.Typer) -> typer.Typer:
    for command in commands.registered_commands:
        command.cls = _Command
    for group in commands.registered_groups:
        group.cls = Group
        _with_own_classes(cast(typer.Typer, group.typer_instance))
    return commands


app = typer.Typer(
    cls=Group,
    rich_markup_mode=None,
    help="Compare sentiment across languages, audit dictionaries, and check a translation's emotional fidelity.",
    epilog="Start with: xling study. Each command's --help has an example.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    compare,
    audit,
    catalogue,
    score,
    pairs,
    fidelity,
    ousio,
    arc,
    axes,
    induce,
    network,
):
    app.add_typer(_with_own_classes(module.app))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"xling {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Show the version."),
) -> None:
    pass


def main() -> None:
    # Before Arrow loads. With an allocator of its own beside NumPy's, a large run holds 250 MB more.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Data and messages are UTF-8 on every platform, also when Windows sends them to a file.
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="xling")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        _fail(
            "The computer ran out of memory. Close other programs, or give the input in smaller parts.",
            _FAILED,
        )
    except Exception:
        traceback.print_exc()
        _fail("This is a fault in xling. Please report it with the lines above.", _FAILED)


def _fail(message: str, status: int = _BAD_INPUT) -> None:
    print(f"xling: {message}", file=sys.stderr)
    sys.exit(status)
