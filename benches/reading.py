"""Times reading, writing and converting against the fastest peer for each, and the peak memory of a large read.

python benches/reading.py [reading|writing|converting|memory]...
"""

import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import igraph as ig
import networkx as nx
import scipy.io
import topotype


def seconds(work: Callable[[], object]) -> float:
    """The best wall time within a budget of one second."""
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(name: str, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    mine, theirs = seconds(ours), seconds(peer)
    print(f"{name:24} {mine * 1e3:9.3f} ms; peer {theirs * 1e3:9.3f} ms; {theirs / mine:5.1f}x")


def sample(nodes: int) -> topotype.Graph:
    return topotype.generate("random-gnm", nodes=nodes, edges=5 * nodes, seed=1)


def reading(folder: Path) -> None:
    graph = sample(60_000).to_igraph()
    graph.vs["name"] = [f"person_{node}" for node in range(graph.vcount())]
    for format in ("edgelist", "ncol", "gml", "graphml", "pajek"):
        path = str(folder / format)
        graph.write(path, format)
        report(f"read {format}", partial(topotype.read, path), partial(ig.read, path, format))
    matrix = folder / "g.mtx"
    sample(400_000).write(matrix)
    report("read mtx", partial(topotype.read, matrix), lambda: scipy.io.mmread(matrix).tocsr())


def writing(folder: Path) -> None:
    graph = sample(200_000)
    peer = graph.to_igraph()
    for format in ("edgelist", "gml", "graphml", "pajek"):
        path = str(folder / format)
        report(f"write {format}", partial(graph.write, path, format=format), partial(peer.write, path, format))


def converting(_: Path) -> None:
    network = nx.gnm_random_graph(250, 1000, seed=1)
    peer = ig.Graph(250, list(network.edges))
    report("from networkx", partial(topotype.as_graph, network), partial(ig.Graph.from_networkx, network))
    report("from igraph", partial(topotype.as_graph, peer), lambda: ig.Graph(250, peer.get_edgelist()))


def memory(folder: Path) -> None:
    sample(2_000_000).write(folder / "large.txt")
    code = "import sys, topotype; topotype.read(sys.argv[1]); print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", code, folder / "large.txt"], text=True).split()
    print(f"ten million edges: {int(status[status.index('VmHWM:') + 1]) // 1024} MiB at most, with Python's own")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    benchmarks = {work.__name__: work for work in (reading, writing, converting, memory)}
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or benchmarks:
            benchmarks[name](Path(scratch))
