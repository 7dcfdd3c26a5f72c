"""From other libraries' objects to weighted networks. No library is imported here: its objects prove it loaded."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._options import options

MAX_NODES = 2**30


class Reading(NamedTuple):
    """What cannot be inferred from an object."""

    directed: bool | None = None
    weight: str | int | None = None
    source: str | int | None = None
    target: str | int | None = None
    two_mode: bool = False

    def attribute(self) -> str | int | None:
        """The name of the attribute that holds weights."""
        return "weight" if self.weight is None else None if self.weight == "none" else self.weight

    def json(self) -> str:
        """The same as the library's options."""
        columns = {name: spelt(getattr(self, name)) for name in ("weight", "source", "target")}
        return options(directed=self.directed, two_mode=self.two_mode, **columns)


class Weighted(NamedTuple):
    """A network before any threshold, and its nodes' labels if they are the user's own objects."""

    native: _native.Network
    labels: Sequence[Hashable] | None = None


def spelt(choice: str | int | None) -> str | None:
    """A choice by name or number, as the library takes it."""
    return None if choice is None else str(choice)


def node_numbers(pairs: ArrayLike) -> NDArray[np.uint32]:
    """An (m, 2) array of node numbers, checked."""
    array = np.asarray(pairs)
    if array.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.uint32)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"the edges must have the shape (m, 2), not {array.shape}")
    whole = array.dtype.kind in "iu" or (array.dtype.kind == "f" and bool((array == np.floor(array)).all()))
    if not whole or array.min() < 0 or array.max() >= MAX_NODES:
        for end in array.ravel().tolist():
            if isinstance(end, bool) or not isinstance(end, int | float) or not 0 <= end < MAX_NODES or end % 1:
                raise ValueError(
                    f"nodes are numbered from 0 to {MAX_NODES - 1:,}, and {end!r} is no such number; "
                    "`as_graph` takes pairs of any labels"
                )
    return np.ascontiguousarray(array, np.uint32)


def weighted(
    pairs: NDArray[np.uint32],
    nodes: int | Sequence[Hashable],
    directed: bool | None,
    weights: ArrayLike | None = None,
    sides: Sequence[bool] | None = None,
) -> Weighted:
    """A network of so many nodes, or of nodes with these labels."""
    count = nodes if isinstance(nodes, int) else len(nodes)
    labels = None if isinstance(nodes, int) else nodes
    named = None if labels is None or list(labels) == list(range(count)) else labels
    numbers = None if weights is None else np.asarray(weights, np.float64)
    if numbers is not None and numbers.ndim != 1:
        raise ValueError(f"the weights must have the shape (m,), not {numbers.shape}")
    return Weighted(_native.Network(pairs, count, directed, numbers, named, sides, []), labels)


def _sides(flags: Iterable[object], pairs: NDArray[np.uint32]) -> list[bool] | None:
    """Flags as the two modes, if every tie is across them."""
    sides = np.array([flag == 1 for flag in flags], bool)
    return list(sides.tolist()) if sides.any() and (sides[pairs[:, 0]] != sides[pairs[:, 1]]).all() else None


def _weights(values: Sequence[Any] | None, reading: Reading, edges: int) -> list[float] | None:
    """Attributes as weights. An edge without one weighs 1, and text is an unknown weight."""
    if values is not None and any(value is not None for value in values):
        return [1.0 if value is None else _number(value) for value in values]
    _require_none(reading, edges)
    return None


def _weight_in(data: Any, reading: Reading) -> Any:
    """The weight in an edge's payload, which is a dictionary of attributes or the weight itself."""
    name = reading.attribute()
    return None if name is None else data.get(name) if isinstance(data, dict) else data


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return np.nan


def _require_none(reading: Reading, edges: int) -> None:
    if edges and reading.weight not in (None, "none"):
        raise ValueError(f"no edge has the attribute {reading.weight!r} for `weight`")


def _direction(own: bool, reading: Reading) -> bool:
    return own if reading.directed is None else reading.directed


