"""Several dictionaries on one scale: their consensus, who stands alone, and pairs that never agree."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from xling.comparators.delta_m import rated
from xling.dictionary import Dictionary, vocabulary
from xling.dictionary.equating import equate, line_onto, ratings_of
from xling.dictionary.weights import independent_families, votes
from xling.provenance import Citation, checksum_of

LARGE_GAP = 0.2
_CLOSE = 0.15


def equated(dictionaries: Sequence[Dictionary]) -> pd.DataFrame:
    """A column for each dictionary, on their common scale."""
    words = vocabulary(tuple(dictionaries))
    ratings = ratings_of(dictionaries, words)
    scores = equate(ratings, votes(dictionaries)).apply(ratings).clip(0, 1)
    return pd.DataFrame(scores, pd.Index(words, name="word"), [item.name for item in dictionaries])


def _families(dictionaries: Sequence[Dictionary]) -> dict[str, str]:
    return independent_families(dictionaries) or {item.name: item.family for item in dictionaries}


def _family_means(scores: pd.DataFrame, families: Mapping[str, str]) -> pd.DataFrame:
    members = pd.Series(families, dtype=object)
    means = {
        family: scores[members.index[members == family]].mean(axis="columns") for family in members.unique()
    }
    return pd.DataFrame(means, index=scores.index)


def consensus(dictionaries: Sequence[Dictionary], name: str) -> tuple[Dictionary, pd.DataFrame]:
    """The mean over families of the equated scores, and each word's `spread` and `sources`."""
    members = _families(dictionaries)
    scores = equated(dictionaries)[list(members)].dropna(how="all")
    families = _family_means(scores, members)
    used = [dictionary for dictionary in dictionaries if dictionary.name in scores]
    first, citations = used[0], [dictionary.citation for dictionary in used]
    citation = Citation(
        name,
        checksum_of(map(str, citations)),
        credit="A consensus of: "
        + "; ".join(f"{item.name} ({item.credit or 'no credit given'})" for item in citations),
        terms="Those of its sources: "
        + "; ".join(f"{item.name}, {item.terms or 'not stated'}" for item in citations),
        caveat=" ".join(dict.fromkeys(item.caveat for item in citations if item.caveat)),
        references=tuple(dict.fromkeys(key for item in citations for key in item.references)),
    )
    dictionary = Dictionary(
        citation,
        first.language,
        families.index.tolist(),
        {first.dimension: families.mean(axis="columns").to_numpy()},
        first.dimension,
        family="+".join(sorted(families)),
        derived_from=tuple(
            dict.fromkeys(family for item in used for family in (item.family, *item.derived_from))
        ),
        origin=first.origin,
    )
    listing = ["; ".join(scores.columns[present]) for present in scores.notna().to_numpy()]
    return dictionary, pd.DataFrame({"spread": families.std(axis="columns"), "sources": listing})


def loners(groups: Sequence[Sequence[Dictionary]]) -> pd.DataFrame:
    """Words on which at least two other families agree closely, and one dictionary is far from all of them."""
    rows = []
    for dictionaries in groups:
        scores, families = equated(dictionaries).dropna(thresh=3), _families(dictionaries)
        for dictionary in (item for item in dictionaries if item.name in families):
            own = scores[dictionary.name].dropna()
            # An edited copy is set against its original, but a declared relative is no witness.
            witnesses = {
                item.name: families[item.name]
                for item in dictionaries
                if item.name in families and item.family != dictionary.family
            }
            others = _family_means(scores.loc[own.index], witnesses).dropna(thresh=2)
            own, lowest, highest = own[others.index], others.min(axis="columns"), others.max(axis="columns")
            alone = (highest - lowest <= _CLOSE) & (np.maximum(own - highest, lowest - own) >= LARGE_GAP)
            table = pd.DataFrame({"score": own, "others": others.mean(axis="columns")})[alone]
            rows += [
                (dictionary.name, word, score, rest, score - rest) for word, score, rest in table.itertuples()
            ]
    table = pd.DataFrame(rows, columns=["dictionary", "word", "score", "others", "gap"])
    return table.sort_values("gap", key=lambda gap: -gap.abs(), kind="stable", ignore_index=True)


def mismatches(
    pairs: pd.DataFrame, firsts: Sequence[Dictionary], seconds: Sequence[Dictionary]
) -> pd.DataFrame:
    """Stable pairs with a large gap of one sign in every pair of dictionaries: likely homonyms and mistranslations.

    Each pair of dictionaries' own offset and slope are removed first. Where a side has several families,
    two must rate its word, or one dictionary's slip would condemn a sound pair.
    """
    scores = rated(pairs, [*firsts, *seconds]).set_axis(pairs.index)
    columns = []
    for first, second in product(firsts, seconds):
        ours, theirs = scores[first.name].to_numpy(), scores[second.name].to_numpy()
        slope, intercept = line_onto(theirs, ours) or (1, 0)
        columns.append(ours - (slope * theirs + intercept))
    gaps = pd.DataFrame(np.array(columns).T, index=pairs.index)
    witnesses = gaps.count(axis="columns")
    smallest = np.maximum(gaps.min(axis="columns"), -gaps.max(axis="columns"))
    table = pairs[[firsts[0].language, seconds[0].language]].assign(
        dictionary_pairs=witnesses, gap=gaps.mean(axis="columns")
    )
    table = table[(smallest >= LARGE_GAP) & _confirmed(scores, firsts) & _confirmed(scores, seconds)]
    return table.sort_values("gap", key=lambda gap: -gap.abs(), kind="stable", ignore_index=True)


def _confirmed(scores: pd.DataFrame, side: Sequence[Dictionary]) -> pd.Series:
    families = _families(side)
    rating = scores[list(families)].notna().T.groupby(families).any()
    return rating.sum() >= min(2, len(rating))
