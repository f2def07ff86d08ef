"""What is known about each word, as named numbers of about 0 to 1. The fitted model weighs them."""

import re

import numpy as np

from xling.analyses.fidelity.drift.feelings import matters_of_fact
from xling.analyses.fidelity.drift.links import FIRM, View, greatest
from xling.analyses.fidelity.drift.verdicts import Verdicts
from xling.analyses.fidelity.drift.words import EMOTIVE, Words
from xling.languages.modifiers import modifiers
from xling.languages.modifiers.scope import Negator
from xling.translation import table

Evidence = dict[str, np.ndarray]

_STRONGEST = 2.5
"""Charges count up to this size."""
_LEAST_CHANCE = 1e-4
_WIDE = re.compile("[\u3040-\ud7af]")
_LINE, _PAGE = 60, 2000
"""In characters. A text much shorter than a page says little about how wordy its translator is."""


def gather(
    view: View, verdicts: tuple[Verdicts, Verdicts] | None, confidence: np.ndarray, linked: bool
) -> Evidence:
    """The evidence on one side's words. What cannot be known is left out, and counts as 0.

    `verdicts` are on the own side and the other. `confidence` is that of each passage's alignment, and `linked`
    says that a table or a translator could link the words.
    """
    found = _of_word(view.own) | _of_passage(view, confidence)
    if linked:
        found |= _of_links(view) | _of_feeling(view)
        if modifiers(view.own.lang).particle and modifiers(view.other.lang).particle:
            found |= _of_negation(view) | _of_degree(view)
    if verdicts:
        found |= _of_judge(view, *verdicts, linked)
    return found


def _of_word(own: Words) -> Evidence:
    scopes = own.scopes
    found = {
        "charge": _size(own.charge),
        "name": own.text.is_name,
        "compound": own.text.word != own.text.whole,
        "in_question": scopes.in_question,
    }
    if modifiers(own.lang).particle:
        factual = own.families[own.families.family.isin(matters_of_fact()) & (own.families.grade != 0)]
        found |= {
            "language_known": np.ones(len(own)),
            "english": np.full(len(own), own.lang == "en"),
            "content": own.is_content,
            "listed": own.grade != 0,
            "strong": np.abs(own.grade) == 3,
            "mild": np.abs(own.grade) == 1,
            "matter_of_fact": np.isin(own.term, factual.term),
            "light": scopes.is_light,
            "attribute": scopes.is_attribute & own.is_content,
            "negated": own.negated,
            "negator": scopes.negator == Negator.FIRM,
            "particle": scopes.is_particle,
            "negator_in_idiom": scopes.negator == Negator.IDIOM,
            "veiled_negator": scopes.negator == Negator.VEILED,
            "degree_word": scopes.degree != 0,
        }
    return found


def _of_passage(view: View, confidence: np.ndarray) -> Evidence:
    own, passage = view.own, view.own.text.passage
    mine, theirs = (np.array([_length(text) for text in side.text.passages]) for side in (own, view.other))
    sentence_size = np.bincount(own.scopes.sentence)[own.scopes.sentence]
    usual = (mine.sum() - theirs.sum()) / (mine.sum() + theirs.sum() + _PAGE)
    excess = np.pad(np.tanh((mine - theirs - (mine + theirs) * usual) / _LINE), 2)
    asks = np.array([False, *("?" in text for text in own.text.passages)])
    return {
        "unsure_alignment": 1 - confidence[passage],
        "unsure_next_door": _next_door(np.pad(1 - confidence, 2))[passage],
        "longer_there_next_door": _next_door(-excess)[passage],
        "short_reply": asks[passage] / np.bincount(passage)[passage],
        "characters_over": excess[passage + 2],
        "short_passage": 1 / np.sqrt(np.bincount(passage)[passage]),
        "longer_side": np.tanh(np.log(mine / theirs))[passage],
        "long_sentence": 1 - 1 / np.sqrt(sentence_size),
        "share_of_passage": sentence_size / np.bincount(passage)[passage],
    }


