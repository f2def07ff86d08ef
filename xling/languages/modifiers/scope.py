"""Finding negators and degree words in running text, and the words that each governs."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.languages.arrays import Strings, find, matching, strings, take, to_numpy
from xling.languages.modifiers import Modifiers
from xling.languages.running_text import Mark, RunningText
from xling.languages.spans import contents
from xling.languages.sparse_counts import LOWER

SCOPE = 3
"""A negator governs at most this many content words, to the end of its clause."""
_ELLIPTICAL = 3
"""A clause of no more words can negate with a concord word alone: `Никогда!`"""
_OPENING = " . "
_OWN_WORD = re.compile(r"\(\?P<word>([\w|]+)\)")


class Negator(IntEnum):
    NONE = 0
    HINT = 1
    VEILED = 2
    IDIOM = 3
    FIRM = 4


class Scopes:
    """An item for each word of a running text, worked out when first asked for. A position is -1 for no word."""

    def __init__(self, text: RunningText, lemmas: Sequence[str], record: Modifiers) -> None:
        self._text, self._lemmas, self._record = text, lemmas, record

    @cached_property
    def clause(self) -> np.ndarray:
        return _numbered(
            (self._text.marks > Mark.NONE) | np.roll(self.among(self._record.clause_openers), -1)
        )

    @cached_property
    def sentence(self) -> np.ndarray:
        return _numbered(self._text.marks >= Mark.STOP)

    @cached_property
    def in_question(self) -> np.ndarray:
        return _in_same(self.sentence, self._text.marks == Mark.QUESTION)

    @cached_property
    def is_content(self) -> np.ndarray:
        is_grammar = self.among(self._record.function_words | self._record.concord)
        return ~(is_grammar | self._is_explicit | self._text.is_sign)

    @cached_property
    def is_attribute(self) -> np.ndarray:
        return self._spelt(self._record.attribute_shape)

    @cached_property
    def is_light(self) -> np.ndarray:
        """Whether the word is often used, or is used here, without its feeling."""
        light = self._record.light_words
        return self.among(light) | self._by_lemma(light) | self.matching(self._record.set_phrases)

    @cached_property
    def is_particle(self) -> np.ndarray:
        pattern = self._record.particle.replace(r"\w", r"[\pL\pN_]")
        return self._each(matching(self._text.lemmatised.words, f"^(?:{pattern})$"))

    @cached_property
    def is_firm_negator(self) -> np.ndarray:
        text = self._text
        is_firm, lone = self._is_explicit.copy(), np.flatnonzero(self._is_lone_concord)
        first, stop = (np.searchsorted(self.clause, self.clause[lone], side) for side in ("left", "right"))
        is_firm[lone[stop - first <= _ELLIPTICAL]] = True
        # A hashtag is a phrase without its spaces, but in no-go the first part negates nothing around it.
        is_firm[text.parts] &= to_numpy(
            pc.starts_with(take(text.lemmatised.words, text.whole[text.parts]), "#")
        )
        return is_firm & ~self.matching(self._record.idioms, is_firm)

    @cached_property
    def negator(self) -> np.ndarray:
        record, text = self._record, self._text
        shaped = self._spelt(f".*?(?:{record.veiled_shape or '(?!)'}).*")
        veiled = self._each(find(text.lemmatised.words, record.veiled) >= 0) | self._by_lemma(record.veiled)
        veiled = ((veiled | shaped) & ~text.is_name) | self.matching(record.veiled_phrases)
        idiom = self._is_explicit | self._is_lone_concord
        kinds = [self.is_firm_negator, idiom, veiled, self._by_lemma(record.hints)]
        return np.select(kinds, sorted(Negator, reverse=True)[:-1])

    @cached_property
    def negated_by(self) -> np.ndarray:
        """The position of the firm negator that governs the word."""
        return self.governed_by(self.is_firm_negator)

    @cached_property
    def degree(self) -> np.ndarray:
        """1 for a booster and -1 for a softener."""
        softens = self.among(self._record.softeners) | self.matching(self._record.softener_phrases)
        return self.among(self._record.boosters).astype(int) - softens

    @cached_property
    def is_vague_degree(self) -> np.ndarray:
        return self.among(self._record.vague_degree) | self._spelt(self._record.boosted_shape)

    @cached_property
    def head(self) -> np.ndarray:
        """The content word that a modifier here would apply to: the next in its clause, or else the last."""
        return self.heads_of(np.arange(len(self._text)))

    def heads_of(self, words: np.ndarray) -> np.ndarray:
        seen = self._heads_seen[words]
        choices = [self._heads[seen], self._heads[seen - self._can_be_head[words] - 1]]
        return np.select([(at >= 0) & (self.clause[at] == self.clause[words]) for at in choices], choices, -1)

    def governed_by(self, is_governor: np.ndarray) -> np.ndarray:
        """For each content word, the last of these words that has it within its scope."""
        governors, found = np.flatnonzero(is_governor), np.full(len(is_governor), -1)
        for step in range(SCOPE):
            words = self._heads.take(self._heads_seen[governors] + step, mode="clip")
            is_near = (words >= 0) & (self.clause[words] == self.clause[governors])
            np.maximum.at(found, words[is_near], governors[is_near])
        return found

    def among(self, words: Iterable[str]) -> np.ndarray:
        """Whether the word, or the compound that it is a part of, is one of these."""
        text, listed = self._text, find(self._text.lemmatised.words, words) >= 0
        found = listed.take(text.word)
        found[text.parts] |= listed[text.whole[text.parts]]
        return found

    def matching(self, phrases: Sequence[str], asked: np.ndarray | None = None) -> np.ndarray:
        """Whether the word is in one of these phrases, which are written as `Modifiers` says.

        Only the passages that have an `asked` word are searched.
        """
        found = np.zeros(len(self._text), bool)
        if asked is None:
            own = [word[1] for word in map(_OWN_WORD.search, phrases) if word]
            asked = self.among("|".join(own).split("|")) if len(own) == len(phrases) else ~found
        words = np.flatnonzero(_in_same(self._text.passage, asked))
        if not (phrases and len(words)):
            return found
        lines, offsets = self._lines(words)
        # Arrow finds the few passages that have a phrase, far sooner than Python finds where.
        rough = [
            phrase.replace("(?=", "(?:").replace("?P<word>", "").replace(r"\w", "[^ ,.?]")
            for phrase in phrases
        ]
        suspects = np.flatnonzero(matching(lines, f" (?:{'|'.join(rough)}) "))
        for phrase, sieve in zip(phrases, rough, strict=True):
            pattern = re.compile(f" (?:{phrase})(?= )")
            group = "word" if "word" in pattern.groupindex else 0
            chosen = suspects[matching(take(lines, suspects), f" (?:{sieve}) ")]
            spans = [
                (number, *match.span(group))
                for number, line in zip(chosen.tolist(), take(lines, chosen).to_pylist(), strict=True)
                for match in pattern.finditer(line)
            ]
            number, start, end = np.array(spans, np.int64).reshape(-1, 3).T
            firsts, stops = (np.searchsorted(offsets, number << 32 | at).tolist() for at in (start, end))
            for first, stop in zip(firsts, stops, strict=True):
                found[words[first:stop]] = True
        return found

    def _lines(self, words: np.ndarray) -> tuple[Strings, np.ndarray]:
        """Whole passages as normalised words and plain marks; and each word's line and offset in it, packed."""
        text, vocabulary = self._text, self._text.lemmatised.words
        spelt = pa.concat_arrays([vocabulary, strings([" ", " , ", " . ", " ? "])])
        which = np.column_stack(
            [text.word[words], text.marks[words].astype(np.intp) + len(vocabulary)]
        ).ravel()
        sizes = np.bincount(text.passage[words])
        sizes = sizes[sizes > 0]
        firsts, line = 2 * np.append(0, np.cumsum(sizes)), np.repeat(np.arange(len(sizes)), sizes)
        letters, starts = contents(take(spelt, which))
        lines = pa.StringArray.from_buffers(len(sizes), pa.py_buffer(starts[firsts]), pa.py_buffer(letters))
        offsets = np.append(0, np.cumsum(to_numpy(pc.utf8_length(spelt)).take(which)))
        within = offsets[:-1:2] - offsets[firsts].take(line) + len(_OPENING)
        return pc.utf8_replace_slice(lines, 0, 0, _OPENING), line << 32 | within

    @cached_property
    def _is_explicit(self) -> np.ndarray:
        is_explicit = self.among(self._record.negators) | self.is_particle
        numbering = np.flatnonzero(self.among(self._record.numbering) & (self._text.case > LOWER))
        is_explicit[numbering[self._text.precede_numbers(numbering)]] = False
        return is_explicit

    @cached_property
    def _is_lone_concord(self) -> np.ndarray:
        return self.among(self._record.concord) & ~_in_same(self.sentence, self._is_explicit)

    @cached_property
    def _can_be_head(self) -> np.ndarray:
        return self.is_content & (self.degree == 0)

    @cached_property
    def _heads(self) -> np.ndarray:
        return np.append(np.flatnonzero(self._can_be_head), -1)

    @cached_property
    def _heads_seen(self) -> np.ndarray:
        return np.cumsum(self._can_be_head, dtype=np.int32)

    def _each(self, by_word: Sequence[bool] | np.ndarray) -> np.ndarray:
        return np.array(by_word, bool).take(self._text.word)

    def _by_lemma(self, listed: frozenset[str]) -> np.ndarray:
        return self._each([lemma in listed for lemma in self._lemmas])

    def _spelt(self, pattern: str) -> np.ndarray:
        return self._each(list(map(bool, map(re.compile(pattern).fullmatch, self._text.vocabulary))))


def find_scopes(text: RunningText, lemmas: Sequence[str], record: Modifiers) -> Scopes:
    """Read negation and degree. `lemmas` go with `text.vocabulary`."""
    return Scopes(text, lemmas, record)


def _numbered(is_last: np.ndarray) -> np.ndarray:
    return np.cumsum(is_last) - is_last


def _in_same(group: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Whether each word's group has a chosen word. Groups are numbered in rising order."""
    return (np.bincount(group[chosen], minlength=group.max(initial=0) + 1) > 0).take(group)


def latest_of(chosen: np.ndarray) -> np.ndarray:
    """For each position, the last chosen one before it, or -1.

    >>> latest_of(np.array([False, True, False, True]))
    array([-1, -1,  1,  1])
    """
    return np.append(-1, np.flatnonzero(chosen))[np.cumsum(chosen) - chosen]


def next_of(chosen: np.ndarray) -> np.ndarray:
    """For each position, the first chosen one after it, or -1."""
    return np.append(np.flatnonzero(chosen), -1)[np.cumsum(chosen)]
