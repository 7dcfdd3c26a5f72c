"""Two-mode networks: measures against their definitions and networkx, nulls, projections, verdicts and reports."""

import itertools
import subprocess
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from networkx.algorithms import bipartite
from scipy import stats

import topotype
from support import TOPOTYPE

WOMEN = nx.davis_southern_women_graph()
MEASURES = ["nestedness", "bipartite_modularity", "unweighted_bipartite_modularity"]


def web(matrix):
    return topotype.as_graph(np.asarray(matrix, float), two_mode=True)


def table(graph):
    rows = graph.sides.count(False)
    matrix = np.zeros((rows, graph.node_count - rows))
    matrix[tuple((graph.edges() - [0, rows]).T)] = graph.weights()
    return matrix


def counts(seed, shape=(14, 23)):
    rng = np.random.default_rng(seed)
    return rng.poisson(np.outer(rng.exponential(size=shape[0]), rng.exponential(size=shape[1])))


def value(graph, name):
    return topotype.metrics(graph, only=name)[name]


def nodf(matrix, weighted):
    """The papers' definition, pair by pair."""
    scores = []
    for rows in (matrix, matrix.T):
        for pair in itertools.combinations(rows, 2):
            less, more = sorted(pair, key=np.count_nonzero)
            shared = (less > 0) & (more > (less if weighted else 0))
            scores.append(shared.sum() / max((less > 0).sum(), 1) * ((less > 0).sum() < (more > 0).sum()))
    return 100 * np.mean(scores)


@pytest.mark.parametrize("seed", range(4))
def test_nestedness_follows_its_definition(seed):
    matrix = counts(seed)
    assert value(web(matrix), "nestedness") == pytest.approx(nodf(matrix, False))
    assert value(web(matrix), "weighted_nestedness") == pytest.approx(nodf(matrix, True))


@pytest.mark.parametrize("seed", range(3))
def test_modularity_reaches_the_best_of_all_partitions(seed):
    matrix = np.random.default_rng(seed).poisson(1.0, (4, 8))
    for name, weights in [("bipartite_modularity", matrix), ("unweighted_bipartite_modularity", matrix > 0)]:
        shares = weights / weights.sum()
        excess = shares - np.outer(shares.sum(axis=1), shares.sum(axis=0))
        # Given the rows' modules, each column takes its best.
        best = max((np.eye(4)[:, rows] @ excess).max(axis=0).sum() for rows in itertools.product(range(4), repeat=4))
        assert value(web(matrix), name) == pytest.approx(best)


def test_the_southern_women_have_barbers_modularity():
    assert value(WOMEN, "bipartite_modularity") == pytest.approx(0.34554, abs=1e-5)


def test_nothing_depends_on_the_unit_of_the_weights_or_on_threads():
    names = ["weighted_nestedness", "bipartite_modularity"]
    found = topotype.metrics(web(counts(1)), only=names, threads=1).metrics
    for unit in (1e-7, 0.3, 1e200):
        assert topotype.metrics(web(counts(1) * unit), only=names, threads=3).metrics == pytest.approx(found)


@pytest.mark.parametrize("graph", [WOMEN, nx.karate_club_graph(), nx.gnm_random_graph(80, 110, seed=1)])
def test_square_clustering_matches_networkx(graph):
    rows = topotype.metrics(graph, only="square_clustering", per_node=True).per_node
    assert {row["node"]: row["square_clustering"] for row in rows} == pytest.approx(nx.square_clustering(graph))


def test_modes_are_detected():
    bare = nx.Graph(WOMEN.edges)
    assert topotype.as_graph(bare).sides is None
    assert topotype.metrics(bare, only=MEASURES).metrics == pytest.approx(
        topotype.metrics(WOMEN, only=MEASURES).metrics
    )
    assert topotype.significance(bare, metric="nestedness", null="two-mode-average", samples=9).tests[0]["null_std"] > 0
    assert "nested" in topotype.identify(bare).further_traits


def test_one_mode_networks_are_refused():
    karate = nx.karate_club_graph()
    for name in [*MEASURES, "weighted_nestedness"]:
        with pytest.raises(ValueError, match=f"{name}.*no second mode.*two_mode"):
            value(karate, name)
    for null in ["two-mode-average", "two-mode-counts", "two-mode-random"]:
        with pytest.raises(ValueError, match="no second mode"):
            topotype.randomize(karate, null=null)
    with pytest.raises(ValueError, match="read as two-mode"):
        topotype.significance(karate, project="first")
    assert "nested" not in topotype.identify(karate).further_traits


def test_unusable_weights_are_refused():
    with pytest.raises(ValueError, match="positive"):
        value(web([[1, -2, 0], [3, 1, 1]]), "bipartite_modularity")
    with pytest.raises(ValueError, match=r"counts.*0\.5"):
        topotype.randomize(web([[1, 0.5, 0], [3, 1, 1]]), null="two-mode-counts")


@pytest.mark.parametrize("matrix", [counts(2) > 0, np.tri(9, 12), np.tri(9, 12) + np.eye(9, 12, 2)])
def test_average_margins_are_the_networks(matrix):
    graph = web(matrix)
    samples = np.array([table(topotype.randomize(graph, null="two-mode-average", seed=seed)) for seed in range(400)])
    for axis in (0, 1):
        degrees = samples.sum(axis=axis + 1)
        assert np.all(abs(degrees.mean(axis=0) - matrix.sum(axis=axis)) <= 4.5 * degrees.std(axis=0) / 20)


