"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from xling.errors import InputError


@contextmanager
def write_whole(path: str | Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` once the block ends well. Refuse to replace any of `inputs`."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give a file name.")
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not an ordinary file. Give a file name.")
    refuse_input(Path(path).expanduser(), inputs)
    # The suffix is kept because libraries choose the format by it.
    scratch = target.with_name(f".{os.urandom(8).hex()}{target.suffix}")
    with naming_failure(path, scratch):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


@contextmanager
def naming_failure(name: str | Path, scratch: Path | None = None) -> Iterator[None]:
    """A full disk names no file, and a scratch file's name means nothing to the user."""
    try:
        yield
    except OSError as error:
        if error.errno is None or error.filename not in (None, scratch, str(scratch)):
            raise
        raise OSError(error.errno, f"could not be written ({os.strerror(error.errno)})", str(name)) from error


def same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def is_input(path: Path, inputs: Iterable[Path]) -> bool:
    return any(same_file(path, source) for source in inputs)


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    if is_input(path, inputs):
        raise InputError(f"{path} is an input of this run. Choose another name for the output.")
