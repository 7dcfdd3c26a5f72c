"""`blocks` against graph-tool's default fit, on one thread. `python benches/blocks.py PYTHON_WITH_GRAPH_TOOL`."""

import json
import subprocess
import sys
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


def main(python: str) -> None:
    rows = []
    for model, parameters in MODELS.items():
        graph = topotype.generate(model, nodes=2000, seed=1, shuffle=True, **parameters)
        fit = partial(topotype.blocks, graph, threads=1)
        printed = subprocess.check_output([python, "-c", PEER], input=json.dumps(graph.edges().tolist()), text=True)
        (peer, length), mine = json.loads(printed), seconds(fit)
        lengths = [f"{fit().description_length:,.0f}", f"{length:,.0f}"]
        rows.append([f"`{model}`", duration(mine), duration(peer), times(peer / mine), *lengths])
    print(table(["2,000 nodes", "topotype", "graph-tool", "Gain", "Our nats", "Its nats"], rows))


if __name__ == "__main__":
    main(sys.argv[1])
