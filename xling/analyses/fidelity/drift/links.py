"""Which words render each other: by the word table, the families of feeling, spelling, the text and the glossary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add

import numpy as np
import pandas as pd
from scipy import sparse

from xling.analyses.fidelity.alignment.lexicon import learned_pairs, skeletons
from xling.analyses.fidelity.drift import feelings
from xling.analyses.fidelity.drift.places import Places, expected_ranks, link_words, meetings
from xling.analyses.fidelity.drift.words import Words
from xling.languages.modifiers import modifiers
from xling.translation import table
from xling.translation.interface import Translator

FIRM = table.ACCEPTED
"""The strength of a link that shows where its neighbours belong."""
FEWEST_TO_LEARN = 300
"""In fewer passages than this, a pair that recurs may as well be a recurring fault."""
_CONSONANTS = 4

Likeness = dict[str, sparse.csr_array]
"""For each reason to pair words, source terms × target terms, from 0 to 1."""
Phrases = Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False)
class View:
    """The meetings of the two sides' words, seen from one side."""

    own: Words
    other: Words
    here: np.ndarray
    there: np.ndarray
    """For each meeting, its own word and the other side's."""
    likeness: dict[str, np.ndarray]
    is_link: np.ndarray
    next_door: np.ndarray
    """For each own word, how well a word that is left over in a neighbouring passage renders it."""

    def best(self, values: np.ndarray) -> np.ndarray:
        """For each own word, the greatest of the values at its meetings, and at least 0."""
        return greatest(self.here, values, len(self.own))

    @cached_property
    def partner(self) -> np.ndarray:
        """The word that each own word is linked to, or -1."""
        partner = np.full(len(self.own), -1)
        partner[self.here[self.is_link]] = self.there[self.is_link]
        return partner

    @cached_property
    def strength(self) -> np.ndarray:
        return self.best(self.likeness["strength"] * self.is_link)

    @property
    def is_intended(self) -> np.ndarray:
        """For each own word, whether the glossary lists its rendering."""
        return self.best(self.likeness["intended"]) > 0

    @cached_property
    def is_free(self) -> np.ndarray:
        """For each meeting, whether no third word has a firm link to the other side's."""
        taken = greatest(self.there, self.likeness["strength"] * self.is_link, len(self.other)) >= FIRM
        return self.is_link | ~taken[self.there]

    @cached_property
    def closeness(self) -> np.ndarray:
        """For each meeting, 1 if the other word stands where the own word's rendering would, falling to 0."""
        ranks = expected_ranks(
            self.own.places, self.other.places, np.where(self.strength >= FIRM, self.partner, -1)
        )
        return 1 / (1 + np.abs(ranks[:, self.here] - self.other.places.rank[self.there]).min(axis=0))

    def meetings_of(self, word: int) -> np.ndarray:
        return self._by_word[slice(*np.searchsorted(self.here, [word, word + 1], sorter=self._by_word))]

    @cached_property
    def _by_word(self) -> np.ndarray:
        return np.argsort(self.here, kind="stable")

    def of_partner(self, values: np.ndarray) -> np.ndarray:
        """For each own word, its partner's value, or 0."""
        return np.append(values, 0)[self.partner]


def link_sides(
    source: Words, target: Words, translator: Translator | None, glossary: tuple[Phrases, Phrases]
) -> tuple[View, View]:
    """The view from the source and from the target. `glossary` has the lemmas of its terms and renderings."""
    by_terms = _likeness(source, target, translator)
    met = meetings(source.places, target.places)
    likeness = {
        name: _at(matrix, source.term[met[0]], target.term[met[1]]) for name, matrix in by_terms.items()
    }
    intended = _occurrences(source, glossary[0])[met[0]] * _occurrences(target, glossary[1])[met[1]]
    likeness["intended"] = np.sign(intended.sum(axis=1))
    likeness["strength"] = np.maximum(likeness["strength"], likeness["intended"])
    is_link = np.zeros(len(met[0]), bool)
    is_link[link_words(source.places, target.places, met, likeness["strength"])] = True
    firm = is_link & (likeness["strength"] >= FIRM)
    next_door = _next_door(source, target, by_terms["strength"], (met[0][firm], met[1][firm]))
    return (
        View(source, target, met[0], met[1], likeness, is_link, next_door[0]),
        View(target, source, met[1], met[0], likeness, is_link, next_door[1]),
    )


def _likeness(source: Words, target: Words, translator: Translator | None) -> Likeness:
    forward, backward = (
        _by_translation(source, target, translator),
        _by_translation(target, source, translator),
    )
    found = {name: forward[name].maximum(backward[name].T) for name in forward}
    shape = len(source.terms), len(target.terms)
    listed = [side.families[side.families.grade != 0] for side in (source, target)]
    facing = (
        listed[0]
        .merge(feelings.opposite_families())
        .drop(columns="family")
        .rename(columns={"opposite": "family"})
    )
    kin = source.families.merge(target.families, on="family")
    found |= {
        "family": _matrix(listed[0].merge(listed[1], on="family"), shape),
        "loose_family": _matrix(kin[(kin.grade_x != 0) | (kin.grade_y != 0)], shape),
        "opposite_family": _matrix(facing.merge(listed[1], on="family"), shape),
        "spelling": _equal(_sounds(source), _sounds(target)),
        "recurring": _recurring(source, target),
    }
    firm = FIRM * found["family"].maximum(found["spelling"]).maximum(found["recurring"])
    return found | {"strength": found["table"].maximum(firm).maximum(FIRM * found["root"])}


