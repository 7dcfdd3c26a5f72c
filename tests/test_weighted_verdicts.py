"""The nulls that keep weights, rich clubs, small-world propensity, and verdicts that use weights."""

import networkx as nx
import numpy as np
import pytest
from scipy.stats import mannwhitneyu

import topotype
from support import EXAMPLES

pytestmark = pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")
MISERABLES = EXAMPLES / "les-miserables.csv"


def mirrored(matrix):
    return np.triu(matrix, 1) + np.triu(matrix, 1).T


def as_matrix(graph, directed=False):
    matrix = np.zeros((graph.node_count,) * 2)
    matrix[tuple(graph.edges().T)] = graph.weights()
    return matrix if directed else matrix + matrix.T


def uneven(density, directed=False, negative=0.0, nodes=80):
    rng = np.random.default_rng(1)
    shape, sizes = (nodes, nodes), rng.lognormal(0, 0.5, nodes)
    matrix = np.outer(sizes, sizes) * rng.lognormal(0, 0.5, shape) * (rng.random(shape) < density)
    matrix *= np.where(rng.random(shape) < negative, -1, 1) * (1 - np.eye(nodes))
    return matrix if directed else mirrored(matrix)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("density", "negative"), [(0.3, 0), (1, 0), (0.4, 0.5), (0.9, 0.3), (1, 0.3)])
def test_the_strength_null_keeps_degrees_weights_and_strengths_of_each_sign(density, negative, directed):
    matrix = uneven(density, directed, negative)
    graph = topotype.as_graph(matrix, directed=directed, correlation=False)
    sample = as_matrix(topotype.randomize(graph, null="strength", seed=1), directed)
    assert np.array_equal(np.sort(sample, None), np.sort(matrix, None))
    for sign in (1, -1):
        before, after = (sign * matrix).clip(0), (sign * sample).clip(0)
        for axis in (0, 1):
            assert np.array_equal((before > 0).sum(axis), (after > 0).sum(axis))
            assert np.abs(before.sum(axis) - after.sum(axis)).sum() <= 0.002 * before.sum()
    if density < 1 or negative:
        share = (matrix > 0).mean()
        assert (sample[matrix > 0] > 0).mean() < share + 0.06


def test_shuffled_weights_stay_on_edges_of_their_sign():
    matrix = uneven(0.3, negative=0.3)
    sample = as_matrix(topotype.randomize(matrix, null="shuffled-weights", seed=1))
    assert np.array_equal(np.sign(sample), np.sign(matrix))
    assert np.array_equal(np.sort(sample, None), np.sort(matrix, None))
    assert (sample == matrix)[matrix != 0].mean() < 0.05


def test_a_metric_of_the_weights_meets_only_nulls_that_have_them():
    result = topotype.significance(MISERABLES, metric="weighted_clustering_mean", samples=39)
    assert [test["null"] for test in result.tests] == ["strength", "shuffled-weights"]
    expected = nx.average_clustering(nx.les_miserables_graph(), weight="weight")
    assert result.tests[0]["observed"] == pytest.approx(expected)
    assert all(test["null_std"] > 0 for test in result.tests)
    for metric, null in [("strength_max", "degree"), ("small_world_propensity", ["degree", "strength"])]:
        with pytest.raises(ValueError, match=r"no weights for a metric|not against degree"):
            topotype.significance(MISERABLES, metric=metric, null=null)
    bare = topotype.significance(MISERABLES, metric="small_world_propensity", null="degree", samples=5)
    assert bare.graph["used"]["weights"] == "ignored"
    assert topotype.significance(MISERABLES, null="strength", samples=5).tests[0]["metric"].startswith("weighted")


def test_rich_club_curves_follow_networkx_and_opsahl():
    graph = nx.les_miserables_graph()
    verdict = topotype.identify(graph, full=True, samples=20)
    densities = nx.rich_club_coefficient(graph, normalized=False)
    weights = sorted((weight for *_, weight in graph.edges.data("weight")), reverse=True)
    assert len(verdict.rich_club) > 10
    for plain, weighted in zip(verdict.rich_club, verdict.weighted_rich_club, strict=True):
        club = graph.subgraph(node for node, degree in graph.degree if degree > plain["degree"])
        most = sum(weights[: club.size()])
        assert plain["observed"] == pytest.approx(densities[plain["degree"]])
        assert weighted["observed"] == pytest.approx(club.size("weight") / most)
        assert weighted["null_mean"] == pytest.approx(club.size() * np.mean(weights) / most)
    tenth = next(place for place, club in enumerate(verdict.rich_club) if club["nodes"] <= 7)
    found = topotype.metrics(graph, only=["rich_club", "weighted_rich_club"])
    assert found["rich_club"] == pytest.approx(verdict.rich_club[tenth]["observed"])
    assert found["weighted_rich_club"] == pytest.approx(verdict.weighted_rich_club[tenth]["observed"])


def test_strong_communities_are_mann_and_whitneys_test():
    graph = nx.les_miserables_graph()
    verdict = topotype.identify(graph, per_node=True)
    community = {place["node"]: place["cell"] for place in verdict.per_node}
    groups = [
        [w for u, v, w in graph.edges.data("weight") if (community[u] == community[v]) == same] for same in (1, 0)
    ]
    expected = mannwhitneyu(*groups).statistic / len(groups[0]) / len(groups[1])
    assert verdict.further_traits["strong-communities"]["effect"]["observed"] == pytest.approx(expected)


