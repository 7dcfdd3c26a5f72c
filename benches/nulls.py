"""The figures in docs/significance.md and docs/compare.md: `python benches/nulls.py NAME`."""

import random
import sys
from collections.abc import Callable
from itertools import product
from typing import Any

import igraph as ig
import numpy as np
from numpy.typing import NDArray

import topotype

Series = NDArray[np.float64]
rng = np.random.default_rng(1)


def chain() -> None:
    """How far short chains leave the null's mean from a long chain's, in the null's standard deviations."""
    random.seed(1)
    nested = [(u, v) for u in range(200) for v in range(u) if (u + 1) * (v + 1) < 900 or (u - v < 2 and u % 10)]
    graphs = {
        "small world": ig.Graph.Watts_Strogatz(1, 500, 4, 0.05),
        "Barabasi-Albert": ig.Graph.Barabasi(700, 3),
        "dense core": ig.Graph.SBM([[0.95, 0.05], [0.05, 0.002]], [50, 500]),
        "exponent 2": ig.Graph.Static_Power_Law(500, 4000, 2.0, finite_size_correction=False),
        "nested hubs": ig.Graph(200, nested),
    }
    asked: dict[str, Any] = {"metric": ["clustering_mean", "transitivity", "assortativity"], "null": "degree"}
    for name, graph in graphs.items():
        long = topotype.significance(graph, swaps=200, samples=200, seed=2, **asked)
        print(f"{name}: top degree {graph.maxdegree()} of {graph.vcount()}", end="")
        for swaps in (1, 3, 10, None):
            short = topotype.significance(graph, swaps=swaps, samples=200, **asked)
            pairs = zip(short.tests, long.tests, strict=True)
            bias = max(abs(a["null_mean"] - b["null_mean"]) / b["null_std"] for a, b in pairs)
            print(f" | {swaps or f'default ({short.swaps})'}: {bias:.2f}", end="")
        print(flush=True)


def noise(nodes: int, memory: float | Series) -> Series:
    """Independent AR(1) series of 200 steps and unit variance."""
    series = rng.standard_normal((nodes, 300))
    for step in range(1, 300):
        series[:, step] += memory * series[:, step - 1]
    return np.asarray(series[:, 100:] * np.sqrt(1 - np.square(np.reshape(memory, (-1, 1)))))


def modular(nodes: int, modules: int, share: float) -> Series:
    """Series of memory 0.7, in modules that have this share of their variance in common."""
    common = noise(modules, 0.7)[np.arange(nodes) % modules]
    return np.asarray(np.sqrt(share) * common + np.sqrt(1 - share) * noise(nodes, 0.7))


