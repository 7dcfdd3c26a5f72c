"""One job on many networks: on all cores, or on a cluster."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any, NamedTuple, NoReturn, TypeVar, cast, overload

from . import _native
from ._cluster import ExecutorLike, spread
from ._graph import Graph
from ._options import Path
from ._reading import GraphLike, as_graph, as_networks, files_in
from ._result import Result, Tabular
from ._warnings import held_back, warn
from ._weighted import Reading, Weighted

R = TypeVar("R", bound=Result)

# A larger network gets all the threads to itself, on the calling thread, where Ctrl-C reaches it.
MOST_EDGES_FOR_ONE_THREAD = 5000
MOST_ROWS_SHOWN = 40


class Failure(Result):
    """Stands in for a network's result. `error` says why it has none, and asking for a value raises that error."""

    def __init__(self, name: Hashable, error: Exception) -> None:
        self.error, self._name = error, name
        self._json = json.dumps({"error": str(error)})
        self._table = {"columns": ["error"], "rows": [[str(error)]]}
        self._text = f"network {name!r}: {error}"
        self._html = html.escape(self._text)
        self._labels = None

    def _raise(self) -> NoReturn:
        raise ValueError(self._text) if isinstance(self.error, ValueError) else self.error

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._raise()

    def __getitem__(self, name: str) -> Any:
        self._raise()


class Results(Sequence[R], Tabular):
    """One result for each network, in order; `names` says whose each is. Their tables stack into one.

    A network that was refused has a `Failure` in its place, and a row with its `error`.
    """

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

    @property
    def errors(self) -> dict[Hashable, Exception]:
        """The error of each network that has no result, by its name."""
        return {name: found.error for name, found in zip(self.names, self, strict=True) if isinstance(found, Failure)}

    @cached_property
    def _table(self) -> dict[str, Any]:
        records = [
            {"network": name} | dict(zip(result._table["columns"], row, strict=True))
            for name, result in zip(self.names, self, strict=True)
            for row in result._table["rows"]
        ]
        columns: list[str] = []
        for names in dict.fromkeys(map(tuple, records)):
            # As in the command's table, a new column stays among its neighbours.
            place = len(columns)
            for name in reversed(names):
                if name not in columns:
                    columns.insert(place, name)
                place = columns.index(name)
        columns.sort(key=lambda name: name == "error")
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
    reading: Mapping[str, Any] | None = None,
    executor: ExecutorLike | None = None,
    threads: int | None = None,
    **options: object,
) -> Results[R]:
    """Runs `job`, such as `topotype.metrics` or `topotype.identify`, with these options on every network.

    `networks` may be a folder. A network is named by its key in a mapping, else by its path, else by its position.
    One that is refused costs no other its result: see `Results.errors`. If all are, the first error is raised.
    `reading` holds options of `as_graph` for every network, such as `{"two_mode_if_rectangular": True}`.

    With an `executor`, files are read here and the graphs sent, so workers need no shared folder; each task then has
    `threads` threads, 1 by default.
    """
    if isinstance(networks, str | os.PathLike):
        networks = files_in(networks)
    tasks = networks.items() if isinstance(networks, Mapping) else map(_named, enumerate(networks))
    reading = dict(reading or {})
    reading |= {name: options.pop(name) for name in ("series", "partial", "shrinkage") if name in options}
    if unknown := reading.keys() - Reading._fields:
        raise TypeError(f"`reading` takes {', '.join(Reading._fields)}, not {min(unknown)}")
    load = partial(_load, Reading(**reading), any(options.get(name) is not None for name in ("min_weight", "density")))
    run = partial(_run, job, options)
    if executor is not None:
        return _gathered(spread(executor, partial(run, threads or 1), map(load, tasks)))

    def run_if_small(given: tuple[Hashable, GraphLike]) -> _Task:
        task = load(given)
        network = task.state.native if isinstance(task.state, Weighted) else task.state
        return task if isinstance(network, Result) or network.edge_count > MOST_EDGES_FOR_ONE_THREAD else run(1, task)

    workers = threads or os.cpu_count() or 1
    with ThreadPoolExecutor(workers) as pool:
        # Few at a time, or every large network would be in memory at once.
        started = spread(pool, run_if_small, tasks, most_pending=4 * workers)
        return _gathered(run(threads, task) for task in started)


class _Task(NamedTuple):
    """A network on its way to a result, with the notes to warn of."""

    name: Hashable
    state: Graph | Weighted | Result
    notes: list[str]


def _named(numbered: tuple[int, GraphLike]) -> tuple[Hashable, GraphLike]:
    number, network = numbered
    return os.fspath(network) if isinstance(network, str | os.PathLike) else number, network


def _load(reading: Reading, with_weights: bool, given: tuple[Hashable, GraphLike]) -> _Task:
    """A network in a form that can travel, with its weights if the job has a threshold."""
    name, network = given
    with held_back() as notes:
        try:
            if not with_weights:
                return _Task(name, as_graph(network, **reading._asdict()), notes)
            weighted, *others = as_networks(network, reading)
            if others:
                raise ValueError(f"it holds {len(others) + 1} networks; give them one by one")
            return _Task(name, weighted, notes)
        except (ValueError, TypeError, OSError) as error:
            return _Task(name, Failure(name, error), notes)


def _run(job: Callable[..., Result], options: dict[str, object], threads: int | None, task: _Task) -> _Task:
    if isinstance(task.state, Result):
        return task
    with held_back() as notes:
        try:
            result = job(task.state, threads=threads, **options)
        except ValueError as error:
            result = Failure(task.name, error)
    return _Task(task.name, result, list(dict.fromkeys(task.notes + notes)))


def _gathered(finished: Iterable[_Task]) -> Results[R]:
    tasks = list(finished)
    failures = [task.state for task in tasks if isinstance(task.state, Failure)]
    if failures and len(failures) == len(tasks):
        failures[0]._raise()
    if lines := _native.summarise_notes([(str(task.name), task.notes) for task in tasks]):
        warn("\n".join(lines))
    if failures:
        warn(f"no result for {len(failures):,} of {len(tasks):,} networks (see `errors`), such as {failures[0]!r}")
    return Results([task.name for task in tasks], [cast(R, task.state) for task in tasks])
