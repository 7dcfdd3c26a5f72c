"""Weighted shortest paths, against the faster of igraph and NetworKit."""

from functools import partial

import igraph as ig
import networkit as nk
import numpy as np

import topotype
from timing import duration, seconds, table, times, typical


def by_igraph(graph: ig.Graph, lengths: list[float]) -> object:
    """Betweenness and mean distance."""
    return graph.betweenness(weights=lengths), graph.average_path_length(weights=lengths)


def by_networkit(graph: nk.Graph) -> object:
    """Betweenness and all distances."""
    return nk.centrality.Betweenness(graph).run(), nk.distance.APSP(graph).run()


def weighted_paths() -> str:
    """Exact weighted betweenness and mean distance, on lognormal lengths or on whole ones, whose paths often tie."""
    rng = np.random.default_rng(1)
    hubs = topotype.generate("barabasi-albert", nodes=3000, links=5, seed=1).to_igraph()
    cases = [
        ("Scale-free, 3,000 nodes", hubs, False),
        ("The same, lengths 1 to 3", hubs, True),
        ("Square lattice, 3,025 nodes", ig.Graph.Lattice([55, 55], circular=False), False),
        ("Complete, 400 nodes", ig.Graph.Full(400), False),
    ]
    rows, gains = [], []
    for name, peer, whole in cases:
        pairs = peer.get_edgelist()
        lengths = (rng.integers(1, 4, len(pairs)) if whole else rng.lognormal(0, 1, len(pairs))).tolist()
        graph, other = topotype.Graph.from_edges(pairs, weights=lengths, lengths=True), nk.Graph(peer.vcount(), True)
        for (u, v), length in zip(pairs, lengths, strict=True):
            other.addEdge(u, v, length)
        took = seconds(partial(topotype.metrics, graph, only=["weighted_betweenness", "weighted_average_distance"]))
        gains.append(min(seconds(partial(by_igraph, peer, lengths)), seconds(partial(by_networkit, other))) / took)
        rows.append([name, duration(took), times(gains[-1])])
    return table(["Network", "Time", "Gain"], [*rows, ["Geometric mean", "", typical(gains)]])
