"""Fitting, on networks that other libraries made."""

import pickle

import networkx as nx
import numpy as np
import pytest

import topotype


def as_networkx(sample):
    graph = nx.empty_graph(sample.node_count)
    graph.add_edges_from(sample.edges().tolist())
    return graph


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
    assert mixture["parts"][0]["interval"][0] <= within <= mixture["parts"][0]["interval"][1]
    assert (mixture["identified"], mixture["agrees"]) == ("cellular", True)


def test_a_large_network_is_explained_through_smaller_stand_ins():
    cells = nx.planted_partition_graph(20, 400, 0.012, 0.00015, seed=1)
    within = np.mean([u // 400 == v // 400 for u, v in cells.edges])
    fitted = topotype.fit(cells, model="mixture", effort=0.3)
    assert fitted.mixture["parts"][0]["part"] == "cells"
    assert fitted.mixture["parts"][0]["share"] == pytest.approx(within, abs=0.1)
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
