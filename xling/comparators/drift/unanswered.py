"""Plain words of feeling that nothing on the other side answers: the surest sign of a change in a real book."""

import numpy as np
import pandas as pd

from xling.comparators.drift.side import EMOTIVE, FAINT, Side, size_of
from xling.comparators.drift.views import View
from xling.languages.modifiers.scope import Negator
from xling.translation.feelings import matters_of_fact
from xling.translation.word_links import FIRM

_WELL_LINKED = 2.0
"""A passage with this many links beside the word is surely the right one, and no bare "I do"."""
_KNOWN, _FEW_WORDS = 0.6, 6
_USUAL_LINK_RATE, _RATE_PRIOR = 0.7, 3


def unanswered_feeling(view: View) -> np.ndarray:
    """For each word, the size of its feeling times the certainty that the other side lacks it. Mostly 0."""
    own, other, links = view.own, view.other, view.own_links
    plain = own.is_plain & (own.feeling != 0) & (links.strength < FIRM)
    near = view.around(plain)
    same_way = np.sign(own.feeling[near.here])
    # Behind a negator or an intensifier, the other word may lean either way.
    theirs = np.maximum(other.feeling[near.there] * same_way, other.charge[near.there] * same_way)
    is_word = other.scopes.is_content[near.there] & ~other.text.is_name[near.there]
    negates = other.scopes.negator[near.there] >= Negator.VEILED
    doubts = [
        near.best(near.kin.strength) / FIRM,
        near.best((theirs - FAINT) * is_word * near.available * (0.6 + near.closeness)),
        0.8 * near.best(negates * near.available * (0.3 + near.closeness)),
        0.6 * near.best(is_word * near.in_place * (theirs > -EMOTIVE)),
        0.5 * near.best((theirs - FAINT).clip(max=1) * is_word * near.closeness),
        0.8
        * near.best(is_word * (other.support[near.there] < _KNOWN) * near.available * (0.3 + near.closeness)),
        0.6 * (own.negated | (own.scopes.negator == Negator.VEILED)),
        0.6 * np.isin(own.term, own.families.term[own.families.family.isin(matters_of_fact())]),
        0.5 * (own.text.word != own.text.whole),
        _found_next_door(view),
        0.8 * _said_just_before(view) * (_links_in_passage(view) < _WELL_LINKED + 1),
        1 - view.size[own.text.passage] / _FEW_WORDS,
        1 - _link_rate(view) / _USUAL_LINK_RATE,
        1 - (_links_in_passage(view) + 1) / (_WELL_LINKED + 1),
    ]
    certainty = np.prod(1 - np.clip(doubts, 0, 1), axis=0)
    return plain * certainty * size_of(own.charge)


def lost_grades(view: View) -> np.ndarray:
    """For each word, by how many grades its rendering is the milder, where no booster makes up for it."""
    own, other = view.own, view.other
    near = view.around(own.is_plain & (own.feeling != 0))
    boosted = np.isin(near.there, other.scopes.head[other.scopes.degree > 0])
    in_family = (near.kin.strength >= FIRM) & (near.available > 0)
    lost = near.best(-near.kin.grade_gap * near.is_link * ~boosted)
    return lost * (near.best(in_family & (near.kin.grade_gap >= 0)) == 0)


def _links_in_passage(view: View) -> np.ndarray:
    passage = view.own.text.passage
    return np.bincount(
        passage, view.own_links.strength * view.own.scopes.is_content, view.own.layout.passages
    )[passage]


def _link_rate(view: View) -> np.ndarray:
    """How often the word's other occurrences are linked. One that seldom is has another use here, like "he cried"."""
    term, linked = view.own.term, view.own_links.strength >= FIRM
    others, others_linked = np.bincount(term)[term] - 1, np.bincount(term, linked)[term] - linked
    return (others_linked + _RATE_PRIOR * _USUAL_LINK_RATE) / (others + _RATE_PRIOR)


def _found_next_door(view: View) -> np.ndarray:
    """Whether the passage before or after has an unlinked word of the family, as when a sentence was cut elsewhere."""
    return _shares_family(view, view.other_links.strength < FIRM, steps=(-1, 1))


def _said_just_before(view: View) -> np.ndarray:
    """Whether the other side has only just used a word of the family, so that a short reply can leave it out."""
    return _shares_family(view, np.ones(len(view.other), bool), steps=(1, 2))


def _shares_family(view: View, theirs: np.ndarray, steps: tuple[int, ...]) -> np.ndarray:
    """For each own word, whether one of `theirs` is of its family and so many passages earlier."""
    own, other = _with_families(view.own, view.own_links.strength < FIRM), _with_families(view.other, theirs)
    moved = pd.concat([other[["family"]].assign(passage=other.passage + step) for step in steps])
    return np.isin(np.arange(len(view.own)), own.merge(moved.drop_duplicates()).word)


def _with_families(side: Side, chosen: np.ndarray) -> pd.DataFrame:
    words = np.flatnonzero(chosen)
    places = pd.DataFrame({"word": words, "passage": side.text.passage[words], "term": side.term[words]})
    return places.merge(side.families[["term", "family"]])
