"""Directed networks on one thread: the motif test against igraph, and how time grows. `python benches/directed.py`."""

import random
from collections.abc import Callable
from functools import partial

import igraph as ig
import numpy as np

import topotype
from timing import duration, seconds, table, times, typical

SAMPLES = 100


def ours(graph: ig.Graph) -> topotype.Graph:
    return topotype.Graph.from_edges(np.array(graph.get_edgelist()), nodes=graph.vcount(), directed=True)


def with_igraph(graph: ig.Graph) -> None:
    for _ in range(SAMPLES):
        copy = graph.copy()
        copy.rewire(10 * copy.ecount())
        copy.triad_census()


def motif_test() -> str:
    """The census of 100 rewirings, each of ten swap trials an arc or more."""
    graphs = {
        "random, dense": ig.Graph.Erdos_Renyi(100, m=900, directed=True),
        "random, sparse": ig.Graph.Erdos_Renyi(1000, m=2500, directed=True),
        "preferential": ig.Graph.Barabasi(500, 3, directed=True),
        "heavy tails": ig.Graph.Static_Power_Law(2000, 6000, 2.2, 2.8),
    }
    rows, ratios = [], []
    for name, graph in graphs.items():
        test = partial(topotype.significance, ours(graph), metric="triad_census", null="degree", samples=SAMPLES)
        mine, peer = seconds(partial(test, threads=1)), seconds(partial(with_igraph, graph))
        ratios.append(peer / mine)
        rows.append([name, duration(mine), duration(peer), times(peer / mine)])
    return table(["Motif test", "topotype", "igraph", "Gain"], [*rows, ["Typical", "", "", typical(ratios)]])


def growth() -> str:
    """Every directed measure at once, on shapes that are easy and hard for the levels."""
    shapes: dict[str, Callable[[int], ig.Graph]] = {
        "random": lambda arcs: ig.Graph.Erdos_Renyi(arcs // 4, m=arcs, directed=True),
        "chain": lambda arcs: ig.Graph.Ring(arcs, directed=True, circular=False),
        "tree": lambda arcs: ig.Graph.Barabasi(arcs, 1, directed=True),
        "grid": lambda arcs: ig.Graph.Lattice(
            [int((arcs / 2) ** 0.5)] * 2, directed=True, mutual=False, circular=False
        ),
    }
    measure = partial(topotype.metrics, only="reciprocity,triad_census,trophic_level,bow_tie", threads=1)
    rows = [
        [name, *(duration(seconds(partial(measure, ours(shape(arcs))))) for arcs in (10**4, 10**5, 10**6))]
        for name, shape in shapes.items()
    ]
    return table(["All measures", "10,000 arcs", "100,000", "1,000,000"], rows)


if __name__ == "__main__":
    random.seed(1)
    print(motif_test(), growth(), sep="\n\n")
