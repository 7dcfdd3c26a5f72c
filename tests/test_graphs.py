"""Graphs from and to other libraries' objects."""

import pickle
import subprocess
import sys
import warnings

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import rustworkx as rx
import scipy.sparse

from topotype import Graph, ReadingWarning, as_graph, metrics


def ties(graph):
    kind = tuple if graph.directed else frozenset
    return {kind((graph.labels[u], graph.labels[v])) for u, v in graph.edges()}


def ties_of(network):
    return set(map(tuple if network.is_directed() else frozenset, network.edges()))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("back", ["to_networkx", "to_igraph", "to_rustworkx"])
def test_any_labels_survive_a_round_trip(directed, back):
    original = nx.relabel_nodes(nx.gnm_random_graph(30, 40, 1, directed), {0: ("a", 1), 1: "2", 5: frozenset([7])})
    graph = as_graph(getattr(as_graph(original), back)())
    assert (list(graph.labels), ties(graph), graph.directed) == (list(original), ties_of(original), directed)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("back", ["to_numpy", "to_scipy", "to_pandas", "to_polars"])
def test_matrices_and_tables_make_the_round_trip(directed, back):
    original = nx.gnm_random_graph(30, 90, 1, directed)
    assert ties(as_graph(getattr(as_graph(original), back)())) == ties_of(original)


def test_weights_mean_the_same_everywhere(tmp_path):
    original = nx.convert_node_labels_to_integers(nx.les_miserables_graph())
    original.add_edge(0, 76, weight=0)
    table, matrix = nx.to_pandas_edgelist(original), nx.to_scipy_sparse_array(original)
    table.to_csv(tmp_path / "ties.csv")
    holders = [original, nx.MultiGraph(original), original.subgraph(original), ig.Graph.from_networkx(original)]
    holders += [rx.networkx_converter(original), table, pl.DataFrame(table.to_dict("list")), tmp_path / "ties.csv"]
    holders += [matrix, scipy.sparse.coo_matrix(matrix), matrix.toarray(), nx.to_pandas_adjacency(original)]
    strong = {frozenset((u, v)) for u, v, weight in original.edges(data="weight") if weight >= 4}
    for holder in holders:
        assert as_graph(holder).edge_count == 254
        assert ties(as_graph(holder, min_weight=4)) == strong
        assert ties(as_graph(holder, density=len(strong) / (77 * 38))) == strong


def test_labels_reach_results():
    table = metrics(nx.florentine_families_graph(), only=["betweenness"], per_node=True).to_pandas()
    assert table.iloc[table.iloc[:, 1].argmax(), 0] == "Medici"


def test_two_modes_are_kept():
    women = nx.davis_southern_women_graph()
    incidence = nx.bipartite.biadjacency_matrix(women, women.graph["top"])
    for graph in (as_graph(women), as_graph(incidence), as_graph(incidence.toarray(), two_mode=True)):
        assert (graph.edge_count, graph.sides) == (89, [False] * 18 + [True] * 14)
        assert as_graph(graph.to_igraph()).sides == as_graph(graph.to_networkx()).sides == graph.sides
    ratings = as_graph(pd.DataFrame({"user": [1, 2], "film": [1, 1]}), two_mode=True)
    assert ratings.labels == (("row", 1), ("row", 2), ("column", 1))


def test_removed_rustworkx_nodes_leave_no_gap():
    graph = rx.generators.path_graph(4)
    graph.remove_node(0)
    assert ties(as_graph(graph)) == {frozenset((1, 2)), frozenset((2, 3))}


def test_a_pickle_keeps_labels_notes_and_the_matrix_behind_a_threshold():
    series = pd.DataFrame(np.random.default_rng(1).normal(size=(50, 10)), columns=[("roi", k) for k in range(10)])
    graph = as_graph(series.corr(), density=0.2)
    for original in (graph, as_graph(nx.gnm_random_graph(9, 9, 1, True)), Graph.from_edges([])):
        copy = pickle.loads(pickle.dumps(original))
        assert (list(copy.labels), ties(copy), repr(copy)) == (list(original.labels), ties(original), repr(original))
    again = as_graph(pickle.loads(pickle.dumps(graph)), density=0.4)
    assert (graph.edge_count, again.edge_count, "a correlation matrix" in again.notes) == (9, 18, True)


def test_arrays_may_lie_at_any_address():
    def misplaced(array):
        return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)

    pairs, weights = misplaced(np.array([[0, 1], [1, 2]], np.uint32)), misplaced(np.array([1.0, 2.0]))
    assert Graph.from_edges(pairs, weights=weights, min_weight=2).edges().tolist() == [[1, 2]]
    assert as_graph(misplaced(np.eye(3, k=1)).T).edges().tolist() == [[1, 0], [2, 1]]


def test_from_edges_counts_nodes_and_says_what_it_merged():
    assert repr(Graph.from_edges([[0, 3.0], [3, 0]])) == "<Graph: 4 nodes, 1 edge (merged 1 repeated edge)>"
    assert Graph.from_edges([[0, 1], [1, 2]], labels="abcd", weights=[1, 2], min_weight=2).edges().tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("pairs", "given", "message"),
    [
        ([[0, -1]], {}, "-1 is no such number"),
        ([[0, 1.5]], {}, "1.5 is no such number"),
        ([[0, np.nan]], {}, "nan is no such number"),
        ([[0, 2**32]], {}, "4294967296 is no such number"),
        ([[0, 10**30]], {}, "is no such number"),
        ([["a", "b"]], {}, "'a' is no such number"),
        ([0, 1, 2, 3], {}, r"shape \(m, 2\)"),
        ([[0, 5]], {"nodes": 3}, "beyond the 3 nodes"),
        ([[0, 10**9]], {}, "nearly all isolated"),
        ([[0, 1]], {"nodes": 10**9}, "nearly all isolated"),
        (np.ma.masked_equal([[0, 1], [1, 9]], 9), {}, "masked"),
        ([[0, 1]], {"nodes": -1}, "`nodes` must be"),
        ([[0, 1]], {"labels": "aa"}, "distinct labels"),
        ([[0, 1]], {"weights": [1, 2]}, "2 weights for 1 edge"),
    ],
)
def test_from_edges_refuses(pairs, given, message):
    with pytest.raises(ValueError, match=message):
        Graph.from_edges(pairs, **given)


