"""Directed networks: measures against networkx and NumPy, nulls against brute force, and the verdict."""

import itertools
import subprocess
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import topotype
from support import TOPOTYPE


def scattered(nodes, arcs, seed=1):
    return nx.gnm_random_graph(nodes, arcs, seed=seed, directed=True)


def layers(count, width, seed=1):
    """Each node above the lowest layer has arcs from four nodes of the layer beneath."""
    rng = np.random.default_rng(seed)
    heads = range(width, count * width)
    return nx.DiGraph(
        ((head // width - 1) * width + tail, head) for head in heads for tail in rng.permutation(width)[:4].tolist()
    )


def friends():
    graph = scattered(80, 300)
    graph.add_edges_from([(v, u) for u, v in list(graph.edges)[::2]])
    return graph


def turned_at_random(graph):
    rng = np.random.default_rng(1)
    return nx.convert_node_labels_to_integers(nx.DiGraph(e if rng.random() < 0.5 else e[::-1] for e in graph.edges))


def column(graph, name):
    return {row["node"]: row[name] for row in topotype.metrics(graph, only=name, per_node=True).per_node}


SHAPES = {
    "one arc": scattered(2, 1),
    "sparse": scattered(120, 150),
    "dense": scattered(25, 400),
    "mutual": friends(),
    "hubs": nx.DiGraph(e for e in nx.scale_free_graph(150, seed=1).edges() if e[0] != e[1]),
    "grid": turned_at_random(nx.grid_2d_graph(20, 20)),
    "ladder": turned_at_random(nx.circular_ladder_graph(150)),
}


@pytest.mark.parametrize("graph", SHAPES.values(), ids=SHAPES)
def test_the_census_and_reciprocity_match_networkx(graph):
    expected = {f"triad_{code}": count for code, count in nx.triadic_census(graph).items()}
    assert topotype.metrics(graph, only="triad_census").metrics == expected
    assert topotype.metrics(graph, only="reciprocity")["reciprocity"] == pytest.approx(nx.reciprocity(graph))


@pytest.mark.parametrize("graph", SHAPES.values(), ids=SHAPES)
def test_levels_solve_the_least_squares_problem(graph):
    climbs = nx.incidence_matrix(graph, oriented=True).T.toarray()
    best = dict(zip(graph, np.linalg.lstsq(climbs, np.ones(len(climbs)), rcond=None)[0], strict=True))
    expected = {}
    for members in nx.weakly_connected_components(graph):
        lowest = min(best[node] for node in members)
        expected |= {node: best[node] - lowest for node in members}
    assert column(graph, "trophic_level") == pytest.approx(expected, abs=1e-7)
    incoherence = np.mean([(best[v] - best[u] - 1) ** 2 for u, v in graph.edges])
    assert topotype.metrics(graph, only="trophic_incoherence")["trophic_incoherence"] == pytest.approx(incoherence)


def test_a_long_chain_has_whole_levels():
    chain = topotype.Graph.from_edges(np.arange(50_000)[:, None] + [0, 1], directed=True)
    result = topotype.metrics(chain, only="trophic_level_max,trophic_incoherence")
    assert result.metrics == {"trophic_level_max": 50_000, "trophic_incoherence": 0}


def test_the_bow_tie_has_all_six_parts():
    graph = nx.DiGraph(["ab", "ba", "ia", "bo", "it", "to", "ix", "yo", "pq"])
    parts = {"core": "ab", "in": "i", "out": "o", "tubes": "t", "tendrils": "xy", "disconnected": "pq"}
    shares = topotype.metrics(graph, only="bow_tie").metrics
    assert shares == pytest.approx({f"bow_tie_{part}": len(nodes) / 9 for part, nodes in parts.items()})
    assert column(graph, "bow_tie_tendrils") == {node: node in "xy" for node in graph}
    named = {row["node"]: row["bow_tie"] for row in topotype.identify(graph, per_node=True).per_node}
    assert named == {node: part for part, nodes in parts.items() for node in nodes}


def test_the_bow_tie_matches_networkx_and_needs_a_cycle():
    graph = scattered(300, 500)
    core = max(nx.strongly_connected_components(graph), key=len)
    result = topotype.metrics(graph, only="bow_tie")
    for part, reached in {"in": nx.ancestors, "out": nx.descendants}.items():
        assert result[f"bow_tie_{part}"] == pytest.approx(len(reached(graph, min(core)) - core) / 300)
    acyclic = topotype.metrics(layers(3, 5), only="bow_tie_core,bow_tie_in")
    assert acyclic.to_dict()["metrics"] == {"bow_tie_core": 0, "bow_tie_in": None}


def test_an_undirected_network_is_refused():
    karate = nx.karate_club_graph()
    for name in ("reciprocity", "triad_030T", "trophic_level", "bow_tie"):
        with pytest.raises(ValueError, match=f"{name}.*no direction"):
            topotype.metrics(karate, only=name)
    for null in ("degree-reciprocity", "random-arcs", "directed-barabasi-albert"):
        with pytest.raises(ValueError, match="no direction"):
            topotype.randomize(karate, null=null)
    assert not {"layered", "reciprocal"} & set(topotype.identify(karate).further_traits)


def kept(arcs):
    """Each node's arcs out and in, the returned ones apart."""
    return Counter((end, arc[end], arc[::-1] in arcs) for arc in arcs for end in (0, 1))


def sampled(graph, null, samples):
    """The arcs of each sample."""
    seen = []
    topotype.significance(
        graph, metric=lambda one: seen.append(frozenset(map(tuple, one.edges().tolist()))), null=null, samples=samples
    )
    return seen[1:]


@pytest.mark.parametrize(
    "arcs",
    ["01 12 20", "01 12 23 30", "01 12 23 30 02 20 13 31", "01 10 23 32 12 30 04 42", "01 12 23 34 40 02 13 24 30 41"],
)
def test_rewirings_that_keep_returned_arcs_are_uniform(arcs):
    arcs = frozenset((int(u), int(v)) for u, v in arcs.split())
    pairs = list(itertools.combinations(range(1 + max(map(max, arcs))), 2))
    every = set()
    for mutual in itertools.combinations(pairs, sum(arc[::-1] in arcs for arc in arcs) // 2):
        both = {*mutual, *(pair[::-1] for pair in mutual)}
        for single in itertools.combinations(set(pairs) - both, len(arcs) - len(both)):
            if sorted(itertools.chain(*both, *single)) == sorted(itertools.chain(*arcs)):
                turned = (both.union(one) for one in itertools.product(*((pair, pair[::-1]) for pair in single)))
                every |= {frozenset(one) for one in turned if kept(one) == kept(arcs)}
    graph = topotype.Graph.from_edges(np.array(list(arcs)), directed=True)
    counts = Counter(sampled(graph, "degree-reciprocity", 100 * len(every)))
    assert set(counts) == every
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_rewirings_keep_returned_arcs_and_two_modes_in_larger_networks():
    across = nx.DiGraph(friends())
    across.remove_edges_from([(u, v) for u, v in across.edges if (u + v) % 2 == 0])
    for graph in (friends(), SHAPES["dense"], scattered(3000, 2000), across):
        arcs = set(graph.edges)
        [sample] = sampled(graph, "degree-reciprocity", 1)
        assert kept(sample) == kept(arcs)
        assert len(sample & arcs) < (nx.density(graph) * 1.2 + 0.15) * len(arcs)
    assert all((u + v) % 2 for u, v in sample)


def test_random_arcs_and_directed_models_match_the_size():
    graph = friends()
    for model in ("random-gnp", "ring-lattice", "small-world-kleinberg", "barabasi-albert", "cellular-uniform"):
        sizes = [len(arcs) for arcs in sampled(graph, f"directed-{model}", 20)]
        assert np.mean(sizes) == pytest.approx(graph.size(), rel=0.25), model
    nulls = ["random-arcs", "directed-barabasi-albert", "directed-ring-lattice"]
    tests = topotype.significance(graph, metric="reciprocity", null=nulls, samples=200).tests
    assert [test["null_mean"] for test in tests] == pytest.approx([nx.density(graph), 0, 1], abs=0.03)
    assert topotype.randomize(graph, null="random-arcs").edge_count == graph.size()


def test_layers_and_returned_arcs_open_the_headline():
    layered, mutual = topotype.identify(layers(4, 20)), topotype.identify(friends())
    assert layered.headline.startswith("Layered, with 4 levels. ")
    assert layered.further_traits["layered"]["beyond_degrees"]
    assert mutual.headline.startswith(f"Reciprocal, with {nx.reciprocity(friends()):.0%} of arcs returned. ")
    assert ("reciprocal" in layered.present, "layered" in mutual.present) == (False, False)
    assert layered.to_dict()["graph"]["used"]["direction"] == "used"


def test_layers_that_sources_and_sinks_force_are_not_beyond_the_degrees():
    assert topotype.identify(layers(2, 40)).further_traits["layered"]["beyond_degrees"] is False


@pytest.mark.parametrize("arcs", [60, 120, 200, 400, 2000, 30_000])
def test_random_arcs_are_neither_layered_nor_reciprocal(arcs):
    assert not {"layered", "reciprocal"} & set(topotype.identify(scattered(200, arcs)).present)


def test_planted_feed_forward_loops_are_named_and_drawn(tmp_path):
    graph = layers(4, 300)
    graph.add_edges_from([(tail, min(graph[head])) for tail, head in list(graph.edges)[::8] if graph[head]])
    verdict = topotype.identify(graph, full=True)
    triads = verdict.directed["motifs"]["triads"]
    assert sum(triad["profile"] ** 2 for triad in triads) == pytest.approx(1)
    assert [triad["name"] for triad in triads if triad["representation"] == "over"] == ["feed-forward loop"]
    assert "feed-forward loop (030T) is over-represented" in str(verdict)

    nx.write_edgelist(graph, tmp_path / "arcs.txt", data=False)
    command = [*TOPOTYPE, "identify", "arcs.txt", "--directed", "--full", "--per-node", "--csv", "--report", "r.html"]
    table = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert table.startswith("node,cell,firmness,core,trophic_level,bow_tie\n")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("by trophic level", ">level 2<", ">030T<", "over-represented"))
