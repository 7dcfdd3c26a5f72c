"""`topotype.walk`."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Iterable
from typing import Literal

from . import _native
from ._asker import Asker, Neighbors
from ._graph import Graph
from ._options import Path, listed, options
from ._reading import GraphLike, as_graph
from ._result import Result


class Walk(Result):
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


def walk(
    source: Neighbors | GraphLike,
    start: Hashable | None = None,
    *,
    budget: int | None = None,
    confidence: float | None = None,
    among: Iterable[str] | None = None,
    agent: Literal["ours", "paper"] | None = None,
    nodes: int | None = None,
    mean_degree: float | None = None,
    log: Path | None = None,
    retries: int | None = None,
    timeout: float | None = None,
    rate: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Walk:
    """Names a network's type from a few queries, beginning at `start`.

    `source` is a function from a node, which is any hashable object, to its neighbours; or else a network, to walk
    as if it could only be asked. The walk stops after `budget` queries (250), or once one of the types in `among`
    (all seven) has the probability `confidence`. `agent="paper"` is Silva and Costa's agent, which must be told
    the `nodes` and `mean_degree` of a function's network.

    A query that raises, or takes over `timeout` seconds, has so many `retries` (3) before a `WalkError`. With a
    `timeout`, the function is called on other threads. `rate` limits the queries a second. `log` is a file that keeps
    each answer and from which a crawl resumes; it needs nodes that are strings, integers or tuples of them.
    Ctrl-C raises `WalkInterrupted`, a `KeyboardInterrupt` that holds the verdict so far.
    """
    how = options(
        budget=budget,
        confidence=confidence,
        among=listed(among),
        agent=agent,
        nodes=nodes,
        mean_degree=mean_degree,
        log=log,
        retries=retries,
        rate=rate,
        seed=seed,
    )
    if not callable(source):
        return _walk_graph(as_graph(source), start, how, threads)
    if start is None:
        raise ValueError("a function needs a node to `start` from")
    if timeout is not None and not 0 < timeout <= threading.TIMEOUT_MAX:
        raise ValueError(f"`timeout` must be a positive number of seconds, not {timeout}")
    asker = Asker(source, timeout, logged=log is not None)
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
