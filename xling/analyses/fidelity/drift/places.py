"""Which words of two passages meet, and where each word's rendering would stand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xling.analyses.fidelity.alignment.band import ranges
from xling.languages.modifiers.scope import latest_of, next_of

REACH = 40
"""Words further than this from each other's place are never linked, which keeps long passages linear."""
_ROUNDS = 4
_PULL_OF_PLACE = 0.15


@dataclass(frozen=True)
class Places:
    """Where the words of one side stand. Only the chosen ones are linked, or count as distance."""

    passage: np.ndarray
    chosen: np.ndarray
    passages: int

    @cached_property
    def rank(self) -> np.ndarray:
        """For each word, the number of chosen words before it."""
        return np.cumsum(self.chosen) - self.chosen

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.passage[self.chosen], minlength=self.passages)

    @cached_property
    def openings(self) -> np.ndarray:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def share(self) -> np.ndarray:
        """How far through its passage each word is, from 0 to 1."""
        return (self.rank - self.openings[self.passage] + 0.5) / np.maximum(self.sizes, 1)[self.passage]


def meetings(source: Places, target: Places) -> tuple[np.ndarray, np.ndarray]:
    """The positions of every source word and target word that might render each other."""
    words = np.flatnonzero(source.chosen)
    passage = source.passage[words]
    sizes = target.sizes[passage]
    counts = np.minimum(sizes, 2 * REACH)
    skipped = (source.share[words] * sizes - REACH).astype(np.intp).clip(0, sizes - counts)
    firsts = target.openings[passage] + skipped
    ranks, owners = ranges(firsts, firsts + counts)
    return words[owners], np.flatnonzero(target.chosen)[ranks]


def link_words(
    source: Places, target: Places, met: tuple[np.ndarray, np.ndarray], strength: np.ndarray
) -> np.ndarray:
    """The meetings that are links: one to one, the strongest first, and of equals the nearest."""
    open_ = np.flatnonzero(strength > 0)
    left, right = met[0][open_], met[1][open_]
    merit = strength[open_] - _PULL_OF_PLACE * np.abs(source.share[left] - target.share[right])
    order = np.argsort(-merit, kind="stable")
    open_, left, right = open_[order], left[order], right[order]
    links = []
    for _ in range(_ROUNDS):
        mutual = _is_first(left) & _is_first(right)
        links.append(open_[mutual])
        free = ~np.isin(left, left[mutual]) & ~np.isin(right, right[mutual])
        open_, left, right = open_[free], left[free], right[free]
    return np.concatenate(links)


def expected_ranks(own: Places, other: Places, partner: np.ndarray) -> np.ndarray:
    """Two guesses at where each word's rendering stands: by the linked word before it, and by the one after.

    `partner` gives the position of each word's firm link, or -1. A passage's ends count as linked.
    """
    rank, passage = own.rank, own.passage
    shift = np.append(other.rank, 0)[partner] - rank
    at_start = other.openings - own.openings
    guesses = []
    for anchor, at_edge in (
        (latest_of(partner >= 0), at_start),
        (next_of(partner >= 0), at_start + other.sizes - own.sizes),
    ):
        inside = (anchor >= 0) & (passage[anchor] == passage)
        guesses.append(rank + np.where(inside, shift[anchor], at_edge[passage]))
    return np.array(guesses)


def _is_first(values: np.ndarray) -> np.ndarray:
    first = np.zeros(len(values), bool)
    first[np.unique(values, return_index=True)[1]] = True
    return first
