"""One job on many networks: on all cores, or on a cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._cluster import ExecutorLike, spread
from ._graph import Graph, GraphLike, as_graph
from ._result import Result

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

__all__ = ["Results", "each"]

R = TypeVar("R", bound=Result)

# A larger network gets all the threads to itself, on the calling thread, where Ctrl-C reaches it.
MOST_EDGES_FOR_ONE_THREAD = 5000


class Results(Sequence[R]):
    """One result for each network, in order; `names` says whose each is."""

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

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"network": name} | row for name, result in zip(self.names, self, strict=True) for row in result._rows()
        ]

    def to_pandas(self) -> pd.DataFrame:
        """The results' tables as one, with a first column that names the network."""
        import pandas as pd

        return pd.DataFrame(self._records())

    def to_polars(self) -> pl.DataFrame:
        """The results' tables as one, with a first column that names the network."""
        import polars as pl

        return pl.DataFrame(self._records(), infer_schema_length=None)

    def __repr__(self) -> str:
        shown = [f"{name}: {result!r}" for name, result in zip(self.names[:5], self, strict=False)]
        return "\n\n".join(shown + [f"... and {len(self) - 5} more"] * (len(self) > 5))


def each(
    job: Callable[..., R],
    networks: Iterable[GraphLike] | Mapping[Any, GraphLike],
    *,
    executor: ExecutorLike | None = None,
    threads: int | None = None,
    **options: object,
) -> Results[R]:
    """Runs `job`, such as `topotype.metrics` or `topotype.identify`, with these options on every network.

    A network is named by its key in a mapping, else by its path, else by its position. With an `executor`, files are
    read here and the graphs sent, so workers need no shared folder; each task then has `threads` threads, 1 by default.
    """
    if isinstance(networks, str | os.PathLike):
        raise TypeError(f"each() takes several networks; put {networks!r} in a list")
    named = networks.items() if isinstance(networks, Mapping) else map(_name, enumerate(networks))
    names: list[Hashable] = []

    def graphs() -> Iterator[tuple[Hashable, Graph]]:
        for name, network in named:
            names.append(name)
            yield name, as_graph(network)

    run = partial(_run, job, options)
    if executor is not None:
        return Results(names, list(spread(executor, partial(run, threads or 1), graphs())))
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        small = spread(pool, lambda task: task if _is_large(task[1]) else run(1, task), graphs())
        return Results(names, [run(threads, done) if isinstance(done, tuple) else done for done in small])


def _name(numbered: tuple[int, GraphLike]) -> tuple[Hashable, GraphLike]:
    number, network = numbered
    return os.fspath(network) if isinstance(network, str | os.PathLike) else number, network


def _is_large(graph: Graph) -> bool:
    return graph.edge_count > MOST_EDGES_FOR_ONE_THREAD


def _run(job: Callable[..., R], options: dict[str, object], threads: int | None, task: tuple[Hashable, Graph]) -> R:
    name, graph = task
    try:
        return job(graph, threads=threads, **options)
    except ValueError as error:
        raise ValueError(f"network {name!r}: {error}") from None
