"""From the graphs of networkx, igraph and rustworkx."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._attributes import Columns, of_nodes
from ._weighted import Reading, Weighted, checked_sides, chosen_weights, require_none, weight_in, weighted, with_returns


def _from_graph(
    pairs: NDArray[np.uint32],
    nodes: int | Sequence[Hashable],
    directed: bool,
    weights: ArrayLike | None,
    sides: Sequence[bool] | None,
    attributes: Columns,
    reading: Reading,
    weight_kind: object = None,
) -> Weighted:
    """A graph object, which knows its own direction and modes."""
    if reading.two_mode and sides is None:
        raise ValueError(
            "`two_mode` needs each node's side, with every edge across the sides: give networkx's nodes the attribute "
            "`bipartite` or igraph's `type`, or else give the edges as a list of pairs"
        )
    if reading.directed and not directed:
        pairs, weights = with_returns(pairs, weights)
    directed = directed if reading.directed is None else reading.directed
    if reading.weight in (None, "weight") and weight_kind == "length":
        reading = reading._replace(lengths=True)
    return weighted(pairs, nodes, directed, weights, sides, attributes=attributes, reading=reading)


def payload_weights(ends: Iterable[Sequence[Any]], payloads: Sequence[Any], reading: Reading) -> list[float] | None:
    """Payloads as weights, unless they only number the edges: taken for a weight, a 0 would delete its edge."""
    whole = all(isinstance(payload, int | np.integer) and not isinstance(payload, bool) for payload in payloads)
    if reading.weight is None and whole and 0 in payloads:
        keys: dict[tuple[Any, ...], list[int]] = {}
        for pair, payload in zip(ends, payloads, strict=True):
            keys.setdefault(tuple(pair[:2]), []).append(payload)
        if _count_from_zero(payloads) or all(map(_count_from_zero, keys.values())):
            return None
        # A multigraph that has lost edges looks like this, and so does a list of all pairs with their counts.
        if 2 * payloads.count(0) >= len(payloads):
            raise ValueError(
                "the edges' third values are mostly 0, and may be a multigraph's keys or else weights; give `as_graph` "
                'either `weight="none"` to keep every edge, or `weight=3` to drop those of weight 0'
            )
    return chosen_weights([weight_in(payload, reading) for payload in payloads], reading, len(payloads))


def _count_from_zero(numbers: Sequence[int]) -> bool:
    return sorted(numbers) == list(range(len(numbers)))


def from_networkx(graph: Any, reading: Reading) -> Weighted:
    adjacency, name = dict(graph.adjacency()), reading.attribute()
    labels = list(adjacency)
    weights: ArrayLike | None
    # A view filters its neighbours through mappings of its own, and a multigraph has one more level.
    if graph.is_multigraph() or any(type(neighbors) is not dict for neighbors in adjacency.values()):
        numbers, edges = {label: number for number, label in enumerate(labels)}, list(graph.edges(data=True))
        pairs = _native.pairs_of_tuples([(numbers[u], numbers[v]) for u, v, _ in edges])
        weights = chosen_weights([data.get(name) for _, _, data in edges], reading, len(pairs))
    else:
        pairs, weights = _native.pairs_of_dicts(adjacency, graph.is_directed(), name)
        if weights is None:
            require_none(reading, len(pairs))
    nodes = graph.nodes
    two_mode = labels and "bipartite" in nodes[labels[0]]
    sides = checked_sides((nodes[label].get("bipartite") for label in labels), pairs) if two_mode else None
    is_described = any(data for _, data in nodes(data=True))
    attributes = of_nodes(enumerate(map(nodes.__getitem__, labels))) if is_described else {}
    if sides is not None:
        del attributes["bipartite"]
    kind = graph.graph.get("weight_kind")
    return _from_graph(pairs, labels, graph.is_directed(), weights, sides, attributes, reading, kind)


def from_igraph(graph: Any, reading: Reading) -> Weighted:
    pairs, name, known = _native.pairs_of_tuples(graph.get_edgelist()), reading.attribute(), graph.vertex_attributes()
    weights = chosen_weights(graph.es[name] if name in graph.edge_attributes() else None, reading, len(pairs))
    label_key = next((key for key in ("name", "_nx_name", "label") if key in known), None)
    names = None if label_key is None else graph.vs[label_key]
    sides = checked_sides(graph.vs["type"], pairs) if "type" in known else None
    nodes = names if names is not None and are_labels(names) else graph.vcount()
    spent = (None if isinstance(nodes, int) else label_key, None if sides is None else "type")
    attributes = {key: dict(enumerate(graph.vs[key])) for key in known if key not in spent}
    kind = graph["weight_kind"] if "weight_kind" in graph.attributes() else None
    return _from_graph(pairs, nodes, graph.is_directed(), weights, sides, attributes, reading, kind)


def are_labels(names: Sequence[Any]) -> bool:
    """Whether they can tell nodes apart."""
    try:
        return len(set(names) - {None}) == len(names)
    except TypeError:
        return False


def from_rustworkx(graph: Any, reading: Reading) -> Weighted:
    indices = list(graph.node_indices())
    pairs = _native.pairs_of_tuples(list(graph.edge_list()))
    # Removing a node leaves a gap among the indices.
    if indices and indices[-1] >= len(indices):
        pairs = np.searchsorted(indices, pairs).astype(np.uint32)
    payloads = list(graph.edges())
    is_index = reading.weight is None and all(type(data) is int for data in payloads)
    is_index = is_index and payloads == list(graph.edge_indices())
    weights = None if is_index and 0 in payloads else payload_weights(graph.edge_list(), payloads, reading)
    labels = graph.nodes() if are_labels(graph.nodes()) else indices
    attributes = of_nodes((node, data) for node, data in enumerate(graph.nodes()) if isinstance(data, dict))
    directed = isinstance(graph, sys.modules["rustworkx"].PyDiGraph)
    return _from_graph(pairs, labels, directed, weights, None, attributes, reading)
