"""Words in their order and places, for measures that follow a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np
import pyarrow.compute as pc

from xling.languages.adapter import Adapter
from xling.languages.arrays import Strings, expand, find, find_numbers, take, to_numpy
from xling.languages.lookup import WordList, entries_of
from xling.languages.normaliser import HYPHENS
from xling.languages.scanner import scan
from xling.languages.sparse_counts import Bags
from xling.languages.tokeniser import WordsInPieces, are_signs, part_spans, words_of
from xling.languages.vocabulary import LemmatisedWords, find_names


class Mark(IntEnum):
    """What the punctuation after a word amounts to."""

    NONE = 0
    PAUSE = 1
    STOP = 2
    QUESTION = 3


_MARKS = {Mark.PAUSE: ",:()—–-", Mark.STOP: ".!…;", Mark.QUESTION: "?"}
_MARK_OF = np.zeros(ord("…") + 2, np.int8)
for _mark, _characters in _MARKS.items():
    _MARK_OF[list(map(ord, _characters))] = _mark
_WITHIN_PHRASE = np.isin(np.arange(len(_MARK_OF)), list(map(ord, f" \t\r\n\u00a0_{HYPHENS}")))


@dataclass(frozen=True, eq=False)
class RunningText:
    """Arrays with an item for each occurrence of a word. Each part of a compound is an occurrence."""

    passages: Sequence[str]
    passage: np.ndarray
    word: np.ndarray
    """Its position in `vocabulary`."""
    whole: np.ndarray
    """The position in `vocabulary` of the compound that it is a part of; for other words, `word`."""
    opens_whole: np.ndarray
    """False for the second and later parts of a compound."""
    case: np.ndarray
    is_name: np.ndarray
    lemmatised: LemmatisedWords
    _characters: np.ndarray
    """The code points of all the passages, with a line break after each."""
    _openings: np.ndarray
    _start: np.ndarray
    _end: np.ndarray

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def vocabulary(self) -> list[str]:
        return self.lemmatised.words.to_pylist()

    @cached_property
    def start(self) -> np.ndarray:
        """In characters, within its passage."""
        return self._start - self._openings[self.passage]

    @cached_property
    def end(self) -> np.ndarray:
        return self._end - self._openings[self.passage]

    @cached_property
    def is_sign(self) -> np.ndarray:
        return self.lemmatised.is_sign.take(self.word)

    @cached_property
    def marks(self) -> np.ndarray:
        """The Mark after each occurrence. A passage ends a sentence, and the point in 3.5 does not."""
        marks, characters = np.zeros(len(self), np.int8), self._characters
        if not len(self):
            return marks
        at = np.flatnonzero(((characters > ord(" ")) & (characters <= ord("?"))) | (characters >= ord("–")))
        at = at.compress(_MARK_OF.take(characters.take(at), mode="clip") > 0)
        own, before, after = (characters.take(at + step, mode="clip") for step in (0, -1, 1))
        is_dash = (after == own) | ((before == ord(" ")) & (after == ord(" ")))
        at = at[np.where(own == ord("-"), is_dash, ~_are_digits(after) | (own == ord("?")))]
        last = np.searchsorted(self._start, at, side="right") - 1
        in_gap = (last >= 0) & (at >= self._end[last]) & (at < self._openings[self.passage[last] + 1])
        np.maximum.at(marks, last[in_gap], _MARK_OF[characters[at[in_gap]]])
        closing = np.append(np.flatnonzero(self.passage[1:] != self.passage[:-1]), len(self) - 1)
        marks[closing] = np.maximum(marks[closing], Mark.STOP)
        return marks

    @cached_property
    def parts(self) -> np.ndarray:
        """The occurrences that are parts of compounds."""
        return np.flatnonzero(self.whole != self.word)

    def precede_numbers(self, occurrences: np.ndarray) -> np.ndarray:
        """Whether each is followed by a number, as in No. 6."""
        following = self._characters.take(self._end[occurrences, None] + np.arange(1, 3), mode="clip")
        return np.asarray(_are_digits(following).any(axis=1))

    def are_shouted(self, occurrences: np.ndarray) -> np.ndarray:
        """Whether each is a word of several Latin or Cyrillic letters that ends in a capital."""
        start, end = self._start[occurrences], self._end[occurrences]
        last = self._characters[end - 1]
        is_capital = ((last >= ord("A")) & (last <= ord("Z"))) | ((last >= ord("А")) & (last <= ord("Я")))
        return is_capital & (end - start > 2)

    def entries(self, dictionary: WordList) -> np.ndarray:
        """Each occurrence's position in `dictionary.words`, or -1. Names have none.

        A phrase or compound that is listed whole stands at its first word, and its other words get -1.
        """
        return self.matches(dictionary)[0]

    def matches(self, dictionary: WordList) -> tuple[np.ndarray, np.ndarray]:
        """`entries`, and for each occurrence the last occurrence of the entry that starts there."""
        positions = self.lemmatised.positions(dictionary)
        entries, last = positions.take(self.word).astype(np.intp), np.arange(len(self))
        if not self.lemmatised.adapter.paper:
            parts = self.parts[positions[self.whole[self.parts]] >= 0]
            firsts = parts[self.opens_whole[parts]]
            entries[parts], entries[firsts] = -1, positions[self.whole[firsts]]
            last[firsts] = parts[np.roll(self.opens_whole[parts], -1)]
            first, final, entry = self._phrases(dictionary)
            for step in range(1, (final - first).max(initial=0) + 1):
                entries[np.minimum(first + step, final)] = -1
            entries[first], last[first] = entry, final
        entries[self.is_name] = -1
        return entries, last

    def _phrases(self, dictionary: WordList) -> np.ndarray:
        """The first and last occurrence and the entry of each phrase, the longest at each place, without overlap.

        A phrase's words may be inflected, and only a space or a hyphen may stand between them.
        """
        tree, lookup = _phrase_tree(dictionary), self.lemmatised.lookup
        if not tree.words:
            return np.zeros((3, 0), np.intp)
        written = find(self.lemmatised.words, tree.words)
        lemma = find(lookup.headwords, tree.words)[lookup.lemma]
        # The lemma goes first, so that a phrase which fits as it is written replaces it.
        spellings = np.array([np.where(lemma == written, -1, lemma), written])
        first, node = _reached(tree.next(np.zeros(len(lemma), np.intp), spellings).take(self.word, axis=1))
        at, (final, entry) = first, np.full((2, len(self)), -1)
        while len(at):
            ends = np.flatnonzero(tree.entry.take(node) >= 0)
            final[first[ends]], entry[first[ends]] = at[ends], tree.entry[node[ends]]
            going, node = _reached(
                tree.next(node, spellings.take(self.word.take(at + 1, mode="clip"), axis=1))
            )
            adjoin = self._adjoin_next(at[going])
            first, at, node = first[going[adjoin]], at[going[adjoin]] + 1, node[adjoin]
        first = np.flatnonzero((entry >= 0) & ~self.is_name)
        while len(overlapping := np.flatnonzero(first[1:] <= final[first[:-1]]) + 1):
            first = np.delete(first, overlapping[np.diff(overlapping, prepend=-1) > 1])
        return np.array([first, final[first], entry[first]])

    def _adjoin_next(self, at: np.ndarray) -> np.ndarray:
        after = np.minimum(at + 1, len(self) - 1)
        start, end = self._end[at], self._start[after]
        is_blank = _WITHIN_PHRASE.take(self._characters.take([start, end - 1]), mode="clip").all(axis=0)
        is_blank &= end - start <= 2
        return (after > at) & (self.passage[at] == self.passage[after]) & (is_blank | (start == end))


def _reached(nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The column and the value of each cell that holds a node, row by row."""
    columns = [np.flatnonzero(row >= 0) for row in nodes]
    return np.concatenate(columns), np.concatenate(list(map(np.take, nodes, columns)), dtype=np.intp)


