"""Counting a text's words."""

from pathlib import Path

import numpy as np

from xling.counts import Counts
from xling.languages.bags import INSIDE, Bags
from xling.languages.detection import detect
from xling.languages.records import language
from xling.languages.scanner import scan
from xling.languages.tokeniser import tokenised
from xling.resources.documents import Document, read_document


def count(
    text: str | Path | Document | Counts, *, lang: str | None = None, encoding: str | None = None
) -> Counts:
    if isinstance(text, Counts):
        return text
    document = read_document(text, encoding=encoding)
    code = language(lang).code if lang else detect(document.text, document.source.name)
    pieces = scan(document.text.encode())
    case = np.zeros(len(pieces.piece), np.int8)
    case[pieces.inside] = INSIDE
    zeros = np.zeros(len(case), np.int32)
    words = tokenised(Bags(pieces.distinct, 1, zeros, pieces.piece, case, np.ones(len(case), np.int64)), code)
    return Counts(document.source, code, words.vocabulary, words.by_case())
