"""The places where the feeling may have changed, each with the evidence for and against.

Every function gives a table with a row for each suspect: its `passage`, the `side` and position of its `word`,
its `partner` on the other side or -1, its `kind`, and then the evidence, which weights.toml weighs.
"""

import numpy as np
import pandas as pd

from xling.comparators.drift.views import View
from xling.languages.modifiers.scope import Negator
from xling.translation.word_links import FIRM

REVERSED, SOFTENED, INTENSIFIED, LOST, ADDED = KINDS = (
    "reversed",
    "softened",
    "intensified",
    "emotion lost",
    "emotion added",
)
FAINT, EMOTIVE, STRONGEST = 0.4, 1.0, 2.5
"""Sizes of a charge."""
_NEARBY = 0.3


def find_suspects(views: tuple[View, View]) -> dict[str, pd.DataFrame]:
    return {
        "negation": pd.concat(map(lone_negations, views), ignore_index=True),
        "opposite": opposites(views),
        "unrendered": pd.concat(map(unrendered_words, views), ignore_index=True),
        "degree": pd.concat(map(lone_degrees, views), ignore_index=True),
    }


def lone_negations(view: View) -> pd.DataFrame:
    """Negators that the other side does not answer with one."""
    own, other, links = view.own, view.other, view.own_links
    mine, answer = own.scopes.negator, np.append(other.scopes.negator, Negator.NONE)[links.partner]
    is_veiled = mine == Negator.VEILED
    head = np.where((own.scopes.head >= 0) & ~(is_veiled & own.scopes.is_content), own.scopes.head, np.arange(len(own)))
    other_clause = np.append(other.scopes.clause, -1)
    elsewhere = (answer == Negator.FIRM) & (other_clause[links.partner[head]] != other_clause[links.partner])
    elsewhere &= (mine == Negator.FIRM) & (links.strength[head] >= FIRM)
    lone = ((mine >= Negator.VEILED) & (answer < mine) | elsewhere) & ~links.intended
    near = view.around(lone)
    theirs = other.scopes.negator[near.there]
    heads = view.around(
        np.isin(np.arange(len(own)), head[lone]) | np.isin(own.scopes.negated_by, np.flatnonzero(lone))
    )
    opposed = own.charge[heads.here] * other.charge[heads.there] < -(FAINT**2)
    clause = own.scopes.clause
    content = own.scopes.is_content
    evidence = {
        "idiom": mine == Negator.IDIOM,
        "veiled": is_veiled,
        "veiled_linked": is_veiled * links.strength,
        "veiled_negated": is_veiled & own.negated,
        "veiled_contrary": is_veiled * near.best(near.kin.contrary * ~other.negated[near.there]),
        "veiled_answered": is_veiled * near.best((theirs >= Negator.IDIOM) * near.available),
        "answered_elsewhere": elsewhere,
        "answered_by_idiom": answer == Negator.IDIOM,
        "question": own.scopes.in_question,
        "head_linked": links.strength[head],
        "head_unknown": own.scopes.head < 0,
        "head_feeling": _size(own.charge[head]),
        "head_contrary": heads.best(heads.kin.contrary * heads.available)[head],
        "head_opposed": heads.best(opposed * heads.closeness * heads.available)[head],
        "clause_linked": (
            np.bincount(clause, links.strength * content) / (np.bincount(clause, content) + 0.5)
        )[clause],
        "veiled_near": near.best((theirs == Negator.VEILED) * ~other.negated[near.there] * near.closeness * near.available),
        "veiled_anywhere": near.best((theirs == Negator.VEILED) * near.available),
        "hint_near": near.best((theirs == Negator.HINT) * near.closeness * near.available),
        "negator_near": near.best((theirs >= Negator.IDIOM) * near.closeness),
        "stand_in": near.best(other.scopes.is_content[near.there] * near.closeness * near.available),
        "negates_veiled": own.scopes.negator[head] == Negator.VEILED,
    }
    # Off the scale of pleasantness, "not afraid" is less than "afraid", and no opposite of it.
    kind = REVERSED if own.mirrored else (INTENSIFIED, SOFTENED)[view.side]
    return _table(view, lone, links.partner[head], kind, evidence)


