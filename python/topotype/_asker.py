"""A Python function as the source of a crawl."""

from __future__ import annotations

import ast
import numbers
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any

Neighbors = Callable[[Any], Iterable[Hashable]]


class Asker:
    """Puts the library's queries, which name nodes by text, to a function that knows them as objects."""

    def __init__(self, neighbors: Neighbors, timeout: float | None, *, logged: bool) -> None:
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
