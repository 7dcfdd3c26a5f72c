"""Weighted measures against networkx and igraph; lengths, repeated edges, bad weights and spanning trees."""

import json
import pickle
import subprocess

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree

import topotype
from support import TOPOTYPE
from topotype import Graph, as_graph, metrics

pytestmark = pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")

PATHS = ["weighted_betweenness", "weighted_closeness", "weighted_average_distance", "weighted_global_efficiency"]
ALL = ["strength", "weighted_clustering", *PATHS, "weighted_modularity"]
SHAPES = {
    "tiny": lambda: nx.path_graph(3),
    "hubs": lambda: nx.barabasi_albert_graph(200, 3, seed=1),
    "complete": lambda: nx.complete_graph(130),
    "pieces": lambda: nx.gnm_random_graph(300, 200, seed=1),
    "lattice": lambda: nx.disjoint_union(nx.grid_2d_graph(16, 40), nx.cycle_graph(9)),
}


def of_nodes(graph, name, **options):
    return metrics(graph, only=name, per_node=True, **options).to_pandas().iloc[:, -1].to_numpy(float)


def made(shape, directed, whole=False, lengths=False):
    rng, plain = np.random.default_rng(1), SHAPES[shape]()
    pairs = np.array(plain.edges)
    if directed:
        pairs = np.concatenate([pairs, pairs[rng.random(len(pairs)) < 0.7, ::-1]])
    weights = rng.integers(2, 5, len(pairs)) / 10 if whole else rng.lognormal(0, 1.5, len(pairs))
    return Graph.from_edges(pairs, nodes=len(plain), directed=directed, weights=weights, lengths=lengths)


def peer_betweenness(graph, lengths):
    peer, n = ig.Graph(graph.node_count, graph.edges().tolist(), graph.directed), graph.node_count
    return np.array(peer.betweenness(weights=lengths.tolist())) * (2 - graph.directed) / (n - 1) / (n - 2)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("tied", [False, True])
def test_paths_match_igraph_and_scipy(shape, directed, tied):
    graph = made(shape, directed, whole=tied, lengths=tied)
    n, lengths = graph.node_count, graph.weights() if tied else 1 / graph.weights()
    assert of_nodes(graph, "weighted_betweenness") == pytest.approx(peer_betweenness(graph, lengths), abs=1e-12)
    distances = dijkstra(csr_array((lengths, graph.edges().T.astype(np.int32)), shape=(n, n)), directed)
    np.fill_diagonal(distances, np.inf)
    reached = np.isfinite(distances)
    totals = distances.sum(axis=1, where=reached)
    closeness = reached.sum(axis=1) ** 2 / (n - 1) / np.where(totals > 0, totals, 1)
    assert of_nodes(graph, "weighted_closeness") == pytest.approx(closeness)
    found = metrics(graph, only=PATHS)
    assert found["weighted_average_distance"] == pytest.approx(distances[reached].mean())
    assert found["weighted_global_efficiency"] == pytest.approx((1 / distances).sum() / n / (n - 1))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("density", [0.05, 0.5])
def test_strength_and_clustering_match_networkx(directed, density):
    peer, rng = nx.gnp_random_graph(120 if density < 0.1 else 30, density, 1, directed), np.random.default_rng(1)
    nx.set_edge_attributes(peer, {edge: rng.lognormal() for edge in peer.edges}, "weight")
    assert of_nodes(peer, "strength") == pytest.approx([value for _, value in peer.degree(weight="weight")])
    assert of_nodes(peer, "weighted_clustering") == pytest.approx(list(nx.clustering(peer, weight="weight").values()))


def test_modularity_finds_communities_that_lie_in_the_weights_alone():
    group = np.arange(60) // 15
    upper = np.triu((1 + 9 * (group[:, None] == group)) * np.random.default_rng(1).lognormal(0, 0.3, (60, 60)), 1)
    planted = nx.community.modularity(nx.from_numpy_array(upper), [np.flatnonzero(group == g) for g in range(4)])
    for unit in (1e-200, 1, 1e200):
        graph = as_graph((upper + upper.T) * unit, correlation=False)
        assert metrics(graph, only="weighted_modularity")["weighted_modularity"] == pytest.approx(planted)


