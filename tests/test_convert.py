"""Weights, direction, modes and attributes travel from every input to every output that can hold them."""

import json
import pickle
import subprocess
import zipfile

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

import topotype
from support import TOPOTYPE
from topotype import Graph, as_graph, convert, read

WEIGHTS = [0.1, -2.5, 1e-7, 3, 1e22, 1 / 3, 7]


def described(directed=False):
    network = nx.DiGraph() if directed else nx.Graph()
    names = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"]
    for number, name in enumerate(names):
        network.add_node(name, age=20 + number, score=number / 7, code=f"00{number}", said='a, "b" <&>')
    del network.nodes["bo"]["age"]
    network.add_weighted_edges_from(zip(names, names[1:], WEIGHTS, strict=False))
    return network


def weights_of(network):
    key = tuple if network.is_directed() else frozenset
    return {key((u, v)): weight for u, v, weight in network.edges(data="weight")}


def typed_nodes(network, names=("age", "score", "code", "said", "member")):
    def typed(data):
        return {name: (type(data[name]), data[name]) for name in names if name in data}

    return {node: typed(data) for node, data in network.nodes(data=True)}


def assert_same(found, network):
    assert (weights_of(found), typed_nodes(found)) == (weights_of(network), typed_nodes(network))


PEERS = {
    "graphml": (nx.write_graphml, nx.read_graphml),
    "gexf": (nx.write_gexf, nx.read_gexf),
    "gml": (nx.write_gml, nx.read_gml),
}


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("target", PEERS)
@pytest.mark.parametrize("source", PEERS)
def test_networkx_gets_back_what_it_wrote(tmp_path, source, target, directed):
    network = described(directed)
    if "gml" not in (source, target):
        nx.set_node_attributes(network, {"ann": True, "bo": False}, "member")
    PEERS[source][0](network, tmp_path / f"in.{source}")
    convert(tmp_path / f"in.{source}", tmp_path / f"out.{target}")
    assert_same(PEERS[target][1](tmp_path / f"out.{target}"), network)
    assert_same(read(tmp_path / f"out.{target}").to_networkx(), network)


@pytest.mark.parametrize("extension", ["graphml", "gml"])
def test_igraph_gets_back_what_it_wrote(tmp_path, extension):
    graph = ig.Graph([(0, 1), (1, 2), (2, 0)], directed=True, edge_attrs={"weight": [0.5, 2, 1e-7]})
    graph.vs["name"], graph.vs["age"], graph.vs["party"] = ["a", "b", "c"], [1.5, 2, 3], ["x", "y", "x"]
    graph.write(str(tmp_path / "in.graphml"))
    convert(tmp_path / "in.graphml", tmp_path / f"out.{extension}")
    for found in ig.read(str(tmp_path / f"out.{extension}")), as_graph(graph).to_igraph():
        assert (found.is_directed(), found.get_edgelist()) == (True, graph.get_edgelist())
        assert found.es["weight"] == graph.es["weight"]
        assert (found.vs["age"], found.vs["party"]) == (graph.vs["age"], graph.vs["party"])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("extension", ["csv", "tsv", "txt", "net"])
def test_a_list_keeps_weights_and_its_node_list_attributes(tmp_path, extension, directed):
    network, path, nodes = described(directed), tmp_path / f"out.{extension}", tmp_path / "nodes.csv"
    with pytest.warns(UserWarning, match='leaves out the nodes\' "age"'):
        as_graph(network).write(path)
    as_graph(network).write(path, node_list=nodes)
    assert_same(read(path, node_list=nodes).to_networkx(), network)
    kind = type(network)
    by_peer = {
        "csv": lambda: nx.from_pandas_edgelist(pd.read_csv(path), edge_attr="weight", create_using=kind),
        "tsv": lambda: nx.from_pandas_edgelist(pd.read_table(path), edge_attr="weight", create_using=kind),
        "txt": lambda: nx.read_weighted_edgelist(path, create_using=kind),
        "net": lambda: kind(nx.read_pajek(path)),
    }
    assert weights_of(by_peer[extension]()) == pytest.approx(weights_of(network))


@pytest.mark.filterwarnings("ignore:.*without a numeric weight")
@pytest.mark.parametrize("extension", ["graphml", "gexf", "gml", "csv", "txt", "net", "mtx"])
def test_unknown_and_infinite_weights_survive(tmp_path, extension):
    weights = [np.nan, np.inf, -np.inf, 2]
    Graph.from_edges([[0, 1], [1, 2], [2, 3], [3, 4]], weights=weights).write(tmp_path / f"out.{extension}")
    np.testing.assert_array_equal(read(tmp_path / f"out.{extension}").weights(), weights)


