"""Files that keep every rating: each word's mean, how reliable the means are, and raters who stand apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from xling.dictionary import Dictionary
from xling.dictionary.equating import CLEAR_CORRELATION
from xling.stats import t_margin

REVERSED, FLAT, FAR = "reversed", "flat", "far from the rest"
FEWEST_RATINGS, FEWEST_RATERS = 10, 3
_FLAT_SPREAD = 0.3
"""Of the spread that the others give the same words."""
_FAR_OFFSET, _FAR_DISTANCE, _FAR_CORRELATION = 0.2, 2, 0.5
"""In scale lengths; in the usual rater's distances; as a share of the usual rater's correlation."""
_FALSE_ALARMS = 0.05
"""The share of sound panels in which chance alone may set a rater apart."""
_SET_ASIDE_AT_ONCE = 0.25

_RELIABILITY = ["icc_single", "icc_mean", "alpha"]
_WITHOUT = [f"{name}_without" for name in _RELIABILITY]
_WORD_COLUMNS = ["dictionary", "word", "n", "mean", "sd", "low", "high"]
_ON_OWN_SCALE = {f"raw_{name}": name for name in ("mean", "sd", "low", "high")}
_PANEL_COLUMNS = ["dictionary", "rater", "finding", "n", "mean", "sd", "correlation", "offset", "distance"]


@dataclass(frozen=True)
class Repeats:
    conflicts: pd.DataFrame
    """Words whose rows have different scores."""
    reliability: pd.DataFrame
    panel: pd.DataFrame
    words: pd.DataFrame


def repeats(dictionaries: Sequence[Dictionary]) -> Repeats:
    """What the rows behind each word show. Rows are raters' where they say so, or where most words have several."""
    conflicts, reliabilities, panels, words = [], [], [], []
    for dictionary in dictionaries:
        rows = dictionary.read_rows() if dictionary.read_rows else pd.DataFrame()
        if dictionary.dimension not in rows:
            continue
        rows = rows.assign(score=rows[dictionary.dimension]).dropna(subset="score")
        again = rows[rows.word.duplicated(keep=False)]
        repeated, single = again.word.nunique(), len(rows) - len(again)
        by_raters = repeated > (1 if "rater" in rows else max(single, 1))
        each, named = _each_word(rows if by_raters else again), {"dictionary": dictionary.name}
        differing = each[each.highest > each.lowest].sort_values("sd", ascending=False, kind="stable")
        conflicts.append(differing.assign(**named, rows=differing.n, by_raters=by_raters))
        if not by_raters:
            continue
        words.append(_with_intervals(each, dictionary).assign(**named))
        found = named | {"words": repeated, "ratings": each.n[each.n > 1].sum()} | reliability(each)
        if "rater" in rows:
            panels.append(panel(rows).assign(**named))
            flagged = panels[-1].rater[panels[-1].finding != ""]
            without = reliability(_each_word(rows[~rows.rater.isin(flagged)]))
            found |= {"raters": len(panels[-1]), "flagged": len(flagged)}
            found |= dict(zip(_WITHOUT, without.values(), strict=True))
        reliabilities.append(found)
    columns = ["dictionary", "words", "ratings", *_RELIABILITY, "raters", "flagged", *_WITHOUT]
    return Repeats(
        _stacked(
            conflicts, ["dictionary", "word", "rows", "first_row", "lowest", "highest", "mean", "by_raters"]
        ),
        pd.DataFrame(reliabilities, columns=columns).astype({"raters": "Int64", "flagged": "Int64"}),
        _stacked(panels, _PANEL_COLUMNS),
        _stacked(words, [*_WORD_COLUMNS, *_ON_OWN_SCALE]),
    )


def _stacked(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    filled = [table[columns] for table in tables if len(table)]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=columns)


def _each_word(rows: pd.DataFrame) -> pd.DataFrame:
    by_word = rows.groupby("word")
    words = by_word.score.agg(n="size", mean="mean", sd="std", lowest="min", highest="max")
    return words.assign(first_row=by_word.row.min()).reset_index()


def _with_intervals(words: pd.DataFrame, dictionary: Dictionary) -> pd.DataFrame:
    """Student's interval for each mean, kept within the scale, and the same figures on the raters' own scale."""
    margin = t_margin((words.sd**2 / words.n).to_numpy(), words.n.to_numpy() - 1)
    words = words.assign(low=(words["mean"] - margin).clip(0, 1), high=(words["mean"] + margin).clip(0, 1))
    start, end = dictionary.scales.get(dictionary.dimension, (np.nan, np.nan))
    mean, low, high = (start + (end - start) * words[name] for name in ("mean", "low", "high"))
    return words.assign(
        raw_mean=mean,
        raw_sd=abs(end - start) * words.sd,
        raw_low=np.minimum(low, high),
        raw_high=np.maximum(low, high),
    )


