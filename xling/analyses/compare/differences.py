"""The words and domains that two languages rate differently, as tables and in plain words."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from xling.analyses.compare.domains import Domains
from xling.analyses.compare.panel import FALSE_DISCOVERY_RATE, FEWEST_IN_A_DOMAIN, REPLICATION, SUREST, Panel
from xling.analyses.compare.verdict import higher
from xling.dictionary.equating import CommonScale
from xling.languages.records import language
from xling.report.cells import signed
from xling.wording import counted, listed

_NAMED = 3
_SENSES = "such a gap often means that one of the words has a second sense"
_TEST = ["difference", "low", "high", "q"]


@dataclass(frozen=True)
class Differences:
    languages: tuple[str, str]
    words: pd.DataFrame
    domains: pd.DataFrame
    replication: pd.DataFrame
    alone: tuple[str, ...] = ()
    """The dictionaries that are their language's only witness."""
    own_groups: bool = False

    @classmethod
    def of(cls, pairs: pd.DataFrame, scale: CommonScale, domains: Domains) -> Self:
        first, second = pairs
        if (panel := Panel.of(pairs, scale)) is None:
            columns = [first, second, *_TEST], ["domain", "n", *_TEST], REPLICATION
            words, by_domain, replication = (pd.DataFrame(columns=names) for names in columns)
            return cls((first, second), words, by_domain, replication)
        rows = domains.rows(panel.pairs)
        tables = panel.words(), panel.domains(rows), panel.replication(rows)
        return cls((first, second), *tables, panel.alone, own_groups=not domains.is_wordnet)

    @property
    def names(self) -> tuple[str, str]:
        return language(self.languages[0]).name, language(self.languages[1]).name

    def labels(self, words: pd.DataFrame) -> pd.Series:
        return words[self.languages[0]] + " / " + words[self.languages[1]]

    def words_in_words(self, dimension: str) -> list[str]:
        if self.words.empty:
            return []
        found, tested = findings(self.words), f"Of {self.words.q.count():,} pairs of words tested"
        alone = f" with {listed(self.alone)} alone on its side" if self.alone else ""
        if self.words.q.isna().all():
            lead, found = (
                "With one dictionary a side no word can be tested, but the gaps are largest for",
                self.words,
            )
        elif found.empty:
            lead, found = f"{tested}{alone}, none clearly differs; the nearest to it are", self.words
        else:
            verb = "is" if len(found) == 1 else "are"
            lead = f"{tested}{alone}, {len(found):,} {verb} rated differently, most surely"
        # A word that stands in several pairs, as "fine" does, is known to have been rated for another sense.
        is_shared = self.words[list(self.languages)].apply(pd.Series.duplicated, keep=False).any(axis=1)
        found = well_attested(plain if len(plain := found[~is_shared[found.index]]) else found)
        return [f"{lead} {self._each_way(self.labels(found), found.difference, dimension)}; {_SENSES}."]

    def domains_in_words(self, dimension: str) -> list[str]:
        kind = "group" if self.own_groups else "semantic domain"
        if self.domains.empty:
            return (
                [f"No group has {FEWEST_IN_A_DOMAIN} rated pairs, so none was tested."]
                if self.own_groups
                else []
            )
        tested = counted(len(self.domains), kind)
        if (found := findings(self.domains)).empty:
            return [f"Of {tested}, none is clearly rated differently."]
        verb = "differs" if len(found) == 1 else "differ"
        return [
            f"Of {tested}, {len(found)} {verb}: {self._each_way(found.domain, found.difference, dimension)}."
        ]

    def replication_in_words(self, kind: str) -> list[str]:
        rows = self.replication[self.replication.findings == kind]
        if rows.empty:
            return ["To check findings in other dictionaries takes two or more independent ones a side."]
        sentences = []
        if pd.notna(correlation := rows.correlation.iloc[0]):
            sentences.append(
                f"In two disjoint halves of the dictionaries, the differences correlate at {signed(correlation, 2)}."
            )
        if pd.notna(share := rows.surest_same_sign.mean()):
            sentences.append(
                f"Of each half's {SUREST[kind]} surest gaps, {share:.0%} have the same sign in the other half, where "
                "chance would give 50%."
            )
        if checked := int(rows.checked.sum()):
            same = round((rows.checked * rows.same_sign).sum())
            sentences.append(
                f"Of {counted(checked, 'finding')} made in one half alone, the other half confirms the sign of "
                f"{f'{same:,}' if same else 'none'}."
            )
        return sentences

    def _each_way(self, labels: pd.Series, differences: pd.Series, dimension: str) -> str:
        sides = zip(self.names, (differences > 0, differences < 0), strict=True)
        return ", and ".join(
            f"{listed(labels[chosen].head(_NAMED).tolist())} ({higher(dimension)} in {name})"
            for name, chosen in sides
            if chosen.any()
        )


def findings(tested: pd.DataFrame) -> pd.DataFrame:
    return tested[tested.q <= FALSE_DISCOVERY_RATE]


def well_attested(words: pd.DataFrame) -> pd.DataFrame:
    """The pairs that several dictionaries rate on both sides or, if there are none, all."""
    kept = words[(words.first_dictionaries > 1) & (words.second_dictionaries > 1)]
    return kept if len(kept) else words
