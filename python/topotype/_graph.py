"""The graph that every job takes."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Hashable, Iterable, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._adapters import MAX_NODES, Weighted, node_numbers, weighted
from ._options import Path, options
from ._pickling import VERSION, check_version
from ._warnings import warn_of


class Graph:
    """An immutable simple graph, directed or not, whose nodes are numbered from 0 and may have labels.

    Get one from `read`, `as_graph`, `generate` or `Graph.from_edges`.
    """

    def __init__(self, native: _native.Graph, labels: Sequence[Hashable] | None = None) -> None:
        if not isinstance(native, _native.Graph):
            raise TypeError(f"to convert a {type(native).__name__}, call `as_graph`")
        self._native = native
        self._labels = None if labels is None else tuple(labels)

    @classmethod
    def from_edges(
        cls,
        pairs: ArrayLike,
        *,
        nodes: int | None = None,
        directed: bool = False,
        labels: Iterable[Hashable] | None = None,
        weights: ArrayLike | None = None,
        min_weight: float | None = None,
        density: float | None = None,
        absolute: bool = False,
    ) -> Graph:
        """A graph from an (m, 2) array of node numbers. Loops are dropped and repeats merged.

        There are `nodes` nodes: by default one for each label, or else one more than the largest number.
        Numbers so far apart that they imply over 20 million nodes are refused: `as_graph` takes them as labels.
        `weights`, one for each pair, and the thresholds mean what they do in `read`.
        """
        ends, names = node_numbers(pairs), None if labels is None else list(labels)
        if nodes is None:
            nodes = len(names) if names is not None else int(ends.max()) + 1 if len(ends) else 0
        if not 0 <= (nodes := operator.index(nodes)) <= MAX_NODES:
            raise ValueError(f"`nodes` must be from 0 to {MAX_NODES:,}, not {nodes}")
        if names is not None and not len(set(names)) == len(names) == nodes:
            raise ValueError(f"{nodes} nodes need as many distinct labels, not {len(set(names))} of {len(names)}")
        return cut(weighted(ends, nodes if names is None else names, directed, weights), min_weight, density, absolute)

    @property
    def node_count(self) -> int:
        """How many nodes there are."""
        return self._native.node_count

    @property
    def edge_count(self) -> int:
        """How many edges there are; arcs, if directed."""
        return self._native.edge_count

    @property
    def directed(self) -> bool:
        """Whether edges have a direction."""
        return self._native.directed

    @property
    def labels(self) -> Sequence[Hashable]:
        """Each node's label, in order: the objects given, a file's text, or else the nodes' own numbers."""
        if self._labels is None and (spellings := self._native.labels()) is not None:
            self._labels = tuple(spellings)
        return range(self.node_count) if self._labels is None else self._labels

    @property
    def sides(self) -> list[bool] | None:
        """Whether each node is of the second mode, in a two-mode network."""
        return self._native.sides()

    @property
    def notes(self) -> list[str]:
        """How the input was understood: its format, and what was merged, dropped or ignored."""
        return self._native.notes()

    def edges(self) -> NDArray[np.int64]:
        """Each edge once, as an (m, 2) array of node numbers."""
        return self._native.edges()

    def undirected(self) -> Graph:
        """The graph with an edge wherever there is an arc either way."""
        return Graph(self._native.undirected(), self._labels)

    def write(
        self,
        path: Path,
        *,
        format: str | None = None,
        node_list: Path | None = None,
        threads: int | None = None,
    ) -> None:
        """Writes a file, in `format` or else that of its extension, and warns of whatever that cannot hold.

        The formats are edgelist, csv, tsv, gml, graphml, pajek and mtx; a name that ends in `.gz` is gzipped.
        `node_list` names a second file, which lists every node, the isolated ones too.
        """
        for note in self._native.write(path, options(format=format, node_list=node_list), threads):
            warnings.warn(note, stacklevel=2)

    def _labelled_edges(self) -> list[tuple[Hashable, Hashable]]:
        labels = self.labels
        return [(labels[u], labels[v]) for u, v in self.edges().tolist()]

    def to_networkx(self) -> Any:
        """A networkx `Graph` or `DiGraph`, whose nodes are the labels."""
        graph = getattr(import_module("networkx"), "DiGraph" if self.directed else "Graph")()
        graph.add_nodes_from(self.labels)
        for label, side in zip(self.labels, self.sides or (), strict=False):
            graph.nodes[label]["bipartite"] = int(side)
        graph.add_edges_from(self._labelled_edges())
        return graph

    def to_igraph(self) -> Any:
        """An igraph `Graph`, with any labels as its vertices' `name`."""
        graph = import_module("igraph").Graph(self.node_count, self.edges().tolist(), self.directed)
        if not isinstance(self.labels, range):
            graph.vs["name"] = list(self.labels)
        if self.sides is not None:
            graph.vs["type"] = self.sides
        return graph

    def to_rustworkx(self) -> Any:
        """A rustworkx `PyGraph` or `PyDiGraph`, with the labels as its nodes' payloads."""
        graph = getattr(import_module("rustworkx"), "PyDiGraph" if self.directed else "PyGraph")()
        graph.add_nodes_from(list(self.labels))
        graph.add_edges_from_no_data([(u, v) for u, v in self.edges().tolist()])
        return graph

    def _entries(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        edges = self.edges()
        edges = edges if self.directed else np.concatenate([edges, edges[:, ::-1]])
        return edges[:, 0], edges[:, 1]

    def to_numpy(self) -> NDArray[np.float64]:
        """The dense adjacency matrix."""
        matrix = np.zeros((self.node_count, self.node_count))
        matrix[self._entries()] = 1
        return matrix

    def to_scipy(self) -> Any:
        """The adjacency matrix, as a SciPy `csr_array`."""
        entries, sparse = self._entries(), import_module("scipy.sparse")
        return sparse.csr_array((np.ones(len(entries[0])), entries), shape=(self.node_count, self.node_count))

    def _columns(self) -> dict[str, list[Hashable]]:
        edges = self._labelled_edges()
        columns = {"source": [u for u, _ in edges], "target": [v for _, v in edges]}
        return columns | {"type": ["Directed"] * len(edges)} if self.directed else columns

    def to_pandas(self) -> Any:
        """The edges as a pandas DataFrame of labels, `source` and `target`. Isolated nodes are left out."""
        return import_module("pandas").DataFrame(self._columns())

    def to_polars(self) -> Any:
        """The edges as a Polars DataFrame of labels, `source` and `target`. Isolated nodes are left out."""
        return import_module("polars").DataFrame(self._columns())

    def __repr__(self) -> str:
        notes = f" ({'; '.join(self.notes)})" if self.notes else ""
        return f"<Graph: {self._native.summary()}{notes}>"

    def __getstate__(self) -> dict[str, Any]:
        state = {"version": VERSION, "labels": self._labels, "directed": self.directed, "notes": self.notes}
        if origin := self._native.origin():
            return state | {"network": origin[0], "threshold": origin[1]}
        ends, spellings = self.edges().astype(np.uint32), self._native.labels()
        network = _native.Network(ends, self.node_count, self.directed, None, spellings, self.sides, [])
        return state | {"network": network, "threshold": "{}"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        network = state["network"]
        # Version 1 knew fewer forms of correlations, and its graph must keep the edges that it had.
        if state["version"] == 1 and "a correlation matrix" not in state["notes"]:
            network = network.declared(False)
        native = network.graph(state["threshold"]).with_notes(state["notes"])
        self._native = native if state["directed"] else native.undirected()
        self._labels = state["labels"]


def cut(network: Weighted, min_weight: float | None, density: float | None, absolute: bool) -> Graph:
    """The graph of the edges that a threshold keeps."""
    plain = min_weight is None and density is None and not absolute
    threshold = "{}" if plain else options(min_weight=min_weight, density=density, absolute=absolute)
    graph = Graph(network.native.graph(threshold), network.labels)
    warn_of(graph.notes)
    return graph
