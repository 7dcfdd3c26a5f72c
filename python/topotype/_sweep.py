"""A job on a weighted network, at one threshold or over a sweep."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from . import _native
from ._adapters import Reading
from ._graph import GraphLike, as_graph, as_networks
from ._result import Result, options

__all__ = ["Swept"]

R = TypeVar("R", bound=Result)

# Several thresholds: numbers, or a range with both ends, such as "0.05:0.30:0.05".
Steps: TypeAlias = str | Iterable[float]


class Swept(Result):
    """How a result moves with the threshold: `steps` holds the result at each."""


class Cut(NamedTuple):
    """Which ties of a weighted network to keep."""

    min_weight: float | Steps | None
    density: float | Steps | None
    absolute: bool
    directed: bool | None = None

    def run(
        self,
        job: Literal["identify", "metrics"],
        result: type[R],
        network: GraphLike,
        chosen: str,
        per_node: bool,
        threads: int | None,
    ) -> R | Swept:
        """The job's result, or its result at each step if a threshold has several."""
        (min_weight, weights), (density, densities) = _split(self.min_weight), _split(self.density)
        if weights is None and densities is None:
            graph = as_graph(
                network, directed=self.directed, min_weight=min_weight, density=density, absolute=self.absolute
            )
            return result(getattr(_native, job)(graph._native, chosen, threads), graph.labels if per_node else None)
        weighted, *others = as_networks(network, Reading(self.directed))
        if others:
            raise ValueError(f"a sweep takes one network, not {len(others) + 1}; `each` runs it on several")
        steps = options(min_weight=weights or min_weight, density=densities or density, absolute=self.absolute)
        outcome = getattr(_native.Sweep(weighted.native, steps), job)(chosen, threads)
        return Swept(outcome, weighted.labels if per_node else None)


def _split(threshold: float | Steps | None) -> tuple[float | None, str | list[float] | None]:
    """The threshold as a single value, or else as steps."""
    if isinstance(threshold, str):
        return None, threshold
    return (None, list(threshold)) if isinstance(threshold, Iterable) else (threshold, None)
