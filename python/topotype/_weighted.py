"""A network with its weights, how to read one, and the checks that every input shares."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._attributes import Columns, held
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


def unmasked(ends: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(ends):
        raise ValueError("an edge needs two ends, but some are masked; `numpy.ma.compress_rows` drops those edges")
    return np.asarray(ends)


def check_implied(nodes: int, edges: int) -> None:
    """Refuses so many isolated nodes that they are surely a slip, before they exhaust memory."""
    if nodes > max(MOST_IMPLIED_NODES, MOST_NODES_FOR_AN_EDGE * edges):
        raise ValueError(
            f"that makes {nodes:,} nodes, nearly all isolated, and the limit is {MOST_IMPLIED_NODES:,}; "
            "if the numbers are ids, give the pairs to `as_graph`, which takes them as labels"
        )


def node_numbers(pairs: ArrayLike) -> NDArray[np.uint32]:
    """An (m, 2) array of node numbers, checked."""
    array = unmasked(pairs)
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
        check_implied(count, len(pairs))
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


def checked_sides(flags: Iterable[object], pairs: NDArray[np.uint32]) -> list[bool] | None:
    """Flags as the two modes, if every edge is across them."""
    sides = np.array([flag == 1 for flag in flags], bool)
    return list(sides.tolist()) if sides.any() and (sides[pairs[:, 0]] != sides[pairs[:, 1]]).all() else None


def chosen_weights(values: Sequence[Any] | None, reading: Reading, edges: int) -> list[float] | None:
    """Attributes as weights. An edge without one weighs 1, and text is an unknown weight."""
    if values is not None and any(value is not None for value in values):
        return [1.0 if value is None else as_number(value) for value in values]
    require_none(reading, edges)
    return None


def weight_in(data: Any, reading: Reading) -> Any:
    """The weight in an edge's payload, which is a dictionary of attributes or the weight itself."""
    name = reading.attribute()
    return None if name is None else data.get(name) if isinstance(data, dict) else data


def as_number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return np.nan


def require_none(reading: Reading, edges: int) -> None:
    if edges and reading.weight not in (None, "none"):
        raise ValueError(f"no edge has the attribute {reading.weight!r} for `weight`")


def with_returns(
    pairs: NDArray[np.uint32], weights: ArrayLike | None, chosen: NDArray[np.bool_] | bool = True
) -> tuple[NDArray[np.uint32], ArrayLike | None]:
    """Arcs and their weights, with a second arc back for each chosen pair."""
    back = (pairs[:, 0] != pairs[:, 1]) & chosen
    both = None if weights is None else np.concatenate([weights, np.asarray(weights)[back]])
    return np.concatenate([pairs, pairs[back, ::-1]]), both


def real_cells(cells: NDArray[Any]) -> NDArray[np.float64]:
    if cells.dtype.kind not in "biufO":
        raise TypeError(f"a matrix must hold real numbers, not {cells.dtype}")
    return np.asarray(np.ma.filled(cells.astype(np.float64), np.nan))
