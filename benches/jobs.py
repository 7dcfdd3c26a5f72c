"""Whole jobs: against igraph, through each interface, at growing sizes, and on a cluster."""

import http.client
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import igraph as ig
import numpy as np
from distributed import Client, LocalCluster

import topotype
from metrics import families
from running import COMMAND, command, scratch_folder, server
from timing import duration, seconds, table, times


def rewire_with_igraph(graph: ig.Graph) -> None:
    for _ in range(100):
        copy = graph.copy()
        copy.rewire(10 * copy.ecount())
        copy.transitivity_avglocal_undirected(mode="zero")


def analyses() -> str:
    """A whole verdict against one Louvain run, and a test against the same test in igraph."""
    small, large, rows = families(500, 8), families(40_000, 10), []
    test = partial(topotype.significance, metric="clustering_mean", null="degree", samples=100, threads=1)
    for name in small:
        louvain, verdict = large[name].community_multilevel, partial(topotype.identify, topotype.as_graph(large[name]))
        theirs, ours = partial(rewire_with_igraph, small[name]), partial(test, topotype.as_graph(small[name]))
        rows.append([name, times(seconds(louvain) / seconds(verdict)), times(seconds(theirs) / seconds(ours))])
    return table(["Network", "`identify`, 40,000 nodes", "`significance`, 500 nodes"], rows)


@contextmanager
def uploader() -> Iterator[Callable[[str], None]]:
    """A server on loopback, as a function that uploads a file and waits for its report."""
    with server() as (port, token):

        def ask(method: str, path: str, body: bytes | None = None) -> bytes:
            # The server would close a kept one between two uploads.
            connection = http.client.HTTPConnection("127.0.0.1", port)
            connection.request(method, path, body, {"Authorization": f"Bearer {token}"})
            return connection.getresponse().read()

        def upload(path: str) -> None:
            desk = json.loads(ask("POST", f"/desk/file?name={path}", Path(path).read_bytes()))
            while desk["work"]:
                desk = json.loads(ask("GET", "/desk"))
            assert not desk["problem"], desk["problem"]

        yield upload


def interfaces() -> str:
    """Every command, from its file to its result."""
    rows = []

    def row(job: str, size: str, line: str, *others: Callable[[], object]) -> None:
        took = [duration(seconds(work)) for work in (partial(command, line), *others)]
        rows.append([f"`{job}`", size, *took, *[""] * (3 - len(took))])

    with scratch_folder(), uploader() as upload:
        for nodes in (200, 100_000):
            file, size, small = f"{nodes}.txt", f"{nodes:,} nodes", nodes < 1000
            line = f"generate girg --nodes {nodes} --degree 10 --exponent 2.5 --seed 1 -o {file}"
            draw = partial(topotype.generate, "girg", nodes=nodes, degree=10, exponent=2.5, seed=1)
            row("generate", size, line, lambda draw=draw: draw().write("copy.gml", format="edgelist"))
            row("identify", size, f"identify {file}", partial(topotype.identify, file))
            report = partial(lambda file: topotype.identify(file).to_html("out.html"), file)
            row("identify --report", size, f"identify {file} --report out.html", report, partial(upload, file))
            job = "metrics" if small else "metrics --sample 100"
            row(job, size, f"{job} {file}", partial(topotype.metrics, file, sample=None if small else 100))
            asked = {} if small else {"metric": "transitivity", "null": "degree", "samples": 19}
            line = " ".join([f"significance {file}", *(f"--{name} {value}" for name, value in asked.items())])
            test = partial(topotype.significance, file, **asked)
            row("significance", size if small else f"{size}, 19 rewirings", line, test)
            row("walk", size, f"walk {file}", partial(topotype.walk, file))
        command("generate grid --nodes 100000 --p 0.65 --seed 1 --shuffle -o roads.txt")
        row("metrics", "a road map of 100,000 nodes", "metrics roads.txt", partial(topotype.metrics, "roads.txt"))
        command("generate girg --nodes 5000 --degree 10 --exponent 2.5 --seed 1 -o 5000.txt")
        for nodes in (200, 5000):
            row("fit", f"{nodes:,} nodes", f"fit {nodes}.txt", partial(topotype.fit, f"{nodes}.txt"))
        row("significance", "5,000 nodes", "significance 5000.txt")
        row("identify --classifier", "5,000 nodes", "identify 5000.txt --classifier ensemble")

        np.save("stack.npy", [np.corrcoef(series) for series in np.random.default_rng(1).normal(size=(40, 200, 150))])
        Path("groups.csv").write_text("group\n" + "a\n" * 20 + "b\n" * 20)
        line = "compare stack.npy --groups groups.csv"
        row("compare", "40 matrices of 200 nodes", line, partial(topotype.compare, "stack.npy", "groups.csv"))
        np.save("matrix.npy", np.corrcoef(np.random.default_rng(1).normal(size=(1000, 300))))
        line, cut = "identify matrix.npy --density 0.05", partial(topotype.read, "matrix.npy", density=0.05)
        row("identify", "correlations of 1,000 series", line, lambda: topotype.identify(cut()))
        row("study walks", "the paper's design", "study walks --output walks", partial(topotype.study_walks, "walks"))
        quick = partial(topotype.study_types, "types-python", quick=True)
        row("study types --quick", "", "study types --quick --output types", quick)
        row("study types", "the paper's design", "study types --output paper")
    return table(["Job", "Input", "Command line", "Python", "Web"], sorted(rows, key=lambda row: row[0]), names=2)


