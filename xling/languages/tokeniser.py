"""What a word is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc
import regex

from xling.errors import InputError, require
from xling.languages.arrays import Strings, distinct, expand, matching, strings, take, to_numpy
from xling.languages.bags import INSIDE, LOWER, OPENING, Bags
from xling.languages.normaliser import APOSTROPHES, HYPHENS, INVISIBLE, normalise_all
from xling.languages.records import language

_LETTERS = rf"\p{{L}}[\p{{L}}\p{{M}}{INVISIBLE}]*"
WORD = regex.compile(rf"{_LETTERS}(?:[{APOSTROPHES}{regex.escape(HYPHENS)}]{_LETTERS})*")
"""Letters, with apostrophes and hyphens inside. Dashes, digits and punctuation separate words."""

_PLAIN = "^(?:[a-zA-Z]+|[а-яА-Я]+)$"
"""A piece that is one word, and of which the normaliser would only lower the case."""


@dataclass(frozen=True, eq=False)
class Words:
    """The words of some distinct pieces, in order. `start` and `end` count characters within the piece."""

    vocabulary: Strings
    piece: np.ndarray
    word: np.ndarray
    start: np.ndarray
    end: np.ndarray
    highest_case: np.ndarray
    """LOWER, or what its capital can prove: INSIDE for a word that opens its piece and is not all capitals."""

    def cases(self, words: np.ndarray, inside: np.ndarray) -> np.ndarray:
        """The case of each occurrence of these words, given whether its piece had a capital inside a sentence."""
        return np.minimum(self.highest_case[words], inside + np.int8(OPENING))


def words_of(pieces: Strings, lang: str | None) -> Words:
    is_plain = matching(pieces, _PLAIN)
    plain, others = np.flatnonzero(is_plain), np.flatnonzero(~is_plain)
    texts = take(pieces, others).to_pylist()
    spans = list(_spans(texts, lang))
    written = [texts[number][start:end] for number, start, end in spans]
    owner, start, end = np.array(spans, np.intp).reshape(-1, 3).T

    whole = take(pieces, plain)
    lowered = pc.utf8_lower(whole)
    vocabulary, word = distinct([lowered, strings(normalise_all(written))])
    piece = np.concatenate([plain, others[owner]])
    start = np.concatenate([np.zeros(len(plain), np.intp), start])
    end = np.concatenate([to_numpy(pc.utf8_length(whole)), end])
    capital = np.concatenate(
        [to_numpy(pc.not_equal(whole, lowered)), [text[0].isupper() for text in written]]
    )
    all_capitals = np.concatenate([to_numpy(pc.utf8_is_upper(part)) for part in (whole, strings(written))])
    case = np.where(capital, np.where(all_capitals | (start > 0), OPENING, INSIDE), LOWER).astype(np.int8)
    order = np.argsort(piece, kind="stable")
    return Words(vocabulary, piece[order], word[order], start[order], end[order], case[order])


def tokenised(pieces: Bags, lang: str | None) -> Bags:
    """From bags of pieces to bags of normalised words."""
    words = words_of(pieces.vocabulary, lang)
    row, found = expand(words.piece, len(pieces.vocabulary), pieces.word)
    return replace(
        pieces,
        vocabulary=words.vocabulary,
        text=pieces.text[row],
        word=words.word[found],
        case=words.cases(found, pieces.case[row] == INSIDE),
        count=pieces.count[row],
    )


def _spans(texts: list[str], lang: str | None) -> Iterator[tuple[int, int, int]]:
    """Each word's text number, start and end."""
    runs = ((number, *run.span()) for number, text in enumerate(texts) for run in WORD.finditer(text))
    if lang is None or language(lang).spaced:
        return runs
    if lang != "zh":
        raise InputError(
            f"{language(lang).name} is written without spaces, and xling has no word segmenter for it. "
            "Segment the text yourself and give it as a word-frequency list."
        )
    segment = require("rjieba", "chinese").tokenize
    return (
        (number, start + first, start + last)
        for number, start, end in runs
        for word, first, last in segment(texts[number][start:end])
        if WORD.match(word)
    )
