"""A dictionary's mean ratings and the rows behind them, kept on disk so that its file is parsed once."""

from __future__ import annotations

import io
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from xling.cache import Cache, code_checksum
from xling.dictionary.layout import Layout

if TYPE_CHECKING:
    import pandas as pd


class Means(NamedTuple):
    words: list[str]
    ratings: dict[str, np.ndarray]


def means_of(rows: pd.DataFrame, layout: Layout) -> Means:
    """Each word once, with the mean of its rows, or with 1 for each category that any of them names."""
    if layout.categories:
        word, words = rows.word.factorize(sort=True)
        category, names = rows.category.factorize()
        members = {name: np.zeros(len(words)) for name in layout.categories}
        for number, name in enumerate(names):
            if name:
                members[name][word[category == number]] = 1
        return Means(words.tolist(), members)
    means = rows.groupby("word")[list(layout.dimensions)].mean()
    return Means(means.index.tolist(), {name: means[name].to_numpy() for name in layout.dimensions})


def cached_means(checksum: str, layout: Layout, read_rows: Callable[[], pd.DataFrame]) -> Means:
    kept = Cache("ratings", repr(layout), _code_version())
    if found := kept.get([checksum]):
        return _unpacked(found[checksum])
    means = means_of(read_rows(), layout)
    kept.put({checksum: _packed(means)})
    return means


def cached_rows(checksum: str, layout: Layout, read_rows: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    import pandas as pd

    kept = Cache("rows", repr(layout), _code_version())
    if found := kept.get([checksum]):
        return pd.read_parquet(io.BytesIO(found[checksum]))
    rows = read_rows()
    kept.put({checksum: rows.to_parquet()})
    return rows


def _packed(means: Means) -> bytes:
    head = json.dumps([means.words, list(means.ratings)], ensure_ascii=False).encode()
    return head + b"\n" + np.array(list(means.ratings.values()), dtype="<f8").tobytes()


def _unpacked(content: bytes) -> Means:
    head, _, scores = content.partition(b"\n")
    words, dimensions = json.loads(head)
    columns = np.frombuffer(scores, dtype="<f8").reshape(len(dimensions), len(words))
    return Means(words, dict(zip(dimensions, columns, strict=True)))


@cache
def _code_version() -> str:
    """Changes with any module that may have a say in how a file is read."""
    folder = Path(__file__).parent
    modules = [
        folder.parent / "languages" / "normaliser.py",
        *sorted(folder.glob("[!.]*.py")),
        *sorted((folder.parent / "formats").rglob("[!.]*.py")),
    ]
    return code_checksum(modules)
