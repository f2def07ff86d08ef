"""Word shifts: each word's part in the difference between two texts' mean scores. docs/methods.md derives them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from xling.analyses.compare.usage import Bridge, outside_common_band
from xling.comparators.entries import Band, Concepts, UsedEntries, outside_band
from xling.counting.counts import Counts
from xling.dictionary import Dictionary
from xling.dictionary.equating import CommonScale
from xling.languages.adapter import Adapter
from xling.stats import Interval, mean_and_influence, t_interval
from xling.translation.interface import is_among

CAUSES = ("rating", "usage", "one_side")
_SIDES = ("", "reference_")


def within_language(text: UsedEntries, reference: UsedEntries, dictionary: Dictionary) -> pd.DataFrame:
    """Both texts have the same ratings, so all of the difference is usage."""
    counts = np.zeros((2, len(dictionary)), np.int64)
    for side, entries in zip(counts, (text, reference), strict=True):
        side[entries.entries] = entries.frequencies
    used = np.flatnonzero(counts.any(axis=0))
    scores, counts = dictionary.values[used], counts[:, used]
    share, reference_share = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    words = {
        "word": [dictionary.words[entry] for entry in used.tolist()],
        "contribution": (share - reference_share) * (scores - reference.mean),
        "score": scores,
        "share": share,
        "reference_share": reference_share,
        "count": counts[0],
        "reference_count": counts[1],
    }
    return _largest_first(pd.DataFrame(words))


def on_one_scale(
    texts: Sequence[Counts], adapters: Sequence[Adapter], bridge: Bridge, scale: CommonScale, neutral: Band
) -> pd.DataFrame:
    """The text and then the reference, in two languages, with one score for a word and its translation."""
    carried, ratio = bridge.carry([bridge.tally(*side) for side in zip(texts, adapters, strict=True)])
    scores, _ = bridge.scores(scale)
    kept = np.flatnonzero(carried.any(axis=0) & outside_common_band(scores, scale, neutral))
    rows = _rows(bridge, kept, carried).assign(score=scores[kept], reference_score=scores[kept])
    return _contributions(rows, ratio)


def on_own_scales(
    texts: Sequence[UsedEntries],
    dictionaries: Sequence[Dictionary],
    adapters: Sequence[Adapter],
    links: pd.DataFrame,
    neutral: Band,
) -> pd.DataFrame:
    """The same, with each language scored by its own dictionary."""
    sides = [_by_headword(*side, links) for side in zip(texts, dictionaries, adapters, strict=True)]
    scored = []
    for side, dictionary in zip(sides, dictionaries, strict=True):
        listed = dictionary.scores[outside_band(dictionary.values, neutral)]
        scored.append(is_among(links[dictionary.language], side.index.append(listed.index)))
    bridge = Bridge(links[scored[0] & scored[1]])
    carried, ratio = bridge.carry(
        [
            side["count"].reindex(words, fill_value=0).to_numpy()
            for side, words in zip(sides, bridge.words, strict=True)
        ]
    )
    rows = _rows(bridge, np.flatnonzero(carried.any(axis=0)), carried)
    alone = []
    for prefix, side, words in zip(_SIDES, sides, bridge.words, strict=True):
        rows[f"{prefix}score"] = side.score.reindex(rows[f"{prefix}word"]).to_numpy()
        alone.append(side[~is_among(side.index, words)].reset_index().add_prefix(prefix))
    return _contributions(
        pd.concat([rows, *alone], ignore_index=True).fillna({"count": 0, "reference_count": 0}), ratio
    )


def means(words: pd.DataFrame) -> tuple[float, float, Interval | None]:
    """The text's mean, the reference's, and the interval over words of their difference."""
    (ours, our_pulls), (theirs, their_pulls) = (
        mean_and_influence(
            words.get(f"{prefix}score", words.score).to_numpy(float), words[f"{prefix}count"].to_numpy(float)
        )
        for prefix in _SIDES
    )
    pulls = our_pulls - their_pulls
    fewest = min(np.count_nonzero(words[f"{prefix}count"]) for prefix in _SIDES)
    return ours, theirs, t_interval(ours - theirs, pulls @ pulls, len(words) - 1) if fewest > 1 else None


def causes(words: pd.DataFrame) -> pd.DataFrame:
    """What each cause adds up to."""
    totals = (
        words[list(CAUSES)].sum() if "rating" in words else pd.Series({"usage": words.contribution.sum()})
    )
    return totals.rename_axis("cause").reset_index(name="contribution")


def _by_headword(
    used: UsedEntries, dictionary: Dictionary, adapter: Adapter, links: pd.DataFrame
) -> pd.DataFrame:
    words, _ = Concepts(links[dictionary.language].unique().tolist(), adapter).of(used.entries, dictionary)
    entries = {"count": used.frequencies, "score": used.frequencies * used.scores}
    table = pd.DataFrame(entries, pd.Index(words, name="word", dtype=str)).groupby("word").sum()
    return table.assign(score=table.score / table["count"])


def _rows(bridge: Bridge, kept: np.ndarray, carried: np.ndarray) -> pd.DataFrame:
    columns: dict[str, object] = {}
    for prefix, words, ends, counts in zip(_SIDES, bridge.words, bridge.ends, carried, strict=True):
        columns |= {f"{prefix}word": words[ends[kept]], f"{prefix}count": counts[kept]}
    return pd.DataFrame(columns)


def _contributions(rows: pd.DataFrame, ratio: float) -> pd.DataFrame:
    """Usage is measured from the reference's mean, so a pair that keeps the usual ratio of counts adds none."""
    counts, reference_counts = rows["count"], rows.reference_count
    total, reference_total = counts.sum() or np.nan, reference_counts.sum() or np.nan
    share, reference_share = counts / total, reference_counts / reference_total
    shared = rows[["score", "reference_score"]].mean(axis="columns")
    usage = (counts - ratio * reference_counts) / total * (shared - reference_share @ shared)
    rating = (share * (rows.score - shared) - reference_share * (rows.reference_score - shared)).fillna(0)
    is_paired = rows.word.notna() & rows.reference_word.notna()
    words = rows[["word", "reference_word"]].assign(
        contribution=rating + usage,
        rating=rating,
        usage=usage.where(is_paired, 0),
        one_side=usage.mask(is_paired, 0),
        score=rows.score,
        reference_score=rows.reference_score,
        share=share,
        reference_share=reference_share,
        count=counts,
        reference_count=reference_counts,
    )
    return _largest_first(words)


def _largest_first(words: pd.DataFrame) -> pd.DataFrame:
    return words.iloc[np.argsort(-words.contribution.abs().to_numpy(), kind="stable")].reset_index(drop=True)
