import itertools
import multiprocessing
import pickle
import random
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import stats

import topotype

KARATE = nx.Graph(nx.karate_club_graph().edges)


def test_observed_values_are_those_of_networkx():
    result = topotype.significance(KARATE, metric=["transitivity", "assortativity"], null="degree", samples=9)
    expected = [nx.transitivity(KARATE), nx.degree_assortativity_coefficient(KARATE)]
    assert [test["observed"] for test in result.tests] == pytest.approx(expected)


def test_the_degree_null_agrees_with_long_igraph_rewirings():
    random.seed(1)
    graph, theirs = ig.Graph.from_networkx(KARATE), []
    for _ in range(500):
        graph.rewire(50 * graph.ecount())
        theirs.append(graph.transitivity_undirected())
    ours = topotype.significance(KARATE, metric="transitivity", null="degree").tests[0]
    assert ours["null_mean"] == pytest.approx(np.mean(theirs), abs=0.2 * np.std(theirs))
    assert ours["null_std"] == pytest.approx(np.std(theirs), rel=0.15)


def test_the_directed_null_agrees_with_long_igraph_rewirings():
    random.seed(1)
    graph, theirs = ig.Graph.Static_Power_Law(60, 110, 2.5, 2.5), []
    ours = topotype.significance(graph, metric="hierarchy,global_efficiency", null="degree").tests
    assert ours[0]["observed"] == topotype.metrics(graph)["hierarchy"] > 0
    assert topotype.significance(graph, metric="hierarchy", samples=9, undirected=True).tests[0]["observed"] == 0
    for _ in range(500):
        graph.rewire(50 * graph.ecount())
        theirs.append(np.mean(graph.harmonic_centrality(mode="out")))
    assert ours[1]["null_mean"] == pytest.approx(np.mean(theirs), abs=0.2 * np.std(theirs))


def test_undefined_values_are_missing_here_and_on_an_executor():
    asked = {"metric": ["assortativity", "transitivity"], "null": "degree", "samples": 19}
    result = topotype.significance(nx.cycle_graph(9), **asked)
    assert [result.tests[0][field] for field in ("observed", "p", "reading")] == [None, None, "undefined"]
    assert "undefined on this network" in result.to_pandas().warning[0]
    with ThreadPoolExecutor(1) as pool:
        assert topotype.significance(nx.cycle_graph(9), executor=pool, **asked).to_dict() == result.to_dict()


def test_too_few_samples_are_said_in_every_form_of_a_sweep():
    result = topotype.significance(nx.les_miserables_graph(), min_weight=[1, 2], null="degree", samples=9)
    for form in (str(result), str(result.to_dict()), result.to_pandas().to_csv(), result.to_html()):
        assert "the samples are too few" in form


def test_the_false_discovery_rate_is_that_of_scipy():
    table = topotype.significance(KARATE, samples=99, correction="fdr").to_pandas()
    assert table.p_adjusted.tolist() == pytest.approx(stats.false_discovery_control(table.p))


def test_a_type_mixes_its_models():
    test = topotype.significance(KARATE, metric="transitivity", null="small-world", samples=99).tests[0]
    assert len(test["algorithms"]) > 1
    assert sum(model["samples"] * model["null_mean"] for model in test["algorithms"]) == pytest.approx(
        99 * test["null_mean"]
    )


def test_two_mode_networks_keep_their_sides():
    women = topotype.as_graph(nx.davis_southern_women_graph(), two_mode=True)
    [test] = topotype.significance(women, metric="triads_max", samples=49).tests
    assert (test["null"], test["null_mean"], test["reading"]) == ("degree", 0, "fixed")


def test_a_correlation_matrix_asks_for_a_threshold_and_then_gets_its_own_null():
    matrix = np.corrcoef(np.random.default_rng(1).standard_normal((40, 60)))
    with pytest.raises(ValueError, match="density="):
        topotype.significance(matrix)
    result = topotype.significance(topotype.as_graph(matrix, density=0.1), samples=19)
    assert {test["null"] for test in result.tests} == {"correlation"}


@pytest.mark.parametrize(("memory", "shared"), [([0.7], 0), ([0.2, 0.95], 0), ([0.3, 0.3, 0.3, 0.9], 0), ([0.7], 0.5)])
def test_many_unrelated_series_are_as_clustered_as_their_null(memory, shared):
    rng, memory, scores = np.random.default_rng(1), np.resize(memory, 401), []
    for seed in range(9):
        series = rng.standard_normal((401, 300))
        for step in range(1, 300):
            series[:, step] += memory * series[:, step - 1]
        matrix = np.corrcoef(np.sqrt(1 - shared) * series[1:, 100:] + np.sqrt(shared) * series[0, 100:])
        graph = topotype.as_graph(matrix, density=0.1)
        scores.append(topotype.significance(graph, metric="clustering_mean", samples=19, seed=seed).tests[0]["z"])
    assert abs(np.median(scores)) < 2


