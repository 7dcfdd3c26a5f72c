"""From other libraries' objects to weighted networks. No library is imported here: its objects prove it loaded."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from ._graph_objects import from_igraph, from_networkx, from_rustworkx
from ._matrices import from_array, from_sparse
from ._tables import from_pairs, from_pandas, from_polars, from_series
from ._weighted import Reading, Weighted

_ADAPTERS: list[tuple[str, str, Callable[[Any, Reading], Weighted]]] = [
    ("networkx", "Graph", from_networkx),
    ("igraph", "Graph", from_igraph),
    ("numpy", "ndarray", from_array),
    ("rustworkx", "PyGraph", from_rustworkx),
    ("rustworkx", "PyDiGraph", from_rustworkx),
    ("scipy.sparse", "sparray", from_sparse),
    ("scipy.sparse", "spmatrix", from_sparse),
    ("pandas", "DataFrame", from_pandas),
    ("polars", "DataFrame", from_polars),
    ("builtins", "list", from_pairs),
]


def adapted(network: object, reading: Reading) -> Weighted:
    """Another library's graph, matrix or table, with its weights."""
    if reading.series:
        return from_series(network, reading)
    for module, name, adapt in _ADAPTERS:
        if isinstance(network, getattr(sys.modules.get(module), name, ())):
            return adapt(network, reading)
    raise TypeError(
        f"a {type(network).__name__} is not a network; give a path, a networkx, igraph or rustworkx graph, "
        "a NumPy or SciPy matrix, a pandas or Polars edge table, or a list of pairs"
    )
