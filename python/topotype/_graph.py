"""Graphs, and reading them."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

__all__ = ["Graph"]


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

    def edges(self) -> NDArray[np.int64]:
        """Each edge once, as an (m, 2) array of node numbers."""
        return self._native.edges()


GraphLike: TypeAlias = Graph


def as_graph(network: GraphLike) -> Graph:
    """Whatever a user holds, as a `Graph`."""
    return network
