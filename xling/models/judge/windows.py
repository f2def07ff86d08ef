"""From a passage's text to the tokens that the network reads at once, and from its output back to words."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from xling.models.judge.base import CLOSING_TOKEN, OPENING_TOKEN
from xling.models.judge.network import MOST_TOKENS
from xling.models.judge.words import LABELS, JudgedWords

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_SPARE_TOKENS = 7
"""Three that open a window, part its sides and close it, and four that rounding can add at the sides' ends."""
_UNRENDERED = LABELS.index("unrendered")


class Side(NamedTuple):
    words: JudgedWords
    tokens: np.ndarray
    reach: np.ndarray
    """For each token, the row of the first word that it touches, and the row after the last."""

    @classmethod
    def of(cls, text: str, tokenizer: "Tokenizer") -> "Side":
        words = JudgedWords.unanswered(text)
        encoding = tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)
        starts, ends = np.reshape(encoding.offsets, (-1, 2)).T
        reach = [words.spans[:, 1].searchsorted(starts, "right"), words.spans[:, 0].searchsorted(ends)]
        return cls(words, np.array(encoding.ids, np.int32), np.stack(reach, axis=1).astype(np.int32))

    def part(self, start: float, stop: float) -> "Side":
        """The tokens between two shares of its length."""
        kept = slice(math.floor(start * len(self.tokens)), math.ceil(stop * len(self.tokens)))
        return Side(self.words, self.tokens[kept], self.reach[kept])

    def touched(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the words that its tokens touch, and each token's share in each of these words."""
        first, after = self.reach.T
        numbers = np.arange(first.min(), after.max())[:, None]
        touches = (first <= numbers) & (numbers < after)
        kept = touches.any(axis=1)
        return numbers[kept, 0], (touches[kept] / touches[kept].sum(axis=1, keepdims=True)).astype(np.float32)


class Window(NamedTuple):
    source: Side
    target: Side

    @property
    def tokens(self) -> np.ndarray:
        closing = [CLOSING_TOKEN]
        return np.concatenate([[OPENING_TOKEN], self.source.tokens, closing, self.target.tokens, closing])

    def record(self, logits: np.ndarray, vectors: np.ndarray) -> None:
        """Write the network's output for its tokens into the rows of their words."""
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        middle = 1 + len(self.source.tokens)
        numbers, probabilities, meanings = [], [], []
        for side, tokens in zip(self, (slice(1, middle), slice(middle + 1, -1)), strict=True):
            touched, shares = side.touched()
            meaning = shares @ vectors[tokens]
            numbers.append(touched)
            probabilities.append(shares @ chances[tokens])
            meanings.append(meaning / np.linalg.norm(meaning, axis=1, keepdims=True))
        for here, there in ((0, 1), (1, 0)):
            cosines = meanings[here] @ meanings[there].T
            words = self[here].words
            rows = words.rows[numbers[here]]
            # Of two overlapping windows, one may have cut the word's rendering off.
            better = probabilities[here][:, _UNRENDERED] <= rows["probabilities"][:, _UNRENDERED]
            rows["probabilities"] = probabilities[here]
            rows["partner"], rows["likeness"] = numbers[there][cosines.argmax(axis=1)], cosines.max(axis=1)
            words.rows[numbers[here][better]] = rows[better]


def windows(source: Side, target: Side) -> Iterator[Window]:
    """The whole passage, or stretches of it that overlap by half. A stretch needs a word on each side."""
    length = len(source.tokens) + len(target.tokens)
    halves = max(math.ceil(2 * length / (MOST_TOKENS - _SPARE_TOKENS)), 2)
    for first in range(halves - 1):
        window = Window(*(side.part(first / halves, (first + 2) / halves) for side in (source, target)))
        if all((side.reach[:, 0] < side.reach[:, 1]).any() for side in window):
            yield window
