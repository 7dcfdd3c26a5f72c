"""Files that other libraries write, and ours as they read them."""

import json
import zipfile

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

from topotype import as_graph, read


def same(graph, network):
    """Whether a graph has a networkx graph's direction, nodes and edges, by the text of their labels."""
    ours = nx.relabel_nodes(graph.to_networkx(), str)
    theirs = nx.relabel_nodes(network, str)
    kind = tuple if network.is_directed() else frozenset
    edges = [set(map(kind, each.edges())) for each in (ours, theirs)]
    return graph.directed == network.is_directed() and set(ours) == set(theirs) and edges[0] == edges[1]


def sample(directed=False):
    network = nx.gnm_random_graph(40, 70, 2, directed)
    network.add_node(40)
    return network


def as_json(convert):
    return lambda network, path: path.write_text(json.dumps(convert(network)))


def by_igraph(format):
    def write(network, path):
        graph = ig.Graph(len(network), list(network.edges), network.is_directed())
        graph.vs["name"] = [f"{node}" for node in network]
        graph.write(str(path), format)

    return write


WHOLE = [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek]
WHOLE += [as_json(convert) for convert in (nx.node_link_data, nx.adjacency_data, nx.cytoscape_data)]
WHOLE += [by_igraph(format) for format in ("gml", "graphml", "graphmlz", "pajek", "dot")]
WHOLE += [
    lambda network, path: nx.to_pandas_adjacency(network).to_csv(path),
    lambda network, path: nx.to_pandas_adjacency(network).to_csv(path, index=False, sep=";", decimal=","),
    lambda network, path: np.savetxt(path, nx.to_numpy_array(network)),
    lambda network, path: nx.to_pandas_adjacency(network).to_excel(path, engine="openpyxl", startrow=2, startcol=1),
]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("write", WHOLE)
def test_peers_files_read_by_content_alone(tmp_path, write, directed):
    write(sample(directed), tmp_path / "misnamed.xlsx")
    assert same(read(tmp_path / "misnamed.xlsx"), sample(directed))


@pytest.mark.parametrize("write", [nx.write_graph6, nx.write_sparse6, nx.write_adjlist])
@pytest.mark.parametrize("nodes", [16, 64, 100, 400])
def test_undirected_formats(tmp_path, write, nodes):
    network = nx.gnm_random_graph(nodes, 2 * nodes, 1)
    write(network, tmp_path / "file")
    assert same(read(tmp_path / "file"), network)


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_matrix_market(tmp_path, dense, directed):
    matrix = nx.to_scipy_sparse_array(sample(directed))
    scipy.io.mmwrite(tmp_path / "m.mtx", matrix.toarray() if dense else matrix)
    assert (read(tmp_path / "m.mtx").to_numpy() == matrix.toarray()).all()


@pytest.mark.parametrize("dtype", ["f8", ">f4", "i2", "u1", "bool"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_npy_matrices(tmp_path, dtype, order):
    np.save(tmp_path / "m.npy", np.asarray(nx.to_numpy_array(sample(True)), dtype, order))
    assert same(read(tmp_path / "m.npy"), sample(True))


@pytest.mark.parametrize("axis", [0, 2])
@pytest.mark.parametrize("count", [3, 12])
def test_a_stack_of_correlation_matrices(tmp_path, axis, count):
    layers = [np.corrcoef(series) for series in np.random.default_rng(1).normal(size=(count, 12, 30))]
    np.save(tmp_path / "stack.npy", np.stack(layers, axis))
    with pytest.raises(ValueError, match=f"{count} graphs.*`graph`"):
        read(tmp_path / "stack.npy")
    graph = read(tmp_path / "stack.npy", graph=2, min_weight=0.2, absolute=True)
    assert graph.to_numpy() == pytest.approx(layers[1] * ((abs(layers[1]) >= 0.2) - np.eye(12)), abs=1e-12)
    assert "a correlation matrix" in graph.notes


def test_sheets(tmp_path):
    ties = pd.DataFrame({"Source": [1, 2], "Target": ["a b", 'say "c"']})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Id": [1, 2], "Age": [30, 40]}).to_excel(book, sheet_name="people")
        ties.to_excel(book, sheet_name="kin")
    assert read(tmp_path / "book.xlsx").labels == ("1", "a b", "2", 'say "c"')
    with pd.ExcelWriter(tmp_path / "book.xlsx", mode="a") as book:
        ties[:1].to_excel(book, sheet_name="work")
    with pytest.raises(ValueError, match="`sheet`"):
        read(tmp_path / "book.xlsx")
    assert read(tmp_path / "book.xlsx", sheet="work").edge_count == 1


def test_a_workbook_that_expands_without_bound_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/sharedStrings.xml", bytes(140_000_000))
    with pytest.raises(ValueError, match="unpacks to over"):
        read(tmp_path / "book.xlsx")


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("packed", ["", ".gz"])
@pytest.mark.parametrize(
    ("extension", "by_networkx", "name", "awkward"),
    [
        ("gml", nx.read_gml, "label", ['say "a"', "C:\\d\\", "R&amp;D", "a\tb"]),
        ("graphml", nx.read_graphml, "name", ["Zoë 東", 'say "a"', "C:\\d\\", "a\tb\nc"]),
        ("net", nx.read_pajek, "name", ["Zoë 東", "C:\\d", "R&D; QA", "a\tb"]),
    ],
)
def test_peers_read_what_we_write(tmp_path, extension, by_networkx, name, awkward, packed, directed):
    network = nx.relabel_nodes(sample(directed), dict(enumerate(["<&> O'Neil", "#1", "C#", *awkward])))
    path = tmp_path / f"out.{extension}{packed}"
    as_graph(network).write(path)
    assert same(as_graph(by_networkx(path)), network)
    assert same(read(path), network)
    if not packed:
        graph = ig.read(str(path))
        assert graph.vs[name] == [str(node) for node in network]
        assert same(as_graph(graph.to_networkx(vertex_attr_hashable=name)), network)


@pytest.mark.parametrize(("extension", "label"), [("gml", "Zoë"), ("net", 'say "a"'), ("net", "a\\")])
def test_a_label_that_no_spelling_gives_to_both_peers_is_remarked_on(tmp_path, extension, label):
    network, path = nx.Graph([(label, "b")]), tmp_path / f"out.{extension}"
    with pytest.warns(UserWarning, match="igraph leaves? them so; GraphML"):
        as_graph(network).write(path)
    assert same(read(path), network)
    assert extension == "net" or label in nx.read_gml(path)


def test_an_edge_list_holds_no_label_that_networkx_would_cut(tmp_path):
    with pytest.raises(ValueError, match=r"C#.*comment"):
        as_graph(nx.Graph([("C#", "Java")])).write(tmp_path / "out.txt")
    with pytest.warns(UserWarning, match="delimiter"):
        as_graph(nx.Graph([("Ann Lee", "Bo")])).write(tmp_path / "out.txt")
    assert list(nx.read_edgelist(tmp_path / "out.txt", delimiter="\t").edges) == [("Ann Lee", "Bo")]


@pytest.mark.filterwarnings("ignore:The boolean vertex attribute")
@pytest.mark.parametrize("extension", ["graphml", "gml"])
def test_two_modes_pass_to_and_from_igraph(tmp_path, extension):
    sides, path = [False, False, True, True, True], tmp_path / f"net.{extension}"
    ig.Graph.Bipartite(sides, [(0, 2), (0, 3), (1, 3), (1, 4)]).write(str(path))
    graph = read(path)
    assert "two-mode, 2 by 3" in graph.notes
    graph.write(path)
    assert ig.read(str(path)).vs["type"] == sides


@pytest.mark.filterwarnings("ignore:.*repeated edge")
def test_json_lists_from_networkx_and_numpy(tmp_path):
    network, path = nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 3), (3, 4)]), tmp_path / "net.json"
    for rows in list(network.edges), list(network.edges(data=True)), nx.to_numpy_array(network).tolist():
        path.write_text(json.dumps(rows))
        assert same(read(path), network)


