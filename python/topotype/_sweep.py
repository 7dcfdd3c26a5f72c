"""A job on a weighted network, at one threshold or over a sweep."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar, cast

from . import _native
from ._graph import Graph
from ._options import options
from ._reading import GraphLike, as_graph, as_networks
from ._result import Result
from ._weighted import Reading

R = TypeVar("R", bound=Result)
if TYPE_CHECKING:
    import typing_extensions

    # With a default, a bare `Swept` is a valid annotation.
    Step = typing_extensions.TypeVar("Step", default=Any)
else:
    Step = TypeVar("Step")

# Several thresholds: numbers, or a range with both ends, such as "0.05:0.30:0.05".
Steps: TypeAlias = str | Iterable[float]


class Swept(Result, Generic[Step]):
    """How a result moves with the threshold."""

    @property
    def sweep(self) -> str:
        """The option that was swept, such as `density`."""
        return str(self._field("sweep"))

    @property
    def steps(self) -> list[Step]:
        """The result's fields at each `threshold`, in ascending order."""
        return cast("list[Step]", self._field("steps"))


class Cut(NamedTuple):
    """Which edges of a weighted network to keep."""

    min_weight: float | Steps | None
    density: float | Steps | None
    absolute: bool
    spanning_tree: bool
    directed: bool | None = None
    correlation: bool | None = None

    def only_graph(self, network: GraphLike) -> Graph | None:
        """The network as cut, unless there are several thresholds."""
        min_weight, density, absolute, spanning_tree, directed, correlation = self
        if isinstance(min_weight, Iterable) or isinstance(density, Iterable):
            return None
        return as_graph(
            network,
            directed=directed,
            correlation=correlation,
            min_weight=min_weight,
            density=density,
            absolute=absolute,
            spanning_tree=spanning_tree,
        )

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
        if (graph := self.only_graph(network)) is not None:
            return result(getattr(_native, job)(graph._native, chosen, threads), graph.labels if per_node else None)
        sweep, labels = self.sweep(network)
        return Swept(getattr(sweep, job)(chosen, threads), labels if per_node else None)

    def sweep(self, network: GraphLike) -> tuple[_native.Sweep, Sequence[Hashable] | None]:
        """The network with its several thresholds, and its nodes' labels."""
        weighted, *others = as_networks(network, Reading(self.directed, correlation=self.correlation))
        if others:
            raise ValueError(f"a sweep takes one network, not {len(others) + 1}; `each` runs it on several")
        steps = options(
            min_weight=self.min_weight, density=self.density, absolute=self.absolute, spanning_tree=self.spanning_tree
        )
        return _native.Sweep(weighted.native, steps), weighted.labels
