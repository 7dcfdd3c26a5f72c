"""Testing a network's metrics against null models."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial
from typing import Protocol, TypeAlias

from . import _native
from ._cluster import ExecutorLike, spread
from ._declared import SignificanceOptions, Thresholds
from ._graph import Graph
from ._options import Path, encoded, listed, public
from ._reading import GraphLike
from ._result import Result
from ._sweep import Cut, Swept


class Fitted(Protocol):
    """What a null needs of the result of `fit`."""

    @property
    def model_text(self) -> str: ...


Null: TypeAlias = Path | Fitted


class Significance(Result):
    """Each metric against each null: `tests` holds them, and `to_pandas()` gives a row for each."""


@public
def significance(
    graph: GraphLike,
    options: SignificanceOptions,
    thresholds: Thresholds,
    *,
    null: Null | Iterable[Null] | None,
    undirected: bool = False,
    correlation: bool | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Significance | Swept:
    """Tests whether a network's metrics are surprising, and whether that depends on the null model.

    A null is `"degree"`, `"correlation"`, a model, a type, a model file or the result of `fit`.

    Args:
        executor: A `distributed.Client` or any `concurrent.futures` executor, to draw the samples to the same result.
    """
    chosen = encoded(options, null=_nulls(listed(null) or []))
    cut = Cut(**vars(thresholds), directed=False if undirected else None, correlation=correlation)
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