def _of_links(view: View) -> Evidence:
    """How the word and its surroundings are rendered."""
    own, likeness = view.own, view.likeness
    loose, their_loose = _unlinked(view)
    is_linked = view.strength >= FIRM
    rendered = view.best(likeness["strength"] * view.is_free) >= FIRM
    others, others_linked = (np.bincount(own.term, weights)[own.term] for weights in (None, is_linked))
    mine, theirs = _in_passage(own, loose, own), _in_passage(view.other, their_loose, own)
    found = {
        "linked": np.ones(len(own)),
        "link": view.strength,
        "by_table": np.sqrt(view.best(likeness["table"])),
        "by_table_free": np.sqrt(view.best(likeness["table"] * view.is_free)),
        "by_root": np.sqrt(view.best(likeness["root"])),
        "by_family": view.best(likeness["family"]),
        "by_family_free": view.best(likeness["family"] * view.is_free),
        "by_loose_family": view.best(likeness["loose_family"] * view.is_free),
        "by_recurrence": view.best(likeness["recurring"]),
        "next_door": view.next_door,
        "in_idiom": (own.terms.phrase != "").to_numpy()[own.term],
        "seldom_linked_here": (others - 1 - others_linked + is_linked) / (others + 1),
        "clause_unlinked": _share(own.scopes.clause, loose, own.is_content),
        "sentence_unlinked": _share(own.scopes.sentence, loose & (view.next_door < FIRM), own.is_content),
        "sentence_next_door": _share(own.scopes.sentence, view.next_door >= FIRM, own.scopes.is_content),
        "sentence_links": _saturated(
            np.bincount(own.scopes.sentence, rendered & own.scopes.is_content)[own.scopes.sentence]
        ),
        "passage_unlinked": _share(own.text.passage, loose, own.is_content),
        "unlinked_there": _saturated(theirs),
        "unlinked_surplus": np.tanh(np.log((mine + 1) / (theirs + 1))),
        "stand_in": view.best(their_loose[view.there] * view.closeness),
    }
    if table.covers((own.lang, view.other.lang)):
        record = table.headwords(own.lang).reindex(own.terms.word)
        found |= {
            "unknown_word": record.frequency.isna().to_numpy()[own.term],
            "common_word": (1 + np.log10(record.frequency.fillna(0).clip(lower=1e-7)) / 7).to_numpy()[
                own.term
            ],
            "often_unrendered": 1 - record.rendered.fillna(0.5).to_numpy()[own.term],
        }
    return found


def _of_feeling(view: View) -> Evidence:
    """Whether the other side has the word's feeling, less of it, or the opposite."""
    own, other, here, there = view.own, view.other, view.here, view.there
    mine, theirs = own.charge[here], other.charge[there]
    free, near = view.is_free, view.is_free * view.closeness
    same_way = _size(theirs) * (mine * theirs > 0)
    flipped = own.is_turned[here] != other.is_turned[there]
    # "Terrific" is rated as pleasant, and can still stand for terror.
    unrelated = view.likeness["loose_family"] == 0
    opposed = np.minimum(_size(mine), _size(theirs)) * (mine * theirs < 0) * unrelated
    contrary = np.maximum(
        view.likeness["opposite_family"] * unrelated, view.likeness["affix"] * (view.likeness["table"] < FIRM)
    )
    loose, their_loose = _unlinked(view)
    gap = _in_passage(own, loose * own.charge, own) - _in_passage(other, their_loose * other.charge, own)
    return {
        "like_feeling": view.best(same_way * free),
        "like_feeling_near": view.best(same_way * near),
        "like_feeling_anywhere": view.best(same_way * (other.grade[there] != 0)),
        "opposite_feeling_near": view.best(opposed * near * ~flipped),
        "contrary": view.best(contrary * free * ~flipped),
        "contrary_near": view.best(contrary * near * ~flipped),
        "negated_opposite": view.best(np.maximum(contrary, opposed) * near * flipped),
        "milder_link": view.best((_size(mine) - _size(theirs)) * view.is_link * (theirs != 0)),
        "lower_grade": view.best(
            (np.abs(own.grade[here]) - np.abs(other.grade[there])) * view.likeness["family"] * free
        )
        / 2,
        "same_grade": view.best(
            (np.abs(own.grade[here]) <= np.abs(other.grade[there])) * view.likeness["family"] * free
        ),
        "feeling_unanswered": np.tanh(gap * np.sign(own.charge) / (2 * _STRONGEST)),
    }


def _of_negation(view: View) -> Evidence:
    """Whether a negation of the word, or one that the word makes, is answered on the other side."""
    own, other = view.own, view.other
    mine, theirs = own.scopes.negator, other.scopes.negator
    head = np.where((mine >= Negator.IDIOM) & (own.scopes.head >= 0), own.scopes.head, np.arange(len(own)))
    spare = _in_passage(own, mine == Negator.FIRM, own) - _in_passage(other, theirs == Negator.FIRM, own)
    involved = own.negated | (mine >= Negator.VEILED)
    there, flipped = theirs[view.there], own.negated[view.here] != other.negated[view.there]
    opposed = np.maximum(view.likeness["opposite_family"], view.likeness["affix"])
    opposed = np.maximum(opposed, own.charge[view.here] * other.charge[view.there] < -EMOTIVE)
    found = {
        "spare_negation": involved & (spare > 0),
        "spare_negation_there": spare < 0,
        "no_negation_there": involved & (_in_passage(other, theirs >= Negator.VEILED, own) == 0),
        "link_flipped": view.best(view.likeness["strength"] * view.is_link * flipped)[head],
        "link_negated_too": involved * view.best(view.is_link & other.negated[view.there])[head],
        "negation_in_opposite": involved * view.best(opposed * flipped * view.is_free * view.closeness)[head],
        "head_charge": (mine >= Negator.IDIOM) * _size(own.charge)[head],
        "negator_near": involved * view.best((there >= Negator.IDIOM) * view.closeness),
        "veiled_near": involved * view.best((there == Negator.VEILED) * view.closeness),
        "veiled_anywhere": involved * view.best(there == Negator.VEILED),
        "hint_near": involved * view.best((there == Negator.HINT) * view.is_free * view.closeness),
        "double_negation": involved
        & np.isin(own.scopes.clause, own.scopes.clause[own.negated & (mine == Negator.VEILED)]),
    }
    # The judge often accuses a word beside the negation, such as "was", which has no links of its own.
    clause = own.scopes.clause
    for name in ("negation_in_opposite", "link_flipped", "link_negated_too", "veiled_near"):
        found[f"{name}_in_clause"] = greatest(clause, found[name], len(own))[clause]
    return found


