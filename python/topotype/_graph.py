"""Graphs, and reading them."""

from __future__ import annotations

import os
from collections.abc import Hashable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._result import options

__all__ = ["Graph", "read"]


class Graph:
    """An immutable simple graph, directed or not."""

    def __init__(self, native: _native.Graph) -> None:
        self._native = native

    @classmethod
    def from_edges(cls, pairs: ArrayLike, *, nodes: int, directed: bool = False) -> Graph:
        """A graph from an (m, 2) array of node numbers."""
        return cls(_native.Graph.from_edges(np.ascontiguousarray(pairs, dtype=np.uint32), nodes, directed))

    @property
    def node_count(self) -> int:
        """How many nodes there are."""
        return self._native.node_count

    @property
    def edge_count(self) -> int:
        """How many edges there are; arcs, if directed."""
        return self._native.edge_count

    @property
    def labels(self) -> Sequence[Hashable]:
        """Each node's label, in the order of their numbers."""
        return self._native.labels() or range(self.node_count)

    def edges(self) -> NDArray[np.int64]:
        """Each edge once, as an (m, 2) array of node numbers."""
        return self._native.edges()


GraphLike: TypeAlias = Graph | str | os.PathLike[str]


def read(path: str | os.PathLike[str], *, directed: bool | None = None, threads: int | None = None) -> Graph:
    """Reads a network file."""
    return Graph(_native.read(path, options(directed=directed), threads))


def as_graph(network: GraphLike) -> Graph:
    """Whatever a user holds, as a `Graph`."""
    return network if isinstance(network, Graph) else read(network)
