import json
import math
import pickle
import subprocess
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import topotype
from support import EXAMPLES, TOPOTYPE


def planted(sizes, density, directed=False):
    return nx.stochastic_block_model(sizes, density, seed=1, directed=directed)


def command(*arguments, cwd):
    return subprocess.run([*TOPOTYPE, *map(str, arguments)], cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("sizes", "density", "shape"),
    [
        ([50] * 4, np.where(np.eye(4), 0.25, 0.01), "assortative"),
        ([60] * 3, np.where(np.eye(3), 0.002, 0.15), "disassortative"),
        ([30, 170], [[0.7, 0.1], [0.1, 0.004]], "core-periphery"),
    ],
)
def test_planted_blocks_are_found_with_their_shape(sizes, density, shape, directed):
    found = topotype.blocks(planted(sizes, np.array(density).tolist(), directed), per_node=True)
    truth = np.repeat(range(len(sizes)), sizes)
    assert found.shape == shape
    assert adjusted_mutual_info_score(truth, found.to_pandas().block) > 0.9
    assert found.to_pandas().certainty.median() > 0.95


def test_noise_has_one_block():
    for graph in nx.gnm_random_graph(300, 1200, seed=1), nx.barabasi_albert_graph(150, 3, seed=1):
        assert topotype.blocks(graph).levels == [[0] * len(graph)]
    assert topotype.blocks(nx.gnm_random_graph(300, 1200, seed=1)).shape == "none"


def test_modes_never_share_a_block():
    rng = np.random.default_rng(1)
    modules = np.arange(60)[:, None] % 3 == np.arange(90) % 3
    found = topotype.blocks(topotype.as_graph((rng.random((60, 90)) < np.where(modules, 0.5, 0.02)) * 1, two_mode=True))
    assert found.shape == "assortative"
    assert len(set(found.levels[0][:60])) == len(set(found.levels[0][60:])) == 3
    assert not set(found.levels[0][:60]) & set(found.levels[0][60:])


def test_the_length_of_one_block_is_the_formula():
    # The pairings of 24 ends, and one of the 1,380 partitions of 24 into at most 12 degrees.
    pairings = math.lgamma(25) - math.lgamma(13) - 12 * math.log(2) - 12 * math.log(2)
    expected = pairings + math.log(1380) + math.log(12)
    assert topotype.blocks(nx.cycle_graph(12)).description_length == pytest.approx(expected)


@pytest.mark.parametrize("job", [topotype.blocks, topotype.identify])
def test_attributes_agree_with_scikit_learn_and_networkx(job):
    graph, rng = planted([40] * 3, np.where(np.eye(3), 0.3, 0.02).tolist()), np.random.default_rng(1)
    for node, data in graph.nodes(data=True):
        party = data.pop("block") if rng.random() < 0.8 else rng.integers(3)
        data.clear()
        data.update(party="abc"[party], height=rng.normal(), name=f"person {node}")
    result = job(graph, per_node=True)
    party, height = result.attributes
    groups = result.to_pandas().iloc[:, 1]
    assert party["mutual_information"] == pytest.approx(
        adjusted_mutual_info_score(groups, [data["party"] for data in graph.nodes.values()])
    )
    assert party["assortativity"] == pytest.approx(nx.attribute_assortativity_coefficient(graph, "party"))
    assert height["assortativity"] == pytest.approx(nx.numeric_assortativity_coefficient(graph, "height"))
    assert party["p"] < 0.01 < height["p"]
    assert '"party" (3 categories)' in str(job(graph))


@pytest.mark.parametrize("directed", [False, True])
def test_samples_keep_degrees_and_the_edges_between_blocks(directed, tmp_path):
    graph = planted([40] * 3, np.where(np.eye(3), 0.4, 0.02).tolist(), directed)
    found = pickle.loads(pickle.dumps(topotype.blocks(graph)))
    found.save(tmp_path / "blocks.json")
    order = tuple if directed else lambda pair: tuple(sorted(pair))

    def kept(edges):
        ends = Counter((end, side * directed) for edge in edges for side, end in enumerate(edge))
        return ends, Counter(order([found.levels[0][u], found.levels[0][v]]) for u, v in edges)

    for sample in (
        topotype.load_blocks(tmp_path / "blocks.json").sample(seed=1),
        topotype.randomize(graph, null="blocks"),
        topotype.randomize(graph, null=tmp_path / "blocks.json"),
        topotype.randomize(graph, null=found),
    ):
        edges = sample.edges().tolist()
        assert kept(edges) == kept(graph.edges)
        assert sum(graph.has_edge(*edge) for edge in edges) < 0.6 * len(edges)


def test_a_saved_model_is_a_null_for_its_own_nodes_in_any_order(tmp_path):
    graph = nx.les_miserables_graph()
    topotype.blocks(graph).save(tmp_path / "blocks.json")
    backwards = nx.Graph(reversed(list(graph.edges)))
    sample = topotype.randomize(backwards, null=tmp_path / "blocks.json", seed=1)
    assert np.bincount(sample.edges().ravel()).tolist() == [degree for _, degree in backwards.degree]
    with pytest.raises(ValueError, match="a block model of other nodes"):
        topotype.significance(nx.karate_club_graph(), null=tmp_path / "blocks.json")


def test_the_command_line_samples_a_saved_model_and_refuses_a_damaged_one(tmp_path):
    assert "each node's name" in command("blocks", EXAMPLES / "les-miserables.csv", "-o", "m.json", cwd=tmp_path).stderr
    assert command("generate", "--from", "m.json", "--seed", 1, "-o", "s.graphml", cwd=tmp_path).returncode == 0
    assert dict(nx.read_graphml(tmp_path / "s.graphml").degree) == dict(nx.les_miserables_graph().degree)
    model = json.loads((tmp_path / "m.json").read_text())
    model["degrees"][0][0] += 1
    (tmp_path / "m.json").write_text(json.dumps(model))
    refused = command("generate", "--from", "m.json", cwd=tmp_path)
    assert refused.returncode == 2
    assert "damaged" in refused.stderr


@pytest.mark.parametrize(
    ("job", "name", "read", "column"),
    [
        ("blocks", "out.gexf", nx.read_gexf, "topotype_block"),
        ("identify", "out.graphml", nx.read_graphml, "firmness"),
        ("metrics", "out.gml", nx.read_gml, "betweenness"),
    ],
)
def test_results_are_written_beside_the_networks_own_attributes(job, name, read, column, tmp_path):
    graph = nx.les_miserables_graph()
    nx.set_node_attributes(graph, "mine", "block")
    nx.write_graphml(graph, tmp_path / "in.graphml")
    done = command(job, "in.graphml", "--annotate", name, "--json", cwd=tmp_path)
    assert "per_node" not in json.loads(done.stdout)
    written = read(tmp_path / name)
    assert written.nodes["Valjean"]["block"] == "mine"
    assert column in written.nodes["Valjean"]
    assert written.size("weight") == graph.size("weight")
    assert command(job, "in.graphml", "--annotate", "in.graphml", cwd=tmp_path).returncode == 2
