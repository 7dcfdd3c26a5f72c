"""What every job returns, and how its options reach the library."""

from __future__ import annotations

import copy
import json
import os
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl


class Result:
    """A job's result. It prints as the command does, and each field of `to_dict()` is an attribute too."""

    def __init__(self, outcome: _native.Outcome) -> None:
        self._outcome = outcome

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return dict(json.loads(self._outcome.json()))

    @cached_property
    def _text(self) -> str:
        return self._outcome.text()

    @cached_property
    def _table(self) -> dict[str, Any]:
        return dict(json.loads(self._outcome.table_json()))

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        return copy.deepcopy(self._fields)

    def to_pandas(self) -> pd.DataFrame:
        """The command's CSV table, as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._table["rows"], columns=self._table["columns"])

    def to_polars(self) -> pl.DataFrame:
        """The command's CSV table, as a Polars DataFrame."""
        import polars as pl

        return pl.DataFrame(self._table["rows"], self._table["columns"], orient="row", infer_schema_length=None)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        return self._fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __repr__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, Any]:
        views = {"_fields": self._fields, "_text": self._text, "_table": self._table}
        return {name: value for name, value in vars(self).items() if name != "_outcome"} | views


def options(**given: object) -> str:
    """Keyword arguments as the JSON of an options struct; None leaves an option at its default."""
    return _ENCODER.encode({name: value for name, value in given.items() if value is not None})


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise TypeError(f"{value!r} is not a valid option")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)