def _from_networkx(graph: Any, reading: Reading) -> Weighted:
    adjacency, name = dict(graph.adjacency()), reading.attribute()
    labels = list(adjacency)
    weights: ArrayLike | None
    # A view filters its neighbours through mappings of its own, and a multigraph has one more level.
    if graph.is_multigraph() or any(type(neighbors) is not dict for neighbors in adjacency.values()):
        numbers, edges = {label: number for number, label in enumerate(labels)}, list(graph.edges(data=True))
        pairs = _native.pairs_of_tuples([(numbers[u], numbers[v]) for u, v, _ in edges])
        weights = _weights([data.get(name) for _, _, data in edges], reading, len(pairs))
    else:
        pairs, weights = _native.pairs_of_dicts(adjacency, graph.is_directed(), name)
        if weights is None:
            _require_none(reading, len(pairs))
    nodes = graph.nodes
    two_mode = labels and "bipartite" in nodes[labels[0]]
    sides = _sides((nodes[label].get("bipartite") for label in labels), pairs) if two_mode else None
    return weighted(pairs, labels, _direction(graph.is_directed(), reading), weights, sides)


def _from_igraph(graph: Any, reading: Reading) -> Weighted:
    pairs, name, known = _native.pairs_of_tuples(graph.get_edgelist()), reading.attribute(), graph.vertex_attributes()
    weights = _weights(graph.es[name] if name in graph.edge_attributes() else None, reading, len(pairs))
    names = next((graph.vs[key] for key in ("name", "_nx_name", "label") if key in known), None)
    sides = _sides(graph.vs["type"], pairs) if "type" in known else None
    nodes = names if names is not None and _are_labels(names) else graph.vcount()
    return weighted(pairs, nodes, _direction(graph.is_directed(), reading), weights, sides)


def _are_labels(names: Sequence[Any]) -> bool:
    """Whether they can tell nodes apart."""
    try:
        return len(set(names) - {None}) == len(names)
    except TypeError:
        return False


def _from_rustworkx(graph: Any, reading: Reading) -> Weighted:
    indices = list(graph.node_indices())
    pairs = _native.pairs_of_tuples(list(graph.edge_list()))
    # Removing a node leaves a gap among the indices.
    if indices and indices[-1] >= len(indices):
        pairs = np.searchsorted(indices, pairs).astype(np.uint32)
    values = [_weight_in(data, reading) for data in graph.edges()]
    labels = graph.nodes() if _are_labels(graph.nodes()) else indices
    directed = _direction(isinstance(graph, sys.modules["rustworkx"].PyDiGraph), reading)
    return weighted(pairs, labels, directed, _weights(values, reading, len(pairs)))


def _real(cells: NDArray[Any]) -> NDArray[np.float64]:
    if cells.dtype.kind not in "biufO":
        raise TypeError(f"a matrix must hold real numbers, not {cells.dtype}")
    return np.asarray(np.ma.filled(cells.astype(np.float64), np.nan))


def _from_sparse(matrix: Any, reading: Reading) -> Weighted:
    if len(matrix.shape) != 2 or sum(matrix.shape) > MAX_NODES:
        raise ValueError(f"a sparse matrix must have two sides and at most {MAX_NODES:,} nodes, not {matrix.shape}")
    entries = matrix.tocsr().tocoo()
    (height, width), values = matrix.shape, _real(entries.data)
    present = (values != 0) & ~np.isnan(values)
    pairs = np.column_stack([entries.row, entries.col])[present].astype(np.uint32)
    weights = None if reading.weight == "none" else values[present]
    if height == width and not reading.two_mode:
        return weighted(pairs, int(height), reading.directed, weights)
    pairs[:, 1] += height
    return weighted(pairs, int(height + width), bool(reading.directed), weights, [False] * height + [True] * width)


def _from_array(array: NDArray[Any], reading: Reading) -> Weighted:
    if array.ndim != 2:
        raise ValueError(f"a matrix has two dimensions, but this array has the shape {array.shape}")
    if array.shape[1] == 2 and len(array) != 2 and array.dtype.kind in "iuUO" and not reading.two_mode:
        return _from_ends(np.asarray(array), None, reading)
    return Weighted(_native.Network.from_matrix(_real(array), None, None, reading.json()))


def _from_ends(ends: NDArray[Any], weights: ArrayLike | None, reading: Reading) -> Weighted:
    """Ties between the labels in two columns. As in files, numbers are put in order and names are not."""
    parts = [ends[:, 0], ends[:, 1]] if reading.two_mode else [ends.ravel()]
    labels: list[Hashable] = []
    numbers = []
    for part in parts:
        if part.dtype.kind in "iu":
            distinct, places = np.unique(part, return_inverse=True)
            found = distinct.tolist()
        else:
            seen: dict[Hashable, int] = {}
            places = np.array([seen.setdefault(label, len(seen)) for label in part.tolist()], np.int64)
            found = list(seen)
        numbers.append(places + len(labels))
        labels += found
    pairs = np.column_stack(numbers).reshape(-1, 2).astype(np.uint32)
    if not reading.two_mode:
        return weighted(pairs, labels, bool(reading.directed), weights)
    sides = [False] * (len(labels) - len(found)) + [True] * len(found)
    if not _are_labels(labels):
        labels = [("column" if side else "row", label) for side, label in zip(sides, labels, strict=True)]
    return weighted(pairs, labels, bool(reading.directed), weights, sides)


