"""The table of measures: each one works in every command, and those beyond the 51 match networkx."""

import math

import networkx as nx
import numpy as np
import pytest

import topotype
from support import EXAMPLES
from topotype.sklearn import MetricsTransformer

KARATE = nx.Graph(nx.karate_club_graph().edges)
EVERY = ["all", "traits", "ring-lattice", "random"]


def test_every_metric_has_one_value_in_every_command():
    values = topotype.metrics(KARATE, only=EVERY).metrics
    assert list(values)[:51] == list(topotype.metrics(KARATE).metrics)
    tests = topotype.significance(KARATE, metric=EVERY, null="degree", samples=3).to_pandas()
    assert dict(zip(tests.metric, tests.observed, strict=True)) == values
    transformer = MetricsTransformer(EVERY)
    assert dict(zip(transformer.get_feature_names_out(), transformer.transform([KARATE])[0], strict=True)) == values
    others = [nx.gnm_random_graph(34, 78, seed=seed) for seed in range(5)]
    compared = topotype.compare([KARATE, *others], list("aaabbb"), metric=EVERY, permutations=9).to_pandas()
    assert set(compared.metric) == set(values)


def test_the_manual_defines_every_metric():
    manual = (EXAMPLES.parent / "docs" / "metrics.md").read_text(encoding="utf-8")
    names = topotype.metrics(KARATE, only=EVERY).metrics
    assert [name for name in names if f"`{name}`" not in manual and f"`{name.rsplit('_', 1)[0]}`" not in manual] == []


def test_further_measures_match_networkx():
    result = topotype.metrics(KARATE, only="transitivity,assortativity,modularity")
    assert result["transitivity"] == pytest.approx(nx.transitivity(KARATE))
    assert result["assortativity"] == pytest.approx(nx.degree_assortativity_coefficient(KARATE))
    # The optimum is 0.4198 (Brandes et al. 2008).
    assert 0.39 < result["modularity"] < 0.4199
    assert result.to_dict()["estimates"] == {"modularity": {"kind": "lower_bound"}}
    assert result.to_pandas()["modularity_kind"][0] == "lower bound"


@pytest.mark.parametrize(
    "graph", [KARATE, nx.gnm_random_graph(300, 700, seed=1), nx.gnp_random_graph(50, 0.1, 2, True)]
)
def test_core_numbers_match_networkx(graph):
    expected = nx.core_number(nx.Graph(graph))
    result = topotype.metrics(graph, only="core_number", per_node=True)
    assert {row["node"]: row["core_number"] for row in result.per_node} == expected
    assert result["core_number_max"] == max(expected.values())


def test_small_worldness_takes_a_sample_and_ignores_direction():
    graph = nx.connected_watts_strogatz_graph(600, 6, 0.05, seed=1)
    exact = topotype.metrics(graph, only="small_worldness")["small_worldness"]
    sampled = topotype.metrics(graph, only="small_worldness", sample=100)
    error = sampled.to_dict()["estimates"]["small_worldness"]["standard_error"]
    assert 0 < abs(sampled["small_worldness"] - exact) < 4 * error < 0.1 * exact
    arcs = topotype.metrics(nx.DiGraph(list(graph.edges)), only="small_worldness,average_distance")
    assert arcs["small_worldness"] == pytest.approx(exact)


def test_an_undefined_value_says_why():
    ring = nx.cycle_graph(6)
    result = topotype.metrics(ring, only="assortativity")
    assert math.isnan(result["assortativity"])
    assert result.to_dict()["metrics"] == {"assortativity": None}
    assert "assortativity is undefined where the ends of all edges have one degree" in str(result)
    assert np.isnan(MetricsTransformer("assortativity").transform([ring, KARATE])[:, 0]).tolist() == [True, False]
