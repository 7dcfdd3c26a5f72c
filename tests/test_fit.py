"""Fitting, on networks that other libraries made."""

import json
import pickle
import re

import networkx as nx
import numpy as np
import pytest
from scipy.stats import spearmanr

import topotype


def as_networkx(sample, kind=nx.Graph):
    graph = nx.empty_graph(sample.node_count, kind)
    graph.add_edges_from(sample.edges().tolist())
    return graph


def quick_fit(network):
    return topotype.fit(network, model="mixture", effort=0.1)


def test_a_small_world_is_found_with_its_parameters():
    fitted = topotype.fit(nx.watts_strogatz_graph(300, 8, 0.1, seed=1), effort=0.3)
    rows = {row["type"]: row for row in fitted.models}
    assert [kind for kind, row in rows.items() if kind and row["plausible"]] == ["small-world"]
    assert "mean clustering" in rows["random"]["misses"]
    assert fitted.best["model"] == "small-world-rewire"
    assert fitted.best["parameters"] == pytest.approx({"nodes": 300, "neighbors": 8, "p": 0.1}, abs=0.025)


def test_one_model_is_fitted_and_tested():
    cells = nx.planted_partition_graph(6, 50, 0.2, 0.005, seed=1)
    (row,) = topotype.fit(cells, model="planted-partition", effort=0.3).models
    assert row["plausible"]
    assert [row["parameters"][name] for name in ("cells", "p_within", "p_between")] == pytest.approx(
        [6, 0.2, 0.005], rel=0.2
    )
    (row,) = topotype.fit(cells, model="random-gnm", effort=0.3).models
    assert not row["plausible"]
    assert "modularity" in row["misses"]


