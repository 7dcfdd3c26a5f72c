"""From other libraries' objects to weighted networks. No library is imported here: its objects prove it loaded."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._attributes import Columns, held, of_nodes
from ._options import options

MAX_NODES = 2**30
# As for files: an input may imply this many nodes without listing them, or more if it lists as much itself.
MOST_IMPLIED_NODES = 20_000_000
MOST_NODES_FOR_AN_EDGE = 16


class Reading(NamedTuple):
    """What cannot be inferred from an object."""

    directed: bool | None = None
    weight: str | int | None = None
    source: str | int | None = None
    target: str | int | None = None
    two_mode: bool = False
    two_mode_if_rectangular: bool = False
    correlation: bool | None = None
    lengths: bool = False
    sum_repeats: bool = False
    series: bool = False
    partial: bool = False
    shrinkage: float | None = None

    def of_series(self, series: bool, partial: bool, shrinkage: float | None) -> Reading:
        """The same, with the options for time series."""
        if (partial and not series) or (shrinkage is not None and not partial):
            raise ValueError("`partial` needs `series`" if partial else "`shrinkage` needs `partial`")
        return self._replace(series=series, partial=partial, shrinkage=shrinkage)

    def attribute(self) -> str | int | None:
        """The name of the attribute that holds weights."""
        return "weight" if self.weight is None else None if self.weight == "none" else self.weight

    def json(self) -> str:
        """The same as the library's options."""
        columns = {name: spelt(getattr(self, name)) for name in ("weight", "source", "target")}
        return options(**self._asdict() | columns)


INFERRED = Reading()


class Weighted(NamedTuple):
    """A network before any threshold, and its nodes' labels if they are the user's own objects."""

    native: _native.Network
    labels: Sequence[Hashable] | None = None


def spelt(choice: str | int | None) -> str | None:
    """A choice by name or number, as the library takes it."""
    return None if choice is None else str(choice)


def _unmasked(ends: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(ends):
        raise ValueError("an edge needs two ends, but some are masked; `numpy.ma.compress_rows` drops those edges")
    return np.asarray(ends)


def _check_implied(nodes: int, edges: int) -> None:
    """Refuses so many isolated nodes that they are surely a slip, before they exhaust memory."""
    if nodes > max(MOST_IMPLIED_NODES, MOST_NODES_FOR_AN_EDGE * edges):
        raise ValueError(
            f"that makes {nodes:,} nodes, nearly all isolated, and the limit is {MOST_IMPLIED_NODES:,}; "
            "if the numbers are ids, give the pairs to `as_graph`, which takes them as labels"
        )


def node_numbers(pairs: ArrayLike) -> NDArray[np.uint32]:
    """An (m, 2) array of node numbers, checked."""
    array = _unmasked(pairs)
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
    notes: Sequence[str] = (),
    attributes: Columns | None = None,
    reading: Reading = INFERRED,
) -> Weighted:
    """A network of so many nodes, or of nodes with these labels. `reading` says what its weights mean."""
    count = nodes if isinstance(nodes, int) else len(nodes)
    labels = None if isinstance(nodes, int) else nodes
    if labels is None:
        _check_implied(count, len(pairs))
    named = None if labels is None or list(labels) == list(range(count)) else labels
    numbers = None if weights is None else np.ma.filled(np.asanyarray(weights, np.float64), np.nan)
    if numbers is not None and numbers.ndim != 1:
        raise ValueError(f"the weights must have the shape (m,), not {numbers.shape}")
    columns, others = held(attributes or {})
    notes = [
        *notes,
        *(f'passed over the attribute "{name}", which is not numbers, text or booleans' for name in others),
    ]
    return Weighted(
        _native.Network(
            pairs, count, directed, numbers, named, sides, notes, None, columns, reading.lengths, reading.sum_repeats
        ),
        labels,
    )


def _sides(flags: Iterable[object], pairs: NDArray[np.uint32]) -> list[bool] | None:
    """Flags as the two modes, if every edge is across them."""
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


