"""The 51 metrics."""

from __future__ import annotations

from collections.abc import Iterable

from . import _native
from ._graph import GraphLike, as_graph
from ._result import Result, options

__all__ = ["Metrics", "metric_names", "metrics"]


class Metrics(Result):
    """A network's metrics. `result["degree_mean"]` is one of them."""

    def __getitem__(self, name: str) -> float:
        return float(self._fields["metrics"][name])


def metric_names(only: str | Iterable[str] | None = None) -> list[str]:
    """The names of the 51 metrics, or of those that `only` chooses, in the order of every result."""
    return _native.metric_names(options(only=_listed(only)))


def metrics(
    graph: GraphLike,
    *,
    only: str | Iterable[str] | None = None,
    per_node: bool = False,
    undirected: bool = False,
    sample: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Metrics:
    """Measures a network: exactly, unless `sample` is given.

    Args:
        graph: The network, or the path of its file.
        only: The families (`"betweenness"`) or single metrics (`"degree_max"`) to compute; by default all 51.
        per_node: Give each node's values too; the result's table then has a row for each node.
        undirected: Ignore the direction of ties.
        sample: Estimate what needs all pairs from this many random sources.
        seed: The seed that draws those sources.
        threads: How many threads to use; the result does not depend on it.
    """
    graph = as_graph(graph, directed=False if undirected else None)
    chosen = options(only=_listed(only), per_node=per_node, sample=sample, seed=seed)
    return Metrics(_native.metrics(graph._native, chosen, threads), graph.labels if per_node else None)


def _listed(names: str | Iterable[str] | None) -> list[str] | None:
    return None if names is None else [names] if isinstance(names, str) else list(names)
