"""From dense and sparse matrices."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._tables import from_ends
from ._weighted import MAX_NODES, Reading, Weighted, check_implied, real_cells, unmasked, weighted


def from_sparse(matrix: Any, reading: Reading) -> Weighted:
    if len(matrix.shape) != 2 or sum(matrix.shape) > MAX_NODES:
        raise ValueError(f"a sparse matrix must have two sides and at most {MAX_NODES:,} nodes, not {matrix.shape}")
    check_implied(max(matrix.shape), matrix.nnz)
    rows = matrix.tocsr()
    if not rows.has_canonical_format:
        # SciPy means a repeated entry as a sum. The user's matrix is left as it is.
        rows = rows.copy()
        rows.sum_duplicates()
    entries = rows.tocoo()
    (height, width), values = matrix.shape, real_cells(entries.data)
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


def from_array(array: NDArray[Any], reading: Reading) -> Weighted:
    if array.ndim != 2:
        raise ValueError(f"a matrix has two dimensions, but this array has the shape {array.shape}")
    if array.shape[1] == 2 and len(array) != 2 and array.dtype.kind in "iuUO" and not reading.two_mode:
        return from_ends(unmasked(array), None, reading)
    return Weighted(_native.Network.from_matrix(real_cells(array), None, None, reading.json()))