@pytest.mark.parametrize("directed", [False, True])
def test_python_outputs_and_pickles(tmp_path, directed):
    network = described(directed)
    graph, matrix = pickle.loads(pickle.dumps(as_graph(network))), nx.to_numpy_array(network)
    assert_same(graph.to_networkx(), network)
    assert graph.attributes["age"][:3] == [20, None, 22]
    for output in graph.to_igraph(), graph.to_rustworkx(), graph.to_pandas(), graph.to_polars(), graph.to_scipy():
        assert (as_graph(output).to_numpy() == matrix).all()
    with pytest.warns(UserWarning, match="labels|leaves out"):
        graph.write(tmp_path / "out.mtx")
    assert (scipy.io.mmread(tmp_path / "out.mtx").toarray() == matrix).all()


@pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")
def test_the_strongest_of_repeats_stands(tmp_path):
    pairs, weights = [[0, 1], [1, 0], [0, 1], [1, 2], [2, 2]], [2, 5, -7, 1, 9]
    arcs = Graph.from_edges(pairs, weights=weights, directed=True)
    assert (arcs.weights().tolist(), arcs.undirected().weights().tolist()) == ([2, 5, 1], [5, 1])
    assert Graph.from_edges(pairs, weights=weights, min_weight=2).weights().tolist() == [5]
    assert Graph.from_edges(pairs, weights=weights, min_weight=2, absolute=True).weights().tolist() == [-7]
    (tmp_path / "roads.gr").write_text("p sp 3 3\na 1 2 9\na 1 2 4\na 2 3 6\n")
    for extension in "gml", "graphml":
        convert(tmp_path / "roads.gr", tmp_path / f"roads.{extension}")
        roads = pickle.loads(pickle.dumps(read(tmp_path / f"roads.{extension}")))
        assert (roads.lengths, roads.weights().tolist()) == (True, [4, 6])
    assert as_graph(roads.to_networkx()).lengths and as_graph(roads.to_igraph()).lengths


def test_convert_keeps_both_arcs_of_an_uneven_pair(tmp_path):
    network = nx.DiGraph([("a", "b", {"weight": 1.0}), ("b", "a", {"weight": 5.0})])
    nx.write_gml(network, tmp_path / "in.gml")
    assert read(tmp_path / "in.gml").weights().tolist() == [1, 5]
    convert(tmp_path / "in.gml", tmp_path / "out.gexf")
    assert_same(nx.read_gexf(tmp_path / "out.gexf"), network)


@pytest.mark.parametrize("extension", PEERS)
def test_two_modes_survive_beside_an_attribute_called_type(tmp_path, extension):
    graph = as_graph(nx.complete_bipartite_graph(2, 3)).with_attributes({"type": list("ppqqq")})
    graph.write(tmp_path / f"out.{extension}")
    found = read(tmp_path / f"out.{extension}")
    assert (found.sides, found.attributes) == (graph.sides, {"type": list("ppqqq")})


def test_results_are_written_as_attributes(tmp_path):
    graph = as_graph(nx.path_graph("abc")).with_attributes({"my rank": np.arange(3), "id": [0.5, np.nan, None]})
    with pytest.warns(UserWarning, match='"my rank" as "my_rank".*"id" as "id_2"'):
        graph.write(tmp_path / "out.gml")
    assert nx.read_gml(tmp_path / "out.gml").nodes["a"] == {"my_rank": 0, "id_2": 0.5}
    with pytest.raises(ValueError, match="2 values for 3 nodes"):
        graph.with_attributes({"short": [1, 2]})


CX = [
    {"numberVerification": []},
    {"nodes": [{"@id": 0, "n": "a"}, {"@id": 1, "n": "b"}]},
    {"edges": [{"@id": 0, "s": 0, "t": 1}]},
    {"nodeAttributes": [{"po": 0, "n": "age", "v": "30", "d": "integer"}, {"po": [0, 1], "n": "club", "v": "x"}]},
]
CX2 = [
    {"CXVersion": "2.0"},
    {"attributeDeclarations": [{"nodes": {"age": {"d": "long", "a": "y"}, "club": {"d": "string", "v": "x"}}}]},
    {"nodes": [{"id": 0, "v": {"name": "a", "y": 30}}, {"id": 1, "v": {"name": "b"}}]},
    {"edges": [{"id": 0, "s": 0, "t": 1}]},
]
NODE_LINK = {"nodes": [{"id": "a", "age": 30, "club": "x"}, {"id": "b", "data": {"club": "x"}}], "links": [["a", "b"]]}
FILES = {
    "cx": json.dumps(CX),
    "cx2": json.dumps(CX2),
    "json": json.dumps(NODE_LINK),
    "dot": "graph { { node [age=30, club=x] a } node [club=y] b [club=x] a -- b }",
    "gdf": "nodedef>name VARCHAR,age INT,club VARCHAR default x\na,30,\nb,,x\nedgedef>node1,node2\na,b\n",
    "xgmml": '<graph><node id="1" label="a"><att name="age" type="integer" value="30"/><att name="club" value="x"/>'
    '</node><node id="2" label="b"><att name="club" value="x"/></node><edge source="1" target="2"/></graph>',
    "xml": '<MetaNetwork><nodeclass id="A"><node id="a"><property id="age" value="30"/><property id="club" value="x"/>'
    '</node><node id="b"><property id="club" value="x"/></node></nodeclass>'
    '<network id="n" source="A" target="A"><link source="a" target="b"/></network></MetaNetwork>',
    "graphml": '<graphml><key id="k" for="node" attr.name="club"><default>x</default></key><key id="age" for="node"/>'
    '<graph><node id="a"><data key="age">30</data></node><node id="b"/><edge source="a" target="b"/></graph></graphml>',
}