def test_lists_and_matrices_that_we_write(tmp_path):
    network, graph = sample(), as_graph(sample())
    with pytest.warns(UserWarning, match="isolated node.*`node_list"):
        graph.write(tmp_path / "out.txt")
    assert ig.Graph.Read_Edgelist(str(tmp_path / "out.txt"), False).ecount() == 70
    assert nx.utils.edges_equal(nx.read_edgelist(tmp_path / "out.txt", nodetype=int).edges, network.edges)
    graph.write(tmp_path / "out.csv.gz", node_list=tmp_path / "nodes.csv")
    assert nx.utils.edges_equal(nx.from_pandas_edgelist(pd.read_csv(tmp_path / "out.csv.gz")).edges, network.edges)
    assert same(read(tmp_path / "out.csv.gz", node_list=tmp_path / "nodes.csv"), network)
    graph.write(tmp_path / "out.mtx")
    assert (scipy.io.mmread(tmp_path / "out.mtx").toarray() == nx.to_numpy_array(network)).all()


def test_a_directed_edge_list_keeps_its_direction(tmp_path):
    network, path = nx.gnm_random_graph(20, 90, 1, directed=True), tmp_path / "out.txt"
    as_graph(network).write(path)
    assert same(read(path), network)
    assert set(nx.read_edgelist(path, nodetype=int, create_using=nx.DiGraph).edges) == set(network.edges)
    with pytest.warns(UserWarning, match="direction"):
        as_graph(network).write(path, format="pairs")
    assert set(ig.Graph.Read_Edgelist(str(path)).get_edgelist()) == set(network.edges)


def test_awkward_labels_survive_in_a_table_with_its_node_list(tmp_path):
    network = nx.DiGraph([("=1+1", "# b"), ("Lee, Ann", 'say "c"')])
    network.add_nodes_from(["@alone", "# alone", "a;b"])
    as_graph(network).write(tmp_path / "out.csv", node_list=tmp_path / "nodes.csv")
    assert same(read(tmp_path / "out.csv", node_list=tmp_path / "nodes.csv"), network)


def test_a_node_list_may_be_a_workbook(tmp_path):
    (tmp_path / "ties.txt").write_text("1 2\n")
    pd.DataFrame({"Age": [30, 40], "Id": [2, 3]}).to_excel(tmp_path / "nodes.xlsx")
    assert read(tmp_path / "ties.txt", node_list=tmp_path / "nodes.xlsx").labels == ("1", "2", "3")


@pytest.mark.parametrize("arrange", [np.asarray, np.transpose, np.float32])
def test_npy_edges(tmp_path, arrange):
    network = nx.cycle_graph(9)
    np.save(tmp_path / "edges.npy", arrange(list(network.edges)))
    assert same(read(tmp_path / "edges.npy"), network)