def test_lengths_are_inverse_strengths_and_threads_change_nothing():
    graph = made("lattice", False)
    inverse = Graph.from_edges(graph.edges(), weights=1 / graph.weights(), lengths=True)
    one, many, other = (metrics(g, only=ALL, threads=t).metrics for g, t in [(graph, 1), (graph, 3), (inverse, 1)])
    assert one == many
    assert other == pytest.approx(one)
    assert pickle.loads(pickle.dumps(inverse)).lengths


def test_path_counts_do_not_overflow():
    """A chain of 700 triple diamonds has 3^700 shortest paths from end to end."""
    pairs = [(4 * k + end, 4 * k + middle) for k in range(700) for middle in (1, 2, 3) for end in (0, 4)]
    graph = Graph.from_edges(pairs, weights=np.full(len(pairs), 3.0))
    found = of_nodes(graph, "weighted_betweenness", sample=40)
    assert found == pytest.approx(of_nodes(graph, "betweenness", sample=40), rel=1e-9)


def test_an_edge_too_short_to_add_to_a_distance_still_lies_on_the_path():
    graph = Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 4)], weights=[1, 1e-30, 1e-30, 1], lengths=True)
    assert of_nodes(graph, "weighted_betweenness") * 6 == pytest.approx([0, 3, 4, 3, 0])


def test_paths_that_wind_too_much_for_sweeps_are_still_right():
    """The hub's long edges put a long path's nodes in random order."""
    rng, n = np.random.default_rng(1), 500
    pairs = [(node, node + 1) for node in range(1, n - 1)] + [(0, node) for node in range(1, n)]
    lengths = np.concatenate([rng.uniform(1, 2, n - 2), np.full(n - 1, 1e4) + rng.random(n - 1)])
    graph = Graph.from_edges(pairs, weights=lengths, lengths=True)
    assert of_nodes(graph, "weighted_betweenness") == pytest.approx(peer_betweenness(graph, graph.weights()))


def test_a_sample_estimates_within_its_errors():
    graph = made("lattice", True)
    exact, sampled = metrics(graph, only=PATHS), metrics(graph, only=PATHS, sample=200)
    for name in ("weighted_betweenness_mean", "weighted_closeness_mean", *PATHS[2:]):
        error = sampled.estimates[name]["standard_error"]
        assert 0 < abs(sampled[name] - exact[name]) < 4 * error < exact[name] / 2
    closeness = of_nodes(graph, "weighted_closeness", sample=200)
    known = ~np.isnan(closeness)
    assert known.sum() == 200
    assert closeness[known] == pytest.approx(of_nodes(graph, "weighted_closeness")[known])


@pytest.mark.parametrize(
    ("weight", "words"),
    [(-2, "the weight -2.*min_weight=0.1"), (np.inf, "an infinite weight"), (np.nan, "no numeric weight.*min_weight")],
)
@pytest.mark.parametrize("name", ALL)
def test_a_bad_weight_is_named(weight, words, name):
    edges = [("a", "b", 0.5), ("b", "c", weight), ("c", "d", 3)]
    if name == "strength" and weight < 0:
        assert of_nodes(edges, name).tolist() == [0.5, -1.5, 1, 3]
        return
    with pytest.raises(ValueError, match=f'from "b" to "c" has {words}'):
        metrics(edges, only=name)
    if weight != np.inf:
        assert metrics(edges, only=name, min_weight=0.1).graph["edges"] == 2


