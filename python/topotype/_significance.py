"""Testing a network's metrics against null models."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, TypedDict, overload

from . import _native
from ._cluster import ExecutorLike, spread
from ._graph import Graph
from ._options import Path, listed, options
from ._reading import GraphLike
from ._result import Result
from ._sweep import Cut, Steps, Swept

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Fitted(Protocol):
    """What a null needs of the result of `fit`."""

    @property
    def model_text(self) -> str: ...


Null: TypeAlias = Path | Fitted


class Significance(Result):
    """Each metric against each null: `tests` holds them, and `to_pandas()` gives a row for each."""


class _Options(TypedDict, total=False):
    """The options that do not change the type of the result."""

    metric: str | Iterable[str] | None
    null: Null | Iterable[Null] | None
    samples: int | None
    swaps: int | None
    correction: Literal["max", "holm", "fdr", "none"] | None
    alpha: float | None
    undirected: bool
    absolute: bool
    correlation: bool | None
    seed: int | None
    threads: int | None
    executor: ExecutorLike | None


@overload
def significance(
    graph: GraphLike, *, min_weight: float | None = None, density: float | None = None, **others: Unpack[_Options]
) -> Significance: ...
@overload
def significance(
    graph: GraphLike, *, min_weight: Steps | None = None, density: Steps | None = None, **others: Unpack[_Options]
) -> Swept: ...
def significance(
    graph: GraphLike,
    *,
    metric: str | Iterable[str] | None = None,
    null: Null | Iterable[Null] | None = None,
    samples: int | None = None,
    swaps: int | None = None,
    correction: Literal["max", "holm", "fdr", "none"] | None = None,
    alpha: float | None = None,
    undirected: bool = False,
    min_weight: float | Steps | None = None,
    density: float | Steps | None = None,
    absolute: bool = False,
    correlation: bool | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Significance | Swept:
    """Tests whether a network's metrics are surprising, and whether that depends on the null model.

    A null is `"degree"`, `"correlation"`, a model, a type, a model file or the result of `fit`. By default, five
    metrics are tested on 999 samples from each of several nulls. An `executor`, which is a `distributed.Client` or
    any `concurrent.futures` executor, draws the samples instead, to the same result. Arcs are kept, unless
    `undirected`. The thresholds and `correlation` are as for `identify`.
    """
    chosen = options(
        metric=listed(metric),
        null=_nulls(listed(null) or []),
        samples=samples,
        swaps=swaps,
        correction=correction,
        alpha=alpha,
        seed=seed,
    )
    cut = Cut(min_weight, density, absolute, directed=False if undirected else None, correlation=correlation)
    if executor is None:
        return cut.run("significance", Significance, graph, chosen, False, threads)
    if (network := cut.only_graph(graph)) is None:
        raise ValueError("an `executor` takes one threshold at a time; call `significance` for each")
    settled, chunks = _native.significance_plan(network._native, chosen, threads)
    draws = list(spread(executor, partial(_draw, network, settled, threads or 1), chunks))
    return Significance(_native.significance_assemble(network._native, settled, draws, threads))


def _nulls(given: list[object]) -> list[object]:
    """Names and paths as they are, and each fitted model under a name of its own."""
    nulls: list[object] = []
    fits = 0
    for null in given:
        if text := getattr(null, "model_text", None):
            fits += 1
            null = {"name": f"fit {fits}" if fits > 1 else "fit", "spec": json.loads(_native.fitted_spec(text))}
        nulls.append(null)
    return nulls


def _draw(graph: Graph, settled: str, threads: int, chunk: tuple[int, int]) -> str:
    return _native.significance_draw(graph._native, settled, chunk, threads)
