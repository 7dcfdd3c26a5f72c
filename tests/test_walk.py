"""Walks of Python functions, of programs and of a paged HTTP API."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import networkx as nx
import numpy as np
import pytest

import topotype

TOPOTYPE = [os.environ["TOPOTYPE_BIN"]] if "TOPOTYPE_BIN" in os.environ else [sys.executable, "-m", "topotype"]
EXAMPLE = Path(__file__).parent.parent / "examples" / "crawl_api.py"


@pytest.mark.parametrize(
    ("kind", "graph"),
    [
        ("ring-lattice", lambda: nx.watts_strogatz_graph(1500, 8, 0)),
        ("small-world", lambda: nx.watts_strogatz_graph(1500, 8, 0.1, seed=1)),
        ("random", lambda: nx.gnm_random_graph(1500, 6000, seed=1)),
        ("scale-free", lambda: nx.barabasi_albert_graph(1500, 4, seed=1)),
        ("cellular", lambda: nx.planted_partition_graph(15, 60, 0.15, 0.001, seed=1)),
        ("spatial", lambda: nx.grid_2d_graph(40, 40)),
    ],
)
def test_names_and_measures_networkx_graphs(kind, graph):
    graph = graph()
    walks = [topotype.walk(graph.neighbors, list(graph)[50 * seed], seed=seed) for seed in range(10)]
    assert sum(found.closest == kind for found in walks) >= 8
    truths = {"mean_degree": 2 * graph.size() / len(graph), "clustering": nx.average_clustering(graph)}
    for name, truth in (truths | {"size": len(graph), "size_if_well_mixed": len(graph)}).items():
        intervals = [found.estimates[name]["interval"] for found in walks]
        assert sum(low <= truth <= (high or np.inf) for low, high in intervals) >= 8, name


def test_a_function_gets_its_own_objects_back_once_each_on_its_own_thread():
    nodes = [object(), 1, "1", "", "(1,)", (1,), frozenset("a"), "<object 0>", "\ud800", None, 2.5, np.int64(7)]
    asked = []

    def neighbors(node):
        assert threading.current_thread() is threading.main_thread()
        asked.append(node)
        return iter(nodes)

    assert topotype.walk(neighbors, nodes[0]).seen["nodes"] == len(nodes)
    assert sorted(map(id, asked)) == sorted(map(id, nodes))


def test_a_graph_is_walked_by_its_own_labels():
    found = topotype.walk(nx.grid_2d_graph(9, 9), (0, 4), budget=5)
    assert (found.history[0]["node"], found.history[0]["degree"], found.graph["nodes"]) == ("(0, 4)", 3, 81)
    assert topotype.walk(nx.star_graph([1, "1", 2]), "1").history[0]["degree"] == 1
    assert "<h1>" in found.to_html()


def test_an_interrupted_crawl_resumes_without_paying_again(tmp_path):
    graph, paid = nx.relabel_nodes(nx.grid_2d_graph(20, 20), {(0, 1): "007", (1, 0): 7, (1, 1): "a\nb"}), []

    def neighbors(node):
        if len(paid) == limit:
            raise KeyboardInterrupt
        paid.append(node)
        return graph[node]

    for limit in (1, 2, 3, 20):
        with pytest.raises(KeyboardInterrupt, match="verdict so far") as raised:
            topotype.walk(neighbors, (0, 0), budget=50, log=tmp_path / "log")
        assert (raised.value.result.stopped, raised.value.result.queries) == ("interrupted", limit)
    limit = None
    resumed = topotype.walk(neighbors, (0, 0), budget=50, log=tmp_path / "log")
    assert (len(paid), len(set(paid)), resumed.replayed) == (50, 50, 20)
    assert resumed.history == topotype.walk(graph.neighbors, (0, 0), budget=50).history
    with pytest.raises(ValueError, match="strings, integers or tuples"):
        topotype.walk(neighbors, object(), log=tmp_path / "other")


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (lambda: 1 / 0, ZeroDivisionError),
        (lambda: "bob", TypeError),
        (lambda: [[1]], TypeError),
        (lambda: threading.Event().wait(), TimeoutError),
    ],
)
def test_a_bad_function_is_retried_and_the_verdict_so_far_survives(trouble, cause):
    calls = []

    def neighbors(node):
        calls.append(node)
        return [node - 1, node + 1] if len(calls) <= 5 else trouble()

    with pytest.raises(topotype.WalkError, match=r"after 2 attempts.*verdict so far") as raised:
        topotype.walk(neighbors, 0, retries=1, timeout=0.5)
    assert isinstance(raised.value.__cause__, cause)
    assert (len(calls), raised.value.result.queries) == (7, 5)


def test_queries_keep_to_the_rate():
    began = time.monotonic()
    topotype.walk(lambda node: [node - 1, node + 1], 0, budget=6, rate=20)
    assert time.monotonic() - began >= 5 / 20


def test_the_study_agrees_with_numpy_on_the_papers_statistic():
    def statistic(graph):
        degrees, counts = np.unique([degree for _, degree in graph.degree if degree], return_counts=True)
        return np.corrcoef(np.log(degrees), np.log(counts))[0, 1] ** 2

    expected = np.mean([statistic(nx.fast_gnp_random_graph(100, 0.04, seed=seed)) for seed in range(300)])
    study = topotype.study_walks(networks=500, degrees=[4], budget=5)
    assert study.settings[0]["models"][0]["statistic_mean"] == pytest.approx(expected, abs=0.03)


def command(*options, program):
    return [*TOPOTYPE, "walk", "--json", *map(str, options), "--command", sys.executable, "--", *map(str, program)]


@pytest.mark.parametrize(
    ("trouble", "complaint"),
    [
        ("print('hello', flush=True)", "not one JSON array"),
        ("os.write(1, b'[1]\\n[2]\\n')", "not one JSON array"),
        ("sys.exit(3)", "the program ended"),
        ("time.sleep(600)", "was silent"),
        ("print(json.dumps({'error': 'quota'}), flush=True)", "reported: quota"),
    ],
)
def test_a_bad_program_ends_in_a_clear_error_with_the_verdict_so_far(trouble, complaint):
    script = f"""import json, os, sys, time