def time_and_memory(line: str) -> str:
    # Linux counts a parent's memory at the fork towards its child's peak, so a small interpreter stands between.
    code = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL); "
    code += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    start = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", code, COMMAND, *line.split(), "--quiet"]))
    return f"{duration(time.perf_counter() - start)}, {peak / 1024:,.0f} MB"


def scaling() -> str:
    """Time and peak memory on the command line, as the edges grow tenfold."""
    jobs = ["metrics --only degree", "metrics --sample 32", "identify"]
    rows = [[f"`{job}`"] for job in jobs]
    with scratch_folder():
        for nodes in (20_000, 200_000, 2_000_000):
            command(f"generate holme-kim --nodes {nodes} --links 5 --p 0.5 --seed 1 --shuffle -o network.txt")
            for job, row in zip(jobs, rows, strict=True):
                row.append(time_and_memory(f"{job} network.txt"))
    return table(["Job", "100,000 edges", "1 million", "10 million"], rows)


def small_files() -> str:
    """Start-up, and many small files in one call."""
    karate = Path(__file__).resolve().parent.parent / "examples" / "karate.txt"
    rows = [["`metrics` on the karate club", duration(seconds(partial(command, f"metrics {karate}")))]]
    with scratch_folder():
        command("generate small-world-rewire --nodes 250 --neighbors 10 --p 0.1 --seed 1 --count 1000 -o net.txt")
        for threads in (1, os.cpu_count()):
            line = f"metrics {' '.join(os.listdir())} --csv --threads {threads}"
            rows.append([f"1,000 files of 250 nodes, `--threads {threads}`", duration(seconds(partial(command, line)))])
    return table(["Command", "Time"], rows)


def cluster() -> str:
    """What a task costs on Dask, beyond its work."""
    graphs = [topotype.generate("random-gnm", nodes=10, edges=20, seed=seed) for seed in range(1000)]
    job = partial(topotype.each, topotype.metrics, graphs, only="degree")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as workers, Client(workers) as client:
        job(executor=client)
        overhead = (seconds(partial(job, executor=client)) - seconds(job)) / len(graphs)
    return (
        f"A task costs {duration(overhead)} beyond its work, measured on 1,000 tiny tasks with the scheduler and two "
        f"workers on one machine. If all of that fell on the scheduler, 100 workers would stay busy on tasks of "
        f"{duration(100 * overhead)} or more."
    )
