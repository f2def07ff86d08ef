"""The command line: argument parsing and printing only."""

import atexit
import gc
import os
import sys
import traceback

import typer

from xling.cli import audit, axes, catalogue, compare, fidelity, induce, network, ousio, score
from xling.cli.help import Group
from xling.errors import InputError
from xling.version import __version__

_BAD_INPUT, _FAILED = 2, 3
"""Exit statuses. 1 only ever means that --fail-above found something."""
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""With Python's own 700, a tenth of a run goes on searching the libraries and word lists for garbage."""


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
for module in (compare, audit, catalogue, score, fidelity, ousio, axes, induce, network):
    app.add_typer(module.app)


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
    atexit.register(gc.freeze)  # collecting on the way out would take a tenth of a short run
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
