"""`topotype.walk`."""

from __future__ import annotations

import threading
from collections.abc import Hashable

from . import _native
from ._asker import Asker, Neighbors
from ._declared import WalkOptions
from ._graph import Graph
from ._options import encoded, public
from ._reading import GraphLike, as_graph
from .fields import WalkFields


class Walk(WalkFields):
    """A walk's `closest` type, `probabilities`, `estimates` and `caveats`, and its `history` query by query."""


class WalkError(RuntimeError):
    """A source kept failing. `result` is the verdict so far, or None if the first query failed."""

    def __init__(self, message: str, result: Walk | None = None) -> None:
        super().__init__(message)
        self.result = result


class WalkInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a crawl. `result` is the verdict so far."""

    def __init__(self, message: str, result: Walk | None = None) -> None:
        super().__init__(message)
        self.result = result


@public
def walk(
    source: Neighbors | GraphLike,
    options: WalkOptions,
    start: Hashable | None = None,
    *,
    timeout: float | None = None,
    threads: int | None = None,
) -> Walk:
    """Names a network's type from a few queries.

    A query that raises, or takes too long, has so many `retries` before a `WalkError`. A `log` needs nodes that are
    strings, integers or tuples of them. Ctrl-C raises `WalkInterrupted`, a `KeyboardInterrupt` that holds the verdict
    so far.

    Args:
        source: A function from a node, which is any hashable object, to its neighbours; or else a network, to walk as
            if it could only be asked.
        start: The first node; by default, in a network, a random one in the largest component.
        timeout: How many seconds to wait for an answer. With it, the function is called on other threads.
    """
    how = encoded(options)
    if not callable(source):
        return _walk_graph(as_graph(source), start, how, threads)
    if start is None:
        raise ValueError("a function needs a node to `start` from")
    if timeout is not None and not 0 < timeout <= threading.TIMEOUT_MAX:
        raise ValueError(f"`timeout` must be a positive number of seconds, not {timeout}")
    asker = Asker(source, timeout, logged=options.log is not None)
    try:
        outcome, error = _native.crawl(asker, asker.name(start), how, threads)
    except RuntimeError as failure:
        raise WalkError(str(failure)) from asker.failure
    except KeyboardInterrupt as interrupt:
        if not hasattr(interrupt, "outcome"):
            raise
        outcome, verdict = interrupt.outcome
        raise WalkInterrupted(f"The verdict so far: {verdict}", Walk(outcome)) from None
    if error:
        raise WalkError(error, Walk(outcome)) from asker.failure
    return Walk(outcome)


def _walk_graph(graph: Graph, start: Hashable | None, how: str, threads: int | None) -> Walk:
    labels = graph.labels
    names = None if isinstance(labels, range) else list(map(str, labels))
    if names and len(set(names)) < len(names):
        names = list(map(repr, labels))
    if names and start is not None and start in labels:
        start = names[labels.index(start)]
    outcome, _ = _native.walk(graph._native, names, None if start is None else str(start), how, threads)
    return Walk(outcome)
