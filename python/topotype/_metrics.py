"""The 51 metrics."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict, overload

from . import _native
from ._options import listed, options
from ._reading import GraphLike
from ._result import Result
from ._sweep import Cut, Steps, Swept

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Metrics(Result):
    """A network's metrics. `result["degree_mean"]` is one of them; NaN if it is undefined."""

    def __getitem__(self, name: str) -> float:
        value = self._fields["metrics"][name]
        return float("nan" if value is None else value)


def metric_names(only: str | Iterable[str] | None = None) -> list[str]:
    """The names of the 51 metrics, or of those that `only` chooses, in the order of every result."""
    return _native.metric_names(options(only=listed(only)))


class _Options(TypedDict, total=False):
    """The options that do not change the type of the result."""

    only: str | Iterable[str] | None
    per_node: bool
    undirected: bool
    sample: int | None
    absolute: bool
    correlation: bool | None
    seed: int | None
    threads: int | None


@overload
def metrics(
    graph: GraphLike, *, min_weight: float | None = None, density: float | None = None, **others: Unpack[_Options]
) -> Metrics: ...
@overload
def metrics(
    graph: GraphLike, *, min_weight: Steps | None = None, density: Steps | None = None, **others: Unpack[_Options]
) -> Swept: ...
def metrics(
    graph: GraphLike,
    *,
    only: str | Iterable[str] | None = None,
    per_node: bool = False,
    undirected: bool = False,
    sample: int | None = None,
    min_weight: float | Steps | None = None,
    density: float | Steps | None = None,
    absolute: bool = False,
    correlation: bool | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Metrics | Swept:
    """Measures a network: exactly, unless `sample` is given.

    Args:
        graph: The network, or the path of its file.
        only: The families (`"betweenness"`) or single metrics (`"degree_max"`) to compute; by default all 51.
        per_node: Give each node's values too; the result's table then has a row for each node.
        undirected: Ignore the direction of ties.
        sample: Estimate what needs all pairs from this many random sources.
        min_weight: Keep the ties of at least this weight. Several values, such as `[1, 2, 3]`, give a sweep.
        density: Keep the strongest ties, enough to join this share of all pairs; or a sweep, such as `"0.1:0.3:0.05"`.
        absolute: Rank ties by the size of their weight, whatever its sign.
        correlation: Whether the weights are a correlation matrix; by default that is seen from them.
        seed: The seed that draws those sources.
        threads: How many threads to use; the result does not depend on it.
    """
    chosen = options(only=listed(only), per_node=per_node, sample=sample, seed=seed)
    cut = Cut(min_weight, density, absolute, directed=False if undirected else None, correlation=correlation)
    return cut.run("metrics", Metrics, graph, chosen, per_node, threads)