def test_counts_follow_fishers_distribution():
    graph = web([[3, 0, 1], [0, 2, 1]])
    samples = (table(topotype.randomize(graph, null="two-mode-counts", seed=seed)) for seed in range(1000))
    seen = Counter(tuple(sample.ravel()) for sample in samples)
    law = stats.random_table([4, 3], [3, 2, 2])
    expected = [1000 * law.pmf(np.reshape(cells, (2, 3))) for cells in seen]
    assert stats.chisquare(list(seen.values()), expected).pvalue > 0.001


def test_random_samples_keep_the_modes_and_the_edge_count():
    women = topotype.as_graph(WOMEN)
    sample = topotype.randomize(women, null="two-mode-random", seed=1)
    assert (sample.sides, table(sample).sum()) == (women.sides, 89)
    assert list(table(sample).sum(axis=0)) != list(table(women).sum(axis=0))


def test_modularity_uses_weights_only_against_a_null_that_has_them():
    graph = web(counts(3))

    def observed(null):
        return topotype.significance(graph, metric="bipartite_modularity", null=null, samples=3).tests[0]["observed"]

    assert observed("degree") == value(graph, "unweighted_bipartite_modularity")
    assert observed("two-mode-counts") == value(graph, "bipartite_modularity") != observed("degree")
    with pytest.raises(ValueError, match="run of its own"):
        observed(["degree", "two-mode-counts"])
    assert topotype.significance(graph, metric="weighted_nestedness", samples=3).tests[0]["null"] == "two-mode-counts"


@pytest.mark.parametrize(("mode", "nodes"), [("first", WOMEN.graph["top"]), ("second", WOMEN.graph["bottom"])])
def test_projections_match_networkx(tmp_path, mode, nodes):
    topotype.as_graph(WOMEN).write(tmp_path / "women.graphml")
    with pytest.warns(UserWarning, match="clustered by construction"):
        topotype.convert(tmp_path / "women.graphml", tmp_path / "projected.graphml", project=mode)
    expected = bipartite.weighted_projected_graph(WOMEN, nodes)
    found = topotype.read(tmp_path / "projected.graphml").to_networkx()
    assert (nx.to_numpy_array(found, nodes) == nx.to_numpy_array(expected, nodes)).all()

    def has_the_modes_nodes(graph):
        return list(graph.labels) == nodes

    tests = topotype.significance(WOMEN, metric=["transitivity", has_the_modes_nodes], project=mode, samples=5).tests
    assert tests[0]["observed"] == pytest.approx(nx.transitivity(expected))
    assert tests[1]["observed"] == tests[1]["null_mean"] == 1


def test_a_random_webs_projection_is_clustered_only_by_construction():
    graph = bipartite.random_graph(80, 50, 0.05, seed=1)
    asked = {"metric": "clustering_mean", "null": "degree", "samples": 99}
    assert topotype.significance(bipartite.projected_graph(graph, range(80)), **asked).tests[0]["reading"] == "higher"
    assert topotype.significance(graph, project="first", **asked).tests[0]["reading"] == "consistent"
    with pytest.raises(ValueError, match="keeps the two modes"):
        topotype.significance(graph, project="first", null="random-gnm")


def planted(probabilities, seed=1):
    return web(np.random.default_rng(seed).random(np.shape(probabilities)) < probabilities)


NESTED = np.where(np.add.outer(np.linspace(0, 1, 40), np.linspace(0, 1, 70)) < 0.7, 0.85, 0.04)
MODULES = np.equal.outer(np.arange(40) % 4, np.arange(70) % 4)


def test_verdicts_tell_nested_from_modular_from_random():
    nested, modular, random = (topotype.identify(planted(p)) for p in (NESTED, 0.02 + 0.5 * MODULES, NESTED * 0 + 0.15))
    assert [{"nested", "cellular"} & set(one.present) for one in (nested, modular, random)] == [
        {"nested"},
        {"cellular"},
        set(),
    ]
    assert nested.headline.startswith("Nested, ")
    assert "when rewired" in nested.further_traits["nested"]["sentence"]
    assert modular.evidence["modularity"]["observed"] == pytest.approx(
        value(planted(0.02 + 0.5 * MODULES), "bipartite_modularity"), abs=0.005
    )


def test_a_faint_excess_of_modularity_is_explained():
    graph = planted(0.1 + 0.24 * MODULES)
    test = topotype.significance(graph, metric="bipartite_modularity", samples=39)
    cellular = topotype.identify(graph).traits["cellular"]
    assert (test.tests[0]["reading"], cellular["present"]) == ("higher", False)
    assert "significant in a test" in cellular["sentence"]
    assert "cellular only if" in str(test)


def test_hubs_are_judged_within_each_mode():
    popularity = np.minimum(0.8 / np.arange(1, 151) ** 0.8, 1)
    hubs = topotype.identify(planted(np.tile(popularity, (400, 1)))).traits["scale-free"]
    assert hubs["present"]
    assert "in the mode with 150 nodes; the other has no hubs" in hubs["sentence"]
    assert not topotype.identify(planted(np.full((12, 600), 0.2))).traits["scale-free"]["present"]


def test_the_report_sorts_the_matrix_both_ways(tmp_path):
    topotype.as_graph(WOMEN).write(tmp_path / "women.graphml")
    subprocess.run([*TOPOTYPE, "identify", "women.graphml", "--report", "women.html"], cwd=tmp_path, check=True)
    page = (tmp_path / "women.html").read_text(encoding="utf-8")
    assert "sorted by nesting" in page
    assert "sorted by module" in page
