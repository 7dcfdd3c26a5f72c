"""What kind of network is this?"""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from . import _native
from ._graph import GraphLike, as_graph
from ._result import Result, options

__all__ = ["Verdict", "identify"]


class Verdict(Result):
    """A network's closest type, its traits, and the evidence for them."""

    @property
    def closest(self) -> str:
        """The likeliest of the seven pure types, however unsure."""
        return str(self._fields["closest"])

    @property
    def probabilities(self) -> dict[str, float]:
        """How often generated networks with such evidence are of each type. These are not p-values."""
        return dict(self._fields["probabilities"])

    @property
    def present(self) -> list[str]:
        """The types whose traits the network has."""
        return [name for name, trait in self._fields["traits"].items() if trait["present"]]


def identify(
    graph: GraphLike,
    *,
    full: bool = False,
    samples: int | None = None,
    per_node: bool = False,
    observed: Iterable[Hashable] | None = None,
    robustness: bool = False,
    rates: Iterable[float] | None = None,
    repeats: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Verdict:
    """Says which type the undirected view of a network is closest to, which traits it has, and why.

    Args:
        graph: The network, or the path of its file.
        full: Add the slow parts: more chance samples, omega, and tests of the power law.
        samples: How many chance samples to draw; by default 32, and fewer for large networks.
        per_node: Give each node's cell, how firmly it belongs there, and whether it is in the core.
        observed: The nodes whose ties were recorded, if that was not all of them.
        robustness: Drop ties and nodes, add false ties, and report where the verdict flips.
        rates: The shares of ties or nodes that `robustness` changes.
        repeats: How many damaged copies it judges at each rate.
        seed: The seed of the chance samples and of the searches for cells.
        threads: How many threads to use; the result does not depend on it.
    """
    if isinstance(observed, str):
        raise TypeError(f"observed takes a collection of nodes, not the single string {observed!r}")
    chosen = options(
        full=full,
        samples=samples,
        per_node=per_node,
        observed=None if observed is None else [str(node) for node in observed],
        robustness=robustness,
        rates=None if rates is None else list(rates),
        repeats=repeats,
        seed=seed,
    )
    return Verdict(_native.identify(as_graph(graph)._native, chosen, threads))