def _from_pairs(ties: Sequence[Any], reading: Reading) -> Weighted:
    ends = np.empty((len(ties), 2), object)
    for index, tie in enumerate(ties):
        # Lists of three could be the rows of a matrix.
        if not isinstance(tie, tuple | list) or len(tie) not in ((2, 3) if isinstance(tie, tuple) else (2,)):
            raise TypeError(
                f"a list must hold pairs of nodes, or tuples of a pair and its weight, not {tie!r:.80}; "
                "give a matrix as a NumPy array"
            )
        ends[index, 0], ends[index, 1] = tie[:2]
    weights = [_weight_in(tie[2], reading) if len(tie) == 3 else None for tie in ties]
    return _from_ends(ends, _weights(weights, reading, len(ties)), reading)


def _from_columns(names: Sequence[Any], column: Callable[[int], Any], missing: str, reading: Reading) -> Weighted:
    """An edge table, whose columns have a method of the name `missing` that finds gaps."""
    spellings = [str(name) for name in names]
    sides, weight = _native.edge_columns(spellings, reading.json())
    for side in sides:
        if getattr(column(side), missing)().any():
            raise ValueError(f"a tie needs two ends, but the column {names[side]!r} has missing values")
    first, second = (column(side).to_numpy() for side in sides)
    ends = np.column_stack([first, second] if first.dtype == second.dtype else [first.astype(object), second])
    weights = None if weight is None else column(weight).to_numpy()
    if weights is not None and weights.dtype.kind not in "biuf":
        weights = [_number(value) for value in weights]
    kinds = [column(index) for index, name in enumerate(spellings) if name.lower() == "type"]
    if reading.directed is None and kinds and {str(kind).lower() for kind in kinds[0].unique()} == {"directed"}:
        reading = reading._replace(directed=True)
    return _from_ends(ends, weights, reading)


def _from_pandas(frame: Any, reading: Reading) -> Weighted:
    rows, columns = frame.index.tolist() if len(frame) == frame.shape[1] else [], frame.columns.tolist()
    square = len(rows) > 0 and {str(row) for row in rows} == {str(name) for name in columns}
    incidence = reading.two_mode and frame.shape[1] > 3 and all(dtype.kind in "biuf" for dtype in frame.dtypes)
    if reading.source is None and (square or incidence):
        rows, cells = frame.index.tolist(), frame.to_numpy(np.float64, na_value=np.nan)
        native = _native.Network.from_matrix(cells, rows, columns, reading.json())
        labels = rows if native.node_count == len(rows) else rows + columns
        return Weighted(native, labels if _are_labels(labels) else None)
    return _from_columns(columns, lambda index: frame.iloc[:, index], "isna", reading)


def _from_polars(frame: Any, reading: Reading) -> Weighted:
    return _from_columns(frame.columns, frame.to_series, "is_null", reading)


_ADAPTERS: list[tuple[str, str, Callable[[Any, Reading], Weighted]]] = [
    ("networkx", "Graph", _from_networkx),
    ("igraph", "Graph", _from_igraph),
    ("numpy", "ndarray", _from_array),
    ("rustworkx", "PyGraph", _from_rustworkx),
    ("rustworkx", "PyDiGraph", _from_rustworkx),
    ("scipy.sparse", "sparray", _from_sparse),
    ("scipy.sparse", "spmatrix", _from_sparse),
    ("pandas", "DataFrame", _from_pandas),
    ("polars", "DataFrame", _from_polars),
    ("builtins", "list", _from_pairs),
]


def adapted(network: object, reading: Reading) -> Weighted:
    """Another library's graph, matrix or table, with its weights."""
    for module, name, adapt in _ADAPTERS:
        if isinstance(network, getattr(sys.modules.get(module), name, ())):
            return adapt(network, reading)
    raise TypeError(
        f"a {type(network).__name__} is not a network; give a path, a networkx, igraph or rustworkx graph, "
        "a NumPy or SciPy matrix, a pandas or Polars edge table, or a list of pairs"
    )
