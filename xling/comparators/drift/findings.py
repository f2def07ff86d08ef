"""Saying which words made a passage drift, and marking them in the text."""

import numpy as np
import pandas as pd

from xling.comparators.drift.evidence import Evidence
from xling.comparators.drift.suspects import EMOTIVE
from xling.comparators.drift.views import View
from xling.translation.word_links import FIRM

SIDES = ("source", "target")
_MOST_FINDINGS = 3
_LEAST_SHARE = 0.2
"""A finding is named if its odds are this share of the likeliest one's in its passage."""
_NOTHING = "∅"


def describe(views: tuple[View, View], weighed: pd.DataFrame) -> pd.DataFrame:
    """The likeliest suspects of each passage, no two about one word, with `words` as "source → target"."""
    likely = weighed[weighed.odds >= _LEAST_SHARE * weighed.groupby("passage").odds.transform("max")]
    named: set[tuple[int, int]] = set()
    rows = []
    for suspect in likely.sort_values("odds", ascending=False, kind="stable").itertuples():
        own, other = views[suspect.side].own, views[suspect.side].other
        head = own.scopes.head[suspect.word] if suspect.type in ("negation", "degree") else -1
        own_words = [word for word in (suspect.word, head) if word >= 0]
        places = {(suspect.side, word) for word in own_words}
        places |= {(1 - suspect.side, suspect.partner)} if suspect.partner >= 0 else set()
        if not named.isdisjoint(places):
            continue
        named |= places
        quoted = own.span(*own_words) if head >= 0 else own.quote(suspect.word)
        answer = other.quote(suspect.partner) if suspect.partner >= 0 else _NOTHING
        texts = (answer, quoted) if suspect.side else (quoted, answer)
        rows.append((suspect.passage, suspect.kind, " → ".join(texts), texts, places))
    findings = pd.DataFrame(rows, columns=["passage", "kind", "words", "texts", "places"])
    return findings.groupby("passage").head(_MOST_FINDINGS)


def mark_words(found: Evidence, findings: pd.DataFrame) -> pd.DataFrame:
    """Every emotive word, and every word of a finding, in reading order."""
    tables = []
    for view in found.views:
        own, links = view.own, view.own_links
        blamed = {
            word: (finding.kind, finding.texts[1 - side])
            for finding in findings.itertuples()
            for side, word in finding.places
            if side == view.side
        }
        emotive = (np.abs(own.charge) >= EMOTIVE) & (own.feeling != 0)
        words = np.union1d(np.flatnonzero(emotive), np.array(list(blamed), np.intp))
        partners = np.where(links.strength >= FIRM, links.partner, -1)[words].tolist()
        labels = [
            blamed.get(word) or (None, view.other.span(partner) if partner >= 0 else _NOTHING)
            for word, partner in zip(words.tolist(), partners, strict=True)
        ]
        estimate = found.scale.centre + found.scale.spread * own.charge
        table = {
            "segment": own.text.passage[words],
            "side": SIDES[view.side],
            "start": own.text.start[words],
            "end": own.text.end[own.last[words]],
            "score": np.where(np.isnan(own.score), estimate, own.score)[words].clip(0, 1),
            "kind": pd.Series([kind for kind, _ in labels], dtype=object),
            "partner": pd.Series([text.replace(_NOTHING, "") for _, text in labels], dtype=str),
        }
        tables.append(pd.DataFrame(table))
    return pd.concat(tables).sort_values(["segment", "side", "start"], ignore_index=True)
