"""Block models. pip cannot install graph-tool, so `GRAPH_TOOL_PYTHON` may name another Python that has it."""

import json
import os
import subprocess
import sys
import time
from functools import partial

import topotype
from timing import duration, seconds, table, times

PEER = """
import json, sys, time
import graph_tool.all as gt
gt.openmp_set_num_threads(1)
graph = gt.Graph(directed=False)
graph.add_edge_list(json.load(sys.stdin))
start = time.perf_counter()
length = gt.minimize_nested_blockmodel_dl(graph).entropy()
print(json.dumps([time.perf_counter() - start, length]))
"""
MODELS: dict[str, dict[str, float]] = {
    "planted-partition": {"cells": 20, "p_within": 0.08, "p_between": 0.001},
    "holme-kim": {"links": 4, "p": 0.6},
    "geometric": {"radius": 0.04},
}


def block_models() -> str:
    """Against graph-tool's default fit, on one thread."""
    python, rows = os.environ.get("GRAPH_TOOL_PYTHON", sys.executable), []
    for model, parameters in MODELS.items():
        graph = topotype.generate(model, nodes=2000, seed=1, shuffle=True, **parameters)
        fit = partial(topotype.blocks, graph, threads=1)
        printed = subprocess.check_output([python, "-c", PEER], input=json.dumps(graph.edges().tolist()), text=True)
        (peer, length), mine = json.loads(printed), seconds(fit)
        lengths = [f"{fit().description_length:,.0f}", f"{length:,.0f}"]
        rows.append([f"`{model}`", duration(mine), duration(peer), times(peer / mine), *lengths])
    return table(["2,000 nodes", "topotype", "graph-tool", "Gain", "Our nats", "Its nats"], rows)


def large_block_models() -> str:
    """Many small communities, on every core."""
    rows = []
    for nodes in (20_000, 200_000):
        planted = {"cells": nodes // 25, "p_within": 7 / 24, "p_between": 3 / nodes}
        graph = topotype.generate("planted-partition", nodes=nodes, seed=1, shuffle=True, **planted)
        start = time.perf_counter()
        found = max(topotype.blocks(graph).levels[0]) + 1
        took = time.perf_counter() - start
        rows.append([f"{len(graph.edges()):,}", f"{planted['cells']:,}", f"{found:,}", duration(took)])
    return table(["Edges", "Blocks planted", "Blocks found", "Time"], rows, names=0)
