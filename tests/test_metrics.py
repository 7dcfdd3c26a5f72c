"""The metrics against networkx and igraph."""

import os
import signal
import subprocess
import sys

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import topotype

GRAPHS = {
    "karate": nx.karate_club_graph(),
    "les miserables": nx.les_miserables_graph(),
    "grid": nx.grid_2d_graph(7, 9),
    "dense": nx.gnp_random_graph(40, 0.6, seed=1),
    "arcs": nx.gnp_random_graph(60, 0.1, seed=2, directed=True),
}


@pytest.mark.parametrize("name", GRAPHS)
def test_each_node_matches_networkx(name):
    graph = type(GRAPHS[name])(list(GRAPHS[name].edges))
    ties = nx.Graph(graph)
    toward = graph.reverse() if graph.is_directed() else graph
    others = len(graph) - 1
    expected = {
        "betweenness": nx.betweenness_centrality(graph),
        "closeness": nx.closeness_centrality(toward),
        "inverse_closeness": {node: value / others for node, value in nx.harmonic_centrality(toward).items()},
        "eigenvector": nx.eigenvector_centrality_numpy(ties),
        "clustering": nx.clustering(ties),
        "effective_size": nx.effective_size(graph, nodes=graph.nodes),
        "constraint": nx.constraint(graph, nodes=graph.nodes),
        "triads": nx.triangles(ties),
    }
    result = topotype.metrics(graph, per_node=True)
    assert [row["node"] for row in result.per_node] == list(graph)
    for family, values in expected.items():
        assert [row[family] for row in result.per_node] == pytest.approx([values[node] for node in graph], abs=1e-9)
    assert result["local_efficiency"] == pytest.approx(nx.local_efficiency(ties))
    if not graph.is_directed():
        assert result["global_efficiency"] == pytest.approx(nx.global_efficiency(graph))
        assert result["average_distance"] == pytest.approx(nx.average_shortest_path_length(graph))
        assert result["distance_max"] == nx.diameter(graph)


@pytest.mark.parametrize(
    ("model", "parameters"),
    [
        ("holme-kim", {"links": 2, "p": 0.5}),
        ("duplication-divergence", {"p": 0.3}),
        ("geometric", {"radius": 0.021}),
        ("grid", {}),
    ],
)
def test_a_large_graph_matches_igraph(model, parameters):
    graph = topotype.generate(model, nodes=4096, seed=1, **parameters)
    peer = ig.Graph(graph.node_count, graph.edges().tolist())
    table = topotype.metrics(graph, per_node=True).to_pandas()
    assert np.allclose(table.betweenness, np.array(peer.betweenness()) * 2 / (4095 * 4094), rtol=1e-9, atol=0)
    assert np.allclose(table.inverse_closeness, peer.harmonic_centrality(), rtol=1e-9, atol=0)
    assert np.array_equal(table.levels, peer.eccentricity())


@pytest.mark.parametrize(("nodes", "pairs"), [(1, []), (5, []), (2, [(0, 1)]), (4, [(0, 1), (2, 3)])])
def test_degenerate_graphs_give_51_numbers(nodes, pairs):
    graph = topotype.Graph.from_edges(np.array(pairs, dtype=int).reshape(-1, 2), nodes=nodes)
    values = topotype.metrics(graph).metrics
    assert len(values) == 51
    assert all(np.isfinite(value) for value in values.values())
    assert values["efficiency"] == 1


def test_a_sample_labels_what_it_estimates():
    result = topotype.metrics(GRAPHS["les miserables"], only=["levels", "degree_max"], sample=20)
    kinds = {name: estimate["kind"] for name, estimate in result.estimates.items()}
    assert kinds == {
        "levels_min": "upper_bound",
        "levels_max": "lower_bound",
        "levels_mean": "estimate",
        "levels_std": "estimate",
    }
    assert result.to_pandas()["levels_mean_kind"][0] == "estimate"


def test_errors_name_python_options():
    with pytest.raises(ValueError, match="`sample` is 1"):
        topotype.metrics(GRAPHS["karate"], sample=1)


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_stops_a_long_run():
    script = """
import topotype
graph = topotype.generate("random-gnm", nodes=300_000, edges=1_500_000, seed=1)
try:
    topotype.metrics(graph, only="betweenness")
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            assert "`sample=1000`" in run.stderr.readline()
            run.send_signal(signal.SIGINT)
            assert run.communicate(timeout=120)[0] == "stopped\n"
        finally:
            run.kill()
