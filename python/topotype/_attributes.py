"""Nodes' attributes, from other libraries' objects."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

Value: TypeAlias = bool | int | float | str
# Each attribute's values by the number of their node. A node that has none is left out.
Columns: TypeAlias = dict[str, dict[int, Any]]

# None, and pandas' markers of a missing value.
_MISSING_TYPES = {"NoneType", "NAType", "NaTType"}


def of_nodes(nodes: Iterable[tuple[int, Mapping[Hashable, Any]]]) -> Columns:
    """From each node's number and its dictionary of attributes."""
    columns: Columns = {}
    for node, attributes in nodes:
        for name, value in attributes.items():
            columns.setdefault(str(name), {})[node] = value
    return columns


def held(columns: Columns) -> tuple[Columns, list[str]]:
    """The columns of numbers, text or booleans, without their missing values; and the names of the others."""
    kept, others = {}, []
    for name, values in columns.items():
        kinds = set(map(type, values.values()))
        missing = {kind for kind in kinds if kind.__name__ in _MISSING_TYPES}
        if not all(issubclass(kind, (str, Real, np.bool_)) for kind in kinds - missing):
            others.append(name)
        elif missing:
            kept[name] = {node: value for node, value in values.items() if type(value) not in missing}
        else:
            kept[name] = values
    return kept, others
