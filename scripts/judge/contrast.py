"""Model-written pairs with slots, whose wordings combine into sound and faulty translations of one sentence.

Он {в ярости = вне себя > с досадой / весело ?} ушёл. | He left {in a fury > in a huff / gaily ?}.

`=` parts wordings of one meaning, `>` leads to weaker ones, `/` to the opposite, and `?` lets the slot stay empty.
A second slot is in square brackets, and the second side is English.
Every wording is sound in some example, so that none is a clue in itself.
"""

import re
from pathlib import Path
from random import Random

from scripts.judge.draft import Labelled, Side

FOLDER = Path(__file__).with_name("contrasts")
_SLOT = re.compile(r"(\{[^][{}]+\}|\[[^][{}]+\])")
_GRADES = re.compile(
    r"(?P<full>[^>/]+?)(?: > (?P<weak>[^>/]+?))?(?: / (?P<opposite>[^>/]+?))?(?P<empty> \?)?"
)
_PAIRINGS = {
    ("full", "full"): (3, "sound", "sound"),
    ("weak", "weak"): (0.7, "sound", "sound"),
    ("opposite", "opposite"): (1.5, "sound", "sound"),
    ("full", "weak"): (3, "stronger", "weaker"),
    ("full", "opposite"): (2.5, "reversed", "reversed"),
    ("full", "empty"): (2.5, "unrendered", ""),
}
"""For the grades of a slot on two sides: how often they are drawn, and the label of each."""

Slot = dict[str, list[str]]


class Contrast:
    def __init__(self, line: str) -> None:
        self._sides = [_SLOT.split(side) for side in line.split(" | ")]
        self._slots = [{piece[0]: _slot(piece[1:-1]) for piece in side[1::2]} for side in self._sides]
        marks = [sorted(piece[0] for piece in side[1::2]) for side in self._sides]
        stray = any(re.search(r"[][{}]", piece) for side in self._sides for piece in side[::2])
        if stray or marks not in ([["{"]] * 2, [["[", "{"]] * 2):
            raise ValueError(f"Each of two sides needs the same one or two slots: {line}")

    def example(self, random: Random) -> list[Labelled]:
        """The two sides with a wording drawn for each slot, in either order."""
        chosen: list[dict[str, tuple[str, str]]] = [{}, {}]
        for mark in self._slots[0]:
            order = random.sample(range(2), 2)
            slots = [self._slots[side][mark] for side in order]
            possible = [grades for grades in _PAIRINGS if all(map(dict.__contains__, slots, grades))]
            (grades,) = random.choices(possible, [_PAIRINGS[grades][0] for grades in possible])
            for side, slot, grade, label in zip(order, slots, grades, _PAIRINGS[grades][1:], strict=True):
                chosen[side][mark] = random.choice(slot[grade]), label
        return random.sample(list(map(_filled, self._sides, chosen, ("", "en"))), 2)


def contrasts() -> list[Contrast]:
    lines = (line for path in sorted(FOLDER.glob("*.txt")) for line in path.read_text("utf-8").splitlines())
    return [Contrast(line) for line in lines if line and not line.startswith("#")]


def _slot(written: str) -> Slot:
    if not (match := _GRADES.fullmatch(written)):
        raise ValueError(f"The signs of this slot are out of order: {written}")
    slot = {grade: wordings.split(" = ") for grade, wordings in match.groupdict().items() if wordings}
    return slot | ({"empty": slot["full"]} if match["empty"] else {})


def _filled(pieces: list[str], chosen: dict[str, tuple[str, str]], lang: str) -> Labelled:
    """A wording with no label is put in and deleted, which tidies the spaces, commas and articles around it."""
    text, labels = "", {}
    for number, piece in enumerate(pieces):
        if number % 2:
            piece, label = chosen[piece[0]]
            labels |= dict.fromkeys(range(len(text), len(text) + len(piece)), label)
        text += piece
    side = Side(text, lang)
    for start, word in side.at.items():
        word.label = labels.get(start)
        if word.label == "":
            word.delete()
    return side.labelled()
