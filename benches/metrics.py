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

import lifelike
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
    graph.closeness(mode="out")
    graph.harmonic_centrality(mode="out")
    graph.eccentricity(mode="out")
    graph.constraint()
    undirected = graph.as_undirected() if graph.is_directed() else graph
    with suppress(ig.InternalError):  # ARPACK gives up on a long path
        undirected.eigenvector_centrality()
    undirected.transitivity_local_undirected()
    local_efficiency(undirected)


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
        "hub among random edges": hub,
        "500 small components": ig.disjoint_union([ig.Graph.Erdos_Renyi(8, m=12) for _ in range(500)]),
        "density 0.5": ig.Graph.Erdos_Renyi(400, 0.5),
        "directed": ig.Graph.Erdos_Renyi(4000, m=8000, directed=True),
    }
    return _profiles(graphs)


def _profiles(graphs: dict[str, ig.Graph]) -> str:
    rows, gains = [], []
    for name, graph in graphs.items():
        graph = shuffled(graph)
        peer, took = seconds(partial(igraph_profile, graph)), our_profile(topotype.as_graph(graph))
        gains.append(peer / took)
        rows.append([name, f"{graph.vcount():,}", f"{graph.ecount():,}", duration(took), times(gains[-1])])
    rows.append(["Geometric mean", "", "", "", typical(gains)])
    return table(["Network", "Nodes", "Edges", "topotype", "Gain on igraph"], rows)


def real_shapes() -> str:
    """Directed and two-mode networks like real ones, all 51 metrics on one thread."""
    return _profiles(
        {
            "small food web": lifelike.food_web(80),
            "food web": lifelike.food_web(500),
            "small gene network": lifelike.gene_regulation(400),
            "gene network": lifelike.gene_regulation(4000),
            "metabolism": lifelike.metabolism(1200),
            "citations": lifelike.citations(3000),
            "bow-tie of links": lifelike.bow_tie(3000),
            "trust": lifelike.trust(2000),
            "one-way streets": lifelike.streets(2500),
            "pollination (two modes)": lifelike.pollination(800),
            "authorship (two modes)": lifelike.authorship(3000),
        }
    )


def real_weights() -> str:
    """Weighted betweenness and closeness on networks like real ones, on one thread."""
    graphs = {"flights": lifelike.flights(1500), "messages": lifelike.messages(1500), "roads": lifelike.roads(1600)}
    rows = []
    for name, graph in graphs.items():
        graph = graph.permute_vertices(random.sample(range(graph.vcount()), graph.vcount()))
        lengths, kind = graph.es["length"], {"nodes": graph.vcount(), "directed": graph.is_directed()}
        ours = topotype.Graph.from_edges(graph.get_edgelist(), weights=lengths, lengths=True, **kind)
        took = seconds(partial(topotype.metrics, ours, only="weighted_betweenness,weighted_closeness", threads=1))
        peer = seconds(partial(graph.betweenness, weights=lengths))
        peer += seconds(partial(graph.closeness, mode="out", weights=lengths))
        rows.append([name, f"{graph.vcount():,}", f"{graph.ecount():,}", duration(took), times(peer / took)])
    return table(["Network", "Nodes", "Edges", "topotype", "Gain on igraph"], rows)


def extremes() -> str:
    """Shapes on which a careless method takes quadratic time or worse, at two sizes, on every core."""

    def leaves_joined(nodes: int) -> ig.Graph:
        graph = ig.Graph.Star(nodes)
        graph.add_edges([random.sample(range(1, nodes), 2) for _ in range(nodes // 100)])
        return graph

    cases: dict[str, tuple[Callable[[int], ig.Graph], int | None]] = {
        "star": (ig.Graph.Star, None),
        "star with 1% more edges": (leaves_joined, None),
        "directed star": (partial(ig.Graph.Star, mode="in"), None),
        "three hubs joined to all others": (lambda nodes: ig.Graph.Full_Bipartite(3, nodes - 3), None),
        "path, `--sample 32`": (partial(ig.Graph.Ring, circular=False), 32),
        "ladder, `--sample 32`": (lambda nodes: ig.Graph.Lattice([2, nodes // 2], circular=False), 32),
    }
    rows = []
    for name, (make, sample) in cases.items():
        graphs = (topotype.as_graph(make(nodes)) for nodes in (10**5, 10**6))
        rows.append([name, *(duration(seconds(partial(topotype.metrics, graph, sample=sample))) for graph in graphs)])
    return table(["All 51 metrics", "100,000 nodes", "1 million"], rows)


def growth() -> str:
    """The directed and two-mode measures at three sizes, on one thread."""
    cases = {
        "trust": (lifelike.trust, ["triad_census", "trophic_level", "bow_tie", "constraint"]),
        "authorship": (lifelike.authorship, ["nestedness", "bipartite_modularity", "square_clustering"]),
    }
    rows = []
    for name, (make, measures) in cases.items():
        graphs = [topotype.as_graph(shuffled(make(nodes))) for nodes in (2000, 20_000, 200_000)]
        for only in measures:
            took = (seconds(partial(topotype.metrics, graph, only=only, threads=1), 0.1) for graph in graphs)
            rows.append([name, f"`{only}`", *map(duration, took)])
    return table(["Network", "Measure", "2,000 nodes", "20,000", "200,000"], rows, names=2)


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
