"""Testing a network's metrics against null models."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Protocol, TypeAlias

from . import _native
from ._blocks import BlockModel
from ._cluster import ExecutorLike, spread
from ._declared import SignificanceOptions, Thresholds
from ._options import Path, encoded, listed, public
from ._plan import Drawer, Function, for_library, named_metrics, planned
from ._reading import GraphLike, correlated
from ._sweep import Cut, Swept
from .fields import SignificanceFields


class Fitted(Protocol):
    """What a null needs of the result of `fit` or `blocks`."""

    @property
    def model_text(self) -> str: ...


Null: TypeAlias = Path | Fitted


class Significance(SignificanceFields):
    """Each metric against each null: `tests` holds them, and `to_pandas()` gives a row for each."""


@public
def significance(
    graph: GraphLike,
    options: SignificanceOptions,
    thresholds: Thresholds,
    *,
    metric: str | Function | Iterable[str | Function] | None,
    null: Null | Iterable[Null] | None,
    undirected: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Significance | Swept:
    """Tests whether a network's metrics are surprising, and whether that depends on the null model.

    A null is `"degree"`, `"strength"`, `"shuffled-weights"`, `"correlation"`, `"series"`, a two-mode null, a model, a
    type, a model file or the result of `fit`.

    Args:
        metric: The metrics or families to test, or `"all"`; by default clustering, distance, assortativity, modularity
            and core fit. A function is called with each `Graph`, and returns a number, or None where it is undefined.
        executor: A `distributed.Client` or any `concurrent.futures` executor, to draw the samples to the same result.
    """
    graph = correlated(graph, series, partial, shrinkage)
    names, functions = named_metrics(listed(metric) or [])
    chosen = encoded(options, metric=names, null=encoded_nulls(listed(null) or []))
    cut = Cut(**vars(thresholds), directed=False if undirected else None, correlation=correlation)
    if (network := cut.only_graph(graph)) is None:
        if executor is not None:
            raise ValueError("an `executor` takes one threshold at a time; call `significance` for each")
        if functions and options.project is not None:
            raise ValueError(
                "a function is tested on a projection one threshold at a time; call `significance` for each"
            )
        sweep, labels = cut.sweep(graph)
        return Swept(sweep.significance(chosen, for_library(functions, labels), threads))
    plan = planned(network, chosen, functions, threads)
    if executor is None:
        return Significance(plan.run(threads))
    drawer = Drawer(plan, network, functions, threads or 1)
    return Significance(plan.run_through(lambda tasks: list(spread(executor, drawer, tasks)), threads))


def encoded_nulls(given: list[object]) -> list[object]:
    """Names and paths as they are, and each fitted model under a name of its own."""
    nulls: list[object] = []
    fits = 0
    for null in given:
        if text := getattr(null, "model_text", None):
            fits += 1
            kind, model = ("blocks", text) if isinstance(null, BlockModel) else ("spec", _native.fitted_spec(text))
            null = {"name": f"fit {fits}" if fits > 1 else "fit", kind: json.loads(model)}
        nulls.append(null)
    return nulls