def _of_degree(view: View) -> Evidence:
    """Whether the word or its partner is boosted or softened."""
    own, other = view.own, view.other
    mine, theirs = (
        np.bincount(side.scopes.head + 1, side.scopes.degree, len(side) + 1)[1:] for side in (own, other)
    )
    grades = (other.scopes.degree > 0) | other.scopes.is_vague_degree
    return {
        "more_boosted": view.strength * (mine - view.of_partner(theirs)).clip(-2, 2) / 2,
        "booster_near": view.best(grades[view.there] * view.is_free * view.closeness),
    }


def _of_judge(view: View, mine: Verdicts, theirs: Verdicts, linked: bool) -> Evidence:
    own, other, passage = view.own, view.other, view.own.text.passage
    found = {"judged": np.ones(len(own))}
    for label, chance in mine.chances.items():
        found[label] = _scaled_odds(chance)
        found[f"{label}_here"] = _scaled_odds(greatest(passage, chance, own.places.passages)[passage])
        found[f"{label}_there"] = _scaled_odds(view.best(theirs.chances[label][view.there]))
        found[f"{label}_partner"] = _scaled_odds(np.append(theirs.chances[label], 0)[mine.partner])
    lacking, their_lacking = mine.chances["unrendered"], theirs.chances["unrendered"]
    their_charge = np.append(other.charge, 0)[mine.partner]
    found |= {
        "surely_faulty": mine.faulty,
        "likeness": mine.likeness,
        "sentence_likeness": _share(own.scopes.sentence, mine.likeness, np.ones(len(own))),
        "mutual_partner": np.append(theirs.partner, -1)[mine.partner] == np.arange(len(own)),
        "partner_charge": np.sign(own.charge * their_charge) * _size(their_charge),
        "clause_unrendered": _share(own.scopes.clause, lacking, np.ones(len(own))),
        "sentence_unrendered": _share(own.scopes.sentence, lacking, np.ones(len(own))),
        "passage_unrendered": _saturated(_in_passage(own, lacking, own)),
        "passage_unrendered_there": _saturated(_in_passage(other, their_lacking, own)),
    }
    if linked:
        found["unrendered_stand_in"] = view.best(their_lacking[view.there] * view.closeness * view.is_free)
    return found


def _unlinked(view: View) -> tuple[np.ndarray, np.ndarray]:
    """For each side, which content words have no firm link."""
    theirs = view.other.is_content.copy()
    theirs[view.partner[view.strength >= FIRM]] = False
    return view.own.is_content & (view.strength < FIRM), theirs


def _in_passage(side: Words, values: np.ndarray, own: Words) -> np.ndarray:
    """For each of `own`'s words, the sum of the values of `side`'s words in its passage."""
    return np.bincount(side.text.passage, values, side.places.passages)[own.text.passage]


def _length(text: str) -> int:
    """In letters, of which a Chinese, Japanese or Korean character is worth three."""
    return 1 + len(text) + 2 * len(_WIDE.findall(text))


def _next_door(padded: np.ndarray) -> np.ndarray:
    """For each passage, the greatest value of the two passages before it and the two after."""
    return np.max([padded[:-4], padded[1:-3], padded[3:-1], padded[4:]], axis=0)


def _share(group: np.ndarray, part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """For each word, the share in its group, which is shrunk where the group is small."""
    return (np.bincount(group, part) / (np.bincount(group, whole) + 1))[group]


def _size(charge: np.ndarray) -> np.ndarray:
    return np.minimum(np.abs(charge) / _STRONGEST, 1)


def _saturated(count: np.ndarray) -> np.ndarray:
    return count / (count + 2)


def _scaled_odds(chance: np.ndarray) -> np.ndarray:
    """The log-odds, from 0 for the least chance that counts to 2 for the greatest."""
    chance = np.clip(chance, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return 1 - np.log(chance / (1 - chance)) / np.log(_LEAST_CHANCE)
