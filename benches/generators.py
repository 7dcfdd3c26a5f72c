"""Times every model at a million nodes and five million edges, against the peers."""

from functools import partial

import igraph as ig
import networkit as nk

import topotype
from timing import duration, seconds, table, times

NODES = 10**6
MODELS: dict[str, dict[str, float]] = {
    "ring-lattice": {"neighbors": 10},
    "random-gnp": {"p": 1e-5},
    "random-gnm": {"edges": 5e6},
    "small-world-rewire": {"neighbors": 10, "p": 0.1},
    "small-world-kleinberg": {"neighbors": 4, "contacts": 3, "exponent": 1},
    "small-world-airoldi": {"neighbors": 6, "p_near": 0.5, "p_far": 0.46, "exponent": 2},
    "scale-free-preferential": {"initial_nodes": 10, "p": 1e-5, "p_initial": 0.5},
    "scale-free-distance": {"edges": 5e6, "exponent": 1},
    "cellular-uniform": {"cells": 10_000, "p_within": 0.09, "p_between": 0.01},
    "cellular-power": {"cells": 10_000, "p_within": 0.036, "p_between": 0.01, "exponent": 0.5},
    "core-periphery-uniform": {"core_share": 0.004, "p": 0.5},
    "core-periphery-preferential": {"core_share": 0.004, "p": 0.5},
    "barabasi-albert": {"links": 5},
    "scale-free-static": {"edges": 5e6, "exponent": 2.5},
    "holme-kim": {"links": 5, "p": 0.5},
    "duplication-divergence": {"p": 0.43},
    "planted-partition": {"cells": 1000, "p_within": 0.008, "p_between": 2e-6, "exponent": 3},
    "core-periphery-block": {"core_share": 0.003, "p_core": 0.5, "p_between": 0.0009},
    "geometric": {"radius": 0.001785},
    "grid": {"radius": 2, "p": 0.835},
    "girg": {"degree": 10, "exponent": 2.5},
    "mixture": {"degree": 10, "spread": 1, "plane": 0.2, "cells": 0.2, "teams": 0.2, "closure": 0.2},
}


def generators() -> str:
    """Each model's time, and its gain on the peer."""
    barabasi = min(
        seconds(lambda: ig.Graph.Barabasi(NODES, 5), 1),
        seconds(lambda: nk.generators.BarabasiAlbertGenerator(5, NODES).generate(), 1),
    )
    hyperbolic, rows = seconds(lambda: nk.generators.HyperbolicGenerator(NODES, 10, 2.5).generate(), 1), []
    for name, parameters in MODELS.items():
        make = partial(topotype.generate, name, nodes=NODES, seed=1, **parameters)
        edges, took = make().edge_count, seconds(make)
        peer = hyperbolic if name in {"girg", "geometric"} else barabasi
        rows.append([f"`{name}`", f"{edges / 1e6:.1f} million", duration(took), times(peer / took)])
    return table(["Model", "Edges", "Time", "Gain"], rows)
