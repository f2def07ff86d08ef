"""The errors that a user can cause and cure."""

import difflib
import importlib
from collections.abc import Iterable
from types import ModuleType


class InputError(ValueError):
    """A mistake in the input. The message gives the cause and the cure."""


class MissingExtra(InputError):
    """An optional dependency is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that belongs to an extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs the '{extra}' extra ({error.name} is not installed). "
            f'In xling\'s source folder, run: pip install ".[{extra}]"'
        ) from error


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """The error for a bad name, with the valid ones."""
    choices = list(valid)
    close = difflib.get_close_matches(str(name), choices, n=1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    return InputError(f"Unknown {kind} '{name}'.{hint} Choose from: {', '.join(choices)}.")
