"""Where xling keeps and finds its files."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def home() -> Path:
    """The folder of downloads, caches and added dictionaries."""
    return Path(os.environ.get("XLING_HOME") or platformdirs.user_data_dir("xling")).expanduser()


def cache(name: str) -> Path:
    """A folder whose files can all be made again."""
    return home() / "cache" / name


def mirror() -> Path | None:
    """The folder that stands in for the network, if one is set."""
    folder = os.environ.get("XLING_MIRROR")
    return Path(folder).expanduser() if folder else None


def shipped(name: str) -> Path:
    """Data that comes with xling. A wheel holds the two catalogues inside the package, a checkout beside it."""
    packaged = _PACKAGE / "data" / name
    return packaged if packaged.exists() else _PACKAGE.parent / name
