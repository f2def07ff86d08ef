"""How alike words sound, across the Latin and Cyrillic alphabets.

An encoder that does not know a word places it by its sound, and so pairs пеленг with pegleg.
"""

import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

_RUSSIAN = "a b v g d e zh z i i k l m n o p r s t u f h ts ch sh sh i e u a"
_TO_LATIN = str.maketrans(dict(zip("абвгдежзийклмнопрстуфхцчшщыэюя", _RUSSIAN.split(), strict=True)))
_SAME_SOUND = "ъ> ь> ph>f th>t ck>k c>k q>k x>ks y>i w>v z>s"
_BITS = 256


class Sounds:
    """A vocabulary's rough sounds, in arrays, so that millions of links are compared at once."""

    def __init__(self, words: Sequence[str]) -> None:
        sounds = [_sound(word) for word in words]
        self.lengths = np.array([len(word) for word in words])
        self._starts = np.array([sound[:2] for sound in sounds])
        present = np.zeros((len(words), _BITS), bool)
        for row, sound in enumerate(sounds):
            present[row, [zlib.crc32((a + b).encode()) % _BITS for a, b in pairwise(f"^{sound}")]] = True
        self._bigrams = np.packbits(present, axis=1).view(np.uint64)
        self._sizes = present.sum(axis=1)

    def likeness(self, ours: np.ndarray, other: "Sounds", theirs: np.ndarray) -> np.ndarray:
        """Dice's coefficient on pairs of letters, between the words at these positions.

        >>> Sounds(["фиаско"]).likeness(np.array([0, 0]), Sounds(["fiasco", "ruin"]), np.array([0, 1]))
        array([1., 0.])
        """
        shared = np.bitwise_count(self._bigrams[ours] & other._bigrams[theirs]).sum(axis=1)
        return 2 * shared / np.maximum(self._sizes[ours] + other._sizes[theirs], 1)

    def share_starting_alike(self, other: "Sounds", neighbours: np.ndarray) -> np.ndarray:
        """For each word, the share of its neighbours that start with the same two letters."""
        return (self._starts[:, None] == other._starts[neighbours]).mean(axis=1)


def _sound(word: str) -> str:
    sound = word.translate(_TO_LATIN)
    for rule in _SAME_SOUND.split():
        letters, plain = rule.split(">")
        sound = sound.replace(letters, plain)
    return sound
