"""The graph that every job takes."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._attributes import Value, held
from ._declared import Threshold
from ._options import Path, encoded, options
from ._pickling import VERSION, check_version
from ._warnings import warn_of
from ._weighted import MAX_NODES, Reading, Weighted, node_numbers, weighted


class Graph:
    """An immutable simple graph, directed or not, whose nodes are numbered from 0.

    It keeps any weights, labels, modes and node attributes that it was given.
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
        lengths: bool = False,
        sum_repeats: bool = False,
        min_weight: float | None = None,
        density: float | None = None,
        absolute: bool = False,
        spanning_tree: bool = False,
    ) -> Graph:
        """A graph from an (m, 2) array of node numbers. Loops are dropped and repeats merged.

        There are `nodes` nodes: by default one for each label, or else one more than the largest number.
        Numbers so far apart that they imply over 20 million nodes are refused: `as_graph` takes them as labels.
        `weights`, one for each pair, and the options after it mean what they do in `read`.
        """
        ends, names = node_numbers(pairs), None if labels is None else list(labels)
        if nodes is None:
            nodes = len(names) if names is not None else int(ends.max()) + 1 if len(ends) else 0
        if not 0 <= (nodes := operator.index(nodes)) <= MAX_NODES:
            raise ValueError(f"`nodes` must be from 0 to {MAX_NODES:,}, not {nodes}")
        if names is not None and not len(set(names)) == len(names) == nodes:
            raise ValueError(f"{nodes} nodes need as many distinct labels, not {len(set(names))} of {len(names)}")
        reading = Reading(lengths=lengths, sum_repeats=sum_repeats)
        network = weighted(ends, nodes if names is None else names, directed, weights, reading=reading)
        threshold = Threshold(min_weight=min_weight, density=density, absolute=absolute, spanning_tree=spanning_tree)
        return cut(network, threshold)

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

    @property
    def weighted(self) -> bool:
        """Whether edges have weights. A network in which all weigh 1 has none."""
        return self._native.weighted

    @property
    def lengths(self) -> bool:
        """Whether the weights are lengths, and not strengths."""
        return self._native.lengths

    def weights(self) -> NDArray[np.float64]:
        """A weight for each row of `edges()`: 1 unless the graph is `weighted`, and NaN where it is unknown.

        An edge that was given more than once has its largest strength, or its shortest length.
        """
        return self._native.weights()

    @property
    def attributes(self) -> dict[str, list[Value | None]]:
        """The nodes' attributes by name, each with a value for every node in order; None where it is missing."""
        return {
            name: list(map(values.get, range(self.node_count))) for name, values in self._native.attributes().items()
        }

    def with_attributes(self, attributes: Mapping[str, Iterable[Any]]) -> Graph:
        """The graph with further attributes, such as results to write. Each has a value for every node, in order.

        Values are numbers, text or booleans, and None or NaN where missing. An attribute replaces any of its name.
        """
        given = {}
        for name, values in attributes.items():
            if isinstance(values, Mapping | str):
                raise TypeError(f"the attribute {name!r} must list its values in the order of the graph's `labels`")
            given[name] = dict(enumerate(values))
            if len(given[name]) != self.node_count:
                raise ValueError(f"the attribute {name!r} has {len(given[name])} values for {self.node_count} nodes")
        columns, others = held(given)
        if others:
            raise TypeError(f"the attribute {others[0]!r} must hold numbers, text or booleans")
        return Graph(self._native.with_attributes(columns), self._labels)

    def undirected(self) -> Graph:
        """The graph with an edge wherever there is an arc either way, as strong as the stronger of the two."""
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

        The formats are graphml, gexf, gml, pajek, mtx, csv, tsv, edgelist and pairs; `.gz` on a name packs the file.
        `node_list` names a second file, which lists every node, the isolated ones too, with its attributes.
        """
        for note in self._native.write(path, options(format=format, node_list=node_list), threads):
            warnings.warn(note, stacklevel=2)

    def _labelled_edges(self) -> list[tuple[Hashable, Hashable]]:
        labels = self.labels
        return [(labels[u], labels[v]) for u, v in self.edges().tolist()]

    def to_networkx(self) -> Any:
        """A networkx `Graph` or `DiGraph`, whose nodes are the labels, with any attributes and each edge's `weight`."""
        graph = getattr(import_module("networkx"), "DiGraph" if self.directed else "Graph")()
        graph.add_nodes_from(self.labels)
        for label, side in zip(self.labels, self.sides or (), strict=False):
            graph.nodes[label]["bipartite"] = int(side)
        labels = self.labels
        for name, values in self._native.attributes().items():
            for node, value in values.items():
                graph.nodes[labels[node]][name] = value
        if self.weighted:
            edges = zip(self._labelled_edges(), self.weights().tolist(), strict=True)
            graph.add_weighted_edges_from((u, v, weight) for (u, v), weight in edges)
        else:
            graph.add_edges_from(self._labelled_edges())
        if self.lengths:
            graph.graph["weight_kind"] = "length"
        return graph

    def to_igraph(self) -> Any:
        """An igraph `Graph`, with any labels as its vertices' `name`, their attributes, and each edge's `weight`."""
        graph = import_module("igraph").Graph(self.node_count, self.edges().tolist(), self.directed)
        if not isinstance(self.labels, range):
            graph.vs["name"] = list(self.labels)
        if self.sides is not None:
            graph.vs["type"] = self.sides
        for name, values in self.attributes.items():
            key = name
            while key in graph.vertex_attributes():
                key += "_2"
            if key != name:
                warnings.warn(f"igraph needs {name!r} for labels or modes, so that attribute is {key!r}", stacklevel=2)
            graph.vs[key] = values
        if self.weighted:
            graph.es["weight"] = self.weights().tolist()
        if self.lengths:
            graph["weight_kind"] = "length"
        return graph

    def to_rustworkx(self) -> Any:
        """A rustworkx `PyGraph` or `PyDiGraph`, whose payloads are the labels and any weights; no attributes."""
        graph = getattr(import_module("rustworkx"), "PyDiGraph" if self.directed else "PyGraph")()
        graph.add_nodes_from(list(self.labels))
        weights = self.weights().tolist() if self.weighted else [None] * self.edge_count
        graph.add_edges_from([(u, v, weight) for (u, v), weight in zip(self.edges().tolist(), weights, strict=True)])
        return graph

    def _entries(self) -> tuple[NDArray[np.float64], tuple[NDArray[np.int64], NDArray[np.int64]]]:
        """The matrix's values, and their rows and columns."""
        edges, weights = self.edges(), self.weights()
        if not self.directed:
            edges, weights = np.concatenate([edges, edges[:, ::-1]]), np.tile(weights, 2)
        return weights, (edges[:, 0], edges[:, 1])

    def to_numpy(self) -> NDArray[np.float64]:
        """The dense matrix of weights, with 0 for no edge."""
        matrix, (weights, places) = np.zeros((self.node_count, self.node_count)), self._entries()
        matrix[places] = weights
        return matrix

    def to_scipy(self) -> Any:
        """The matrix of weights, as a SciPy `csr_array`."""
        return import_module("scipy.sparse").csr_array(self._entries(), shape=(self.node_count, self.node_count))

    def _columns(self) -> dict[str, list[Hashable]]:
        edges = self._labelled_edges()
        columns = {"source": [u for u, _ in edges], "target": [v for _, v in edges]}
        if self.weighted:
            columns["weight"] = self.weights().tolist()
        return columns | {"type": ["Directed"] * len(edges)} if self.directed else columns

    def to_pandas(self) -> Any:
        """A pandas DataFrame of `source`, `target` and any `weight`. It holds no isolated nodes or attributes."""
        return import_module("pandas").DataFrame(self._columns())

    def to_polars(self) -> Any:
        """A Polars DataFrame of `source`, `target` and any `weight`. It holds no isolated nodes or attributes."""
        return import_module("polars").DataFrame(self._columns())

    def __repr__(self) -> str:
        notes = f" ({'; '.join(self.notes)})" if self.notes else ""
        return f"<Graph: {self._native.summary()}{notes}>"

    def __getstate__(self) -> dict[str, Any]:
        state = {"version": VERSION, "labels": self._labels, "directed": self.directed, "notes": self.notes}
        network, threshold = self._native.network()
        return state | {"network": network, "threshold": threshold, "cut": self._native.threshold()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        network = state["network"]
        # Version 1 knew fewer forms of correlations, and its graph must keep the edges that it had.
        if state["version"] == 1 and "a correlation matrix" not in state["notes"]:
            network = network.declared(False)
        native = network.graph(state["threshold"]).with_history(state["notes"], state.get("cut", state["threshold"]))
        self._native = native if state["directed"] else native.undirected()
        self._labels = state["labels"]


def is_set(threshold: Threshold) -> bool:
    """Whether any of its options was given."""
    return any(value is not None and value is not False for value in vars(threshold).values())


def cut(network: Weighted, threshold: Threshold) -> Graph:
    """The graph of the edges that a threshold keeps."""
    graph = Graph(network.native.graph(encoded(threshold) if is_set(threshold) else "{}"), network.labels)
    warn_of(graph.notes)
    return graph