def _returned(
    pairs: NDArray[np.uint32], weights: ArrayLike | None, chosen: NDArray[np.bool_] | bool = True
) -> tuple[NDArray[np.uint32], ArrayLike | None]:
    """Arcs and their weights, with a second arc back for each chosen pair."""
    back = (pairs[:, 0] != pairs[:, 1]) & chosen
    both = None if weights is None else np.concatenate([weights, np.asarray(weights)[back]])
    return np.concatenate([pairs, pairs[back, ::-1]]), both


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
        pairs, weights = _returned(pairs, weights)
    directed = directed if reading.directed is None else reading.directed
    if reading.weight in (None, "weight") and weight_kind == "length":
        reading = reading._replace(lengths=True)
    return weighted(pairs, nodes, directed, weights, sides, attributes=attributes, reading=reading)


def _payload_weights(ends: Iterable[Sequence[Any]], payloads: Sequence[Any], reading: Reading) -> list[float] | None:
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
    return _weights([_weight_in(payload, reading) for payload in payloads], reading, len(payloads))


def _count_from_zero(numbers: Sequence[int]) -> bool:
    return sorted(numbers) == list(range(len(numbers)))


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
    is_described = any(data for _, data in nodes(data=True))
    attributes = of_nodes(enumerate(map(nodes.__getitem__, labels))) if is_described else {}
    if sides is not None:
        del attributes["bipartite"]
    kind = graph.graph.get("weight_kind")
    return _from_graph(pairs, labels, graph.is_directed(), weights, sides, attributes, reading, kind)


def _from_igraph(graph: Any, reading: Reading) -> Weighted:
    pairs, name, known = _native.pairs_of_tuples(graph.get_edgelist()), reading.attribute(), graph.vertex_attributes()
    weights = _weights(graph.es[name] if name in graph.edge_attributes() else None, reading, len(pairs))
    label_key = next((key for key in ("name", "_nx_name", "label") if key in known), None)
    names = None if label_key is None else graph.vs[label_key]
    sides = _sides(graph.vs["type"], pairs) if "type" in known else None
    nodes = names if names is not None and _are_labels(names) else graph.vcount()
    spent = (None if isinstance(nodes, int) else label_key, None if sides is None else "type")
    attributes = {key: dict(enumerate(graph.vs[key])) for key in known if key not in spent}
    kind = graph["weight_kind"] if "weight_kind" in graph.attributes() else None
    return _from_graph(pairs, nodes, graph.is_directed(), weights, sides, attributes, reading, kind)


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
    payloads = list(graph.edges())
    is_index = reading.weight is None and all(type(data) is int for data in payloads)
    is_index = is_index and payloads == list(graph.edge_indices())
    weights = None if is_index and 0 in payloads else _payload_weights(graph.edge_list(), payloads, reading)
    labels = graph.nodes() if _are_labels(graph.nodes()) else indices
    attributes = of_nodes((node, data) for node, data in enumerate(graph.nodes()) if isinstance(data, dict))
    directed = isinstance(graph, sys.modules["rustworkx"].PyDiGraph)
    return _from_graph(pairs, labels, directed, weights, None, attributes, reading)


def _real(cells: NDArray[Any]) -> NDArray[np.float64]:
    if cells.dtype.kind not in "biufO":
        raise TypeError(f"a matrix must hold real numbers, not {cells.dtype}")
    return np.asarray(np.ma.filled(cells.astype(np.float64), np.nan))


def _from_sparse(matrix: Any, reading: Reading) -> Weighted:
    if len(matrix.shape) != 2 or sum(matrix.shape) > MAX_NODES:
        raise ValueError(f"a sparse matrix must have two sides and at most {MAX_NODES:,} nodes, not {matrix.shape}")
    _check_implied(max(matrix.shape), matrix.nnz)
    rows = matrix.tocsr()
    if not rows.has_canonical_format:
        # SciPy means a repeated entry as a sum. The user's matrix is left as it is.
        rows = rows.copy()
        rows.sum_duplicates()
    entries = rows.tocoo()
    (height, width), values = matrix.shape, _real(entries.data)
    present = (values != 0) & ~np.isnan(values)
    pairs = np.column_stack([entries.row, entries.col])[present].astype(np.uint32)
    weights = None if reading.weight == "none" else values[present]
    missing = int(np.isnan(values).sum())
    notes = [f"{missing:,} missing value{'s' * (missing > 1)} read as no edge"] if missing else []
    if height == width and not reading.two_mode:
        return weighted(pairs, int(height), reading.directed, weights, notes=notes, reading=reading)
    pairs[:, 1] += height
    return weighted(
        pairs,
        int(height + width),
        bool(reading.directed),
        weights,
        [False] * height + [True] * width,
        notes,
        reading=reading,
    )