def correlation() -> None:
    """How often clustering and modularity get p <= 0.05, in matrices of 100 and 400 series cut to a density of 0.1."""
    cases: dict[str, Callable[[int], Series]] = {
        "memory 0.7": lambda nodes: noise(nodes, 0.7),
        "memory 0.95": lambda nodes: noise(nodes, 0.95),
        "memory 0.3 to 0.95": lambda nodes: noise(nodes, rng.uniform(0.3, 0.95, nodes)),
        "memory 0.2 or 0.95": lambda nodes: noise(nodes, np.tile([0.2, 0.95], nodes // 2)),
        "global signal 0.3": lambda nodes: modular(nodes, 1, 0.3),
        "2 modules, 0.3": lambda nodes: modular(nodes, 2, 0.3),
        "4 modules, 0.15": lambda nodes: modular(nodes, 4, 0.15),
    }
    asked: dict[str, Any] = {"metric": ["clustering_mean", "modularity"], "null": "correlation"}
    for (nodes, repeats), (name, series) in product([(100, 400), (400, 100)], cases.items()):
        graphs = (topotype.as_graph(np.corrcoef(series(nodes)), density=0.1) for _ in range(repeats))
        results = [topotype.significance(g, samples=39, seed=seed, **asked).tests for seed, g in enumerate(graphs)]
        rates = np.mean([[test["p"] <= 0.05 for test in tests] for tests in results], axis=0)
        shown = (f"{test['metric']} {rate:.1%}" for test, rate in zip(results[0], rates, strict=True))
        print(f"{nodes} series, {name}:", *shown, sep="  ", flush=True)


def forms() -> None:
    """How often clustering and modularity are found higher, in 50 matrices of 100 series stored in lossy forms."""
    stores: dict[str, Callable[[Series], Series]] = {
        "r": lambda r: r,
        "scaled z": lambda r: 14 * np.arctanh(r - np.diag(np.diag(r))),
        "negatives zeroed": lambda r: r.clip(0),
        "weak values zeroed": lambda r: r * (np.abs(r) > 0.1),
    }
    cases = {
        "memory 0.7": [noise(100, 0.7) for _ in range(50)],
        "memory 0.3 to 0.95": [noise(100, rng.uniform(0.3, 0.95, 100)) for _ in range(50)],
        "4 modules, 0.3": [modular(100, 4, 0.3) for _ in range(50)],
    }
    asked: dict[str, Any] = {"metric": ["clustering_mean", "modularity"], "density": 0.1, "samples": 39}
    for (form, store), (name, draws) in product(stores.items(), cases.items()):
        results = [topotype.significance(store(np.corrcoef(series)), **asked).tests for series in draws]
        higher, lower = (
            np.mean([[test[side] <= 0.025 for test in tests] for tests in results], axis=0)
            for side in ("p_greater", "p_less")
        )
        print(f"{form}, {name}: higher {higher}, lower {lower}", flush=True)


def weights() -> None:
    """How often weighted measures are findings, each alone, in 100 matrices of 100 series cut to a density of 0.1."""
    cases: dict[str, Callable[[], Series]] = {
        "memory 0.7": lambda: noise(100, 0.7),
        "memory 0.3 to 0.95": lambda: noise(100, rng.uniform(0.3, 0.95, 100)),
        "global signal 0.3": lambda: modular(100, 1, 0.3),
        "4 modules, 0.3": lambda: modular(100, 4, 0.3),
    }
    metrics = ["weighted_clustering_mean", "weighted_average_distance", "weighted_modularity", "strength_std"]
    asked: dict[str, Any] = {"metric": metrics, "density": 0.1, "samples": 39}
    for name, series in cases.items():
        results = [topotype.significance(np.corrcoef(series()), seed=seed, **asked).tests for seed in range(100)]
        print(f"{name}:", np.mean([[test["p"] <= 0.05 for test in tests] for tests in results], axis=0), flush=True)


def stopping() -> None:
    """How often tests that stop early reject a true null, in 100 random graphs of 30,000 nodes."""
    asked: dict[str, Any] = {"metric": ["degree_std", "degree_max", "assortativity"], "null": "random-gnm"}
    graphs = (topotype.generate("random-gnm", nodes=30_000, edges=31_000, seed=seed) for seed in range(100))
    results = [topotype.significance(graph, seed=1000 + seed, **asked).tests for seed, graph in enumerate(graphs)]
    print("p at most 0.05:", np.mean([[test["p"] <= 0.05 for test in tests] for tests in results], axis=0))
    print("any finding:", np.mean([any(test["p_adjusted"] <= 0.05 for test in tests) for tests in results]))
    print("samples a test:", np.mean([[test["samples"] for test in tests] for tests in results]))


def from_series() -> None:
    """How often clustering gets p <= 0.05 against the series null, for 30, 100 and 400 series at a density of 0.1."""

    def mixed(nodes: int) -> Series:
        return noise(nodes, rng.uniform(0.3, 0.95, nodes))

    cases: dict[str, tuple[Callable[[int], Series], dict[str, Any]]] = {
        "memory 0.3 to 0.95": (mixed, {}),
        "the same, partial": (mixed, {"partial": True, "shrinkage": 0.1}),
        "4 modules, 0.3": (lambda nodes: modular(nodes, 4, 0.3), {}),
    }
    asked: dict[str, Any] = {"series": True, "density": 0.1, "metric": "clustering_mean", "samples": 39}
    for (name, (series, options)), nodes in product(cases.items(), [30, 100, 400]):
        results = [topotype.significance(series(nodes).T, seed=seed, **asked, **options) for seed in range(200)]
        print(f"{nodes} series, {name}: {np.mean([one.tests[0]['p'] <= 0.05 for one in results]):.1%}", flush=True)


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (chain, correlation, forms, weights, stopping)}
    (trials | {"series": from_series})[sys.argv[1]]()
