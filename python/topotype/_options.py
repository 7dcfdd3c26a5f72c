"""How keyword arguments reach the library."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

Path: TypeAlias = str | os.PathLike[str]


def options(**given: object) -> str:
    """Keyword arguments as the JSON of an options struct; None leaves an option at its default."""
    for name, value in given.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError(f"`{name}` must be a finite number, not {value}")
    return _ENCODER.encode({name: value for name, value in given.items() if value is not None})


def listed(given: object) -> list[object] | None:
    """One or several choices, as a list."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return sorted(given, key=str) if isinstance(given, set | frozenset) else list(given)
    return None if given is None else [given]


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise TypeError(f"{value!r} is not a valid option")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)
