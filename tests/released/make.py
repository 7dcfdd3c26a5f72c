"""Writes the fixtures beside this file. Run it with the release's package and command: see README.md."""

import gzip
import json
import os
import pickle
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import networkx as nx
import numpy as np

import topotype
from topotype.sklearn import MetricsTransformer

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

from support import EXAMPLE, TOPOTYPE, Server  # noqa: E402

DESIGN = """nodes = 30
repeats = 5

[[model]]
name = "random-gnm"
edges = [60]

[[model]]
name = "small-world-rewire"
neighbors = [4]
p = [0.1]
"""
RING = "import json, sys\nfor line in sys.stdin: print([(int(json.loads(line)) + s) % 900 for s in (-2, -1, 1, 2)])"


def run(*arguments):
    return subprocess.check_output([*TOPOTYPE, *arguments], text=True)


def files():
    Path("design.toml").write_text(DESIGN)
    run("study", "types", "--design", "design.toml", "--output", "types")
    Path("design.toml").unlink()
    run("study", "walks", "--networks", "5", "--nodes", "10", "--degrees", "4", "--steps", "2", "--output", "walks")
    # A report is only ever written, and is most of a folder's size.
    for unread in [*Path().glob("*/report.html"), *Path().glob("*/.lock")]:
        unread.unlink()
    topotype.fit(nx.karate_club_graph(), model="mixture", effort=0.1).save("model.json")
    run("walk", "--start", "0", "--budget", "12", "--log", "crawl.log", "--command", sys.executable, "--", "-uc", RING)


def database():
    """One player who has finished, and one who has made a move."""
    server = Server(Path("class.db"))
    server.start()
    code = server.experiment(nodes=10, first_degree=4, last_degree=4, networks=1, steps=2)
    for name, moves in [("Finished", 2), ("Halfway", 1)]:
        server.play(code, "join", key=name * 4, name=name)
        for step in range(moves):
            server.play(code, "move", key=name * 4, walk=1, step=step, neighbor=0)
    server.play(code, "answer", key="Finished" * 4, walk=1, answer="random")
    exports = {"code": code} | {name: server.table(code, name) for name in ["players", "answers", "moves"]}
    server.kill()
    with closing(sqlite3.connect("class.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    compress("class.db", Path("class.db").read_bytes())
    Path("class.db").unlink()
    Path("class.json").write_text(json.dumps(exports, indent=1) + "\n")


def pickles():
    small, rng = nx.florentine_families_graph(), np.random.default_rng(1)
    matrices = np.array([np.corrcoef(rng.normal(size=(10, 40))) for _ in range(6)]).round(3)
    graphs = {
        "labelled": topotype.as_graph(nx.Graph([("a", (1, 2)), ((1, 2), 3)])),
        "directed": topotype.Graph.from_edges([[0, 1], [1, 0], [1, 2]], nodes=4, directed=True),
        "two-mode": topotype.as_graph(nx.complete_bipartite_graph(2, 3)),
        "weighted": topotype.Graph.from_edges([[0, 1], [1, 2], [2, 3]], weights=[1, 2, 3], min_weight=2),
        "correlation": topotype.as_graph(matrices[0], density=0.4),
        "sample": topotype.generate("random-gnm", nodes=8, edges=10, seed=3),
    }
    results = {
        "identify": topotype.identify(small, per_node=True),
        "sweep": topotype.identify(matrices[0], density=[0.3, 0.4]),
        "metrics": topotype.metrics(small, only="clustering", per_node=True),
        "significance": topotype.significance(small, metric="transitivity", samples=19),
        "fit": topotype.fit(small, model="random-gnm"),
        "walk": topotype.walk(small, budget=5),
        "compare": topotype.compare(matrices, list("aaabbb"), density=0.4, metric="clustering_mean"),
        "classify": topotype.classify(small, training="types"),
        "study_types": topotype.study_types("again", design="types/design.toml"),
        "study_walks": topotype.study_walks(networks=5, nodes=10, degrees=[4], steps=2),
    }
    shutil.rmtree("again")
    others = {
        "each": topotype.each(topotype.metrics, {"path": nx.path_graph(3), "clique": nx.complete_graph(3)}),
        "model": topotype.load_model("model.json"),
        "transformer": MetricsTransformer(only=["clustering_mean", "degree_max"]).fit([small]),
    }
    # Each is pickled alone, so that a test names the one that fails, and beside it is what the release read in it.
    stored = {name: (pickle.dumps(value), None) for name, value in others.items()}
    for name, graph in graphs.items():
        shown = {field: getattr(graph, field) for field in ["node_count", "directed", "labels", "sides", "notes"]}
        stored[name] = pickle.dumps(graph), shown | {"edges": graph.edges().tolist()}
    for name, result in results.items():
        table = result.to_pandas().to_csv()
        stored[name] = pickle.dumps(result), {"fields": result.to_dict(), "text": str(result), "table": table}
    compress("pickles", pickle.dumps(stored))


def manual(source):
    pages = [source / "README.md", *sorted(source.glob("docs/*.md"))]
    blocks = {page.name: [found[0] for found in re.finditer(EXAMPLE, page.read_text())] for page in pages}
    sections = [f"# {name}\n\n" + "\n\n".join(found) for name, found in blocks.items() if found]
    Path("manual.md").write_text("\n\n".join(sections) + "\n")


def compress(name, data):
    Path(f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    source = Path(sys.argv[1]).resolve()
    os.chdir(HERE)
    files()
    database()
    pickles()
    manual(source)
