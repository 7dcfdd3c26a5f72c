"""The metrics against igraph, NetworKit and rustworkx."""

import multiprocessing
import os
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

import igraph as ig
import networkit as nk
import numpy as np
import rustworkx as rx

import topotype
from timing import duration, seconds, table, times, typical


def shuffled(graph: ig.Graph) -> ig.Graph:
    """The simple graph, numbered at random: a generator's order would hand its locality to whoever keeps it."""
    return graph.simplify().permute_vertices(random.sample(range(graph.vcount()), graph.vcount()))


def families(nodes: int, degree: int) -> dict[str, ig.Graph]:
    """A network of each of several types."""
    cells = np.full((10, 10), 0.1 * degree / nodes) + np.eye(10) * min(9 * degree / nodes, 0.9)
    graphs = {
        "random": ig.Graph.Erdos_Renyi(nodes, m=nodes * degree // 2),
        "small world": ig.Graph.Watts_Strogatz(1, nodes, degree // 2, 0.1),
        "scale free": ig.Graph.Static_Power_Law(nodes, nodes * degree // 2, 2.4),
        "cellular": ig.Graph.SBM(np.minimum(cells, 1).tolist(), [nodes // 10] * 10),
        "geometric": ig.Graph.GRG(nodes, (degree / np.pi / nodes) ** 0.5),
    }
    return {name: shuffled(graph) for name, graph in graphs.items()}


def local_efficiency(graph: ig.Graph) -> None:
    for neighbors in graph.get_adjlist():
        if len(neighbors) > 1:
            graph.induced_subgraph(neighbors).harmonic_centrality()


def igraph_profile(graph: ig.Graph) -> None:
    """The costly part of the 51 metrics; the rest is arithmetic on these."""
    graph.betweenness()
    graph.closeness()
    graph.harmonic_centrality()
    graph.eccentricity()
    with suppress(ig.InternalError):  # ARPACK gives up on a long path
        graph.eigenvector_centrality()
    graph.transitivity_local_undirected()
    graph.constraint()
    local_efficiency(graph)


def our_profile(graph: topotype.Graph) -> float:
    return seconds(lambda: topotype.metrics(graph, threads=1))


def _force(instruction_set: str) -> None:
    os.environ["TOPOTYPE_SIMD"] = instruction_set


def profile() -> str:
    """All 51 metrics on one thread, with the widest instruction set and with AVX2."""
    spawn, rows, ratios = multiprocessing.get_context("spawn"), [], []
    with ProcessPoolExecutor(1, spawn, _force, ("avx2" if os.uname().machine == "x86_64" else "",)) as narrow:
        for nodes, degree in [(250, 8), (250, 40), (3000, 12)]:
            for name, graph in families(nodes, degree).items():
                ours, peer = topotype.as_graph(graph), seconds(partial(igraph_profile, graph))
                took = [our_profile(ours), narrow.submit(our_profile, ours).result()]
                ratios.append([peer / time for time in took])
                size = [f"{nodes:,}", f"{graph.ecount():,}"]
                rows.append([name, *size, duration(peer), duration(took[0]), *map(times, ratios[-1])])
    rows.append(["Geometric mean", "", "", "", "", *map(typical, zip(*ratios, strict=True))])
    return table(["Network", "Nodes", "Edges", "igraph", "topotype", "Gain", "Gain on AVX2"], rows)


def peer_kernels(graph: ig.Graph) -> dict[str, dict[str, Callable[[], object]]]:
    """For each of our families, the peers that have it."""
    kit, worx = nk.Graph(graph.vcount()), topotype.as_graph(graph).to_rustworkx()
    for edge in graph.get_edgelist():
        kit.addEdge(*edge)
    return {
        "betweenness": {
            "igraph": graph.betweenness,
            "NetworKit": lambda: nk.centrality.Betweenness(kit).run(),
            "rustworkx": lambda: rx.betweenness_centrality(worx),
        },
        "closeness": {
            "igraph": graph.closeness,
            "NetworKit": lambda: nk.centrality.Closeness(kit, True, nk.centrality.ClosenessVariant.GENERALIZED).run(),
            "rustworkx": lambda: rx.closeness_centrality(worx),
        },
        "eigenvector": {"igraph": graph.eigenvector_centrality},
        "clustering": {
            "igraph": graph.transitivity_local_undirected,
            "NetworKit": lambda: nk.centrality.LocalClusteringCoefficient(kit, turbo=True).run(),
        },
        "constraint": {"igraph": graph.constraint},
        "local_efficiency": {"igraph": partial(local_efficiency, graph)},
    }


def kernels() -> str:
    """Each kernel alone, against the fastest peer, all on every core."""
    graphs, gains = families(3000, 12), {}
    for graph in graphs.values():
        ours = topotype.as_graph(graph)
        for family, peers in peer_kernels(graph).items():
            best = min(seconds(peer, 0.1) for peer in peers.values())
            gains.setdefault(family, []).append(best / seconds(partial(topotype.metrics, ours, only=family), 0.1))
    rows = [[f"`{family}`", *map(times, ratios), typical(ratios)] for family, ratios in gains.items()]
    return table(["Kernel", *graphs, "Geometric mean"], rows)


def shapes() -> str:
    """Shapes that defeat one method or another, all 51 metrics on one thread."""
    hub = ig.Graph.Star(3000) | ig.Graph.Erdos_Renyi(3000, m=3000)
    roads = ig.Graph.Lattice([60, 60], circular=False)
    roads.delete_edges(random.sample(range(roads.ecount()), roads.ecount() // 3))
    graphs = {
        "path": ig.Graph.Ring(4000, circular=False),
        "ladder": ig.Graph.Lattice([2, 2000], circular=False),
        "ring lattice": ig.Graph.Watts_Strogatz(1, 4000, 3, 0),
        "grid": ig.Graph.Lattice([60, 60], circular=False),
        "road map": roads,
        "cubic lattice": ig.Graph.Lattice([15, 15, 15], circular=False),
        "hub among random ties": hub,
        "500 small components": ig.disjoint_union([ig.Graph.Erdos_Renyi(8, m=12) for _ in range(500)]),
        "density 0.5": ig.Graph.Erdos_Renyi(400, 0.5),
        "directed": ig.Graph.Erdos_Renyi(4000, m=8000, directed=True),
    }
    rows = []
    for name, graph in graphs.items():
        graph = shuffled(graph)
        peer, took = seconds(partial(igraph_profile, graph)), our_profile(topotype.as_graph(graph))
        rows.append([name, f"{graph.vcount():,}", f"{graph.ecount():,}", duration(took), times(peer / took)])
    return table(["Network", "Nodes", "Edges", "topotype", "Gain on igraph"], rows)


def limits() -> str:
    """Edges that the two searches cross each second on one core, counting each source as a plain search would."""
    cached = np.ones(1 << 16, np.int64)
    bandwidth, rows = cached.nbytes / seconds(cached.max), []
    graphs = {**families(3000, 12), "dense": shuffled(ig.Graph.Erdos_Renyi(1000, 0.1))}
    del graphs["geometric"]  # A map is not searched.
    for name, graph in graphs.items():
        ours, row = topotype.as_graph(graph), [name]
        visits = sum(2 * part.vcount() * part.ecount() for part in graph.decompose())
        # Betweenness crosses each edge twice and loads a float; a search for distances loads one bit.
        for only, passes, size in [("betweenness", 2, 8), ("closeness", 1, 1 / 8)]:
            rate = passes * visits / seconds(partial(topotype.metrics, ours, only=only, threads=1))
            row += [f"{rate / 1e9:.1f}", f"{rate * size / bandwidth:.0%}"]
        rows.append(row)
    header = ["Network", "Betweenness, billions", "Of the limit", "Distances, billions", "Of the limit"]
    return f"{table(header, rows)}\n\nOne core streams {bandwidth / 1e9:.0f} GB a second from 512 KB of cache."


def conversion() -> str:
    """All 51 metrics from another library's graph, conversion included."""
    rows = []
    for name, graph in families(250, 8).items():
        peer, foreign = seconds(partial(igraph_profile, graph)), [graph, graph.to_networkx()]
        rows.append([name, *(times(peer / seconds(partial(topotype.metrics, g, threads=1))) for g in foreign)])
    return table(["250 nodes", "From igraph", "From networkx"], rows)