def test_repeats_are_summed_or_counted_on_request(tmp_path):
    rows = [("a", "b", 1.5), ("b", "a", 2), ("a", "b", 4), ("b", "c", 1)]
    (path := tmp_path / "log.csv").write_text("from,to,weight\n" + "".join(f"{u},{v},{w}\n" for u, v, w in rows))
    for holder in (rows, path):
        assert as_graph(holder).weights().tolist() == [4, 1]
        assert as_graph(holder, lengths=True).weights().tolist() == [1.5, 1]
        assert as_graph(holder, sum_repeats=True).weights().tolist() == [7.5, 1]
        assert as_graph(holder, sum_repeats=True, directed=True).weights().tolist() == [5.5, 2, 1]
        assert as_graph(holder, sum_repeats=True, weight="none").weights().tolist() == [3, 1]
        assert as_graph(holder, sum_repeats=True, min_weight=5).edge_count == 1
        with pytest.raises(ValueError, match="adds up strengths"):
            as_graph(holder, sum_repeats=True, lengths=True)
    assert as_graph(nx.MultiGraph([row[:2] for row in rows]), sum_repeats=True).weights().tolist() == [3, 1]
    command = [*TOPOTYPE, "metrics", path, "--sum-repeats", "--only", "strength_max", "--json"]
    assert json.loads(subprocess.check_output(command))["metrics"]["strength_max"] == 8.5
    with pytest.raises(ValueError, match="when you first make it"):
        as_graph(as_graph(rows), sum_repeats=True)


def correlations(seed, nodes=40):
    return np.corrcoef(np.random.default_rng(seed).normal(size=(nodes, 60)))


def edge_set(pairs):
    return {tuple(sorted(pair)) for pair in np.asarray(pairs).tolist()}


def test_a_spanning_tree_is_filled_up_with_the_strongest_edges():
    matrix = correlations(1)
    tree = edge_set(np.transpose(minimum_spanning_tree(np.triu(2 - matrix, 1)).nonzero()))
    others = sorted(edge_set(np.transpose(np.triu_indices(40, 1))) - tree, key=lambda pair: -matrix[pair])
    for options, more in [({}, 0), ({"density": 0.01}, 0), ({"density": 0.1}, 78 - 39), ({"min_weight": 0.9}, 0)]:
        graph = as_graph(matrix, spanning_tree=True, **options)
        assert (
            edge_set(graph.edges()) == tree | set(others[:more]) == edge_set(pickle.loads(pickle.dumps(graph)).edges())
        )
    distances = as_graph(1 - matrix.round(12), lengths=True, density=0.1, spanning_tree=True)
    assert edge_set(distances.edges()) == tree | set(others[:39])


def test_equal_edges_stay_in_the_tree_together():
    edges = [(0, 1, 5), (1, 2, 5), (0, 2, 4), (0, 3, 1), (1, 3, 1), (4, 5, 2)]
    assert edge_set(as_graph(edges, spanning_tree=True).edges()) == {(0, 1), (1, 2), (0, 3), (1, 3), (4, 5)}


def test_the_tree_reaches_sweeps_comparisons_and_the_null():
    cut = {"density": [0.05, 0.06], "spanning_tree": True}
    steps = metrics(correlations(1), only="connectedness", **cut).steps
    assert [step["metrics"]["connectedness"] for step in steps] == [1, 1]
    groups = topotype.compare(
        [correlations(seed) for seed in range(6)], list("aaabbb"), metric="connectedness", per_subject=True, **cut
    )
    assert groups.to_pandas()["connectedness"].tolist() == [1] * 12
    for threshold in ({"density": 0.06}, {"min_weight": 0.3}, {}):
        graph = as_graph(correlations(1), spanning_tree=True, **threshold)
        sample = topotype.randomize(graph, null="correlation", seed=1)
        assert nx.is_connected(sample.to_networkx())
        assert "min_weight" in threshold or sample.edge_count == graph.edge_count


def test_directed_modularity_keeps_both_arcs_of_a_pair():
    group = np.arange(40) % 4
    weights = np.random.default_rng(1).uniform(0.5, 2, (40, 40)) * np.where(group[:, None] == group, 10, 1)
    np.fill_diagonal(weights, 0)
    network = nx.from_numpy_array(weights, create_using=nx.DiGraph)
    planted = nx.community.modularity(network, [np.flatnonzero(group == g) for g in range(4)])
    assert metrics(weights, only="weighted_modularity")["weighted_modularity"] == pytest.approx(planted)