for line in sys.stdin:
    node = int(json.loads(line))
    {trouble} if abs(node) > 3 else print([node - 1, node + 1], flush=True)"""
    options = "--start", 0, "--retries", 1, "--timeout", 2 if "sleep" in trouble else 60
    done = subprocess.run(command(*options, program=["-c", script]), capture_output=True, text=True)
    assert done.returncode == 1
    assert complaint in done.stderr and "verdict so far" in done.stderr
    assert json.loads(done.stdout)["queries"] >= 4


@pytest.mark.parametrize("steps", [(-2, -1, 1, 2), (1, 2, 3)], ids=["mutual", "one-way"])
@pytest.mark.parametrize("form", ["ids", "{'node': node, 'neighbors': ids}"])
def test_a_stray_line_gives_no_answer_to_another_node(steps, form, tmp_path):
    # The pause lets the next query leave first, so the stray line looks like its answer.
    script = f"""import json, sys, time
for count, line in enumerate(sys.stdin):
    node = int(json.loads(line))
    ids = [node + step for step in {steps}]
    for _ in range(2 if count == 9 else 1):
        print(json.dumps({form}), flush=True)
        time.sleep(0.01)"""
    crawl = command("--start", 0, "--budget", 18, "--log", tmp_path / "log", program=["-c", script])
    done = subprocess.run(crawl, capture_output=True, text=True)
    assert "a line too many" in done.stdout + done.stderr
    assert bool(done.stdout) == (done.returncode == 0)
    _, *entries = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert len(entries) >= 9
    assert all(entry["neighbors"] == [str(int(entry["node"]) + step) for step in steps] for entry in entries)


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("ending", ["timeout", "SIGINT", "SIGKILL"])
def test_a_hung_program_leaves_no_children_and_ctrl_c_gives_the_verdict(ending):
    script = """import json, subprocess, sys
for count, line in enumerate(sys.stdin):
    node = int(json.loads(line))
    subprocess.run("echo hung >&2; sleep 200", shell=True) if count == 5 else print([node - 1, node + 1], flush=True)"""
    options = "--start", 0, "--retries", 0, "--quiet", "--timeout", 3 if ending == "timeout" else 100
    with subprocess.Popen(command(*options, program=["-c", script]), stdout=-1, stderr=-1, text=True) as crawl:
        assert crawl.stderr.readline() == "hung\n"
        if ending != "timeout":
            crawl.send_signal(getattr(signal, ending))
        # A child that lived on would hold the pipe open.
        printed, _ = crawl.communicate(timeout=60)
    if ending == "SIGINT":
        assert (json.loads(printed)["stopped"], crawl.returncode) == ("interrupted", -signal.SIGINT)


class Api(BaseHTTPRequestHandler):
    """Three friends a page. Every 40th request is turned away, and the server's `stall` never gets its answer."""

    def do_GET(self):
        server, query = self.server, parse_qs(urlparse(self.path).query)
        user, first = query["user"][0], int(query.get("cursor", [0])[0])
        server.requests += 1
        if len(server.served) == server.stall:
            server.stalled.set()
            return server.released.wait()
        if server.requests % 40 == 0:
            return self.send_error(429)
        friends = list(server.graph[user])
        more = first + 3 < len(friends)
        server.served.update([] if more else [user])
        self.send_response(200)
        self.end_headers()
        page = {"friends": friends[first : first + 3], "next": first + 3 if more else None}
        return self.wfile.write(json.dumps(page).encode())

    def log_message(self, *_):
        pass


def test_the_example_crawls_a_paged_api_through_refusals_and_a_kill(tmp_path):
    names = {node: f'user {node}; $(echo) "é"\n&' for node in range(300)}
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        server.graph = nx.relabel_nodes(nx.barabasi_albert_graph(300, 2, seed=1), names)
        server.requests, server.served, server.stall = 0, Counter(), 12
        server.stalled, server.released = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = "--start", names[50], "--budget", 30, "--log", tmp_path / "log"
        crawl = command(*options, program=[EXAMPLE, f"http://127.0.0.1:{server.server_port}"])
        direct = os.environ | {"no_proxy": "127.0.0.1"}
        with subprocess.Popen(crawl, env=direct, stderr=subprocess.DEVNULL) as killed:
            server.stalled.wait(60)
            killed.kill()
        server.stall = None
        server.released.set()
        found = json.loads(subprocess.run(crawl, env=direct, capture_output=True, check=True).stdout)
        server.shutdown()
    assert (found["closest"], found["replayed"]) == ("scale-free", 12)
    assert list(server.served.values()) == [1] * 30
    assert all(query["degree"] == server.graph.degree[query["node"]] for query in found["history"])
