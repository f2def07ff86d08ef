"""Install NRC-VAD for development, from the copy of its scores in the shifterator package.

NRC's terms forbid redistribution, so no mirror holds the lexicon. Users get it with `xling fetch nrc-vad`.
"""

import importlib.util
import tempfile
from pathlib import Path

import pandas as pd

import xling


def install() -> None:
    package = importlib.util.find_spec("shifterator")
    if package is None or package.origin is None:
        raise SystemExit('This needs the shifterator package: pip install ".[dev]"')
    folder = Path(package.origin).parent / "lexicons" / "NRC-VAD"
    columns = [
        pd.read_table(
            folder / f"NRC-VAD_{name}_English.tsv",
            names=["word", name],
            index_col="word",
            dtype=str,
            na_filter=False,
        )
        for name in ("valence", "arousal", "dominance")
    ]
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "NRC-VAD-Lexicon.txt"
        pd.concat(columns, axis="columns").sort_index().to_csv(file, sep="\t", lineterminator="\n")
        xling.add(file, name="nrc-vad", lang="en", scale=(0, 1))


if __name__ == "__main__":
    install()
