"""Refusing, before a command starts, outputs that would overwrite each other or an input."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import IO, Any

from xling.errors import InputError
from xling.writing import refuse_input, same_file

_IN_A_REPORT_FOLDER = ("index.html", "tables", "figures")


@dataclass(frozen=True)
class Written:
    """In an option's annotation, says that the option names what the command writes."""

    updates: str = ""
    """Another option, whose file it may replace."""


def refuse_clashes(given: Mapping[str, Any], written: Mapping[str, Written]) -> None:
    """Both go by the names of the command's parameters."""
    paths = [
        (name, Path(os.path.expanduser(value)))  # noqa: PTH111 (a prompt may open with a tilde that names no user)
        for name, values in given.items()
        for value in (values if isinstance(values, list | tuple) else [values])
        if isinstance(value, str | Path)
    ]
    outputs = [(name, path) for name, path in paths if name in written]
    inputs = [(name, path) for name, path in paths if name not in written]
    for (first, one), (second, other) in combinations(outputs, 2):
        if _overwrites(one, other) or _overwrites(other, one):
            raise InputError(
                f"{other} is named for two outputs, --{first} and --{second}. Give each its own file."
            )
    for name, path in outputs:
        read = [file for option, file in inputs if option != written[name].updates]
        refuse_input(path, filter(os.path.isfile, read))
        if Path("-") in read and _is_open_as(path, sys.stdin):
            raise InputError(f"{path} is the standard input of this run. Choose another name for the output.")
        if _is_open_as(path, sys.stdout):
            raise InputError(
                f"{path} is named for two outputs, --{name} and standard output. Give each its own file."
            )


def _overwrites(one: Path, other: Path) -> bool:
    if same_file(one, other):
        return True
    one, other = one.resolve(), other.resolve()
    return one == other or any(other.is_relative_to(one / name) for name in _IN_A_REPORT_FOLDER)


def _is_open_as(path: Path, stream: IO[str] | None) -> bool:
    with suppress(OSError, ValueError):
        return (
            stream is not None and path.is_file() and os.path.samestat(path.stat(), os.fstat(stream.fileno()))
        )
    return False
