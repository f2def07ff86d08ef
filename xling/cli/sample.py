"""The sample command."""

from pathlib import Path
from typing import Annotated

import typer

import xling
from xling.cli import options

app = typer.Typer()


@app.command(rich_help_panel=options.CHECK_TRANSLATIONS, epilog="Example: xling sample")
def sample(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to put them.")] = Path("texts/sample"),
) -> None:
    """Copy the sample story and its two translations here, to try commands on."""
    print(*xling.sample(out), sep="\n")
