"""A test of significance on its way to the library or to a worker, with the user's own functions."""

from __future__ import annotations

import json
import math
import uuid
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import SupportsFloat, TypeAlias

from . import _native
from ._graph import Graph

Function: TypeAlias = Callable[[Graph], SupportsFloat | None]


def named_metrics(given: list[object]) -> tuple[list[object], dict[str, Function]]:
    """The metrics with a name in place of each function, and the functions by those names."""
    names: list[object] = []
    functions: dict[str, Function] = {}
    is_mixed = not all(map(callable, given))
    for metric in given:
        if not callable(metric):
            names.append(metric)
            continue
        stem = getattr(metric.func if isinstance(metric, partial) else metric, "__name__", type(metric).__name__)
        if is_mixed and _native.is_metric_name(stem):
            stem += " (function)"
        name, number = stem, 1
        while name in functions:
            number += 1
            name = f"{stem} {number}"
        names.append(name)
        functions[name] = metric
    return names, functions


def for_library(
    functions: dict[str, Function], labels: Sequence[Hashable] | None
) -> list[tuple[str, Callable[[_native.Graph], float]]]:
    """The functions as the library calls them, on graphs whose nodes have these labels."""
    kept = None if labels is None or isinstance(labels, range) else tuple(labels)
    return [(name, partial(_value, name, function, kept)) for name, function in functions.items()]


def _value(name: str, function: Function, labels: Sequence[Hashable] | None, native: _native.Graph) -> float:
    value = function(Graph(native, labels))
    if value is None:
        return math.nan
    if not isinstance(value, SupportsFloat):
        raise TypeError(f"the metric {name} must return one number, not a {type(value).__name__}")
    return float(value)


def planned(
    graph: Graph, options: str, functions: dict[str, Function], threads: int | None
) -> _native.SignificancePlan:
    """The checked test, with its nulls prepared."""
    labels, mode = graph._labels, json.loads(options).get("project")
    if mode is not None and functions and (sides := graph.sides):
        is_second = mode.strip().lower() == "second"
        labels = tuple(label for label, side in zip(graph.labels, sides, strict=True) if side == is_second)
    return _native.SignificancePlan(graph._native, options, for_library(functions, labels), threads)


# A worker keeps the plan of its latest test, so that it prepares the nulls once and not for every task.
_latest: dict[uuid.UUID, _native.SignificancePlan] = {}


class Drawer:
    """Draws the samples of a plan's tasks, here or on whichever worker it is sent to."""

    def __init__(
        self, plan: _native.SignificancePlan, graph: Graph, functions: dict[str, Function], threads: int
    ) -> None:
        self.plan: _native.SignificancePlan | None = plan
        self.graph, self.options, self.functions, self.threads = graph, plan.options(), functions, threads
        self.key = uuid.uuid4()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"plan": None}

    def __call__(self, task: str) -> str:
        plan = self.plan or _latest.get(self.key)
        if plan is None:
            _latest.clear()
            plan = _latest[self.key] = planned(self.graph, self.options, self.functions, self.threads)
        return plan.draw(task, self.threads)