def opposites(views: tuple[View, View]) -> pd.DataFrame:
    """A source word and a target word that could be one word turned into its opposite."""
    source, target = views
    first, second = source.own.feeling[source.here], source.other.feeling[source.there]
    smaller = np.minimum(np.abs(first), np.abs(second))
    opposed = (first * second < 0) & (np.abs(first - second) > 2 * FAINT)
    negation_differs = source.own.negated[source.here] != source.other.negated[source.there]
    contrary = source.kin.contrary * ~negation_differs * (smaller > 0)
    is_link = source.own_links.partner[source.here] == source.there
    intended = source.own_links.intended[source.here] | target.own_links.intended[target.here]
    free = np.maximum(source.available, target.available) > 0
    plausible = opposed & free & ((source.closeness > _NEARBY) | (source.kin.related > 0))
    met = np.flatnonzero((plausible | (contrary > 0)) & ~is_link & ~intended)
    words = source.here[met], target.here[met]

    def both(values: list[np.ndarray]) -> np.ndarray:
        return np.array([each[word] for each, word in zip(values, words, strict=True)], float)

    linked = both([view.own_links.strength for view in views])
    evidence = {
        "smaller_feeling": _size(smaller[met]) * opposed[met],
        "gap": _size((first - second)[met] / 2),
        "contrary": contrary[met],
        "related": source.kin.related[met],
        "closeness": source.closeness[met],
        "better_linked": linked.max(axis=0),
        "worse_linked": linked.min(axis=0),
        "echoed": both([_echoes(view)[0] for view in views]).sum(axis=0),
        "translatable": both([view.own.translatable for view in views]).sum(axis=0),
        "listed": both([view.own.is_listed for view in views]).sum(axis=0),
        "light": both([view.own.is_light for view in views]).sum(axis=0),
        "negation_differs": negation_differs[met],
    }
    return _rows(source, words[0], words[1], REVERSED, evidence)


def unrendered_words(view: View) -> pd.DataFrame:
    """Emotive words that the other side lacks, or has in a weaker form."""
    own, other, links = view.own, view.other, view.own_links
    emotive = (np.abs(own.feeling) > FAINT) & ~links.intended
    near = view.around(emotive)
    is_link = links.partner[near.here] == near.there
    echo_near, echo_anywhere = _echoes(view)
    weaker_by = near.best(-near.kin.grade_gap * is_link)
    partner_size = np.abs(np.append(other.charge, 0)[links.partner])
    evidence = {
        "feeling": _size(own.feeling),
        "linked": links.strength,
        "supported": near.best(near.kin.strength),
        "weaker_grade": weaker_by,
        "weaker_partner": (links.partner >= 0)
        * (1 - links.strength)
        * (_size(own.charge) - partner_size).clip(0),
        "echo_near": echo_near,
        "echo_anywhere": echo_anywhere,
        "stand_in": near.best(other.scopes.is_content[near.there] * near.closeness * near.available),
        "translatable": own.translatable * (1 - links.strength),
        "listed": own.is_listed,
        "light": own.is_light,
        "negated": own.negated,
        "unrated": np.isnan(own.score) & ~own.is_listed,
    }
    ratio = other.feeling[near.there] / own.feeling[near.here]
    akin = (ratio > 0) & (np.abs(other.feeling[near.there]) > FAINT) & (near.closeness * near.available > 0.4)
    partner = near.choice((is_link & (near.kin.strength > 0.3)) * 2 + akin * near.closeness)
    kind = np.where(partner >= 0, (SOFTENED, INTENSIFIED)[view.side], (LOST, ADDED)[view.side])
    # A word whose partner is as strong has lost nothing.
    no_weaker = (partner >= 0) & (np.abs(np.append(other.feeling, 0)[partner]) >= np.abs(own.feeling))
    evidence["no_weaker"] = no_weaker & (weaker_by == 0)
    return _table(view, emotive, partner, kind, evidence)


