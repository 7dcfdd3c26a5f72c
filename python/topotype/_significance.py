"""Testing a network's metrics against null models."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from functools import partial
from typing import Literal, Protocol, TypeAlias

from . import _native
from ._cluster import ExecutorLike, spread
from ._graph import Graph, GraphLike, as_graph
from ._result import Result, listed, options

__all__ = ["Significance", "significance"]


class Fitted(Protocol):
    """What a null needs of the result of `fit`."""

    @property
    def model_text(self) -> str: ...


Null: TypeAlias = str | os.PathLike[str] | Fitted


class Significance(Result):
    """Each metric against each null: `tests` holds them, and `to_pandas()` gives a row for each."""


def significance(
    graph: GraphLike,
    *,
    metric: str | Iterable[str] | None = None,
    null: Null | Iterable[Null] | None = None,
    samples: int | None = None,
    swaps: int | None = None,
    correction: Literal["holm", "fdr", "none"] | None = None,
    alpha: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Significance:
    """Tests whether a network's metrics are surprising, and whether that depends on the null model.

    A null is `"degree"`, `"correlation"`, a model, a type, a model file or the result of `fit`. By default, five
    metrics are tested on 999 samples from each of several nulls. An `executor`, which is a `distributed.Client` or
    any `concurrent.futures` executor, draws the samples instead, to the same result.
    """
    network = as_graph(graph)
    chosen = options(
        metric=listed(metric),
        null=_nulls(listed(null) or []),
        samples=samples,
        swaps=swaps,
        correction=correction,
        alpha=alpha,
        seed=seed,
    )
    if executor is None:
        return Significance(_native.significance(network._native, chosen, threads))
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