def _are_digits(characters: np.ndarray) -> np.ndarray:
    return (characters >= ord("0")) & (characters <= ord("9"))


@dataclass(frozen=True)
class _PhraseTree:
    """A dictionary's phrases, with a node for each way in which one begins. Node 0 is the root."""

    words: list[str]
    branches: np.ndarray
    """A node and one of `words`, packed into rising numbers."""
    child: np.ndarray
    """For each branch, the node that it leads to; then -1."""
    entry: np.ndarray
    """For each node, the phrase that ends there, or -1."""

    def next(self, node: np.ndarray, words: np.ndarray) -> np.ndarray:
        """The node that each word leads to, or -1. Each row of `words` is one spelling of them, with -1 for none."""
        found = np.full(words.shape, -1, np.int32)
        for own, spelling in zip(found, words, strict=True):
            known = np.flatnonzero(spelling >= 0)
            branch = node.take(known) * len(self.words) + spelling.take(known)
            own[known] = self.child.take(find_numbers(branch, self.branches))
        return found


@lru_cache(maxsize=16)
def _phrase_tree(dictionary: WordList) -> _PhraseTree:
    words: dict[str, int] = {}
    children: dict[tuple[int, int], int] = {}
    ends = {}
    for entry in np.flatnonzero(to_numpy(pc.match_substring(entries_of(dictionary), " "))).tolist():
        node = 0
        for word in dictionary.words[entry].replace("-", " ").split():
            node = children.setdefault((node, words.setdefault(word, len(words))), len(children) + 1)
        ends[node] = entry
    ordered = sorted(children)
    return _PhraseTree(
        list(words),
        np.array([node * len(words) + word for node, word in ordered], np.int64),
        np.array([*map(children.get, ordered), -1], np.int32),
        np.array([ends.get(node, -1) for node in range(len(children) + 1)]),
    )


