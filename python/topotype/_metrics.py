"""The 51 metrics."""

from __future__ import annotations

from collections.abc import Iterable

from . import _native
from ._graph import GraphLike, as_graph
from ._result import Result, options

__all__ = ["Metrics", "metrics"]


class Metrics(Result):
    """A network's metrics. `result["degree_mean"]` is one of them."""

    def __getitem__(self, name: str) -> float:
        return float(self._fields["metrics"][name])


def metrics(
    graph: GraphLike,
    *,
    only: str | Iterable[str] | None = None,
    per_node: bool = False,
    sample: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Metrics:
    """Measures a network."""
    names = [only] if isinstance(only, str) else only and list(only)
    chosen = options(only=names, per_node=per_node, sample=sample, seed=seed)
    return Metrics(_native.metrics(as_graph(graph)._native, chosen, threads))
