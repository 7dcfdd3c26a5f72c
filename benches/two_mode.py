"""Two-mode networks against R's bipartite and vegan: `python benches/two_mode.py values|speed`.

`Rscript` must be on the path, with the package bipartite, whose pollination webs are the data.
"""

import io
import subprocess
import sys
from functools import partial

import numpy as np

import topotype
from timing import duration, seconds, table, times

WEBS = ["Safariland", "vazarr", "motten1982"]
LARGER_WEBS = ["memmott1999", "elberling1999", "inouye1988"]
MEASURES = ["weighted_nestedness", "bipartite_modularity", "unweighted_bipartite_modularity"]
VALUES = """set.seed(1); cat(networklevel(web, index = "weighted NODF"), DIRT_LPA_wb_plus(web)$modularity,
  DIRT_LPA_wb_plus((web > 0) * 1)$modularity)"""
TEST = """cat(system.time(oecosimu((web > 0) * 1, function(x) nestednodf(x)$statistic["NODF"], "curveball",
  nsimul = 199, burnin = 10 * sum(dim(web)), thin = 5 * sum(dim(web))))[["elapsed"]])"""


def in_r(name: str, code: str) -> tuple[topotype.Graph, list[float]]:
    """One of bipartite's webs, and the numbers that this code prints of it."""
    script = f'suppressMessages(library(bipartite)); web <- {name}; {code}; cat("\\n")'
    script += "; write.table(web, row.names = FALSE, col.names = FALSE)"
    numbers, matrix = subprocess.check_output(["Rscript", "-e", script], text=True).split("\n", 1)
    return topotype.as_graph(np.loadtxt(io.StringIO(matrix)), two_mode=True), list(map(float, numbers.split()))


def values() -> None:
    """Our value of each measure, and then bipartite's."""
    rows = []
    for name in WEBS:
        web, theirs = in_r(name, VALUES)
        ours = topotype.metrics(web, only=MEASURES)
        rows.append([name, *(f"{ours[one]:.4f}, {peer:.4f}" for one, peer in zip(MEASURES, theirs, strict=True))])
    print(table(["Web", *MEASURES], rows))


def speed() -> None:
    """NODF against 199 samples with both margins fixed, on one thread."""
    rows = []
    for name in LARGER_WEBS:
        web, [peer] = in_r(name, TEST)
        took = seconds(partial(topotype.significance, web, metric="nestedness", null="degree", samples=199, threads=1))
        rows.append([name, duration(took), duration(peer), times(peer / took)])
    print(table(["Web", "topotype", "vegan", "Gain"], rows))


if __name__ == "__main__":
    {"values": values, "speed": speed}[sys.argv[1]]()
