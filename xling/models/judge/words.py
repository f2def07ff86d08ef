"""What the judge takes for a word, and what it can say of one."""

from dataclasses import dataclass

import numpy as np
import regex

LABELS = ("sound", "unrendered", "reversed", "weaker", "stronger")
"""The other side has the word's meaning, lacks it, has its opposite, says it more strongly, or more mildly."""

_LETTERS = r"[\w--[\p{Han}\p{Variation_Selector}]]+"
WORD = regex.compile(
    rf"\p{{Han}}|{_LETTERS}(?:['’-]{_LETTERS})*|\p{{Extended_Pictographic}}|(?<!\S)[:;]-?[()]+", regex.V1
)
"""Letters and digits, a Chinese character, an emoji or a smiley."""

ROW = np.dtype(
    [("span", "<i4", 2), ("probabilities", "<f4", len(LABELS)), ("partner", "<i4"), ("likeness", "<f4")]
)


@dataclass(frozen=True)
class JudgedWords:
    """The judgement on one side of a passage, with a row for each word."""

    rows: np.ndarray

    @classmethod
    def unanswered(cls, text: str) -> "JudgedWords":
        """The words of a text, as they are judged when the other side is empty."""
        spans = [word.span() for word in WORD.finditer(text)]
        rows = np.zeros(len(spans), ROW)
        rows["span"], rows["partner"] = np.reshape(spans, (-1, 2)), -1
        rows["probabilities"][:, LABELS.index("unrendered")] = 1
        return cls(rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def spans(self) -> np.ndarray:
        """Each word's first character, and the one after its last."""
        return self.rows["span"]

    @property
    def probabilities(self) -> np.ndarray:
        """A column for each of `LABELS`. They hold where faults are as common as in training, so they run high."""
        return self.rows["probabilities"]

    @property
    def partners(self) -> np.ndarray:
        """The row of the most alike word on the other side, or -1 if that side has none."""
        return self.rows["partner"]

    @property
    def likeness(self) -> np.ndarray:
        """The cosine between each word and its partner."""
        return self.rows["likeness"]

    def of(self, label: str) -> np.ndarray:
        """Each word's probability of one label."""
        return self.probabilities[:, LABELS.index(label)]
