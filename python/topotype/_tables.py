"""From lists of pairs, data frames and tables of time series."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._graph_objects import are_labels, payload_weights
from ._weighted import Reading, Weighted, as_number, real_cells, weighted, with_returns

# As in a file, the first rows show what a column holds.
_SAMPLE_ROWS = 300


def _is_missing(label: Any) -> bool:
    """Whether it is None, or a NaN, NaT or NA, which equal nothing."""
    try:
        return label is None or bool(label != label)
    except TypeError:
        return True


def from_ends(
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
        directed, (pairs, weights) = True, with_returns(pairs, weights, ~arcs)
    if not reading.two_mode:
        return weighted(pairs, labels, directed, weights, reading=reading)
    sides = [False] * (len(labels) - len(found)) + [True] * len(found)
    if not are_labels(labels):
        labels = [("column" if side else "row", label) for side, label in zip(sides, labels, strict=True)]
    return weighted(pairs, labels, directed, weights, sides, reading=reading)


def from_pairs(edges: Sequence[Any], reading: Reading) -> Weighted:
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
    return from_ends(ends, payload_weights(edges, payloads, reading), reading)


def _from_columns(names: Sequence[Any], column: Callable[[int], Any], missing: str, reading: Reading) -> Weighted:
    """An edge table, whose columns have a method of the name `missing` that finds gaps."""
    spellings = [str(name) for name in names]
    tops = (column(index).head(_SAMPLE_ROWS).to_list() for index in range(len(names)))
    heads = [[cell for cell in top if isinstance(cell, float)] for top in tops]
    sides, weight = _native.edge_columns(spellings, heads, reading.json())
    for side in sides:
        if getattr(column(side), missing)().any():
            raise ValueError(f"an edge needs two ends, but the column {names[side]!r} has missing values")
    first, second = (column(side).to_numpy() for side in sides)
    ends = np.column_stack([first, second] if first.dtype == second.dtype else [first.astype(object), second])
    weights = None if weight is None else column(weight).to_numpy()
    if weights is not None and weights.dtype.kind not in "biuf":
        weights = [as_number(value) for value in weights]
    others = [index for index in range(len(names)) if index not in (*sides, weight)]
    directions = (_arcs(spellings[index], column(index)) for index in others)
    return from_ends(ends, weights, reading, next((arcs for arcs in directions if arcs is not None), None))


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
        _native.edge_columns([*map(str, columns), "", ""], [], "{}")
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


def from_pandas(frame: Any, reading: Reading) -> Weighted:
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
    return Weighted(native, labels if are_labels(labels) else None)


def from_polars(frame: Any, reading: Reading) -> Weighted:
    if all(dtype.is_numeric() for dtype in frame.dtypes) and _is_incidence(frame, False, reading):
        return Weighted(_native.Network.from_matrix(real_cells(frame.to_numpy()), None, frame.columns, reading.json()))
    return _from_columns(frame.columns, frame.to_series, "is_null", reading)


def from_series(table: Any, reading: Reading) -> Weighted:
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
    native = _native.Network.from_matrix(real_cells(table), None, names, reading.json())
    return Weighted(native, names and names[-native.node_count :])
