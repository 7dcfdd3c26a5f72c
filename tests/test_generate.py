"""The generators, against networkx, igraph and literal simulations of their definitions."""

import math
import pickle
import random

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import stats

import topotype


def ours(model, count=1, **parameters):
    samples = (topotype.generate(model, seed=seed, **parameters) for seed in range(count))
    return [ig.Graph(sample.node_count, sample.edges().tolist()) for sample in samples]


def summary(graph):
    degrees = np.array(graph.degree())
    return [graph.ecount(), degrees.std(), (degrees <= 2).mean(), graph.transitivity_avglocal_undirected(mode="zero")]


def assert_alike(mine, theirs, summarise=summary):
    a, b = (np.array([summarise(graph) for graph in graphs], dtype=float) for graphs in (mine, theirs))
    error = np.hypot(stats.sem(a), stats.sem(b))
    assert (abs(a.mean(0) - b.mean(0)) <= 4.5 * error + 1e-9).all(), (a.mean(0), b.mean(0))


def from_networkx(make):
    return lambda seed: ig.Graph(200, list(make(seed).edges))


@pytest.mark.parametrize(
    ("model", "parameters", "peer"),
    [
        ("ring-lattice", {"neighbors": 6}, lambda _: ig.Graph.Watts_Strogatz(1, 200, 3, 0)),
        ("random-gnp", {"p": 0.03}, lambda _: ig.Graph.Erdos_Renyi(200, 0.03)),
        ("random-gnp", {"p": 0.25}, lambda _: ig.Graph.Erdos_Renyi(200, 0.25)),
        ("random-gnm", {"edges": 500}, lambda _: ig.Graph.Erdos_Renyi(200, m=500)),
        (
            "small-world-rewire",
            {"neighbors": 6, "p": 0.3},
            from_networkx(lambda s: nx.watts_strogatz_graph(200, 6, 0.3, s)),
        ),
        (
            "barabasi-albert",
            {"links": 2},
            from_networkx(lambda s: nx.barabasi_albert_graph(200, 2, s, nx.complete_graph(3))),
        ),
        ("duplication-divergence", {"p": 0.4}, from_networkx(lambda s: nx.duplication_divergence_graph(200, 0.4, s))),
        (
            "scale-free-static",
            {"edges": 600, "exponent": 2.3},
            lambda _: ig.Graph.Static_Power_Law(200, 600, 2.3, finite_size_correction=False),
        ),
        (
            "planted-partition",
            {"cells": 5, "p_within": 0.2, "p_between": 0.01},
            from_networkx(lambda s: nx.planted_partition_graph(5, 40, 0.2, 0.01, s)),
        ),
        (
            "core-periphery-block",
            {"core_share": 0.1, "p_core": 0.6, "p_between": 0.1, "p_periphery": 0.004},
            lambda _: ig.Graph.SBM([[0.6, 0.1], [0.1, 0.004]], [20, 180]),
        ),
        ("geometric", {"radius": 0.12}, lambda _: ig.Graph.GRG(200, 0.12)),
        (
            "geometric",
            {"radius": 0.2, "dimensions": 3},
            from_networkx(lambda s: nx.random_geometric_graph(200, 0.2, 3, seed=s)),
        ),
        ("grid", {"columns": 20}, lambda _: ig.Graph.Lattice([20, 10], circular=False)),
    ],
)
def test_samples_are_like_a_peers(model, parameters, peer):
    random.seed(1)
    assert_alike(ours(model, 60, nodes=200, **parameters), [peer(seed) for seed in range(60)])


def distances(nodes, dimensions):
    if dimensions == 2:
        places = np.array(divmod(np.arange(nodes), math.isqrt(nodes))).T
        return abs(places[:, None] - places).sum(2)
    gaps = abs(np.arange(nodes)[:, None] - np.arange(nodes))
    return np.minimum(gaps, nodes - gaps)


def with_contacts(distance, near, counts, exponent, rng):
    joined = near | near.T | (distance == 0)
    for u, count in enumerate(counts):
        weights = ~joined[u] * np.maximum(distance[u], 1.0) ** -exponent
        chosen = rng.choice(len(joined), count, replace=False, p=weights / weights.sum())
        joined[u, chosen] = joined[chosen, u] = True
    return ig.Graph(len(joined), np.argwhere(np.triu(joined, 1)).tolist())


@pytest.mark.parametrize(("dimensions", "exponent", "p_near"), [(1, 5, 1), (1, 0, 1), (2, 2, 1), (1, 3, 0.4)])
def test_far_contacts_follow_their_definition(dimensions, exponent, p_near):
    rng, distance = np.random.default_rng(1), distances(36, dimensions)
    given = {"nodes": 36, "neighbors": 4, "exponent": exponent}
    if p_near == 1:
        mine = ours("small-world-kleinberg", 150, contacts=3, dimensions=dimensions, **given)
    else:
        mine = ours("small-world-airoldi", 150, p_near=p_near, p_far=0.5, **given)

    def literal():
        near = (distance <= 3 - dimensions) & (rng.random(distance.shape) < p_near)
        return with_contacts(distance, near, [3] * 36 if p_near == 1 else rng.binomial(4, 0.5, 36), exponent, rng)

    def lengths(graph):
        return [*summary(graph), np.log(distance[tuple(np.array(graph.get_edgelist()).T)]).mean()]

    assert_alike(mine, [literal() for _ in mine], lengths)


