"""Handing independent tasks to a Dask client or any `concurrent.futures` executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Protocol, TypeAlias, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Enough to keep hundreds of workers busy, without holding a whole study's results at once.
MOST_PENDING = 2048


class Client(Protocol):
    """What topotype needs of a `distributed.Client`."""

    def get_executor(self, *, pure: bool) -> Executor: ...


ExecutorLike: TypeAlias = Executor | Client


def spread(
    executor: ExecutorLike, function: Callable[[Item], Answer], items: Iterable[Item], most_pending: int = MOST_PENDING
) -> Iterator[Answer]:
    """Yields `function(item)` for each item, in order. Tasks not yet begun are withdrawn if the caller stops."""
    pool = executor if isinstance(executor, Executor) else executor.get_executor(pure=False)
    pending: deque[Future[Answer]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            while pending and (len(pending) >= most_pending or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
