"""Reading and writing files, against the fastest peer for each format."""

from functools import partial

import igraph as ig
import networkit as nk
import scipy.io

import topotype
from running import scratch_folder
from timing import duration, seconds, table, times


def files() -> str:
    """A random network of 100,000 nodes and 500,000 edges."""
    graph = topotype.generate("random-gnm", nodes=100_000, edges=500_000, seed=1)
    peer, matrix = graph.to_igraph(), graph.to_scipy()
    peer.vs["name"] = [f"person_{node}" for node in range(peer.vcount())]
    named, rows = topotype.as_graph(peer), []
    with scratch_folder():
        for format in ("edgelist", "ncol", "gml", "graphml", "pajek", "mtx"):
            path = f"peer.{format}"
            write, readers = partial(peer.write, path, format), [partial(ig.read, path, format)]
            if format == "edgelist":
                readers.append(partial(nk.readGraph, path, nk.Format.EdgeListSpaceZero))
            elif format == "mtx":
                write = partial(scipy.io.mmwrite, path, matrix, field="pattern", symmetry="symmetric")
                readers = [lambda path=path: scipy.io.mmread(path).tocsr()]
            ours = graph if format in ("edgelist", "mtx") else named
            writing = seconds(write) / seconds(partial(ours.write, "ours", format=format.replace("ncol", "edgelist")))
            took = seconds(partial(topotype.read, path))
            name = {"ncol": "`edgelist` of names"}.get(format, f"`{format}`")
            rows.append([name, duration(took), times(min(map(seconds, readers)) / took), times(writing)])
    return table(["Format", "Reading", "Gain in reading", "Gain in writing"], rows)