def test_weights_add_the_traits_that_were_planted_and_leave_the_verdict_on_the_edges():
    rng = np.random.default_rng(2)
    edges = nx.to_numpy_array(nx.barabasi_albert_graph(300, 4, seed=1))
    rich, weights = edges.sum(0) > 12, edges * mirrored(rng.lognormal(0, 1, edges.shape))
    bare, plain, club = (topotype.identify(m) for m in (edges, weights, weights * (1 + 3 * np.outer(rich, rich))))
    assert bare.traits == plain.traits == club.traits
    assert (plain.present, club.present) == (bare.present, [*bare.present, "rich-club"])


def test_propensity_peaks_between_a_lattice_and_a_random_graph():
    def propensity(p):
        return topotype.metrics(nx.watts_strogatz_graph(500, 10, p, seed=1), only="small_world_propensity")

    lattice, between, random = (propensity(p)["small_world_propensity"] for p in (0, 0.02, 1))
    assert lattice == pytest.approx(1 - 0.5**0.5)
    assert random == pytest.approx(1 - 0.5**0.5, abs=0.01)
    assert between > 0.85


def complete(kind, nodes=90):
    rng = np.random.default_rng(3)
    points, place = rng.random((nodes, 2)), np.arange(nodes)
    sizes = {"scale-free": (place + 1.0) ** -0.8, "core-periphery": np.where(place < 15, 5, 1)}.get(kind, place * 0 + 1)
    means = {
        "cellular": np.where(place[:, None] % 3 == place % 3, 4, 1),
        "spatial": np.exp(-np.linalg.norm(points[:, None] - points, axis=2) / 0.08),
    }.get(kind, np.outer(sizes, sizes))
    return mirrored(means * rng.lognormal(0, 0.5, (nodes, nodes)))


@pytest.mark.parametrize("kind", ["cellular", "spatial", "scale-free", "core-periphery", "random"])
def test_a_complete_network_is_typed_by_its_weights_in_any_unit(kind):
    verdict = topotype.identify(complete(kind))
    assert (verdict.closest, verdict.graph["used"]["weights"]) == (kind, "used")
    assert kind in verdict.present
    assert "from-weights" in verdict.caveats
    assert verdict.headline.startswith("Typed by its weights")
    other = topotype.identify(complete(kind) * 1e200)
    assert (other.present, other.probabilities) == (verdict.present, pytest.approx(verdict.probabilities))


def test_nodes_take_their_places_from_all_the_weights():
    cells = [place["cell"] for place in topotype.identify(complete("cellular"), per_node=True).per_node]
    assert cells == cells[:3] * 30
    assert len(set(cells)) == 3
    core = [place["core"] for place in topotype.identify(complete("core-periphery"), per_node=True).per_node]
    assert core == [True] * 15 + [False] * 75


def test_uncut_correlations_are_held_against_correlated_noise():
    rng = np.random.default_rng(4)
    for _ in range(5):
        verdict = topotype.identify(np.corrcoef(rng.normal(size=(60, 25))))
        assert verdict.analysis["null"] == "correlation"
        assert set(verdict.present) <= {"random"}
    modules = rng.normal(size=(80, 200)) + rng.normal(size=(4, 200)).repeat(20, axis=0)
    assert topotype.identify(np.corrcoef(modules)).closest == "cellular"


@pytest.mark.parametrize("bad", [-1, np.inf, np.nan])
def test_a_bad_weight_leaves_the_verdict_on_the_edges_and_is_named(bad):
    edges = np.array(nx.karate_club_graph().edges)
    weights = np.append(bad, np.arange(1.0, len(edges)))
    bare, spoilt = (topotype.identify(topotype.Graph.from_edges(edges, weights=w)) for w in (None, weights))
    assert (spoilt.traits, spoilt.graph["used"]["weights"]) == (bare.traits, "ignored")
    assert 'from "0" to "1"' in spoilt.weights_unused
    assert spoilt.weights_unused in str(spoilt)


def test_smaller_references_give_a_large_network_the_same_propensity():
    edges = topotype.generate("small-world-rewire", nodes=40_000, neighbors=10, p=0.1, seed=1).edges()
    graph = topotype.Graph.from_edges(edges, weights=np.full(len(edges), 2.0))
    found = topotype.metrics(graph, only="small_world_propensity", sample=8)["small_world_propensity"]
    # Barrat and Weigt (2000): rewiring leaves (1 - p)^3 of the lattice's clustering.
    assert found == pytest.approx(1 - (1 - 0.9**3) / 2**0.5, abs=0.01)


def test_lengths_are_read_as_the_strengths_that_they_stand_for():
    strengths = complete("spatial")
    lengths = topotype.as_graph(mirrored(1 / (strengths + np.eye(len(strengths)))), lengths=True)
    verdict, expected = topotype.identify(lengths), topotype.identify(strengths)
    assert (verdict.present, verdict.probabilities) == (expected.present, pytest.approx(expected.probabilities))
    sample = topotype.randomize(lengths, null="strength", seed=1)
    assert np.array_equal(np.sort(sample.weights()), np.sort(lengths.weights()))
    totals = mirrored(1 / (as_matrix(sample) + np.eye(len(strengths)))).sum(0)
    assert totals == pytest.approx(strengths.sum(0), rel=0.02)
