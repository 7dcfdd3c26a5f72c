import pickle

import networkx as nx
import numpy as np
import pytest

import topotype

FAMILIES = nx.florentine_families_graph()


def test_a_rewiring_keeps_each_node_s_place_and_degree():
    sample = topotype.randomize(FAMILIES, seed=1)
    assert list(sample.labels) == list(FAMILIES)
    assert dict(sample.to_networkx().degree) == dict(FAMILIES.degree)
    assert not nx.utils.edges_equal(sample.to_networkx().edges, FAMILIES.edges)
    assert list(pickle.loads(pickle.dumps(sample)).labels) == list(FAMILIES)


def test_arcs_and_sides_are_kept():
    arcs = nx.gnm_random_graph(30, 120, seed=1, directed=True)
    sample = topotype.randomize(arcs, seed=1).to_networkx()
    assert (dict(sample.in_degree), dict(sample.out_degree)) == (dict(arcs.in_degree), dict(arcs.out_degree))

    women = topotype.as_graph(nx.davis_southern_women_graph())
    sample = topotype.randomize(women, seed=1)
    assert sample.sides == women.sides
    assert all(women.sides[u] != women.sides[v] for u, v in sample.edges())
    mixed = topotype.randomize(women, null="random-gnm", seed=1)
    assert mixed.sides is None
    assert "two modes" in mixed.notes[0]


def test_a_fresh_seed_is_kept_and_gives_the_sample_again_on_any_threads():
    first, second = (topotype.randomize(FAMILIES, threads=1) for _ in range(2))
    assert first.seed != second.seed
    assert np.array_equal(topotype.randomize(FAMILIES, seed=first.seed, threads=3).edges(), first.edges())


def test_a_sample_says_that_it_lost_the_weights():
    assert "no weights" in topotype.randomize(nx.les_miserables_graph(), seed=1).notes[0]


def test_a_null_that_does_not_suit_is_refused():
    with pytest.raises(ValueError, match="needs a correlation matrix"):
        topotype.randomize(FAMILIES, null="correlation")
    with pytest.raises(ValueError, match="no nodes"):
        topotype.randomize(nx.Graph())
