"""The report on one network."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from xling.analyses.network.attributes import PLANE
from xling.analyses.network.figures import maps, statistics, structure
from xling.analyses.network.loading import LoadedNetwork
from xling.analyses.network.measures import raters, scaling
from xling.analyses.network.measures.hierarchy import Hierarchy
from xling.analyses.network.tables import NetworkTables
from xling.report.blocks import Block, Plot, Section, Table, Widget
from xling.wording import counted

_LEAVES, _TRIPLETS, _TRIPLETS_IN_PLANE, _PAIRS_IN_PLANE, _RATERS, _ATTRIBUTES = 30, 16, 4, 15, 4, 3


@dataclass(frozen=True, eq=False)
class Drawings:
    network: NetworkTables
    loaded: LoadedNetwork
    hierarchy: Hierarchy
    seed: int

    @cached_property
    def layout(self) -> np.ndarray:
        return scaling.spring_layout([self.loaded.graph], self.seed)

    @cached_property
    def attributes(self) -> list[pd.Series]:
        """The ones that colour figures, valence first."""
        table = self.loaded.attributes.dropna(axis="columns", how="all")
        return [table[name] for name in sorted(table, key=lambda name: name != "valence")[:_ATTRIBUTES]]

    @property
    def attribute(self) -> pd.Series | None:
        return next(iter(self.attributes), None)

    def view(self, points: np.ndarray, attribute: pd.Series | None = None) -> maps.NetworkView:
        level, colouring = self.network.level, self.attribute if attribute is None else attribute
        return maps.NetworkView(self.loaded.graph, points, level, self.hierarchy.clusters(level), colouring)

    def slider(self, points: np.ndarray) -> Widget:
        return Widget(
            "network/templates/slider.html",
            maps.slider_context(self.view(points), self.hierarchy, self.loaded.name),
        )

    def dendrogram(self, name: str) -> Block:
        if not (leaves := self.hierarchy.leaves()):
            return f"{self.loaded.name} has no cluster at any threshold."
        draw = partial(
            structure.dendrogram,
            self.loaded.graph,
            self.hierarchy,
            leaves[:_LEAVES],
            self.network.level,
            self.attribute,
        )
        chosen = (
            f" These are the {_LEAVES} longest-lived of {len(leaves):,} leaves."
            if len(leaves) > _LEAVES
            else ""
        )
        caption = (
            f"The clusters of {self.loaded.name} break up as the threshold tightens. A disc's area is the "
            "cluster's size, and a branch ends with the concepts that hold together longest. The dashed line is "
            f"the threshold in use.{chosen}"
        )
        return Plot(name, draw, caption)

    def sections(self) -> list[Section]:
        network = self.network
        hierarchy = Table("hierarchy", network.hierarchy, "Every cluster of every threshold", 60, folded=True)
        sections = [
            Section("The network", self._network()),
            Section("Move the threshold", [self.slider(self.layout)]),
            Section("Hierarchy", [self.dendrogram("dendrogram"), hierarchy]),
            Section("Map", self._map()),
            Section("Triplets", self._triplets()),
            Section("Triangles", self._triangles()),
        ]
        if self.loaded.ratings is not None and network.raters is not None:
            sections.append(Section("Raters", self._raters(self.loaded.ratings, network.raters)))
        return sections

    def _network(self) -> list[Block]:
        network, title = self.network, f"{self.loaded.name}, at {self.network.rule}"
        caption = (
            "Dots are concepts and lines are links. Stronger links are darker and wider; their lengths mean "
            "nothing. Bands of colour are clusters. " + network.summary()[0]
        )
        if self.attribute is not None and self.attribute.isna().any():
            caption += f" The {self.attribute.name} of a grey concept is unknown."
        recoloured = [
            Plot(
                f"network-{number}",
                partial(maps.networks, {title: self.view(self.layout, attribute)}),
                f"The network of {self.loaded.name} again, with each concept's dot coloured by its {attribute.name}. "
                "Lines are links, and bands are clusters.",
            )
            for number, attribute in enumerate(self.attributes[1:], 2)
        ]
        return [
            Plot("network", lambda: maps.networks({title: self.view(self.layout)}), caption),
            *recoloured,
            Table("members", network.members, "The members of each cluster", 200, folded=True),
            Table("links", network.links, "The links, strongest first", 100, folded=True),
        ]

    def _map(self) -> list[Block]:
        concepts, stress = self.network.concepts, self.network.stress
        draw = partial(maps.scaled_map, self.view(concepts[["x", "y"]].to_numpy()), stress)
        caption = (
            "The concepts as dots, placed as near to their rated distances as a plane allows. The stress is "
            f"{stress:.3f}, and 0 would be exact. "
            "Outlines are clusters, and may pass over concepts that are not members."
        )
        return [
            Plot("map", draw, caption),
            Table(
                "concepts", concepts, "Each concept's links, clusters and place on the map", 100, folded=True
            ),
        ]

    def _triplets(self) -> list[Block]:
        network = self.network
        blocks: list[Block] = ["No triplet is imbalanced."]
        if network.triplet_count:
            draw = partial(structure.triplets, network.graph, network.triplets[:_TRIPLETS], self.attribute)
            caption = (
                "The most imbalanced triplets, with each pair's value. The concept on top is very like both "
                f"others, which are unlike each other. The network has {network.triplet_count:,}."
            )
            blocks = [
                Plot("triplets", draw, caption),
                Table(
                    "triplets", network.triplets, "Concepts that are very like two unlike others", folded=True
                ),
            ]
        if network.distant_pairs is not None:
            blocks += self._plane(network.distant_pairs)
        return blocks

    def _plane(self, distant: pd.DataFrame) -> list[Block]:
        graph, points = self.loaded.graph, self.loaded.attributes[PLANE].to_numpy()
        placed = graph.names(np.flatnonzero(~np.isnan(points).any(axis=1)))
        corners = self.network.triplets[["centre", "first", "second"]]
        triplets = corners[corners.isin(placed).all(axis="columns")][:_TRIPLETS_IN_PLANE].to_numpy()
        panels = {
            "The most imbalanced triplets": [
                (row[side], row[side - 1]) for row in triplets for side in range(3)
            ],
            "Alike, yet far apart": distant[["first", "second"]][:_PAIRS_IN_PLANE].to_numpy().tolist(),
        }
        blocks: list[Block] = []
        if panels := {title: pairs for title, pairs in panels.items() if pairs}:
            caption = (
                "Similarities that valence and intensity, here from 0 to 1, do not explain. Dots are concepts, and "
                "darker lines join more alike ones. Of the pairs that are rated very alike, "
                f"{len(distant) or 'none'} lie far apart in this plane."
            )
            blocks.append(Plot("plane", partial(maps.plane, graph, points, panels), caption))
        if distant.empty:
            return [*blocks, "No like pair is far apart in valence and intensity."]
        return [
            *blocks,
            Table("distant_pairs", distant, "Like pairs that are far apart in valence and intensity"),
        ]

    def _triangles(self) -> list[Block]:
        network = self.network
        caption = (
            "Left: the values of all pairs. Right: triangles against chance at each threshold. "
            "Clusters rest on triangles. A z-score far above 2 means more triangles than random links give "
            "(Erdős–Rényi), or random links that leave each concept as many as it has (configuration model). "
            f"The dashed line is the threshold in use, which leaves "
            f"{counted(int(network.triangles_here['triangles']), 'triangle')}."
        )
        draw = partial(statistics.triangles, network.graph, network.triangles, network.threshold)
        table = Table(
            "triangles", network.triangles, "Triangles against chance at each threshold", folded=True
        )
        return [Plot("triangles", draw, caption), table]

    def _raters(self, ratings: pd.DataFrame, table: pd.DataFrame) -> list[Block]:
        network = self.network
        reliability = partial(statistics.reliability, network.graph, network.pairs, raters.repeats(ratings))
        own = partial(self._own_networks, ratings, table)
        return [
            Plot(
                "reliability",
                reliability,
                "The standard error of each pair's mean: dots are pairs, and the line follows their average. If pairs "
                "were rated twice, a second panel sets the two ratings against each other, with larger dots for more.",
            ),
            Plot(
                "raters",
                own,
                "The networks of single raters at the same threshold. Dots are concepts, and lines are links. "
                f"The raters have from {table['links'].min():,} to {table['links'].max():,} links.",
            ),
            Table("raters", table, "Each rater, beside the rest.", 100),
            Table("pairs", network.pairs, "Each pair's mean over the raters", 100, folded=True),
        ]

    def _own_networks(self, ratings: pd.DataFrame, table: pd.DataFrame) -> Figure:
        mean, views = self.view(self.layout), {}
        spread = np.unique(np.linspace(0, len(table) - 1, _RATERS).round().astype(int))
        for rater in table.sort_values("links", kind="stable")["rater"].iloc[spread]:
            own = raters.average(ratings[ratings["rater"] == rater], len(mean.graph))
            views[f"Rater {rater}"] = replace(mean, graph=replace(mean.graph, values=own), clusters=())
        return maps.networks(views, columns=min(2, len(views)))
