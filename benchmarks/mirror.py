"""Where benchmarks find real data."""

import sys
from pathlib import Path

from xling import folders


def mirrored(pattern: str) -> list[Path]:
    if not (mirror := folders.mirror()) or not (found := sorted(mirror.rglob(pattern))):
        sys.exit(f"Set XLING_MIRROR to a folder that holds {pattern}.")
    return found
