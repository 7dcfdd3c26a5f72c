"""How keyword arguments reach the library."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

import numpy as np

Path: TypeAlias = str | os.PathLike[str]
F = TypeVar("F", bound=Callable[..., object])


def public(function: F) -> F:
    """Marks a function for `scripts/generate_python.py`, which writes the one that users call into `_api.py`.

    There, a parameter whose type is a class of `_declared.py` becomes a keyword for each of its fields. A parameter
    with a field's name takes that field's place, and keeps its default and description unless it has its own.
    """
    return function


def options(**given: object) -> str:
    """Keyword arguments as the JSON of an options struct; None leaves an option at its default."""
    for name, value in given.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError(f"`{name}` must be a finite number, not {value}")
    return _ENCODER.encode({name: value for name, value in given.items() if value is not None})


def encoded(declared: object, **others: object) -> str:
    """The JSON of a class of `_declared.py`, with the fields that a function works out itself."""
    return options(**vars(declared) | others)


def refuse_without(needed: str, present: object, name: str, given: object, default: object) -> None:
    """Refuses an option that would be ignored, since the one that it needs is missing."""
    if not present and given is not None and listed(given) != listed(default):
        raise ValueError(f"`{name}` needs `{needed}`")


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
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"{value!r} is not a valid option")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)
