"""The ousiometer: how a text's meaning moves from its first word to its last."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike, named_dictionaries
from xling.analyses.ousio.arc_result import Arcs
from xling.analyses.ousio.inputs import as_list, axes_notes, distinct_names, lenses
from xling.comparators.sliding_mean import default_step, default_window, shape_correlation, sliding_mean
from xling.dictionary import Dictionary
from xling.dictionary.dimensions import DERIVED, has_vad, to_coordinate
from xling.errors import InputError
from xling.formats.documents import Document, read_document
from xling.languages.adapter import Adapter, adapters
from xling.languages.detection import check_language, detect
from xling.languages.records import language
from xling.languages.running_text import read_words
from xling.progress import progress
from xling.provenance import sign

_FEW_MATCHES = 20


@dataclass(frozen=True)
class WindowedText:
    """A text as a row of words, each with its entry in the dictionary, or -1, and its chapter."""

    name: str
    document: Document
    dictionary: Dictionary
    reader: Adapter
    entries: np.ndarray
    chapters: np.ndarray
    titles: np.ndarray


def arc(
    text: str | Path | Document | Sequence[str | Path | Document],
    *translations: str | Path | Document,
    dimension: str | None = None,
    window: int | None = None,
    step: int | None = None,
    dictionaries: DictionariesLike = None,
    lang: str | None = None,
    lemmatiser: str | None = None,
    encoding: str | None = None,
) -> Arcs:
    """Follow a text, and any translations of it, with a sliding window.

    By default the series are goodness, aggression, power, danger and structure, in the paper's units; any
    other `dimension` is on [0, 1]. `window` and `step` are in words of the first text, and the others get the
    same share of their own length. `arcs` has a row for each window, at the `share` of the text where its
    middle lies; a window with no matched word has no value. Neighbouring windows overlap, so a
    `correlation` of arcs rests on about as many independent points as there are windows end to end.

    >>> result = arc("Peace and calm, then murder and war.", window=3, step=4, dictionaries="warriner")
    >>> result.arcs["matched"].tolist()
    [2, 2]
    """
    if min(1 if size is None else size for size in (window, step)) < 1:
        raise InputError("--window and --step count words, so each must be at least 1.")
    documents = [read_document(item, encoding=encoding) for item in [*as_list(text), *translations]]
    names = distinct_names([document.citation for document in documents])
    codes = _languages(documents, lang)
    named = named_dictionaries(dictionaries)
    own_column = any(dimension in item.ratings and not has_vad(item) for item in named)
    essential = dimension is None or (dimension in DERIVED and not own_column)
    chosen, readers = lenses(codes, named, None if essential else dimension), adapters(codes, lemmatiser)
    windowed = [
        read_text(name, document, chosen[code], readers[code])
        for name, document, code in zip(names, progress("Reading", documents), codes, strict=True)
    ]
    return _arcs(windowed, DERIVED if dimension is None else (dimension,), essential, window, step)


def _arcs(
    windowed: Sequence[WindowedText],
    dimensions: tuple[str, ...],
    essential: bool,
    window: int | None,
    step: int | None,
) -> Arcs:
    texts, chosen = (
        windows_of(windowed, window, step),
        list(dict.fromkeys(item.dictionary for item in windowed)),
    )
    scores = {dictionary: scores_of(dictionary, essential) for dictionary in chosen}
    series = [
        series_of(item, scores[item.dictionary], size, stride)
        for item, size, stride in zip(windowed, texts["window"], texts["step"], strict=True)
    ]
    extremes = [
        extremes_of(item, own, series[0], name, scores[item.dictionary][name])
        for name in dimensions
        for item, own in zip(windowed, series, strict=True)
    ]
    table = pd.DataFrame(extremes)
    one_lens = all(a.is_transfer_of(b) or b.is_transfer_of(a) for a, b in combinations(chosen, 2))
    return Arcs(
        arcs=pd.concat(series, ignore_index=True),
        texts=texts,
        extremes=table if len(windowed) > 1 else table.drop(columns="correlation"),
        dimensions=dimensions,
        _in_paper_units=essential,
        _one_lens=one_lens,
        provenance=sign(
            texts=[item.document for item in windowed],
            dictionaries=chosen,
            dimension=dimensions,
            lemmatiser=list(dict.fromkeys(item.reader for item in windowed)),
            window=texts["window"][0],
            step=texts["step"][0],
        ),
        notes=(*_cautions(texts, one_lens), *(axes_notes(chosen) if essential else ())),
    )


def _languages(documents: Sequence[Document], lang: str | None) -> list[str]:
    """`lang` is the first text's language, and that of any other whose language cannot be detected."""
    given = lang and language(lang).code
    codes: list[str] = []
    for document in documents:
        try:
            found = detect(document.text, document.citation.name)
        except InputError:
            if not given:
                raise
            found = given
        if given and not codes:
            check_language(document.citation.name, found, given)
            found = given
        codes.append(found)
    return codes


