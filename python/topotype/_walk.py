"""`topotype.walk`."""

from __future__ import annotations

import ast
import numbers
import os
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal

from . import _native
from ._graph import Graph, GraphLike, as_graph
from ._result import Result, listed, options

__all__ = ["Walk", "WalkError", "walk"]

_Neighbors = Callable[[Any], Iterable[Hashable]]


class Walk(Result):
    """A walk's `closest` type, `probabilities`, `estimates` and `caveats`, and its `history` query by query."""


class WalkError(RuntimeError):
    """A source kept failing. `result` is the verdict so far, or None if the first query failed."""

    def __init__(self, message: str, result: Walk | None = None) -> None:
        super().__init__(message)
        self.result = result


def walk(
    source: _Neighbors | GraphLike,
    start: Hashable | None = None,
    *,
    budget: int | None = None,
    confidence: float | None = None,
    among: Iterable[str] | None = None,
    agent: Literal["ours", "paper"] | None = None,
    nodes: int | None = None,
    mean_degree: float | None = None,
    log: str | os.PathLike[str] | None = None,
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
    asker = _Asker(source, timeout, logged=log is not None)
    try:
        outcome, error = _native.crawl(asker, asker.name(start), how, threads)
    except RuntimeError as failure:
        raise WalkError(str(failure)) from asker.failure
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


class _Asker:
    """Puts the library's queries, which name nodes by text, to a function that knows them as objects."""

    def __init__(self, neighbors: _Neighbors, timeout: float | None, *, logged: bool) -> None:
        self._neighbors, self._timeout, self._logged = neighbors, timeout, logged
        self._names: dict[Hashable, str] = {}
        self._nodes: dict[str, Hashable] = {}
        self.failure: Exception | None = None

    def __call__(self, name: str) -> list[str] | str:
        """The neighbours' names, or why there are none."""
        node = self._nodes[name] if name in self._nodes else _revived(name)
        try:
            answer = self._answer(node) if self._timeout is None else self._answer_within(node, self._timeout)
        except Exception as failure:
            self.failure = failure
            return ascii(failure)
        return [self._names.get(neighbor) or self.name(neighbor) for neighbor in answer]

    def name(self, node: Hashable) -> str:
        """Gives a node a name of its own, from which a plain one can be revived."""
        name = str.__str__(node) if isinstance(node, str) and _is_bare(node) else _literal(node)
        if name is None and self._logged:
            raise ValueError(f"a `log` needs nodes that are strings, integers or tuples of them, not {node!r}")
        name = name or f"<{type(node).__name__} {len(self._nodes)}>"
        self._names[node], self._nodes[name] = name, node
        return name

    def _answer(self, node: Hashable) -> dict[Hashable, None]:
        answer = self._neighbors(node)
        if isinstance(answer, str | bytes) or answer is None:
            raise TypeError(f"the answer must be a collection of nodes, not {answer!r:.80}")
        return dict.fromkeys(answer)

    def _answer_within(self, node: Hashable, seconds: float) -> dict[Hashable, None]:
        outcome: list[dict[Hashable, None] | BaseException] = []

        def attempt() -> None:
            try:
                outcome.append(self._answer(node))
            except BaseException as raised:
                outcome.append(raised)

        # Nothing can stop a call that hangs; as a daemon it at least lets Python exit.
        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        thread.join(seconds)
        if not outcome:
            raise TimeoutError(f"silent for {seconds} s")
        if isinstance(outcome[0], BaseException):
            raise outcome[0]
        return outcome[0]


def _is_bare(text: str) -> bool:
    """Whether a string can be its own name, without passing for another kind of node."""
    return text[:1] not in "0123456789-('\"<" and text.isprintable()


def _literal(node: object) -> str | None:
    if isinstance(node, str):
        return str.__repr__(node)
    if isinstance(node, numbers.Integral):
        return str(int(node))
    if type(node) is tuple:
        parts = [part for part in map(_literal, node) if part is not None]
        return f"({', '.join(parts)}{',' * (len(parts) == 1)})" if len(parts) == len(node) else None
    return None


def _revived(name: str) -> Hashable:
    """The node that a log names."""
    node: Hashable = name if _is_bare(name) else ast.literal_eval(name)
    return node
