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
from topotype.sklearn import MetricsTransformer

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_each_keeps_order_and_names():
    large = topotype.generate("random-gnm", nodes=2000, edges=9000, seed=1)
    results = topotype.each(topotype.metrics, [EXAMPLES / "karate.txt", large, nx.path_graph(3)], only="triads")
    table = results.to_pandas()
    assert list(table.network) == [str(EXAMPLES / "karate.txt"), 1, 2]
    assert list(table.edges) == [78, 9000, 2]
    assert results[1].to_dict() == topotype.metrics(large, only="triads").to_dict()


def test_each_names_the_network_that_fails():
    with pytest.raises(ValueError, match=r"network 'empty'.*no nodes"):
        topotype.each(topotype.metrics, {"fine": nx.path_graph(3), "empty": nx.Graph()})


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
