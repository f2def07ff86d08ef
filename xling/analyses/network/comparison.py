"""Two networks of matched concepts."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from xling.analyses.network.matching import MatchedNetworks
from xling.analyses.network.measures import comparison
from xling.analyses.network.measures.comparison import lined_up
from xling.analyses.network.measures.graph import Graph
from xling.analyses.network.measures.hierarchy import Hierarchy
from xling.analyses.network.measures.percolation import percolate
from xling.analyses.network.measures.scaling import spring_layout
from xling.analyses.network.result import MOST_NAMES, Network
from xling.analyses.network.tables import SHARES, Settings
from xling.errors import InputError
from xling.provenance import sign
from xling.report.blocks import Plot, Section, Table
from xling.report.cells import cell, is_missing
from xling.report.result import Result
from xling.wording import counted, listed

_OF_EACH = ["name", "clusters", "threshold", "values", "scale", "model_made"]
_TRANSLATED = "Concepts were matched by translation. The table of concepts lists the pairs."
_EQUAL_SHARES = (
    "Equal numbers need not mean equal likeness in two networks, so each keeps the same share of its links: "
    "the share that divides the two best. --threshold sets one value for both."
)


class NetworkComparison(Result):
    title = "Two networks of concepts"
    printed_rows = 10

    concepts: pd.DataFrame
    """Each matched concept with its nearest neighbours in both networks, the most different first."""
    mantel: dict[str, float]
    omega: float
    omega_by_share: pd.DataFrame
    cluster_matches: pd.DataFrame
    unmatched: dict[str, list[str]]
    first: Network
    """The first network, of the matched concepts only."""
    second: Network

    def data(self) -> dict[str, Any]:
        sides = {"first": self.first, "second": self.second}
        brief = {side: {name: getattr(item, name) for name in _OF_EACH} for side, item in sides.items()}
        return super().data() | brief

    def printed_tables(self) -> dict[str, Any]:
        table = self.concepts
        to_first = dict(zip(table["second"], table["first"], strict=True))
        rows = []
        for row in table.to_dict("records"):
            one, other = row["first_neighbours"], row["second_neighbours"]
            shared = set(one) & {to_first[name] for name in other}
            rows.append(
                {
                    "concept": _both_names(row["first"], row["second"]),
                    "overlap": row["overlap"],
                    "near_only_in_first": [name for name in one if name not in shared],
                    "near_only_in_second": [name for name in other if to_first[name] not in shared],
                }
            )
        return {"concepts": pd.DataFrame(rows)}

    def summary(self) -> list[str]:
        first, second, test = self.first, self.second, self.mantel
        answer = (
            f"Over {len(first.graph):,} matched concepts, {first.name} and {second.name} correlate at "
            f"r = {cell(test['r'])} (Mantel test, p = {test['p']:.2g})."
        )
        if is_missing(test["r"]):
            answer = f"{first.name} and {second.name} have too few pairs in common, or too little spread, to correlate."
        clusters = listed(
            [
                f"{item.name} has {counted(len(item.clusters), 'cluster')} at {item.rule}"
                for item in (first, second)
            ]
        )
        if not is_missing(self.omega):
            clusters += f". They agree at omega = {cell(self.omega)}, where 1 is the same and 0 is chance"
        differing = self.concepts[self.concepts["overlap"] < 1][:3]
        names = list(map(_both_names, differing["first"], differing["second"]))
        neighbours = (
            f"The nearest neighbours differ most for {listed(names)}."
            if names
            else "Every concept has the same nearest neighbours in both."
        )
        left_out = [
            f"Left out of {item.name} for want of a match: {listed(names, MOST_NAMES)}."
            for item, names in zip((first, second), self.unmatched.values(), strict=True)
            if names
        ]
        return [answer, f"{clusters}.", neighbours, *left_out]

    def sections(self) -> list[Section]:
        from xling.analyses.network.figures import maps, statistics

        first, second = networks = self.first, self.second
        layout = spring_layout([first.graph, second.graph], first.drawings.seed)
        one, other = (item.drawings.view(layout) for item in networks)
        other = replace(other, clusters=lined_up(one.clusters, other.clusters))
        views = {f"{first.name}, at {first.rule}": one, f"{second.name}, at {second.rule}": other}
        graphs, names = [item.graph for item in networks], [item.name for item in networks]
        sides = f"First is {first.name} and second is {second.name}."
        both = Plot(
            "networks",
            partial(maps.networks, views),
            "The two networks. A dot is a concept, and has the same place in both. Stronger links are darker and "
            f"wider. Bands are clusters, and counterparts share a colour. {self.summary()[1]}",
        )
        agreement = Plot(
            "agreement",
            partial(statistics.agreement, graphs, names, self.omega_by_share, first.share),
            "Left: each dot is a pair of concepts. Right: how far the clusters agree as more links are kept; the "
            "dashed line is the share in use. " + self.summary()[0],
        )
        matches = f"Each cluster beside its closest counterpart. {sides}"
        neighbours = f"The concepts whose neighbours differ most come first. {sides}"
        by_share = Table(
            "omega_by_share",
            self.omega_by_share,
            "Agreement of the clusters at each share of links",
            folded=True,
        )
        return [
            Section("The networks", [both]),
            Section(
                "Agreement", [agreement, Table("cluster_matches", self.cluster_matches, matches), by_share]
            ),
            Section("Neighbours", [Table("concepts", self.concepts, neighbours, 50)]),
            Section("Move the threshold", [item.drawings.slider(layout) for item in networks]),
            Section(
                "Hierarchies",
                [
                    first.drawings.dendrogram("first-dendrogram"),
                    second.drawings.dendrogram("second-dendrogram"),
                ],
            ),
        ]


def compare_networks(
    matched: MatchedNetworks, threshold: float | None, settings: Settings
) -> NetworkComparison:
    graphs = [item.graph for item in matched.networks]
    if threshold is not None and graphs[0].kind != graphs[1].kind:
        raise InputError("One threshold cannot serve both similarities and distances. Leave --threshold out.")
    trees = [percolate(graph, settings.clique_size) for graph in graphs]
    if threshold is None:
        share = comparison.common_share(graphs, trees)
        levels = [graph.roundest(graph.level_keeping(share)) for graph in graphs]
    else:
        levels = [graph.level(threshold) for graph in graphs]
    first, second = (
        Network.at(*side, settings) for side in zip(levels, matched.networks, trees, strict=True)
    )
    clusters = list(map(Hierarchy.clusters, trees, levels))
    signed = {
        f"{name}{side + 1}": value
        for side, item in enumerate((first, second))
        for name, value in matched.networks[side].signed(item.threshold).items()
    }
    return NetworkComparison(
        provenance=sign(**signed, matched=matched.by, clique=settings.clique_size, seed=settings.seed),
        notes=(
            *first.notes,
            *second.notes,
            *([] if matched.by == "label" else [_TRANSLATED]),
            *([_EQUAL_SHARES] if threshold is None else []),
        ),
        concepts=comparison.neighbour_table(*graphs),
        mantel=comparison.mantel(graphs[0].strengths, graphs[1].strengths, settings.seed),
        omega=comparison.omega(clusters[0], clusters[1], len(graphs[0])),
        omega_by_share=_omega_by_share(graphs, trees, first.share),
        cluster_matches=_cluster_matches(graphs, clusters),
        unmatched=matched.unmatched,
        first=first,
        second=second,
    )


def _omega_by_share(graphs: list[Graph], trees: list[Hierarchy], in_use: float) -> pd.DataFrame:
    shares = np.union1d(SHARES, in_use)
    first, second = (graph.level_keeping(shares) for graph in graphs)
    omegas = [
        comparison.omega(trees[0].clusters(one), trees[1].clusters(other), len(graphs[0]))
        for one, other in zip(first, second, strict=True)
    ]
    thresholds = {"first_threshold": graphs[0].sign * first, "second_threshold": graphs[1].sign * second}
    return pd.DataFrame({"share": shares, **thresholds, "omega": omegas})


def _cluster_matches(graphs: list[Graph], clusters: list[list[list[int]]]) -> pd.DataFrame:
    """Each cluster of either network, beside the cluster of the other that is most like it."""
    matches = {}
    for side in 0, 1:
        for members in clusters[side]:
            closest, jaccard = comparison.closest_cluster(members, clusters[1 - side])
            pair = (tuple(members), tuple(closest))
            matches[pair[::-1] if side else pair] = jaccard
    rows = [
        (graphs[0].names(one), graphs[1].names(other), jaccard) for (one, other), jaccard in matches.items()
    ]
    table = pd.DataFrame(rows, columns=["first", "second", "jaccard"])
    return table.sort_values("jaccard", ascending=False, kind="stable", ignore_index=True)


def _both_names(first: str, second: str) -> str:
    return first if first == second else f"{first} ({second})"
