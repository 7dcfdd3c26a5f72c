"""Many networks at once, results as objects, and the scikit-learn transformer."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import topotype
from support import EXAMPLES
from topotype.sklearn import MetricsTransformer


def test_each_keeps_order_and_names():
    large = topotype.generate("random-gnm", nodes=2000, edges=9000, seed=1)
    results = topotype.each(topotype.metrics, [EXAMPLES / "karate.txt", large, nx.path_graph(3)], only="triads")
    table = results.to_pandas()
    assert list(table.network) == [str(EXAMPLES / "karate.txt"), 1, 2]
    assert list(table.edges) == [78, 9000, 2]
    assert results[1].to_dict() == topotype.metrics(large, only="triads").to_dict()


def test_each_takes_a_folder_and_prints_one_table():
    results = topotype.each(topotype.identify, EXAMPLES)
    assert [Path(name).name for name in results.names] == [
        "florentine-families.gml",
        "karate.txt",
        "les-miserables.csv",
    ]
    header, *rows = repr(results).splitlines()
    assert header.split()[:4] == ["network", "nodes", "edges", "closest"] and len(rows) == 3
    assert results.to_polars()["edges"].to_list() == [20, 78, 254]


@pytest.mark.parametrize("network", [EXAMPLES / "les-miserables.csv", nx.les_miserables_graph()])
def test_each_keeps_the_weights_for_a_threshold(network):
    strong = [sum(weight >= least for *_, weight in nx.les_miserables_graph().edges(data="weight")) for least in (2, 5)]
    assert topotype.each(topotype.metrics, [network], only="triads", min_weight=2)[0].graph["edges"] == strong[0]
    with ProcessPoolExecutor(1) as pool:
        swept = topotype.each(topotype.metrics, [network], only="triads", min_weight=[2, 5], executor=pool)
    assert list(swept.to_pandas().edges) == strong


def test_a_sweep_of_a_graph_can_ignore_direction():
    weights = np.random.default_rng(1).random((20, 20))
    asked = {"only": "degree", "undirected": True, "density": [0.1, 0.3]}
    assert topotype.metrics(topotype.as_graph(weights), **asked).steps == topotype.metrics(weights, **asked).steps


def test_significance_takes_thresholds():
    novel, asked = nx.les_miserables_graph(), {"metric": "transitivity", "null": "degree", "samples": 19}
    single = topotype.significance(topotype.as_graph(novel, min_weight=3), **asked)
    assert topotype.significance(novel, min_weight=3, **asked).tests == single.tests
    assert topotype.significance(novel, min_weight=[2, 3], **asked).steps[1]["tests"] == single.tests


def test_a_list_may_hold_weights():
    novel = nx.les_miserables_graph()
    for ties in (novel.edges(data="weight"), novel.edges(data=True)):
        assert (
            topotype.as_graph(list(ties), min_weight=3).edge_count == topotype.as_graph(novel, min_weight=3).edge_count
        )


@pytest.mark.parametrize("option", [{"samples": -1}, {"samples": "many"}, {"density": float("nan")}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=f"`{next(iter(option))}`"):
        topotype.identify(nx.karate_club_graph(), **option)


def test_a_refused_network_keeps_its_place_and_costs_no_other(tmp_path):
    networks = {"empty": nx.Graph(), "fine": nx.path_graph(3), "absent": tmp_path / "absent.txt"}
    with ProcessPoolExecutor(1) as pool:
        for executor in (None, pool):
            with pytest.warns(topotype.ReadingWarning, match="no result for 2 of 3"):
                results = topotype.each(topotype.metrics, networks, only="triads_max", executor=executor)
            table = results.to_pandas()
            assert list(table.columns) == ["network", "nodes", "edges", "triads_max", "error"]
            assert (list(table.error.notna()), list(results.errors)) == ([True, False, True], ["empty", "absent"])
            with pytest.raises(ValueError, match=r"network 'empty'.*no nodes"):
                results[0]["triads_max"]
    with pytest.raises(ValueError, match="pagerank"):
        topotype.each(topotype.metrics, [nx.path_graph(3)], only="pagerank")


def test_each_gives_one_short_warning_and_takes_reading_options():
    looped = [[(node, node) for node in range(loops)] + [(0, 1)] for loops in range(1, 40)]
    with pytest.warns(topotype.ReadingWarning) as caught:
        topotype.each(topotype.metrics, looped, only="triads_max")
    assert [str(warning.message) for warning in caught] == ["0, 1, 2 and 36 more: dropped 1 loop, or the like"]
    matrices, reading = [1 - np.eye(4), np.ones((3, 4))], {"two_mode_if_rectangular": True}
    assert list(topotype.each(topotype.metrics, matrices, only="triads", reading=reading).to_pandas().nodes) == [4, 7]


def test_the_transformer_takes_a_threshold():
    matrix = np.corrcoef(np.random.default_rng(1).normal(size=(20, 50)))
    assert MetricsTransformer("degree_mean", density=0.2).transform([matrix])[0, 0] == pytest.approx(0.2)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_forked_workers_get_threads_of_their_own():
    graph = topotype.generate("random-gnm", nodes=1000, edges=9000, seed=1)
    local = topotype.metrics(graph, threads=2)
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        results = topotype.each(topotype.metrics, [graph] * 3, executor=pool, threads=2)
    assert [result.to_dict() for result in results] == [local.to_dict()] * 3


def test_results_pickle_with_their_labels():
    result = topotype.metrics(nx.grid_2d_graph(2, 3), only="degree", per_node=True)
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.to_dict()) == (repr(result), result.to_dict())
    assert list(copy.to_pandas().node) == list(nx.grid_2d_graph(2, 3))


def test_the_transformer_tells_models_apart_in_a_pipeline():
    graphs = [nx.gnm_random_graph(60, 180, seed) for seed in range(10)]
    graphs += [nx.watts_strogatz_graph(60, 6, 0.1, seed) for seed in range(10)]
    pipeline = make_pipeline(
        MetricsTransformer(only=["clustering_mean", "degree_std"]), StandardScaler(), LogisticRegression()
    )
    assert cross_val_score(pipeline, graphs, [0] * 10 + [1] * 10, cv=2).min() == 1
    table = MetricsTransformer().set_output(transform="pandas").transform(graphs[:2])
    assert list(table.columns) == topotype.metric_names()
    assert np.allclose(table.clustering_mean, [nx.average_clustering(graph) for graph in graphs[:2]])


def test_numpy_is_the_only_import():
    script = "import sys, topotype; topotype.metrics([(0, 1)]); print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )
    assert not loaded & {"networkx", "igraph", "pandas", "polars", "scipy", "sklearn", "distributed", "rustworkx"}
