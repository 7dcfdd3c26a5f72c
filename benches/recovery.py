"""Shows by simulation what `fit` recovers. Run it with `parameters`, `shares` or `level`, and a number of trials."""

import itertools
import sys
from collections.abc import Callable

import numpy as np

import topotype

NODES = 1000
MODELS: dict[str, dict[str, float]] = {
    "ring-lattice": {"neighbors": 8},
    "random-gnp": {"p": 0.008},
    "random-gnm": {"edges": 4000},
    "small-world-rewire": {"neighbors": 8, "p": 0.1},
    "small-world-kleinberg": {"neighbors": 6, "contacts": 1, "exponent": 1},
    "small-world-airoldi": {"neighbors": 8, "p_near": 0.6, "p_far": 0.1, "exponent": 1},
    "scale-free-preferential": {"initial_nodes": 100, "p": 0.008, "p_initial": 0.02},
    "scale-free-distance": {"edges": 4000, "exponent": 1.5},
    "cellular-uniform": {"cells": 20, "p_within": 0.16, "p_between": 0.5},
    "cellular-power": {"cells": 20, "p_within": 0.1, "p_between": 0.5, "exponent": 0.7},
    "core-periphery-uniform": {"core_share": 0.1, "p": 0.4, "links": 2},
    "core-periphery-preferential": {"core_share": 0.1, "p": 0.4, "links": 2},
    "barabasi-albert": {"links": 3.5},
    "scale-free-static": {"edges": 4000, "exponent": 2.5},
    "holme-kim": {"links": 4, "p": 0.5},
    "duplication-divergence": {"p": 0.35},
    "planted-partition": {"cells": 10, "p_within": 0.07, "p_between": 0.001},
    "core-periphery-block": {"core_share": 0.08, "p_core": 0.5, "p_between": 0.03, "p_periphery": 0.0005},
    "geometric": {"radius": 0.055},
    "grid": {"radius": 1.5, "p": 0.8},
    "girg": {"degree": 8, "exponent": 2.5, "temperature": 0.5},
}
PARTS = ["anywhere", "ring", "plane", "cells", "core", "teams", "closure"]


def sample(model: str, nodes: int, seed: int, parameters: dict[str, float]) -> topotype.Graph:
    return topotype.generate(model, nodes=nodes, seed=seed, shuffle=True, **parameters)  # type: ignore[arg-type]


def parameters(trials: int) -> None:
    """Each model's estimates from its own samples: the truth, then the median estimate and the mean miss."""
    print("| Model | Truth: median estimate ± mean miss |\n|---|---|")
    for model, truth in MODELS.items():
        fits = [topotype.fit(sample(model, NODES, seed, truth), model=model, effort=0.3) for seed in range(trials)]
        cells = []
        for name, value in truth.items():
            estimates = np.array([fitted.best["parameters"][name] for fitted in fits])
            cells.append(f"`{name}` {value:g}: {np.median(estimates):.4g} ± {np.abs(estimates - value).mean():.2g}")
        print(f"| `{model}` | {'; '.join(cells)} |", flush=True)


def level(trials: int) -> None:
    """How often a true model is rejected at the 5% level, on small networks."""
    scale = {"p_between": 4, "p_within": 2, "edges": 0.25, "initial_nodes": 0.25, "cells": 0.5, "core_share": 2}
    rejections = []
    for model, truth in MODELS.items():
        small = {
            name: min(value * scale.get(name, 1), 1 if name[0] == "p" else np.inf) for name, value in truth.items()
        }
        small |= {"p": 0.03} if model in {"random-gnp", "scale-free-preferential"} else {}
        small |= {"radius": 0.11} if model == "geometric" else {}
        fits = (
            topotype.fit(sample(model, 250, seed, small), model=model, effort=0.3, seed=seed) for seed in range(trials)
        )
        rejections.append(sum(not fitted.models[0]["plausible"] for fitted in fits))
        print(f"{model}: {rejections[-1]} of {trials}", flush=True)
    print(f"A true model is rejected in {sum(rejections) / (trials * len(MODELS)):.1%} of {trials * len(MODELS)} fits")


def shares(trials: int) -> None:
    """Two-part mixtures of 2,000 nodes: the miss in the two true shares, and how often intervals hold them."""
    rng, misses, covered, widths = np.random.default_rng(1), [], [], []
    pairs = list(itertools.combinations(PARTS, 2))
    for seed, pair in zip(range(trials), itertools.cycle(pairs)):
        share = rng.uniform(0.3, 0.8)
        truth = dict(zip(pair, [share, 1 - share], strict=True))
        shape = {"degree": rng.uniform(5, 9), "spread": rng.choice([0.2, 0.4, 0.9]), "cell_count": rng.integers(8, 50)}
        given = shape | {part: share for part, share in truth.items() if part != "anywhere"}
        found = topotype.fit(sample("mixture", 2000, seed, given), model="mixture", seed=seed).mixture
        estimates = {row["part"]: row for row in found["parts"]}
        for part, share in truth.items():
            row = estimates.get(part, {"share": 0, "interval": [0, 0]})
            misses.append(abs(row["share"] - share))
            covered.append(row["interval"][0] <= share <= row["interval"][1])
            widths.append(row["interval"][1] - row["interval"][0])
        true_text = ", ".join(f"{share:.0%} {part}" for part, share in truth.items())
        found_text = ", ".join(
            "{:.0%} {} ({:.0%}-{:.0%})".format(r["share"], r["part"], *r["interval"]) for r in found["parts"]
        )
        print(f"{true_text}: {found_text}", flush=True)
    print(f"Mean miss {np.mean(misses):.3f}; intervals hold {np.mean(covered):.0%}; mean width {np.mean(widths):.2f}")


if __name__ == "__main__":
    studies: dict[str, Callable[[int], None]] = {"parameters": parameters, "shares": shares, "level": level}
    if len(sys.argv) != 3 or sys.argv[1] not in studies:
        sys.exit(__doc__)
    studies[sys.argv[1]](int(sys.argv[2]))
