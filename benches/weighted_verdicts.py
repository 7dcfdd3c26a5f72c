"""The figures in docs/weighted-verdicts.md: `python benches/weighted_verdicts.py types|noise|null|cost`.

`null` needs netneurotools, which takes about ten seconds a sample.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

import igraph as ig
import numpy as np
from numpy.typing import NDArray

import topotype
from timing import duration, seconds, table, times

Matrix = NDArray[np.float64]
rng = np.random.default_rng(1)


def blocks(nodes: int, contrast: float) -> Matrix:
    block = rng.integers(rng.integers(2, 8), size=nodes)
    return np.where(block[:, None] == block, contrast, 1.0)


def distances(nodes: int) -> Matrix:
    points = rng.random((nodes, 2))
    return np.asarray(np.linalg.norm(points[:, None] - points, axis=2))


def products(sizes: Matrix) -> Matrix:
    return np.outer(sizes, sizes).astype(float)


def small_world(nodes: int) -> Matrix:
    return 1.0 + 29 * np.array(ig.Graph.Watts_Strogatz(1, nodes, 4, 0.05).get_adjacency().data, dtype=float)


MEANS: dict[str, tuple[str, Callable[[int], Matrix]]] = {
    "blocks, 4 times as strong": ("cellular", lambda nodes: blocks(nodes, 4)),
    "blocks, 2.5 times as strong": ("cellular", lambda nodes: blocks(nodes, 2.5)),
    "exponential decay": ("spatial", lambda nodes: np.exp(-distances(nodes) / 0.1)),
    "inverse square": ("spatial", lambda nodes: (distances(nodes) + 0.02) ** -2),
    "Zipf's sizes": ("scale-free", lambda nodes: products(np.arange(1.0, nodes + 1) ** -0.8)),
    "a fifth in a core": ("core-periphery", lambda nodes: products(np.where(np.arange(nodes) < nodes / 5, 4.0, 1.0))),
    "a strong small world": ("small-world", small_world),
    "no pattern": ("random", lambda nodes: np.ones((nodes, nodes))),
}


def noisy(means: Matrix) -> Matrix:
    upper = np.triu(means * rng.lognormal(0, 0.5, means.shape), 1)
    return upper + upper.T


def types(trials: int = 30) -> str:
    """The closest type of complete networks of 50 to 250 nodes, with log-normal noise on each weight."""
    rows = []
    for name, (kind, means) in MEANS.items():
        found = Counter(topotype.identify(noisy(means(int(rng.integers(50, 250))))).closest for _ in range(trials))
        rows.append([name, kind, f"{found[kind] / trials:.0%}"])
    return table(["Mean weights", "Type", "Closest type right"], rows, names=2)


def noise(trials: int = 100) -> str:
    """How often the uncut correlations of 40 to 120 unrelated AR(1) series get a trait other than random."""
    alarms = 0
    for _ in range(trials):
        series = rng.standard_normal((int(rng.integers(40, 120)), 300))
        memory = rng.uniform(0.3, 0.95, len(series))
        for step in range(1, 300):
            series[:, step] += memory * series[:, step - 1]
        alarms += bool(set(topotype.identify(np.corrcoef(series[:, 100:])).present) - {"random"})
    return f"{alarms} of {trials}"


def null() -> str:
    """One sample that keeps the strengths, against simulated annealing, on one thread."""
    from netneurotools.networks import strength_preserving_rand_sa  # type: ignore[import-not-found,unused-ignore]

    apart = distances(200)
    matrix = noisy(np.exp(-apart / 0.1) * (apart < 0.25))
    ours = seconds(partial(topotype.randomize, matrix, null="strength", threads=1))
    theirs = seconds(partial(strength_preserving_rand_sa, matrix))
    return table(["topotype", "netneurotools", "Ratio"], [[duration(ours), duration(theirs), times(theirs / ours)]], 0)


def cost() -> str:
    """`identify` on a million edges, with weights and without."""
    rows = []
    for model, parameters in {"holme-kim": {"links": 5, "p": 0.5}, "random-gnm": {"edges": 1_000_000}}.items():
        edges = topotype.generate(model, nodes=200_000, seed=1, **parameters).edges()
        bare, weighted = (
            seconds(partial(topotype.identify, topotype.Graph.from_edges(edges, weights=weights)))
            for weights in (None, rng.lognormal(0, 1, len(edges)))
        )
        rows.append([model, duration(bare), duration(weighted), times(weighted / bare)])
    return table(["Network", "Without weights", "With", "Ratio"], rows)


if __name__ == "__main__":
    jobs: dict[str, Callable[[], str]] = {"types": types, "noise": noise, "null": null, "cost": cost}
    print(jobs[sys.argv[1]]())