@pytest.mark.parametrize("extension", FILES)
def test_readers_keep_attributes(tmp_path, extension):
    (tmp_path / f"in.{extension}").write_text(FILES[extension])
    graph = read(tmp_path / f"in.{extension}")
    assert (graph.labels, graph.attributes) == (("a", "b"), {"age": [30, None], "club": ["x", "x"]})


def test_partitions_and_tables_of_nodes(tmp_path):
    project = (
        "*Vertices 2\n*Edges\n1 2\n*Partition age.clu\n*Vertices 2\n30\n9999998\n*Vector size\n*Vertices 2\n1.5\n2\n"
    )
    (tmp_path / "in.paj").write_text(project)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("edges.csv", "source,target\n2,1\n")
        archive.writestr("nodes.csv", "id;age;size\n2;NA;2\n1;30;1,5\n")
    with pd.ExcelWriter(tmp_path / "in.xlsx") as book:
        pd.DataFrame({"Vertex 1": [2], "Vertex 2": [1]}).to_excel(book, sheet_name="Edges", index=False)
        vertices = pd.DataFrame({"Vertex": [2, 1], "age": [None, 30], "size": [2, 1.5]})
        vertices.to_excel(book, sheet_name="Vertices", index=False)
    for name in "in.paj", "in.zip", "in.xlsx":
        assert read(tmp_path / name).attributes == {"age": [30, None], "size": [1.5, 2]}, name


def test_the_command_reports_losses_and_spares_its_input(tmp_path):
    nx.write_gml(described(), tmp_path / "in.gml")

    def run(*arguments):
        return subprocess.run([*TOPOTYPE, "convert", *arguments], cwd=tmp_path, capture_output=True, text=True)

    done = run("in.gml", "--to", "csv", "--min-weight", "5")
    assert done.stdout == "source,target,weight\ned,flo,1.0e22\ngus,hal,7\n"
    assert "4 isolated nodes" in done.stderr and '"age"' in done.stderr and "`--to-node-list" in done.stderr
    assert run("in.gml", "-o", "in.gml").returncode == run("in.gml", "-o", "out.xlsx").returncode == 2
    assert run("in.gml", "-o", "out.csv", "--to-node-list", "in.gml").returncode == 2
    with pytest.raises(ValueError, match="replace the input"):
        convert(tmp_path / "in.gml", tmp_path / "in.gml")
    assert_same(nx.read_gml(tmp_path / "in.gml"), described())


def test_every_result_says_what_it_used():
    network = nx.DiGraph(nx.karate_club_graph())
    graph = as_graph(network, min_weight=2)
    for given in graph, pickle.loads(pickle.dumps(graph)):
        for job, usage in {topotype.identify: "used", topotype.walk: "ignored"}.items():
            result = job(given)
            used = result.to_dict()["graph"]["used"]
            assert (used["weights"], used["direction"], used["modes"]) == (usage, usage, "absent")
            assert used["threshold"]["min_weight"] == 2
            assert "cut at weight 2" in str(result)
            assert ("direction not used" in result.to_html()) == (usage == "ignored")
    directions = [topotype.metrics(graph, only=name).to_dict()["graph"]["used"] for name in ("hierarchy", "triads")]
    assert [used["direction"] for used in directions] == ["used", "ignored"]


@pytest.mark.parametrize("job", ["metrics", "significance", "fit", "walk", "classify"])
def test_no_job_but_identify_takes_uncut_correlations(job):
    with pytest.raises(ValueError, match=r"correlation matrix.*density"):
        getattr(topotype, job)(np.corrcoef(np.random.default_rng(1).normal(size=(20, 50))))