def _from_array(array: NDArray[Any], reading: Reading) -> Weighted:
    if array.ndim != 2:
        raise ValueError(f"a matrix has two dimensions, but this array has the shape {array.shape}")
    if array.shape[1] == 2 and len(array) != 2 and array.dtype.kind in "iuUO" and not reading.two_mode:
        return _from_ends(_unmasked(array), None, reading)
    return Weighted(_native.Network.from_matrix(_real(array), None, None, reading.json()))


def _is_missing(label: Any) -> bool:
    """Whether it is None, or a NaN, NaT or NA, which equal nothing."""
    try:
        return label is None or bool(label != label)
    except TypeError:
        return True


def _from_ends(
    ends: NDArray[Any], weights: ArrayLike | None, reading: Reading, arcs: NDArray[np.bool_] | None = None
) -> Weighted:
    """Edges between the labels in two columns. As in files, numbers are put in order and names are not.

    `arcs` says of each whether it has a direction.
    """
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
            if gaps := list(filter(_is_missing, found)):
                raise ValueError(f"an edge needs two ends, but there are missing values among them: {gaps[0]!r}")
        numbers.append(places + len(labels))
        labels += found
    pairs = np.column_stack(numbers).reshape(-1, 2).astype(np.uint32)
    directed = bool(reading.directed)
    if arcs is not None and arcs.any() and reading.directed is not False:
        # Among arcs, an edge is an arc each way.
        directed, (pairs, weights) = True, _returned(pairs, weights, ~arcs)
    if not reading.two_mode:
        return weighted(pairs, labels, directed, weights, reading=reading)
    sides = [False] * (len(labels) - len(found)) + [True] * len(found)
    if not _are_labels(labels):
        labels = [("column" if side else "row", label) for side, label in zip(sides, labels, strict=True)]
    return weighted(pairs, labels, directed, weights, sides, reading=reading)


def _from_pairs(edges: Sequence[Any], reading: Reading) -> Weighted:
    ends = np.empty((len(edges), 2), object)
    for index, edge in enumerate(edges):
        # Lists of three could be the rows of a matrix.
        if not isinstance(edge, tuple | list) or len(edge) not in ((2, 3, 4) if isinstance(edge, tuple) else (2,)):
            raise TypeError(
                f"a list must hold pairs of nodes, or tuples of a pair and its weight, not {edge!r:.80}; "
                "give a matrix as a NumPy array"
            )
        ends[index, 0], ends[index, 1] = edge[:2]
        if len(edge) == 4 and not isinstance(edge[3], dict):
            raise TypeError(
                f"a tuple of four must be two nodes, a key and a dictionary of attributes, not {edge!r:.80}"
            )
    payloads = [edge[-1] if len(edge) > 2 else None for edge in edges]
    return _from_ends(ends, _payload_weights(edges, payloads, reading), reading)


def _from_columns(names: Sequence[Any], column: Callable[[int], Any], missing: str, reading: Reading) -> Weighted:
    """An edge table, whose columns have a method of the name `missing` that finds gaps."""
    spellings = [str(name) for name in names]
    sides, weight = _native.edge_columns(spellings, reading.json())
    for side in sides:
        if getattr(column(side), missing)().any():
            raise ValueError(f"an edge needs two ends, but the column {names[side]!r} has missing values")
    first, second = (column(side).to_numpy() for side in sides)
    ends = np.column_stack([first, second] if first.dtype == second.dtype else [first.astype(object), second])
    weights = None if weight is None else column(weight).to_numpy()
    if weights is not None and weights.dtype.kind not in "biuf":
        weights = [_number(value) for value in weights]
    others = [index for index in range(len(names)) if index not in (*sides, weight)]
    directions = (_arcs(spellings[index], column(index)) for index in others)
    return _from_ends(ends, weights, reading, next((arcs for arcs in directions if arcs is not None), None))