def _by_translation(own: Words, other: Words, translator: Translator | None) -> Likeness:
    """Whether the other side's term is a rendering of the own term, has the root of one, or negates one."""
    keys = (
        own.terms.melt(ignore_index=False, value_name="key")
        .key.rename("word")
        .reset_index()
        .drop_duplicates()
    )
    keys = keys[keys.word != ""]
    known = [pd.DataFrame({"word": keys.word[:0], "translation": keys.word[:0], "score": 0.0})]
    if table.covers((own.lang, other.lang)):
        rows = table.renderings(own.lang, other.lang)
        known.append(rows.loc[rows.word.isin(keys.word), ["word", "translation", "score"]])
    if translator and not isinstance(translator, table.TableTranslator):
        known.append(translator.renderings(list(keys.word.unique()), own.lang, other.lang).assign(score=1.0))
    rows = keys.merge(pd.concat(known)).groupby(["index", "translation"], as_index=False).score.max()
    column, words = pd.factorize(rows.translation)
    scores = sparse.csr_array((rows.score, (rows["index"], column)), (len(own.terms), len(words)))

    record = modifiers(other.lang)
    exact = reduce(add, (_equal(words, other.terms[key]) for key in other.terms)).sign()
    roots = [record.root(word) for word in words]
    bare = [record.without_negative_affix(word) for word in other.terms.word]
    found = {
        "table": scores @ exact,
        "root": scores @ _equal(roots, [record.root(lemma) for lemma in other.terms.lemma]),
        "affix": scores @ _equal(roots, [word and record.root(word) for word in bare]),
    }
    return {name: matrix.minimum(1) for name, matrix in found.items()}


def _sounds(side: Words) -> list[str]:
    """Names and borrowed words keep their consonants."""
    words = side.terms.word.tolist()
    return [
        sound if len(sound) >= _CONSONANTS else word
        for word, sound in zip(words, skeletons(words), strict=True)
    ]


def _recurring(source: Words, target: Words) -> sparse.csr_array:
    """The terms that keep meeting in this text, unless their charges clash. A repeated passage counts once."""
    repeated = [pd.Series(list(side.text.passages), dtype=object).duplicated() for side in (source, target)]
    distinct, shape = np.flatnonzero(~(repeated[0] | repeated[1])), (len(source.terms), len(target.terms))
    if len(distinct) < FEWEST_TO_LEARN:
        return sparse.csr_array(shape)
    tables, charges = [], []
    for side in (source, target):
        words = np.flatnonzero(side.scopes.is_content)
        places = side.text.passage[words], side.term[words]
        size = side.places.passages, len(side.terms)
        tables.append(sparse.csr_array((np.ones(len(words)), places), size).sign()[distinct])
        charges.append(np.bincount(side.term, side.charge) / np.bincount(side.term))
    rows, columns = learned_pairs(*tables).nonzero()
    agree = charges[0][rows] * charges[1][columns] > -1
    return sparse.csr_array((np.ones(agree.sum()), (rows[agree], columns[agree])), shape)


def _next_door(
    source: Words, target: Words, strength: sparse.csr_array, linked: tuple[np.ndarray, np.ndarray]
) -> list[np.ndarray]:
    """A word on the wrong side of a cut finds its rendering among the next passages' unlinked words."""
    found, loose = [np.zeros(len(source)), np.zeros(len(target))], []
    for side, words in zip((source, target), linked, strict=True):
        chosen = side.scopes.is_content.copy()
        chosen[words] = False
        loose.append(Places(side.text.passage + 2, chosen, side.places.passages + 4))
    for step in (-2, -1, 1, 2):
        met = meetings(replace(loose[0], passage=loose[0].passage + step), loose[1])
        values = _at(strength, source.term[met[0]], target.term[met[1]])
        for best, words in zip(found, met, strict=True):
            np.maximum.at(best, words, values)
    return found


def _occurrences(side: Words, phrases: Phrases) -> sparse.csr_array:
    """Words × phrases: 1 where the word is a part of the phrase, in any form."""
    lemmas, passage = side.terms.lemma.to_numpy()[side.term], side.text.passage
    places = pd.Series(lemmas).groupby(lemmas).indices if phrases else {}
    cells = [
        (word, number)
        for number, phrase in enumerate(phrases)
        for start in (places.get(phrase[0], ()) if phrase else ())
        if list(lemmas[start : start + len(phrase)]) == phrase
        and passage[start] == passage[start + len(phrase) - 1]
        for word in range(start, start + len(phrase))
    ]
    return _matrix(pd.DataFrame(cells, columns=["term_x", "term_y"], dtype=int), (len(side), len(phrases)))


def _equal(first: Sequence[str | None], second: Sequence[str | None]) -> sparse.csr_array:
    """1 where an item of the first list equals one of the second. None equals nothing."""
    codes, distinct = pd.factorize(np.concatenate([np.asarray(first, object), np.asarray(second, object)]))
    known = np.flatnonzero(codes >= 0)
    keys = sparse.csr_array((np.ones(len(known)), (known, codes[known])), (len(codes), len(distinct)))
    return sparse.csr_array(keys[: len(first)] @ keys[len(first) :].T)


def _matrix(rows: pd.DataFrame, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows.term_x, rows.term_y)), shape).sign()


def _at(matrix: sparse.sparray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    matrix = sparse.csr_array(matrix, dtype=np.float32)
    matrix.sum_duplicates()
    return matrix[rows, columns] if len(rows) else np.zeros(0, np.float32)


def greatest(owners: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """For each of `size` owners, the greatest of its values, and at least 0."""
    found, kept = np.zeros(size, np.float32), np.flatnonzero(values > 0)
    np.maximum.at(found, owners[kept], values[kept].astype(np.float32))
    return found
