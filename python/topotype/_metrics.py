"""The 51 metrics."""

from __future__ import annotations

from collections.abc import Iterable

from . import _native
from ._declared import MetricsOptions, Thresholds
from ._options import encoded, listed, public
from ._reading import GraphLike
from ._sweep import Cut, Swept
from .fields import MetricsFields


class Metrics(MetricsFields):
    """A network's metrics. `result["degree_mean"]` is one of them; NaN if it is undefined."""

    def __getitem__(self, name: str) -> float:
        value = self.metrics[name]
        return float("nan" if value is None else value)


def metric_names(only: str | Iterable[str] | None = None) -> list[str]:
    """The names of the 51 metrics, or of those that `only` chooses, in the order of every result."""
    return _native.metric_names(encoded(MetricsOptions(only=listed(only))))


@public
def metrics(
    graph: GraphLike,
    options: MetricsOptions,
    thresholds: Thresholds,
    *,
    undirected: bool = False,
    correlation: bool | None = None,
    threads: int | None = None,
) -> Metrics | Swept:
    """Measures a network: exactly, unless `sample` is given."""
    cut = Cut(**vars(thresholds), directed=False if undirected else None, correlation=correlation)
    return cut.run("metrics", Metrics, graph, encoded(options), options.per_node, threads)