def _arcs(name: str, column: Any) -> NDArray[np.bool_] | None:
    """Whether each row is an arc, if this column says so as it would in a file."""
    words = {"directed": True, "undirected": False, "mutual": False}
    if name.lower() == "directed":
        words |= {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    if not all(str(cell).lower() in words for cell in column.head(1).to_list()):
        return None
    arcs = [words.get(str(cell).lower()) for cell in column.to_list()]
    return None if None in arcs else np.array(arcs, bool)


def _names_ends(columns: Sequence[Any]) -> bool:
    """Whether the columns' names say which two hold an edge's ends."""
    try:
        # With more columns than two, only names can tell.
        _native.edge_columns([*map(str, columns), "", ""], "{}")
    except ValueError:
        return False
    return True


def _is_incidence(frame: Any, labelled: bool, reading: Reading) -> bool:
    """Whether a frame of numbers, whose rows may be `labelled`, is a two-mode matrix and not a table of edges."""
    named = _names_ends(frame.columns)
    if reading.source is not None or reading.target is not None or (named and not (labelled or reading.two_mode)):
        return False
    # Two nodes have only four ordered pairs, so more rows of 0 and 1 are no list of edges.
    if (labelled or len(frame) > 4) and np.isin(frame.to_numpy(), (0, 1)).all():
        return True
    if named:
        return False
    if reading.two_mode and labelled and frame.shape[1] <= 3:
        raise ValueError(
            "the frame may be a matrix or a table of edges; name its `source` and `target`, or give `frame.to_numpy()`"
        )
    return (reading.two_mode or reading.two_mode_if_rectangular) and frame.shape[1] > 3


def _from_pandas(frame: Any, reading: Reading) -> Weighted:
    rows, columns = frame.index.tolist() if len(frame) == frame.shape[1] else [], frame.columns.tolist()
    matrix = len(rows) > 0 and {str(row) for row in rows} == {str(name) for name in columns}
    if not matrix and len(frame) and all(dtype.kind in "biuf" for dtype in frame.dtypes):
        # `crosstab` and `pivot` name both axes.
        matrix = frame.index.name is not None and frame.columns.name is not None
        numbers = frame if all(isinstance(dtype, np.dtype) for dtype in frame.dtypes) else frame.astype(np.float64)
        matrix = matrix or _is_incidence(numbers, frame.index.dtype.kind == "O", reading)
    if not matrix or reading.source is not None:
        return _from_columns(columns, lambda index: frame.iloc[:, index], "isna", reading)
    rows, cells = frame.index.tolist(), frame.to_numpy(np.float64, na_value=np.nan)
    native = _native.Network.from_matrix(cells, rows, columns, reading.json())
    labels = rows if native.node_count == len(rows) else rows + columns
    return Weighted(native, labels if _are_labels(labels) else None)


def _from_polars(frame: Any, reading: Reading) -> Weighted:
    if all(dtype.is_numeric() for dtype in frame.dtypes) and _is_incidence(frame, False, reading):
        return Weighted(_native.Network.from_matrix(_real(frame.to_numpy()), None, frame.columns, reading.json()))
    return _from_columns(frame.columns, frame.to_series, "is_null", reading)


def _from_series(table: Any, reading: Reading) -> Weighted:
    """An array or a frame with a series in each column."""
    names = list(table.columns) if hasattr(table, "columns") else None
    if names is None and not (isinstance(table, np.ndarray) and table.ndim == 2):
        raise TypeError("`series` takes a 2-D NumPy array or a data frame, with a column for each series")
    if names is not None:
        columns = [np.asarray(table[name]) for name in names]
        # As in a file, a first column may hold the steps' dates.
        first = int(len(columns) > 0 and columns[0].dtype.kind not in "biuf")
        for name, column in zip(names[first:], columns[first:], strict=True):
            if column.dtype.kind not in "biuf" or column.ndim != 1:
                raise ValueError(f"the column {name!r} is not one series of numbers; leave it out")
        names, table = names[first:], np.column_stack(columns[first:])
    native = _native.Network.from_matrix(_real(table), None, names, reading.json())
    return Weighted(native, names and names[-native.node_count :])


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
    if reading.series:
        return _from_series(network, reading)
    for module, name, adapt in _ADAPTERS:
        if isinstance(network, getattr(sys.modules.get(module), name, ())):
            return adapt(network, reading)
    raise TypeError(
        f"a {type(network).__name__} is not a network; give a path, a networkx, igraph or rustworkx graph, "
        "a NumPy or SciPy matrix, a pandas or Polars edge table, or a list of pairs"
    )
