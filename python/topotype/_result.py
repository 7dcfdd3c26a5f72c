"""What every job returns, and how its options reach the library."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl


class Result:
    """A job's result. It prints as the command does, and each field of `to_dict()` is an attribute too."""

    def __init__(self, outcome: _native.Outcome, labels: Sequence[Hashable] | None = None) -> None:
        """`labels` are the user's own nodes, for a result with a row for each."""
        self._outcome = outcome
        self._labels = labels

    @cached_property
    def _json(self) -> str:
        return self._outcome.json()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @cached_property
    def _html(self) -> str | None:
        return self._outcome.html()

    @cached_property
    def _text(self) -> str:
        return self._outcome.text()

    @cached_property
    def _table(self) -> dict[str, Any]:
        table = dict(json.loads(self._outcome.table_json()))
        if self._labels is not None:
            column = table["columns"].index("node")
            for row, label in zip(table["rows"], cycle(self._labels)):
                row[column] = label
        return table

    def _rows(self) -> list[dict[str, Any]]:
        return [dict(zip(self._table["columns"], row, strict=True)) for row in self._table["rows"]]

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        fields = dict(json.loads(self._json))
        for result in fields.get("steps", [fields]) if self._labels is not None else ():
            for row, label in zip(result["per_node"], self._labels or (), strict=True):
                row["node"] = label
        return fields

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """The report: one page that works offline. It is also saved at `path`, if given."""
        if self._html is None:
            raise ValueError(f"{type(self).__name__} has no report; `to_pandas` gives its table")
        if path is not None:
            _native.write_text(path, self._html)
        return self._html

    def _repr_html_(self) -> str | None:
        # In a frame, the report's styles and the notebook's leave each other alone.
        frame = '<iframe title="Report" sandbox="allow-scripts allow-downloads" style="{}" srcdoc="{}"></iframe>'
        return self._html and frame.format("width: 100%; height: 48rem; border: 0", html.escape(self._html))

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
        views = {name: getattr(self, name) for name in ("_json", "_text", "_table", "_html")}
        return {name: value for name, value in vars(self).items() if name not in ("_outcome", "_fields")} | views


def options(**given: object) -> str:
    """Keyword arguments as the JSON of an options struct; None leaves an option at its default."""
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