@pytest.mark.parametrize(
    "pool", [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))]
)
def test_an_executor_gives_the_local_result(pool):
    matrix = np.corrcoef(np.random.default_rng(1).standard_normal((40, 60)))
    with pool() as executor:
        for graph in (KARATE, topotype.as_graph(matrix, density=0.1)):
            shared = topotype.significance(graph, samples=60, seed=3, executor=executor)
            assert shared.to_dict() == topotype.significance(graph, samples=60, seed=3).to_dict()
    assert pickle.loads(pickle.dumps(shared)).tests == shared.tests


def test_tests_of_a_large_network_stop_early_and_alike_on_an_executor():
    graph = topotype.generate("barabasi-albert", nodes=21_000, links=2, seed=1)
    asked = {"metric": ["degree_max", "degree_mean"], "null": "random-gnm", "correction": "holm", "alpha": 0.1}
    result = topotype.significance(graph, **asked)
    assert [(test["samples"], test["reading"]) for test in result.tests] == [(99, "higher"), (99, "fixed")]
    assert result.to_pandas().samples.tolist() == [99, 99]
    with ThreadPoolExecutor(2) as pool:
        assert topotype.significance(graph, executor=pool, **asked).to_dict() == result.to_dict()
    assert topotype.significance(graph, samples=120, **asked).tests[0]["p"] == 2 / 121


def test_a_fitted_model_is_a_null_as_a_result_or_a_file(tmp_path):
    fitted = topotype.fit(KARATE, seed=1)
    (tmp_path / "model.json").write_text(fitted.model_text)
    asked = {"metric": "transitivity", "samples": 39}
    direct, filed = topotype.significance(KARATE, null=[fitted, tmp_path / "model.json"], **asked).tests
    assert direct["null_mean"] == filed["null_mean"] == pytest.approx(nx.transitivity(KARATE), abs=0.1)


def closure(graph):
    return nx.transitivity(graph.to_networkx())


@pytest.mark.parametrize("correction", ["max", "holm"])
def test_a_function_is_tested_as_the_metric_that_it_computes(correction):
    asked = {"null": ["degree", "small-world"], "samples": 39, "correction": correction}
    named = topotype.significance(KARATE, metric=["core_fit", "transitivity", "modularity"], **asked).tests
    mixed = topotype.significance(KARATE, metric=["core_fit", closure, "modularity"], threads=3, **asked).tests
    assert [test["metric"] for test in mixed[::2]] == ["core_fit", "closure", "modularity"]
    for field in ("observed", "null_mean", "null_std", "p", "p_adjusted"):
        assert [test[field] for test in mixed] == pytest.approx([test[field] for test in named])


def test_functions_see_the_labels_on_this_thread_and_get_names_of_their_own():
    families, threads = nx.relabel_nodes(nx.florentine_families_graph(), lambda name: (name, 1)), set()

    def modularity(graph):
        threads.add(threading.get_ident())
        return graph.to_networkx().degree["Medici", 1]

    metrics = [modularity, "modularity", lambda graph: None, lambda graph: np.int64(graph.edge_count)]
    tests = topotype.significance(families, metric=metrics, null="degree", samples=99, threads=4).tests
    assert [test["metric"] for test in tests] == ["modularity (function)", "modularity", "<lambda>", "<lambda> 2"]
    assert [tests[place]["reading"] for place in (0, 2, 3)] == ["fixed", "undefined", "fixed"]
    assert (tests[0]["observed"], threads) == (6, {threading.get_ident()})


@pytest.mark.parametrize("cut", [{}, {"min_weight": [1, 2]}])
def test_a_function_s_exception_comes_through_as_it_is(cut):
    mine, calls = LookupError("mine"), itertools.count()

    def failing(graph):
        if next(calls) == 5:
            raise mine
        return graph.labels.index("Valjean")

    test = partial(topotype.significance, nx.les_miserables_graph(), null="degree", samples=9, **cut)
    with pytest.raises(LookupError) as raised:
        test(metric=failing)
    assert raised.value is mine
    with pytest.raises(TypeError, match="one number, not a str"):
        test(metric=lambda graph: "1")
    with pytest.raises(ValueError, match="must be finite"):
        test(metric=lambda graph: np.inf)
