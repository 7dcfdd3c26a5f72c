import itertools

import networkx as nx
import numpy as np
import pytest

import topotype


def thresholded(series, folder):
    path = folder / "correlations.npy"
    np.save(path, np.corrcoef(series))
    return topotype.read(path, density=0.1)


def autocorrelated(rng, count, length=120, memory=0.8):
    series = rng.normal(size=(count, length))
    for step in range(1, length):
        series[:, step] = memory * series[:, step - 1] + np.sqrt(1 - memory**2) * series[:, step]
    return series


@pytest.mark.parametrize(
    ("graph", "closest"),
    [
        (nx.watts_strogatz_graph(300, 8, 0, seed=1), "ring-lattice"),
        (nx.newman_watts_strogatz_graph(300, 8, 0.1, seed=1), "small-world"),
        (nx.random_regular_graph(5, 300, seed=1), "random"),
        (nx.barabasi_albert_graph(300, 3, seed=1), "scale-free"),
        (nx.stochastic_block_model([30, 270], [[0.6, 0.08], [0.08, 0.001]], seed=1), "core-periphery"),
        (nx.relaxed_caveman_graph(12, 10, 0.2, seed=1), "cellular"),
        (nx.hexagonal_lattice_graph(10, 10), "spatial"),
        (nx.grid_graph([8, 8, 8]), "spatial"),
    ],
)
def test_networkx_models_get_their_type(graph, closest):
    verdict = topotype.identify(graph)
    assert verdict.closest == closest
    assert closest in verdict.present


def test_evidence_agrees_with_networkx():
    graph = nx.Graph(nx.les_miserables_graph().edges)
    verdict = topotype.identify(graph, per_node=True)
    evidence, nodes = verdict.evidence, verdict.to_pandas()
    assert evidence["clustering"]["observed"] == pytest.approx(nx.average_clustering(graph))
    assert evidence["distance"]["observed"] == pytest.approx(nx.average_shortest_path_length(graph))
    cells = [set(cell.node) for _, cell in nodes.groupby("cell")]
    theirs = nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=1))
    assert nx.community.modularity(graph, cells) >= max(evidence["modularity"]["observed"] - 1e-9, theirs - 0.01)
    core = set(nodes.node[nodes.core])
    pairs = [
        (graph.has_edge(u, v), u in core) for u, v in itertools.combinations(graph, 2) if (u in core) == (v in core)
    ]
    assert evidence["core_fit"]["observed"] == pytest.approx(np.corrcoef(np.transpose(pairs))[0, 1])


def test_two_mode_networks_are_rewired_within_their_sides():
    verdict = topotype.identify(nx.davis_southern_women_graph())
    assert verdict.analysis["null"] == "two-mode"
    assert verdict.analysis["marked"] in (14, 18)


def test_observed_takes_the_users_own_nodes():
    graph = nx.relabel_nodes(nx.gnp_random_graph(60, 0.2, seed=1), lambda node: ("person", node))
    watched = list(graph)[:12]
    graph.remove_edges_from([(u, v) for u, v in graph.edges if u not in watched and v not in watched])
    naive = topotype.identify(graph)
    assert "12 nodes, perhaps the only ones observed" in naive.headline
    assert "`observed`" in str(naive)
    assert "--" not in naive.headline
    assert topotype.identify(graph, observed=watched).present == ["random"]
    with pytest.raises(ValueError, match="'nobody'"):
        topotype.identify(graph, observed=["nobody"])


def test_thresholded_noise_seldom_gets_a_trait(tmp_path):
    rng = np.random.default_rng(1)
    graphs = [thresholded(autocorrelated(rng, 80), tmp_path) for _ in range(20)]
    verdicts = [topotype.identify(graph) for graph in graphs]
    assert sum(verdict.present != [] for verdict in verdicts) <= 2
    for verdict in (verdict for verdict in verdicts if not verdict.present):
        assert max(verdict.probabilities.values()) < 0.5
    assert sum("within-noise" in verdict.caveats for verdict in verdicts) >= 15
    assert all("small-world" in topotype.identify(nx.Graph(graph.edges().tolist())).present for graph in graphs[:5])


def test_planted_modules_are_found_in_a_correlation_matrix(tmp_path):
    rng = np.random.default_rng(2)
    found = 0
    for _ in range(60):
        series = autocorrelated(rng, 80) + 0.7 * autocorrelated(rng, 4).repeat(20, axis=0)
        found += "cellular" in topotype.identify(thresholded(series, tmp_path)).present
    # About 91% are found, so 55 are expected, with a standard deviation of 2.
    assert found >= 50


def test_the_robustness_of_a_full_matrix_asks_for_a_threshold(tmp_path):
    np.save(tmp_path / "full.npy", np.corrcoef(np.random.default_rng(3).normal(size=(30, 50))))
    with pytest.raises(ValueError, match=r"`density=0\.1`"):
        topotype.identify(tmp_path / "full.npy", robustness=True)


def test_a_sweep_gives_a_verdict_at_each_threshold():
    swept = topotype.identify(nx.les_miserables_graph(), min_weight=[1, 2]).to_pandas()
    assert list(swept.edges) == [254, 157]
    assert swept.closest[0] == "cellular"


def test_the_table_names_the_runner_up():
    verdict = topotype.identify(nx.les_miserables_graph())
    ranking = sorted(verdict.probabilities, key=verdict.probabilities.get, reverse=True)
    assert list(verdict.to_pandas().loc[0, ["closest", "runner_up"]]) == ranking[:2]


def test_a_small_network_gets_more_samples_before_it_is_called_random():
    noise = topotype.identify(nx.gnm_random_graph(60, 150, seed=1))
    assert (noise.closest, noise.analysis["samples"]) == ("random", 256)
    assert topotype.identify(nx.gnm_random_graph(60, 150, seed=1), samples=20).analysis["samples"] == 20
    assert topotype.identify(nx.karate_club_graph()).analysis["samples"] == 32