@pytest.mark.parametrize(
    ("model", "edges"), [("scale-free-distance", 40), ("scale-free-distance", 170), ("scale-free-static", 120)]
)
def test_weighted_pairs_are_drawn_without_replacement(model, edges):
    rng, pairs = np.random.default_rng(1), np.array(np.triu_indices(20, 1)).T
    length = distances(20, 1)[tuple(pairs.T)]
    weights = length**-3.0 if model == "scale-free-distance" else (pairs + 1).prod(1) ** -0.5
    draws = (rng.choice(len(pairs), edges, replace=False, p=weights / weights.sum()) for _ in range(300))

    def shape(graph):
        return [*summary(graph), distances(20, 1)[tuple(np.array(graph.get_edgelist()).T)].mean()]

    assert_alike(
        ours(model, 300, nodes=20, edges=edges, exponent=3), [ig.Graph(20, pairs[d].tolist()) for d in draws], shape
    )


@pytest.mark.parametrize(
    ("model", "parameters"), [("small-world-rewire", {"neighbors": 10, "p": 0.1}), ("holme-kim", {"links": 2, "p": 1})]
)
def test_large_samples_have_the_known_clustering(model, parameters):
    # Barrat and Weigt's formula; and 2/k for each node of degree k, which averages to 2 pi^2 - 19.
    expected = 2 / 3 * 0.9**3 if model == "small-world-rewire" else 2 * math.pi**2 - 19
    (graph,) = ours(model, nodes=40_000, **parameters)
    assert graph.transitivity_avglocal_undirected() == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("p", [0.5, 1])
def test_holme_kim_follows_its_definition(p):
    rng = random.Random(1)

    def literal():
        edges = [(u, v) for u in range(5) for v in range(u)]
        for u in range(5, 120):
            chosen, near = [], []
            while len(chosen) < 4:
                near = [v for v in near if v not in chosen]
                if near and rng.random() < p:
                    chosen.append(rng.choice(near))
                else:
                    chosen.append(rng.choice([v for edge in edges for v in edge if v not in chosen]))
                    near = [a + b - chosen[-1] for a, b in edges if chosen[-1] in (a, b)]
            edges += [(u, v) for v in chosen]
        return ig.Graph(edges)

    assert_alike(ours("holme-kim", 60, nodes=120, links=4, p=p), [literal() for _ in range(60)])


def test_large_preferential_attachment_has_the_known_degrees():
    degrees = np.bincount(topotype.generate("barabasi-albert", nodes=100_000, links=3, seed=1).edges().ravel())
    for k in (3, 4, 8):
        assert (degrees == k).mean() == pytest.approx(24 / (k * (k + 1) * (k + 2)), rel=0.04)


@pytest.mark.parametrize("temperature", [0, 0.6])
def test_girg_follows_its_definition(temperature):
    rng, (rows, columns) = np.random.default_rng(1), np.triu_indices(150, 1)

    def literal():
        weights, places = ((150 * rng.random(150) + 0.5) / 150) ** -0.5, rng.random(150)
        gap = abs(places[rows] - places[columns])
        nearness = weights[rows] * weights[columns] / np.minimum(gap, 1 - gap)
        return nearness / rng.random(len(gap)) ** temperature

    scores = [literal() for _ in range(60)]
    threshold = np.quantile(scores, 1 - 8 / 149)
    theirs = [ig.Graph(150, np.c_[rows, columns][score > threshold].tolist()) for score in scores]
    assert_alike(ours("girg", 60, nodes=150, degree=8, exponent=3, temperature=temperature), theirs)


def test_directed_forms_have_their_arcs():
    def arcs(model, **parameters):
        return nx.DiGraph(topotype.generate(model, nodes=50, directed=True, seed=1, **parameters).edges().tolist())

    assert arcs("random-gnm", edges=50 * 49).number_of_edges() == 50 * 49
    contacts = arcs("small-world-kleinberg", neighbors=4, contacts=2, exponent=1)
    assert {degree for _, degree in contacts.out_degree} == {6}
    assert nx.is_directed_acyclic_graph(arcs("barabasi-albert", links=3))
    assert nx.reciprocity(arcs("ring-lattice", neighbors=4)) == 1


def test_the_mixture_gives_what_stock_generators_cannot():
    (hubs,) = ours("mixture", nodes=2000, degree=8, spread=1.5, tail=0.5, teams=0.9)
    assert hubs.maxdegree() > 150
    assert hubs.transitivity_avglocal_undirected(mode="zero") > 0.5
    (roads,) = ours("mixture", nodes=2000, degree=6, plane=0.6, closure=0.4)
    assert roads.transitivity_undirected() > 0.35
    assert roads.average_path_length() > 12


def test_a_fresh_seed_is_kept_and_shuffling_hides_only_the_order():
    first, second = (topotype.generate("barabasi-albert", nodes=100, links=2) for _ in range(2))
    assert first.seed != second.seed
    shuffled = topotype.generate("barabasi-albert", nodes=100, links=2, seed=first.seed, shuffle=True)
    assert not np.array_equal(first.edges(), shuffled.edges())
    assert ig.Graph(first.edges().tolist()).isomorphic(ig.Graph(shuffled.edges().tolist()))


def test_the_table_drives_python():
    assert [p.name for p in topotype.models()["small-world-rewire"].parameters] == ["nodes", "neighbors", "p"]
    with pytest.raises(ValueError, match="`p_within` is 2, but must be a number from 0 to 1"):
        topotype.generate("cellular-uniform", nodes=9, cells=3, p_within=2, p_between=0)


def test_a_pickled_sample_keeps_its_seed():
    sample = topotype.generate("random-gnm", nodes=8, edges=10)
    assert pickle.loads(pickle.dumps(sample)).seed == sample.seed