def test_the_mixture_explains_planted_cells():
    cells = nx.planted_partition_graph(8, 50, 0.16, 0.006, seed=1)
    within = np.mean([u // 50 == v // 50 for u, v in cells.edges])
    mixture = topotype.fit(cells, model="mixture", effort=0.5).mixture
    assert mixture["text"].startswith("even degrees")
    assert mixture["parts"][0]["part"] == "cells"
    assert mixture["parts"][0]["share"] == pytest.approx(within, abs=0.1)
    # An eighth of the edges that go anywhere fall within a community too.
    assert mixture["parts"][0]["interval"][0] <= (within - 1 / 8) / (7 / 8) <= mixture["parts"][0]["interval"][1]
    assert (mixture["identified"], mixture["agrees"]) == ("cellular", True)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_league_reads_as_its_conferences_and_not_as_teams_or_a_ring(seed):
    # Twelve conferences of ten in four regions: most games are in the conference, and many of the rest in the region.
    same = np.arange(12)[:, None] // 3 == np.arange(12) // 3
    league = nx.stochastic_block_model([10] * 12, np.where(np.eye(12), 0.85, np.where(same, 0.08, 0.02)), seed=seed)
    within = np.mean([u // 10 == v // 10 for u, v in league.edges])
    fitted = topotype.fit(league, model="mixture", seed=seed)
    assert fitted.mixture["parts"][0]["part"] == "cells"
    assert fitted.mixture["parts"][0]["share"] == pytest.approx(within, abs=0.08)
    assert fitted.best["parameters"]["cell_count"] == pytest.approx(12, abs=2)


def test_a_large_network_is_explained_through_smaller_stand_ins():
    cells = nx.planted_partition_graph(20, 400, 0.012, 0.00015, seed=1)
    within = np.mean([u // 400 == v // 400 for u, v in cells.edges])
    fitted = topotype.fit(cells, model="mixture", effort=0.3)
    assert fitted.mixture["parts"][0]["part"] == "cells"
    # A twentieth of the edges that go anywhere fall within a community too.
    assert fitted.mixture["parts"][0]["share"] == pytest.approx((within - 1 / 20) / (19 / 20), abs=0.1)
    assert fitted.models[0]["error"] < 0.04


def test_samples_match_the_whole_network_and_survive_storage(tmp_path):
    parts = [nx.les_miserables_graph(), nx.empty_graph(7), *(nx.complete_graph(size) for size in (2, 2, 3, 3, 5))]
    network = nx.disjoint_union_all(parts)
    fitted = topotype.fit(network, effort=0.1)
    sample = as_networkx(fitted.sample(seed=2))
    sizes = sorted(map(len, nx.connected_components(sample)))
    assert (len(sample), sizes[-1], sizes.count(1), len(sizes)) == (len(network), 77, 7, 13)
    assert sample.number_of_edges() == pytest.approx(network.number_of_edges(), abs=3)

    fitted.save(tmp_path / "model.json")
    for copy in (topotype.load_model(tmp_path / "model.json"), pickle.loads(pickle.dumps(fitted))):
        assert np.array_equal(copy.sample(seed=2).edges(), fitted.sample(seed=2).edges())
    assert fitted.sample().seed != fitted.sample().seed
    assert fitted.sample(nodes=990).node_count == 990


def test_a_look_alike_has_the_networks_statistics_but_not_its_edges():
    network = nx.Graph(nx.les_miserables_graph().edges)
    fitted = quick_fit(network)
    first, second = (as_networkx(fitted.sample(seed=seed)) for seed in (1, 2))
    for measure in (nx.average_clustering, nx.transitivity, nx.average_shortest_path_length):
        assert measure(first) == pytest.approx(measure(network), rel=0.04)
    assert len(list(nx.bridges(first))) == pytest.approx(len(list(nx.bridges(network))), abs=1)
    assert len(set(first.edges) & set(second.edges)) < 0.5 * network.number_of_edges()
    assert as_networkx(fitted.sample(nodes=154, seed=1)).number_of_edges() == 2 * network.number_of_edges()


@pytest.mark.parametrize(("backward", "returned"), [(0, 0), (0.15, 0.3), (0.5, 0)])
def test_look_alikes_keep_reciprocity_and_layers(backward, returned):
    rng, network = np.random.default_rng(1), nx.DiGraph()
    for u, v in nx.bipartite.gnmk_random_graph(40, 40, 300, seed=1).edges:
        network.add_edges_from([(u, v), (v, u)] if rng.random() < returned else [])
        network.add_edge(*((v, u) if rng.random() < backward else (u, v)))
    sample = quick_fit(network).sample(seed=1)
    arcs = as_networkx(sample, nx.DiGraph)
    assert arcs.number_of_edges() == network.number_of_edges()
    assert nx.reciprocity(arcs) == pytest.approx(nx.reciprocity(network), abs=1e-3)
    found, wanted = (
        topotype.metrics(one, only="trophic_incoherence")["trophic_incoherence"] for one in (sample, network)
    )
    assert found == pytest.approx(wanted, abs=0.03)


def test_look_alikes_keep_two_modes():
    network = nx.davis_southern_women_graph()
    fitted = topotype.fit(network, effort=0.1)
    assert fitted.best["model"] == "mixture"
    for sample in (fitted.sample(seed=1), fitted.sample(seed=1, shuffle=True), fitted.sample(seed=1, nodes=64)):
        sides, edges = np.array(sample.sides), sample.edges()
        assert (sides[edges[:, 0]] != sides[edges[:, 1]]).all()
        assert (sides.mean(), len(edges) / len(sides)) == (14 / 32, 89 / 32)
    undeclared = quick_fit(nx.Graph(network.edges)).sample(seed=1)
    assert undeclared.sides is None
    assert nx.is_bipartite(as_networkx(undeclared))


@pytest.mark.parametrize("unit", [1, 1e-9])
def test_look_alikes_keep_the_spread_of_weights_and_what_they_follow(unit):
    network, rng = nx.powerlaw_cluster_graph(150, 4, 0.5, seed=1), np.random.default_rng(1)
    for u, v, edge in network.edges(data=True):
        edge["weight"] = unit * np.ceil(np.sqrt(network.degree[u] * network.degree[v]) * rng.lognormal(0, 0.6))

    def describe(graph):
        weights, degrees = graph.weights(), np.bincount(graph.edges().ravel())
        follows = spearmanr(weights, degrees[graph.edges()].prod(axis=1)).statistic
        return [weights.mean() / unit, np.median(weights) / unit, np.log(weights).std(), follows]

    fitted = quick_fit(network)
    sample = fitted.sample(seed=1, shuffle=True)
    assert describe(sample) == pytest.approx(describe(topotype.as_graph(network)), rel=0.1)
    assert (sample.weights() % 1 == 0).all() == (unit == 1)
    assert sorted(sample.weights()) == sorted(fitted.sample(seed=1).weights())


def test_the_fullest_model_file_has_fifty_numbers_and_refuses_damage():
    parts = [nx.les_miserables_graph(), nx.empty_graph(3), nx.path_graph(3)]
    network = nx.DiGraph()
    network.add_nodes_from(range(83))
    network.add_weighted_edges_from(nx.disjoint_union_all(parts).edges(data="weight", default=1))
    text = quick_fit(network).model_text
    assert len(re.findall(r"\d[\d.e+-]*", text)) == 50
    for section, name, value in [
        ("targets", "height", 1),
        ("direction", "reciprocity", 2),
        ("weights", "quantiles", []),
    ]:
        model = json.loads(text)
        model[section][name] = value
        with pytest.raises(ValueError, match=name):
            topotype.FittedModel(json.dumps(model)).sample()


@pytest.mark.parametrize(
    "network", [nx.random_geometric_graph(400, 0.09, seed=1), nx.hexagonal_lattice_graph(12, 12)], ids=["dots", "hex"]
)
def test_a_map_that_the_mixture_fits_badly_is_not_denied_its_plane(network):
    parts = topotype.fit(nx.convert_node_labels_to_integers(network), model="mixture", effort=0.3).mixture["parts"]
    assert any(part["part"] == "plane" and part["interval"][1] > 0.5 for part in parts)


def test_a_plausible_mixture_is_not_taken_for_a_map():
    network = topotype.generate("mixture", nodes=2000, degree=6, spread=0.4, ring=0.65, teams=0.35, seed=1)
    fitted = topotype.fit(network, model="mixture")
    assert topotype.identify(network).traits["spatial"]["present"] and fitted.models[0]["plausible"]
    assert {part["part"] for part in fitted.mixture["parts"]} == {"ring", "teams"}


def test_streets_with_stops_along_them_read_as_a_plane():
    rng, streets = np.random.default_rng(1), nx.empty_graph(0)
    for u, v in nx.grid_2d_graph(20, 20).edges:
        if rng.random() < 0.85:
            nx.add_path(streets, [u, *((u, v, stop) for stop in range(rng.geometric(0.6) - 1)), v])
    mixture = topotype.fit(nx.convert_node_labels_to_integers(streets), model="mixture", effort=0.3).mixture
    assert mixture["parts"][0]["part"] == "plane"
    assert "in chains" in mixture["text"]


@pytest.mark.parametrize("network", [nx.path_graph(4), nx.star_graph(30), nx.complete_graph(12), nx.cycle_graph(40)])
def test_extreme_shapes_give_a_defined_result(network):
    fitted = topotype.fit(network, effort=0.1)
    assert all(np.isfinite(row["error"]) for row in fitted.models)
    assert fitted.sample(seed=1).edge_count == pytest.approx(network.number_of_edges(), rel=0.5)


def test_too_little_is_refused():
    for network in (nx.empty_graph(0), nx.empty_graph(9), nx.path_graph(3)):
        with pytest.raises(ValueError, match="needs at least 4"):
            topotype.fit(network)
    with pytest.raises(ValueError, match="`effort` is 0"):
        topotype.fit(nx.path_graph(9), effort=0)