def test_unclear_objects_are_refused():
    with pytest.raises(ValueError, match="`source` and `target`"):
        as_graph(pd.DataFrame({"x": [1], "who": [2], "z": [3]}))
    with pytest.raises(ValueError, match="missing values"):
        as_graph(pl.DataFrame({"from": ["a"], "to": [None]}))
    with pytest.raises(ValueError, match="`two_mode`"):
        as_graph(np.ones((3, 4)))
    with pytest.raises(TypeError, match="not a network"):
        as_graph(7)


def test_no_other_library_is_imported():
    code = "import sys, topotype; topotype.as_graph([('a', 'b')]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"networkx", "igraph", "rustworkx", "scipy", "pandas", "polars"} & set(loaded)


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_keys_and_edge_numbers_are_no_weights(kind):
    multi = kind(nx.cycle_graph(30))
    multi.add_edges_from([(0, 1), (0, 1), (5, 6)])
    numbered = rx.PyGraph()
    numbered.extend_from_weighted_edge_list([(u, v, index) for index, (u, v) in enumerate(multi.edges())])
    for holder in (list(multi.edges), list(multi.edges(keys=True, data=True)), numbered):
        assert as_graph(holder).edge_count == 30
    multi.remove_edge(0, 1, 0)
    with pytest.raises(ValueError, match="keys or else weights"):
        as_graph(list(multi.edges))
    assert as_graph(list(multi.edges), weight="none").edge_count == 30
    assert as_graph([(0, 1, 0), (1, 2, 1)], weight=3).edge_count == 1


def test_an_undirected_edge_among_arcs_goes_both_ways(tmp_path):
    path = nx.path_graph(3)
    for holder in (path, ig.Graph.from_networkx(path), rx.networkx_converter(path), nx.to_numpy_array(path)):
        assert ties(as_graph(holder, directed=True)) == ties_of(path.to_directed())
    for kinds in ({"Type": ["Directed", "Undirected", "Directed"]}, {"directed": [True, False, True]}):
        columns = {"Source": [0, 1, 2], "Target": [1, 2, 3]} | kinds
        pd.DataFrame(columns).to_csv(tmp_path / "edges.csv", index=False)
        for holder in (pd.DataFrame(columns), pl.DataFrame(columns), tmp_path / "edges.csv"):
            assert ties(as_graph(holder)) == {(0, 1), (1, 2), (2, 1), (2, 3)}


def test_repeated_sparse_entries_are_summed_as_scipy_sums_them():
    for kind in (scipy.sparse.csr_array, scipy.sparse.csc_array):
        matrix = kind(([1.0, -1, 1, 1, 2], [1, 1, 2, 2, 0], [0, 2, 4, 5]), shape=(3, 3))
        assert ties(as_graph(matrix, min_weight=2)) == ties(as_graph(matrix.toarray(), min_weight=2))
        assert matrix.nnz == 5


@pytest.mark.parametrize(
    ("holder", "given", "message"),
    [
        (np.ma.masked_equal([[0, 1], [1, 2], [2, -1]], -1), {}, "masked"),
        (pl.DataFrame({"source": [1.0, 2], "target": [2.0, np.nan]}), {}, "missing values"),
        ([(1, 2), (2, None)], {}, "missing values"),
        ([(1, 2), (2, pd.NA)], {}, "missing values"),
        (nx.path_graph(4), {"two_mode": True}, "each node's side"),
        (Graph.from_edges([[0, 1]]), {"two_mode": True}, "one mode"),
        (scipy.sparse.coo_array((10**8, 10**8)), {}, "nearly all isolated"),
    ],
)
def test_what_cannot_be_read_as_asked_is_refused(holder, given, message):
    with pytest.raises(ValueError, match=message):
        as_graph(holder, **given)


def test_a_narrow_crosstab_is_a_matrix_and_a_wide_edge_table_is_not():
    visits = pd.DataFrame({"who": [1, 1, 1, 2, 3], "where": list("xxyxy"), "day": 1, "hour": 2})
    present = pd.DataFrame({"e1": [1, 1, 0, 1, 1], "e2": [0, 1, 1, 0, 1]}, index=list("abcde"))
    wide = visits.assign(where=[7, 7, 8, 7, 8]).rename(columns={"who": "source", "where": "target"})
    for frame, size in [(pd.crosstab(visits.who, visits["where"]), (5, 4)), (present, (7, 7)), (wide, (5, 4))]:
        graph = as_graph(frame, two_mode=True)
        assert (graph.node_count, graph.edge_count) == size


def test_reading_warns_at_the_users_line_of_what_it_dropped(tmp_path):
    (tmp_path / "loop.txt").write_text("1 2\n2 3\n3 3\n")
    for holder in (tmp_path / "loop.txt", [(1, 2), (2, 2)]):
        with pytest.warns(ReadingWarning, match="dropped 1 loop") as caught:
            metrics(holder, only="degree")
        assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        graph = as_graph(nx.karate_club_graph())
    with pytest.raises(ValueError, match="a file of its own"):
        graph.write(tmp_path / "out.csv", node_list=tmp_path / "." / "out.csv")