def _cautions(texts: pd.DataFrame, one_lens: bool) -> Iterator[str]:
    if (texts["matched"] / texts["tokens"] * texts["window"]).min() < _FEW_MATCHES:
        yield f"A typical window has under {_FEW_MATCHES} matched words, so single words move the arc."
    if not one_lens:
        yield "Each language has its own dictionary, so compare the arcs' shapes and not their levels."


def read_text(name: str, document: Document, dictionary: Dictionary, reader: Adapter) -> WindowedText:
    words = read_words(["\n\n".join(chapter.paragraphs) for chapter in document.chapters], reader, signs=True)
    if words.is_sign.all():
        raise InputError(f"{name} has no words, so it has no arc.")
    titles = np.array([chapter.title for chapter in document.chapters], object)
    entries = words.entries(dictionary)
    # Time is counted in words, and in those numbers and emoticons that the dictionary lists.
    counted = ~words.is_sign | (entries >= 0)
    return WindowedText(name, document, dictionary, reader, entries[counted], words.passage[counted], titles)


def windows_of(windowed: Sequence[WindowedText], window: int | None, step: int | None) -> pd.DataFrame:
    lengths = np.array([len(text.entries) for text in windowed])
    window = window or default_window(int(lengths[0]))
    if window > lengths[0]:
        raise InputError(
            f"The window of {window:,} words is longer than {windowed[0].name}, which has {lengths[0]:,}. "
            "Give a smaller one, or leave --window out."
        )
    step = min(step or default_step(window), int(lengths[0]))
    scaled = {
        name: np.maximum(np.rint(size * lengths / lengths[0]), 1).astype(int)
        for name, size in (("window", window), ("step", step))
    }
    return pd.DataFrame(
        {
            "text": [text.name for text in windowed],
            "language": [text.dictionary.language for text in windowed],
            "dictionary": [text.dictionary.name for text in windowed],
            "tokens": lengths,
            "matched": [int((text.entries >= 0).sum()) for text in windowed],
            **scaled,
        }
    )


def scores_of(dictionary: Dictionary, essential: bool) -> dict[str, np.ndarray]:
    """Each series' value for each entry, and a last NaN for the entry -1."""
    if essential:
        return {name: np.append(to_coordinate(dictionary.ratings[name]), np.nan) for name in DERIVED}
    return {dictionary.dimension: np.append(dictionary.values, np.nan)}


def series_of(text: WindowedText, scores: Mapping[str, np.ndarray], window: int, step: int) -> pd.DataFrame:
    means = {name: sliding_mean(values[text.entries], window, step) for name, values in scores.items()}
    windows = next(iter(means.values()))
    return pd.DataFrame(
        {
            "text": text.name,
            "position": windows["position"],
            "share": windows["position"] / len(text.entries),
            "chapter": text.titles[text.chapters[windows["position"]]],
            "matched": windows["matched"],
            **{name: table["mean"] for name, table in means.items()},
        }
    )


def extremes_of(
    text: WindowedText, series: pd.DataFrame, first: pd.DataFrame, dimension: str, scores: np.ndarray
) -> dict[str, Any]:
    matched = scores[text.entries[text.entries >= 0]]
    values = series.set_index("share")[dimension].dropna()
    shapes = (arc[["share", dimension]].to_numpy() for arc in (first, series))
    return {
        "text": text.name,
        "dimension": dimension,
        "mean": matched.mean() if len(matched) else np.nan,
        "lowest": values.min(),
        "lowest_at": values.idxmin() if len(values) else np.nan,
        "highest": values.max(),
        "highest_at": values.idxmax() if len(values) else np.nan,
        "correlation": np.nan if series is first else shape_correlation(*shapes),
    }
