"""One network at one threshold, and the tables that describe it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from xling.analyses.network.attributes import PLANE
from xling.analyses.network.loading import LoadedNetwork
from xling.analyses.network.measures import raters, scaling, triangles
from xling.analyses.network.measures.graph import Graph, Kind
from xling.analyses.network.measures.hierarchy import Hierarchy
from xling.provenance import sign
from xling.report.result import Result

SHARES = np.array([0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])
"""The shares of the links at which a measure is followed across thresholds."""
_SAMPLES_HERE, _SAMPLES_ELSEWHERE, _REWIRED_AT_ALL_SHARES = 1_000, 200, 60
_ON_DEMAND = "members links hierarchy triangles triplets triplet_count distant_pairs stress concepts"
_WITH_RATERS = "raters consistency pairs"


@dataclass(frozen=True)
class Settings:
    clique_size: int
    seed: int


class NetworkTables(Result):
    title = "A network of concepts"

    clusters: list[list[str]]
    threshold: float
    values: Kind
    scale: tuple[float, float]
    clique_size: int
    model_made: bool
    _loaded: LoadedNetwork
    _hierarchy: Hierarchy
    _seed: int

    @classmethod
    def at(
        cls, level: float, loaded: LoadedNetwork, hierarchy: Hierarchy, settings: Settings, *notes: str
    ) -> Self:
        graph = loaded.graph
        threshold = graph.sign * level
        return cls(
            provenance=sign(**loaded.signed(threshold), clique=settings.clique_size, seed=settings.seed),
            notes=(*loaded.notes, *notes),
            clusters=list(map(graph.names, hierarchy.clusters(level))),
            threshold=threshold,
            values=graph.kind,
            scale=graph.scale,
            clique_size=settings.clique_size,
            model_made=loaded.model_made,
            _loaded=loaded,
            _hierarchy=hierarchy,
            _seed=settings.seed,
        )

    @property
    def name(self) -> str:
        return self._loaded.name

    @property
    def graph(self) -> Graph:
        return self._loaded.graph

    @property
    def level(self) -> float:
        return self.graph.sign * self.threshold

    @property
    def share(self) -> float:
        """The share of the rated pairs that are links."""
        return float(self.graph.link_count(self.level) / len(self.graph.ranked_strengths))

    def clusters_at(self, threshold: float) -> list[list[str]]:
        """The clusters at another threshold, read from the hierarchy."""
        return list(map(self.graph.names, self._hierarchy.clusters(self.graph.level(threshold))))

    @cached_property
    def members(self) -> pd.DataFrame:
        """A row for each concept of each cluster."""
        rows = [(number, concept) for number, cluster in enumerate(self.clusters, 1) for concept in cluster]
        return pd.DataFrame(rows, columns=["cluster", "concept"])

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """The average network, strongest pair first. With raters, each mean has its standard error."""
        first, second = self.graph.ranked_pairs
        table = pd.DataFrame({"first": first, "second": second, "value": self.graph.values[first, second]})
        if self._loaded.ratings is not None:
            table = table[raters.PAIR].merge(raters.pair_means(self._loaded.ratings), how="left")
        names = np.array(self.graph.concepts, object)
        return table.assign(first=names[first], second=names[second])

    @property
    def links(self) -> pd.DataFrame:
        """The pairs that stay at the threshold."""
        return self.pairs[: self.graph.link_count(self.level)]

    @cached_property
    def hierarchy(self) -> pd.DataFrame:
        """Every cluster of every threshold. It holds from `threshold` until it becomes `parent`, at `until`."""
        tree, stages = self._hierarchy, range(len(self._hierarchy.stages))
        columns = {
            "cluster": stages,
            "parent": pd.array([tree.parents.get(stage) for stage in stages], "Int64"),
            "threshold": self.graph.sign * tree.levels,
            "until": self.graph.sign * np.where(np.isinf(tree.ends), np.nan, tree.ends),
            "concepts": [self.graph.names(tree.members(stage)) for stage in stages],
        }
        return pd.DataFrame(columns)

    @cached_property
    def triangles_here(self) -> dict[str, float]:
        """The row of `triangles` for this threshold."""
        return triangles.against_chance(self.graph, self.level, self._seed, _SAMPLES_HERE)

    @cached_property
    def triangles(self) -> pd.DataFrame:
        """Triangles at several thresholds, against random links and against links with the same degrees."""
        samples = _SAMPLES_ELSEWHERE if len(self.graph) <= _REWIRED_AT_ALL_SHARES else 0
        here = self.graph.link_count(self.level)
        levels = {level for level in self.graph.level_keeping(SHARES) if self.graph.link_count(level) != here}
        others = [triangles.against_chance(self.graph, level, self._seed, samples) for level in levels]
        return pd.DataFrame([self.triangles_here, *others]).sort_values("links", ignore_index=True)

    @cached_property
    def _triplets(self) -> tuple[pd.DataFrame, int]:
        return triangles.imbalanced_triplets(self.graph)

    @property
    def triplets(self) -> pd.DataFrame:
        """Concepts that are very like two others, which are unlike each other."""
        return self._triplets[0]

    @property
    def triplet_count(self) -> int:
        return self._triplets[1]

    @cached_property
    def distant_pairs(self) -> pd.DataFrame | None:
        """Like concepts that are far apart in valence and intensity, if both are known."""
        attributes = self._loaded.attributes
        if not set(PLANE) <= set(attributes):
            return None
        return triangles.distant_pairs(self.graph, attributes[PLANE].to_numpy())

    @cached_property
    def _map(self) -> tuple[np.ndarray, float]:
        return scaling.metric_map(scaling.distances(self.graph), self._seed)

    @property
    def stress(self) -> float:
        return self._map[1]

    @cached_property
    def concepts(self) -> pd.DataFrame:
        """Each concept's links and clusters, its place on the scaled map, and its attributes on [0, 1]."""
        numbers = self.members.groupby("concept")["cluster"].agg(list)
        columns = {
            "concept": self.graph.concepts,
            "links": self.graph.links(self.level).sum(axis=1),
            "clusters": [numbers.get(concept, []) for concept in self.graph.concepts],
            "x": self._map[0][:, 0],
            "y": self._map[0][:, 1],
        }
        attributes = self._loaded.attributes.rename(columns={name: f"{name}_attribute" for name in columns})
        return pd.DataFrame(columns).join(attributes)

    @cached_property
    def raters(self) -> pd.DataFrame | None:
        ratings = self._loaded.ratings
        return None if ratings is None else raters.rater_table(ratings, self.graph.sign, self.level)

    @cached_property
    def consistency(self) -> dict[str, float] | None:
        """The agreement of raters with themselves, over the pairs that they rated again."""
        ratings = self._loaded.ratings
        return None if ratings is None else raters.consistency(raters.repeats(ratings))

    def data(self) -> dict[str, Any]:
        names = _ON_DEMAND.split() + (_WITH_RATERS.split() if self._loaded.ratings is not None else [])
        return super().data() | {name: getattr(self, name) for name in names}

    def printed_tables(self) -> dict[str, Any]:
        return {"triplets": self.triplets[:10]} if self.triplet_count else {}

    @property
    def rule(self) -> str:
        """The threshold in words."""
        bound = "similarity of at least" if self.values == "similarities" else "distance of at most"
        return f"a {bound} {self.threshold:z.12g}"
