"""A translator's corrected links, found again by their words, so that they hold for a revised text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import regex

from xling.languages.normaliser import normalise_all
from xling.translation.alignment import Link, align_sentences, completed

_WORD = regex.compile(r"\p{Han}|[\p{L}\p{N}]+")
_DISTINCTIVE_WORDS = 4
_NEARBY = 3
"""A shorter passage, such as "Yes.", is recognised only this many sentences from where it is expected."""


def wordings(texts: Sequence[str]) -> list[tuple[str, ...]]:
    """What identifies a passage from one revision to the next: its words, without case or punctuation."""
    return [tuple(_WORD.findall(text)) for text in normalise_all(texts)]


class _Finder:
    """Looks passages up in one text."""

    def __init__(self, sentences: Sequence[str]) -> None:
        by_sentence = wordings(sentences)
        self.words = tuple(word for words in by_sentence for word in words)
        self.sentence_of = [number for number, words in enumerate(by_sentence) for _ in words]
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self.places[word].append(place)
        self.cursor = 0
        """The word after the last passage that was taken."""

    def starts(self, words: tuple[str, ...]) -> list[int]:
        """Where the passage occurs. Where it is made of whole sentences, only there."""
        rarest = min(range(len(words)), key=lambda at: len(self.places[words[at]]))
        starts = [place - rarest for place in self.places[words[rarest]] if place >= rarest]
        starts = [start for start in starts if self.words[start : start + len(words)] == words]
        whole = [start for start in starts if self._between(start) and self._between(start + len(words))]
        return [self.cursor] if self.cursor in starts else whole or starts

    def nearest(self, starts: list[int], sentence: int) -> int:
        return min(starts, key=lambda start: abs(self.sentence_of[start] - sentence))

    def following(self, starts: list[int]) -> int:
        return min(starts, key=lambda start: (start < self.cursor, abs(start - self.cursor)))

    def take(self, start: int, size: int) -> set[int]:
        self.cursor = start + size
        return set(range(self.sentence_of[start], self.sentence_of[start + size - 1] + 1))

    def _between(self, place: int) -> bool:
        return place in (0, len(self.words)) or self.sentence_of[place - 1] != self.sentence_of[place]


def corrected(
    links: Sequence[Link],
    source: Sequence[str],
    target: Sequence[str],
    rows: Sequence[tuple[str, str]],
    languages: tuple[str, str],
) -> tuple[list[Link], int]:
    """The links with `rows` imposed on them, and how many rows still hold.

    A row pairs a passage of the source with one of the target, or with "" for none. A row whose words have
    since been revised is passed over. Rows that cut a sentence between them make one link.
    """
    found = _located(links, source, target, rows)
    pinned = _merged(found)
    sources, targets = ({number for link in pinned for number in link[side]} for side in (0, 1))
    if 2 * len(sources) > len(source):
        # In a file of the whole text, a sentence that stood alone may since have been translated.
        fresh = [link for link in links if link.source and link.target and targets.isdisjoint(link.target)]
        translated = {number for link in fresh for number in link.source}
        pinned = [link for link in pinned if link.target or translated.isdisjoint(link.source)]
        sources = {number for link in pinned for number in link.source}
    untouched = [
        link for link in links if sources.isdisjoint(link.source) and targets.isdisjoint(link.target)
    ]
    settled = [*pinned, *untouched]
    settled += _relinked(settled, source, target, languages)
    alone = np.zeros(len(source)), np.zeros(len(target))
    for link in settled:
        alone[0][list(link.source)] = alone[1][list(link.target)] = link.confidence
    return completed([link for link in settled if link.source and link.target], *alone), len(found)


def _located(
    links: Sequence[Link], source: Sequence[str], target: Sequence[str], rows: Sequence[tuple[str, str]]
) -> list[tuple[set[int], set[int]]]:
    finders = _Finder(source), _Finder(target)
    expected = _counterparts(links, 0, len(source)), _counterparts(links, 1, len(target))
    found = []
    for words in zip(wordings([row[0] for row in rows]), wordings([row[1] for row in rows]), strict=True):
        if starts := _starts_of_row(words, finders, expected):
            source_numbers, target_numbers = (
                finders[side].take(starts[side], len(words[side])) if side in starts else set()
                for side in (0, 1)
            )
            found.append((source_numbers, target_numbers))
    return found


def _starts_of_row(
    words: Sequence[tuple[str, ...]], finders: Sequence[_Finder], expected: Sequence[list[int]]
) -> dict[int, int]:
    """The first word of each side that the row has, or nothing if the row cannot be placed."""
    places = {side: finders[side].starts(words[side]) for side in (0, 1) if words[side]}
    if not places or not all(places.values()):
        return {}
    # The side that occurs in fewer places leads, and the other is sought where the aligner expects it.
    lead = min(places, key=lambda side: len(places[side]))
    start, other = finders[lead].following(places[lead]), 1 - lead
    if other not in places:
        return {lead: start} if len(places[lead]) == 1 else {}
    place = expected[lead][finders[lead].sentence_of[start]]
    partner = finders[other].nearest(places[other], place)
    # Where one side follows on from the previous row, the other should too.
    reach = 0 if start == finders[lead].cursor else _NEARBY
    in_place = partner == finders[other].cursor or abs(finders[other].sentence_of[partner] - place) <= reach
    return {lead: start, other: partner} if in_place or min(map(len, words)) >= _DISTINCTIVE_WORDS else {}


def _counterparts(links: Sequence[Link], side: int, size: int) -> list[int]:
    """For each sentence of one side, about where the other side's counterpart is."""
    places, latest = [0] * size, 0
    for link in links:
        numbers = link.source, link.target
        latest = numbers[1 - side][0] if numbers[1 - side] else latest
        for number in numbers[side]:
            places[number] = latest
    return places


def _merged(found: list[tuple[set[int], set[int]]]) -> list[Link]:
    """Rows that share a sentence become one link."""
    link_of: dict[tuple[int, int], Link] = {}
    for sources, targets in found:
        for earlier in {link_of[key] for key in _keys(sources, targets) if key in link_of}:
            sources, targets = sources.union(earlier.source), targets.union(earlier.target)
        link = Link(tuple(sorted(sources)), tuple(sorted(targets)), 1.0)
        link_of.update(dict.fromkeys(_keys(sources, targets), link))
    return list(dict.fromkeys(link_of.values()))


def _keys(sources: Iterable[int], targets: Iterable[int]) -> list[tuple[int, int]]:
    return [(0, number) for number in sources] + [(1, number) for number in targets]


def _relinked(
    settled: list[Link], source: Sequence[str], target: Sequence[str], languages: tuple[str, str]
) -> list[Link]:
    """Align the sentences whose links a correction broke, where both sides have some in the same place."""
    used = {key for link in settled for key in _keys(link.source, link.target)}
    start, end = Link((-1,), (-1,), 1.0), Link((len(source),), (len(target),), 1.0)
    links = []
    for before, after in pairwise(
        [start, *sorted(link for link in settled if link.source and link.target), end]
    ):
        sources = [n for n in range(before.source[-1] + 1, after.source[0]) if (0, n) not in used]
        targets = [n for n in range(before.target[-1] + 1, after.target[0]) if sources and (1, n) not in used]
        if sources and targets:
            used.update(_keys(sources, targets))
            for link in align_sentences(
                [source[n] for n in sources], [target[n] for n in targets], languages
            ):
                numbers = tuple(sources[n] for n in link.source), tuple(targets[n] for n in link.target)
                links.append(Link(*numbers, link.confidence))
    return links
