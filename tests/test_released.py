"""What the release stored still opens whole, and its manual's examples still run. See released/README.md."""

import gzip
import json
import pickle
import re
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import topotype
from support import TOPOTYPE, Server, run_examples

RELEASED = Path(__file__).parent / "released"
MANUAL = dict(re.findall(r"^# (\S+\.md)\n(.*?)(?=^# \S+\.md$|\Z)", (RELEASED / "manual.md").read_text(), re.M | re.S))
PICKLES = pickle.loads(gzip.decompress((RELEASED / "pickles.gz").read_bytes()))
GRAPHS = ["labelled", "directed", "two-mode", "weighted", "correlation", "sample"]
RESULTS = {
    "identify": topotype.Verdict,
    "sweep": topotype.Swept,
    "metrics": topotype.Metrics,
    "significance": topotype.Significance,
    "fit": topotype.Fit,
    "walk": topotype.Walk,
    "compare": topotype.Comparison,
    "classify": topotype.Classification,
    "study_types": topotype.TypesStudy,
    "study_walks": topotype.WalksStudy,
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Works in a copy of the fixtures."""
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))


def run(arguments):
    done = subprocess.run([*TOPOTYPE, *arguments.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def unpickled(name):
    return pickle.loads(PICKLES[name][0])


def assert_same_table(name, columns=None):
    released = pd.read_csv(RELEASED / name, usecols=columns)
    pd.testing.assert_frame_equal(pd.read_csv(name)[released.columns], released, rtol=1e-5)


def test_a_model_file_keeps_its_parameters(stored):
    model = topotype.load_model("model.json")
    model.save("again.json")
    released, again = (json.loads(Path(name).read_text()) for name in ["model.json", "again.json"])
    assert (again["model"], again["parameters"]) == ("mixture", released["parameters"])
    sample = model.sample(seed=1)
    assert (sample.node_count, sample.edge_count) == (34, 78)
    printed = run("generate --from model.json --seed 1").splitlines()
    assert [list(map(int, line.split())) for line in printed] == sample.edges().tolist()


def test_a_study_of_types_resumes_from_its_chunks(stored):
    chunk = Path("types/chunks/000000.bin")
    written = chunk.stat().st_mtime_ns
    Path("types/networks.csv").unlink()
    study = json.loads(run("study types --design types/design.toml --output types --json"))
    assert chunk.stat().st_mtime_ns == written, "the chunk was measured again"
    assert (study["networks"], study["types"]) == (10, ["random", "small-world"])
    for table in ["networks", "errors", "gain"]:
        assert_same_table(f"types/{table}.csv")


def test_a_study_of_types_still_trains_a_classifier():
    found = topotype.classify(nx.florentine_families_graph(), training=RELEASED / "types")
    assert found.training_networks == 10
    assert found.to_dict()["probabilities"] == pytest.approx(PICKLES["classify"][1]["fields"]["probabilities"])


def test_a_study_of_walks_is_known_by_its_options(stored):
    with pytest.raises(ValueError, match="holds another study"):
        topotype.study_walks(output="walks", networks=6, nodes=10, degrees=[4], steps=2)
    run("study walks --networks 5 --nodes 10 --degrees 4 --steps 2 --output walks")
    assert Path("walks/report.html").exists()
    for table in ["figure-1-degrees", "figure-2-statistic", "figure-3-histograms", "figure-6-regions"]:
        assert_same_table(f"walks/{table}.csv")


def test_a_crawl_resumes_from_its_log_without_asking_again(stored):
    asked = []

    def neighbors(node):
        asked.append(str(node))
        return [(node + step) % 900 for step in (-2, -1, 1, 2)]

    before = Path("crawl.log").read_text()
    logged = [json.loads(line)["node"] for line in before.splitlines()[1:]]
    found = topotype.walk(neighbors, 0, budget=15, log="crawl.log").to_dict()
    assert (found["replayed"], found["closest"], len(asked)) == (12, "ring-lattice", 3)
    assert [str(query["node"]) for query in found["history"]] == logged + asked
    assert Path("crawl.log").read_text().startswith(before)


def test_a_database_gives_the_same_exports_and_its_game_goes_on(tmp_path):
    (tmp_path / "class.db").write_bytes(gzip.decompress((RELEASED / "class.db.gz").read_bytes()))
    exports = json.loads((RELEASED / "class.json").read_text())
    code, server = exports.pop("code"), Server(tmp_path / "class.db")
    server.start()
    try:
        for name, rows in exports.items():
            # Our agent's answers are not stored: it gives them afresh, and has been trained again since.
            columns = [column for column in rows[0] if not column.startswith("our_agent")]
            found, released = (pd.DataFrame(table)[columns] for table in [server.table(code, name), rows])
            pd.testing.assert_frame_equal(found, released)
        assert server.play(code, "look", key="Finished" * 4) == {"phase": "done", "name": "Finished", "right": 1}
        scene = server.play(code, "look", key="Halfway" * 4)
        assert (scene["step"], scene["neighbors"]) == (1, int(exports["moves"][-1]["degree"]))
        assert server.play(code, "move", key="Halfway" * 4, walk=1, step=1, neighbor=0)["step"] == 2
    finally:
        server.kill()


@pytest.mark.parametrize("name", GRAPHS)
def test_a_pickled_graph_is_whole(name):
    released = dict(PICKLES[name][1])
    edges = released.pop("edges")
    for graph in [unpickled(name), pickle.loads(pickle.dumps(unpickled(name)))]:
        assert graph.edges().tolist() == edges
        assert {field: getattr(graph, field) for field in released} == released


def test_a_pickled_graph_remembers_its_correlations():
    tested = topotype.significance(unpickled("correlation"), metric="clustering_mean", samples=19)
    assert tested.to_dict()["tests"][0]["null"] == "correlation"


@pytest.mark.parametrize("name", RESULTS)
def test_a_pickled_result_is_whole(name):
    released = PICKLES[name][1]
    for result in [unpickled(name), pickle.loads(pickle.dumps(unpickled(name)))]:
        assert isinstance(result, RESULTS[name])
        assert result.to_dict() == released["fields"]
        assert {field: getattr(result, field) for field in released["fields"]} == released["fields"]
        assert str(result) == released["text"]
        assert result.to_pandas().to_csv() == released["table"]
        assert "</html>" in result.to_html()


def test_pickled_results_and_models_still_work():
    verdict, florence = unpickled("identify"), nx.florentine_families_graph()
    assert verdict.present == [name for name, trait in verdict.to_dict()["traits"].items() if trait["present"]]
    assert unpickled("metrics")["clustering_mean"] == pytest.approx(nx.average_clustering(florence))
    assert unpickled("fit").sample(seed=1).edge_count == florence.number_of_edges()
    assert unpickled("model").sample(seed=1).edge_count == 78
    each = unpickled("each")
    assert [result["clustering_mean"] for result in each] == [0, 1]
    assert (each.names, each.errors) == (["path", "clique"], {})
    assert each.to_pandas()["clustering_mean"].tolist() == [0, 1]


def test_a_pickled_transformer_gives_the_same_columns():
    transformer = unpickled("transformer")
    rows = transformer.transform([nx.star_graph(4), nx.complete_graph(3)])
    columns = dict(zip(transformer.get_feature_names_out(), rows.T.tolist(), strict=True))
    assert list(columns.items()) == [("degree_max", [1, 1]), ("clustering_mean", [0, 1])]


@pytest.mark.parametrize("page", MANUAL)
def test_the_releases_examples_run(page, tmp_path, monkeypatch):
    run_examples(page, MANUAL[page], tmp_path, monkeypatch)
