"""One job on many networks: on all cores, or on a cluster."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any, TypeVar, overload

from . import _native
from ._adapters import Weighted
from ._cluster import ExecutorLike, spread
from ._graph import Graph
from ._options import Path
from ._reading import GraphLike, as_graph, as_networks, files_in
from ._result import Result, Tabular

R = TypeVar("R", bound=Result)

# A larger network gets all the threads to itself, on the calling thread, where Ctrl-C reaches it.
MOST_EDGES_FOR_ONE_THREAD = 5000
MOST_ROWS_SHOWN = 40


class Results(Sequence[R], Tabular):
    """One result for each network, in order; `names` says whose each is. Their tables stack into one."""

    def __init__(self, names: list[Hashable], results: list[R]) -> None:
        self.names = names
        self._results = results

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[R]: ...
    def __getitem__(self, index: int | slice) -> R | Sequence[R]:
        return self._results[index]

    def __len__(self) -> int:
        return len(self._results)

    @cached_property
    def _table(self) -> dict[str, Any]:
        records = [
            {"network": name} | dict(zip(result._table["columns"], row, strict=True))
            for name, result in zip(self.names, self, strict=True)
            for row in result._table["rows"]
        ]
        columns = list(dict.fromkeys(column for record in records for column in record))
        return {"columns": columns, "rows": [[record.get(column) for column in columns] for record in records]}

    def __repr__(self) -> str:
        rows = self._table["rows"]
        shown = [[_printable(cell) for cell in row] for row in rows[:MOST_ROWS_SHOWN]]
        text = _native.aligned(json.dumps(self._table | {"rows": shown}))
        return text if len(rows) == len(shown) else f"{text}\n... and {len(rows) - len(shown):,} more rows"


def _printable(cell: object) -> object:
    """A cell that JSON can hold: names and labels may be any object."""
    return cell if cell is None or isinstance(cell, str | int | float) else str(cell)


def each(
    job: Callable[..., R],
    networks: Iterable[GraphLike] | Mapping[Any, GraphLike] | Path,
    *,
    executor: ExecutorLike | None = None,
    threads: int | None = None,
    **options: object,
) -> Results[R]:
    """Runs `job`, such as `topotype.metrics` or `topotype.identify`, with these options on every network.

    `networks` may be a folder. A network is named by its key in a mapping, else by its path, else by its position.
    With an `executor`, files are read here and the graphs sent, so workers need no shared folder; each task then has
    `threads` threads, 1 by default.
    """
    if isinstance(networks, str | os.PathLike):
        networks = files_in(networks)
    tasks = networks.items() if isinstance(networks, Mapping) else map(_named, enumerate(networks))
    load = partial(_load, any(options.get(name) is not None for name in ("min_weight", "density")))
    run = partial(_run, job, options)
    if executor is not None:
        return _gathered(spread(executor, partial(run, threads or 1), map(load, tasks)))

    def run_if_small(task: tuple[Hashable, GraphLike]) -> tuple[Hashable, R | Graph | Weighted]:
        _, network = loaded = load(task)
        edges = network.edge_count if isinstance(network, Graph) else network.native.edge_count
        return loaded if edges > MOST_EDGES_FOR_ONE_THREAD else run(1, loaded)

    workers = threads or os.cpu_count() or 1
    with ThreadPoolExecutor(workers) as pool:
        # Few at a time, or every large network would be in memory at once.
        started = spread(pool, run_if_small, tasks, most_pending=4 * workers)
        return _gathered(
            run(threads, (name, done)) if isinstance(done, Graph | Weighted) else (name, done) for name, done in started
        )


def _named(numbered: tuple[int, GraphLike]) -> tuple[Hashable, GraphLike]:
    number, network = numbered
    return os.fspath(network) if isinstance(network, str | os.PathLike) else number, network


def _load(with_weights: bool, task: tuple[Hashable, GraphLike]) -> tuple[Hashable, Graph | Weighted]:
    """A network in a form that can travel, with its weights if the job has a threshold."""
    name, network = task
    if not with_weights:
        return name, as_graph(network)
    weighted, *others = as_networks(network)
    if others:
        raise ValueError(f"network {name!r} holds {len(others) + 1} networks; give them one by one")
    return name, weighted


def _run(
    job: Callable[..., R], options: dict[str, object], threads: int | None, task: tuple[Hashable, Graph | Weighted]
) -> tuple[Hashable, R]:
    name, network = task
    try:
        return name, job(network, threads=threads, **options)
    except ValueError as error:
        raise ValueError(f"network {name!r}: {error}") from None


def _gathered(named: Iterable[tuple[Hashable, R]]) -> Results[R]:
    pairs = list(named)
    return Results([name for name, _ in pairs], [result for _, result in pairs])