def read_words(
    passages: Sequence[str], adapter: Adapter, *, signs: bool = False, apart: bool = False
) -> RunningText:
    """The words of some passages, and if asked their numbers, emoticons and emoji.

    Names are judged on all the passages together, unless they are `apart`: each a text of its own.
    """
    text = "\n".join([*passages, ""])
    data = text.encode(errors="replace")
    pieces = scan(data)
    words = words_of(pieces.distinct, adapter.language.code)
    if not signs:
        words = words.only(~are_signs(words.vocabulary)[words.word])
    lemmatised = LemmatisedWords(words.vocabulary, adapter)
    token, word, start, end = _in_parts(pieces.distinct, words, lemmatised)
    place, part = expand(words.piece[token], len(pieces.distinct), pieces.piece)
    offset = pieces.start.take(place)
    if len(data) > len(text):
        offset -= _count_before(
            np.frombuffer(data, np.uint8) >> 6 == 0b10, offset
        )  # the later bytes of letters
    start, end = offset + start.take(part), offset + end.take(part)
    openings = np.cumsum([0, *map(len, passages)]) + np.arange(len(passages) + 1)
    passage = np.repeat(np.arange(len(passages)), np.diff(np.searchsorted(start, openings)))

    is_inside = np.zeros(len(pieces.piece), bool)
    is_inside[pieces.inside] = True
    opens_whole, token = (np.diff(token, prepend=-1) > 0).take(part), token.take(part)
    whole, case = words.word.take(token), words.cases(token, is_inside.take(place))
    texts, owner = (len(passages), passage) if apart else (1, np.zeros_like(passage))
    is_name = find_names(Bags(words.vocabulary, texts, owner, whole, case, opens_whole), lemmatised)
    characters = np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32)
    return RunningText(
        passages, passage, word.take(part), whole, opens_whole, case, is_name, lemmatised,
        characters, openings, start, end,
    )  # fmt: skip


def _count_before(flags: np.ndarray, places: np.ndarray) -> np.ndarray:
    """How many flags are set before each place. Eight at a time, as a running sum over them all is slow."""
    eights = np.packbits(flags, bitorder="little")
    counts = np.bitwise_count(eights)
    eight, within = places >> 3, places.astype(np.uint8) & 7
    return np.cumsum(counts, dtype=np.int32).take(eight) - np.bitwise_count(eights.take(eight) >> within)


def _in_parts(
    pieces: Strings, words: WordsInPieces, lemmatised: LemmatisedWords
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The pieces' tokens with compounds split: for each, the token that it came from, its word and its span."""
    sizes = np.bincount(lemmatised.compound, minlength=len(lemmatised.words))[words.word]
    token = np.repeat(np.arange(len(sizes)), np.maximum(sizes, 1))
    compounds = np.flatnonzero(sizes)
    word, start, end = words.word[token].astype(np.intp), words.start[token], words.end[token]
    parts = expand(lemmatised.compound, len(lemmatised.words), words.word[compounds])[1]
    word[sizes[token] > 0] = lemmatised.part[parts]
    firsts = np.searchsorted(token, compounds).tolist()
    written = take(pieces, words.piece[compounds]).to_pylist()
    for piece, first, size in zip(written, firsts, sizes[compounds].tolist(), strict=True):
        opening = int(start[first])
        spans = part_spans(piece[opening : end[first]], lemmatised.adapter.paper)
        for at, (begins, ends) in enumerate(spans[:size], first):
            start[at], end[at] = opening + begins, opening + ends
    return token, word, start, end
