"""A text's distinct words, lemmatised once, with the parts of its compounds; and which of them are names."""

import re
from collections.abc import Sequence
from itertools import chain, product

import numpy as np
import pyarrow.compute as pc

from xling.languages.adapter import Adapter
from xling.languages.arrays import (
    NOWHERE,
    Strings,
    distinct,
    extended,
    find,
    find_numbers,
    matching,
    strings,
    take,
    to_numpy,
)
from xling.languages.lookup import WordList
from xling.languages.signs import PICTOGRAPH
from xling.languages.sparse_counts import INSIDE, LOWER, OPENING, Bags, sums
from xling.languages.tokeniser import are_signs

_JOINTS, _JOINTS_OF_THE_PAPER = "(?:[-_#]|'?[0-9]'?)+", "[-'_#0-9]+"
_STRETCHABLE = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчшщыэюя()3"
_RESPELLABLE = "|".join(
    [
        *(re.escape(3 * letter) for letter in _STRETCHABLE),
        "^#",
        r"[()]{2}$",
        f"^{PICTOGRAPH}.",
        *(f"{vowel}-{vowel}" for vowel in "аеиоуыэюя"),
    ]
)
_STRETCH, _DOUBLE = re.compile(r"(\D|(?<=<)3)\1{2,}"), re.compile(r"([()])\1$")
_DRAWL = re.compile(r"([аеиоуыэюя])(?:-\1)+")
_NOT_STRETCHED = re.compile(r"[ivxlc]+|(\w)\1+")
_MOST_STRETCHES = 3


class LemmatisedWords:
    """`words` begins with the tokens given, and goes on with their parts and other spellings."""

    def __init__(
        self,
        words: Strings,
        adapter: Adapter,
        only: Sequence[WordList] = (),
        workers: int | None = None,
        capitalised: np.ndarray = NOWHERE,
    ) -> None:
        """A `capitalised` compound is always lemmatised, since its lemma says whether it is a name."""
        self.adapter = adapter
        joints = _JOINTS_OF_THE_PAPER if adapter.paper else _JOINTS
        is_sign = are_signs(words)
        self.signs = np.flatnonzero(is_sign)
        self.compounds = np.flatnonzero(matching(words, joints) & ~is_sign)
        lists = pc.split_pattern_regex(take(words, self.compounds), joints)
        filled = np.flatnonzero(to_numpy(pc.binary_length(lists.flatten())))
        self.compound = self.compounds[to_numpy(pc.list_parent_indices(lists))[filled]]
        """For each part, in order, the word that it belongs to."""
        words, self.part = _with(words, take(lists.flatten(), filled))
        """For each part, its position in `words`."""
        odd = np.flatnonzero(matching(words, _RESPELLABLE))
        spellings = [[] if adapter.paper else _respellings(word) for word in take(words, odd).to_pylist()]
        self._respelt = odd.repeat(list(map(len, spellings))).astype(np.intp)
        self.words, self._respelling = _with(words, strings(chain.from_iterable(spellings)))
        self.is_sign = np.pad(is_sign, (0, len(self.words) - len(is_sign)))
        self.lookup = adapter.look_up(
            self.words, only, workers, self.compounds[np.isin(self.compounds, capitalised)]
        )

    def positions(self, dictionary: WordList) -> np.ndarray:
        """Each word's position in `dictionary.words`, or -1."""
        found = self.lookup.positions(dictionary).copy()
        if self.adapter.paper:
            found[self.signs] = -1
        usable = (found[self._respelt] < 0) & (found[self._respelling] >= 0)
        words, best = np.unique(self._respelt[usable], return_index=True)
        found[words] = found[self._respelling[usable][best]]
        return found

    @property
    def hopeless(self) -> np.ndarray:
        """The words that are known to match none of the dictionaries that it was made for."""
        hopeless = self.lookup.skipped.copy()
        hopeless[self.compounds] = hopeless[self._respelt] = False
        return hopeless


def _with(words: Strings, more: Strings) -> tuple[Strings, np.ndarray]:
    added, place = distinct([more])
    words, position = extended(words, added)
    return words, position[place]


def _respellings(token: str) -> list[str]:
    """What to look up, in order, for a token that is not listed as it stands.

    >>> _respellings("gooood"), _respellings("#heart_broken"), _respellings(":)))"), _respellings("👍🏽")
    (['good', 'god'], ['#heartbroken', 'heartbroken'], [':))', ':)'], ['👍'])
    """
    if token[0] == "#":
        return [token.replace("_", ""), token[1:].replace("_", "")]
    if re.match(PICTOGRAPH, token):
        return [token[0]]
    if _NOT_STRETCHED.fullmatch(token):
        return []
    fixed = _STRETCH.split(_DRAWL.sub(r"\1", token), _MOST_STRETCHES)
    choices = [(2 * part, part) if at % 2 else (part,) for at, part in enumerate(fixed)]
    spellings = list(map("".join, product(*choices)))
    if re.match("[а-я]", token):  # Russian seldom doubles a letter
        spellings.reverse()
    return list(dict.fromkeys([*spellings, _DOUBLE.sub(r"\1", spellings[-1])]))


def find_names(bags: Bags, vocabulary: LemmatisedWords) -> np.ndarray:
    """For each row of the bags, whether it is a name.

    A capital inside a sentence marks a name if the text gives that lemma a capital more than once, or if it is a
    common given name. Any other capital does if the text has that word more often with a capital inside a sentence
    than in lower case. Where that is a tie, all the forms of its lemma are asked, except for a compound, which may
    not have been lemmatised.
    """
    if not vocabulary.adapter.drops_names:
        return np.zeros(len(bags.word), bool)
    lookup = vocabulary.lookup
    may_be_name = find(lookup.headwords, vocabulary.adapter.language.never_names) < 0
    inside = np.flatnonzero(bags.case == INSIDE)
    inside = inside[may_be_name[lookup.lemma[bags.word[inside]]]]
    names = np.zeros(len(bags.word), bool)

    lemmas = bags.text.astype(np.int64) << 32 | lookup.lemma.take(bags.word)
    group = find_numbers(lemmas, np.sort(lemmas[inside]))
    rows = np.flatnonzero(group >= 0)
    suspects, group = bags.rows(rows), group[rows]
    lemma = lookup.lemma[suspects.word]
    capitals = np.bincount(group, suspects.count * (suspects.case != LOWER))[group]
    is_given_name = find(lookup.headwords, vocabulary.adapter.language.given_names) >= 0
    names[rows] = (suspects.case == INSIDE) & ((capitals > 1) | is_given_name[lemma])
    by_form, by_lemma = _evidence(suspects, suspects.word), _evidence(suspects, lemma)
    by_lemma[np.isin(suspects.word[suspects.case == OPENING], vocabulary.compounds)] = 0
    names[rows[suspects.case == OPENING]] = np.where(by_form, by_form, by_lemma) > 0
    return names


def _evidence(bags: Bags, unit: np.ndarray) -> np.ndarray:
    """For each opening capital, how many more times its text has the same unit as a name than in lower case."""
    keys = bags.text.astype(np.int64) << 32 | unit
    asked, question = np.unique(keys[bags.case == OPENING], return_inverse=True)
    votes = bags.count * ((bags.case == INSIDE).astype(np.int8) - (bags.case == LOWER))
    return sums(find_numbers(keys, asked), votes, len(asked) + 1)[question]
