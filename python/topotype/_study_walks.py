"""`topotype.study_walks`."""

from __future__ import annotations

from collections.abc import Iterable

from . import _native
from ._options import Path, listed, options
from ._result import Result


class WalksStudy(Result):
    """Both agents' `accuracy` by length of walk, and the `settings` with all that was found at each mean degree."""


def study_walks(
    output: Path | None = None,
    *,
    networks: int | None = None,
    nodes: int | None = None,
    degrees: Iterable[float] | None = None,
    steps: int | None = None,
    budget: int | None = None,
    bandwidth: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> WalksStudy:
    """Reruns Silva and Costa's experiments, and writes their tables and report into the folder `output`.

    At each of the mean `degrees` (4 to 16), `networks` of each model (2,000) with so many `nodes` (100) train the
    paper's agent, with a Parzen window of this `bandwidth` (0.02). As many others test it for so many `steps` (every
    node), and our agent for `budget` queries (30).
    """
    design = options(
        networks=networks,
        nodes=nodes,
        degrees=listed(degrees),
        steps=steps,
        budget=budget,
        bandwidth=bandwidth,
        seed=seed,
    )
    return WalksStudy(_native.study_walks(output, design, threads))