def reliability(words: pd.DataFrame) -> dict[str, float]:
    """One-way ICCs and Krippendorff's interval alpha, which allow every word its own raters."""
    words = words[words.n > 1]
    sizes, means, variances = words.n.to_numpy(), words["mean"].to_numpy(), words.sd.to_numpy() ** 2
    total, groups = sizes.sum(), len(sizes)
    if groups < 2:
        return dict.fromkeys(_RELIABILITY, np.nan)
    between_squares = sizes @ (means - np.average(means, weights=sizes)) ** 2
    within_squares = (sizes - 1) @ variances
    between, within = between_squares / (groups - 1), within_squares / (total - groups)
    typical_size = (total - (sizes**2).sum() / total) / (groups - 1)
    with np.errstate(all="ignore"):
        return {
            "icc_single": (between - within) / (between + (typical_size - 1) * within),
            "icc_mean": (between - within) / between if between else np.nan,
            "alpha": 1 - (sizes @ variances / total) / ((between_squares + within_squares) / (total - 1)),
        }


def panel(rows: pd.DataFrame) -> pd.DataFrame:
    """Each rater against the mean of the sound others, with a `finding` for those who are not sound.

    One bad rater spoils the mean that the others are held against, so the worst are set aside first.
    """
    ratings = rows[rows.rater != ""].groupby(["rater", "word"], sort=False).score.mean().reset_index()
    rater, names = ratings.rater.factorize()
    word, scores = ratings.word.factorize()[0], ratings.score.to_numpy()
    findings = np.full(len(names), "", dtype=object)
    while True:
        sound = findings == ""
        table = _against_the_rest(rater, word, scores, sound)
        suspected = _findings(table, sound)
        suspects = np.flatnonzero(sound & (suspected != ""))
        spare = np.count_nonzero(sound) - FEWEST_RATERS + 1
        if not len(suspects) or spare < 1:
            break
        # A flat rater is the least informative, whatever the distance.
        worst_first = np.lexsort((-table.distance.to_numpy()[suspects], suspected[suspects] != FLAT))
        worst = suspects[worst_first[: min(math.ceil(_SET_ASIDE_AT_ONCE * len(suspects)), spare)]]
        findings[worst] = suspected[worst]
    # With the others set aside, a rater's fault may show more exactly.
    findings = np.where(~sound & (suspected != ""), suspected, findings)
    table = table.assign(rater=names, finding=findings)
    return table.sort_values("finding", key=lambda finding: finding == "", kind="stable")


def _against_the_rest(
    rater: np.ndarray, word: np.ndarray, scores: np.ndarray, sound: np.ndarray
) -> pd.DataFrame:
    counted = sound[rater].astype(float)
    others = np.bincount(word, counted)[word] - counted
    rest = (np.bincount(word, counted * scores)[word] - counted * scores) / np.where(
        others > 0, others, np.nan
    )
    shared = others > 0
    n = np.bincount(rater[shared], minlength=len(sound))

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(rater[shared], values[shared], len(sound)) / np.where(n > 0, n, np.nan)

    own, theirs = scores - mean(scores)[rater], rest - mean(rest)[rater]
    own_spread, their_spread = (np.sqrt(mean(values**2)).round(12) for values in (own, theirs))
    spreads = own_spread * their_spread
    return pd.DataFrame(
        {
            "n": n,
            "mean": mean(scores),
            "sd": own_spread * np.sqrt(n / np.maximum(n - 1, 1)),
            "correlation": np.clip(mean(own * theirs) / np.where(spreads > 0, spreads, np.nan), -1, 1),
            "offset": mean(scores - rest),
            "distance": np.sqrt(mean((scores - rest) ** 2)),
            "is_flat": own_spread < _FLAT_SPREAD * their_spread,
        }
    )


def _findings(table: pd.DataFrame, sound: np.ndarray) -> np.ndarray:
    """A rater is named when the gap from the usual rater is both large and beyond chance."""
    table = table.where(table.n >= FEWEST_RATINGS)
    usual = table.loc[sound, ["correlation", "distance"]].median()
    chance = NormalDist().inv_cdf(1 - _FALSE_ALARMS / max(len(table), 1)) / np.sqrt(table.n - 3)
    fisher, usual_fisher = (
        np.arctanh(np.clip(r, -0.999, 0.999)) for r in (table.correlation, usual.correlation)
    )
    beyond_chance = usual_fisher - fisher > chance
    is_reversed = (table.correlation < -CLEAR_CORRELATION) & beyond_chance
    is_unrelated = (table.correlation < _FAR_CORRELATION * usual.correlation) & beyond_chance
    is_shifted = table.offset.abs() > np.maximum(_FAR_OFFSET, chance * table.distance)
    is_distant = table.distance > np.maximum(_FAR_DISTANCE * usual.distance, _FAR_OFFSET)
    return np.select(
        [table.is_flat.eq(True), is_reversed, is_unrelated | is_shifted | is_distant],
        [FLAT, REVERSED, FAR],
        "",
    ).astype(object)