def lone_degrees(view: View) -> pd.DataFrame:
    """Boosters and softeners of emotive words that the other side does not answer."""
    own, other, links = view.own, view.other, view.own_links
    head, degree = own.scopes.head, own.scopes.degree
    lone = (degree != 0) & (head >= 0) & (np.abs(own.charge[head]) > FAINT) & ~links.intended
    near = view.around(lone)
    agreement = degree[near.here] * other.scopes.degree[near.there]
    lone &= near.best((agreement > 0) * near.closeness) < 0.4
    heads = view.around(np.isin(np.arange(len(own)), head[lone]))
    is_link = links.partner[heads.here] == heads.there
    evidence = {
        "head_feeling": _size(own.charge[head]),
        "head_linked": links.strength[head],
        "linked": links.strength,
        "turned_round": near.best((agreement < 0) * near.closeness),
        "answered_far": near.best(agreement > 0),
        "vague_near": near.best(other.scopes.is_vague_degree[near.there] * near.closeness),
        "stand_in": near.best(other.scopes.is_content[near.there] * near.closeness * near.available),
        # "Very angry" may well be "furious".
        "in_the_word": heads.best(heads.kin.grade_gap * is_link)[head] * (degree > 0),
        "negated": own.negated[head],
    }
    kind = np.where((degree > 0) == (view.side == 0), SOFTENED, INTENSIFIED)
    return _table(view, lone, links.partner[head], kind, evidence)


def _echoes(view: View) -> tuple[np.ndarray, np.ndarray]:
    """The share of each word's feeling that some free word of the other side has: near its place, and anywhere."""
    near = view.around(view.own.feeling != 0)
    share = (view.other.feeling[near.there] / view.own.feeling[near.here]).clip(0, 1) * near.available
    return near.best(share * near.closeness), near.best(share)


def _size(charge: np.ndarray) -> np.ndarray:
    return np.abs(charge).clip(max=STRONGEST)


def _table(
    view: View,
    chosen: np.ndarray,
    partner: np.ndarray,
    kind: np.ndarray | str,
    evidence: dict[str, np.ndarray],
) -> pd.DataFrame:
    """Rows for the chosen words, from arrays that cover all words."""
    kinds = np.broadcast_to(kind, len(chosen))[chosen]
    picked = {name: values[chosen] for name, values in evidence.items()}
    picked["russian"] = np.full(len(kinds), view.own.terms.lang == "ru")
    return _rows(view, np.flatnonzero(chosen), partner[chosen], kinds, picked)


def _rows(
    view: View,
    words: np.ndarray,
    partners: np.ndarray,
    kind: np.ndarray | str,
    evidence: dict[str, np.ndarray],
) -> pd.DataFrame:
    passage = view.own.text.passage[words]
    size, unlinked = view.size[passage], view.unlinked[passage]
    own_size, other_size = view.own.layout.sizes[passage], view.other.layout.sizes[passage]
    context = {
        "unlinked_share": unlinked / (size + 2),
        "unlinked_words": np.log1p(unlinked),
        "length": np.log1p(size),
        "surplus": np.log((own_size + 2) / (other_size + 2)).clip(-0.4, 0.4),
        "imbalance": (np.abs(np.log((own_size + 2) / (other_size + 2))) - 0.4).clip(0),
    }
    measured = {name: values.astype(float) for name, values in (evidence | context).items()}
    return pd.DataFrame(
        {"passage": passage, "side": view.side, "word": words, "partner": partners, "kind": kind, **measured}
    )
