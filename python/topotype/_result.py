"""What every job returns."""

from __future__ import annotations

import html
import json
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING, Any

from . import _native
from ._graph import Graph
from ._options import Path
from ._pickling import VERSION, check_version

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl


class Tabular:
    """Whatever has a table of `columns` and `rows`."""

    @property
    def _table(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_pandas(self) -> pd.DataFrame:
        """The command's CSV table, as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._table["rows"], columns=self._table["columns"])

    def to_polars(self) -> pl.DataFrame:
        """The command's CSV table, as a Polars DataFrame."""
        import polars as pl

        return pl.DataFrame(self._table["rows"], self._table["columns"], orient="row", infer_schema_length=None)


class Result(Tabular):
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
    def _html(self) -> str:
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

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        fields = dict(json.loads(self._json))
        for result in fields.get("steps", [fields]) if self._labels is not None else ():
            for row, label in zip(result["per_node"], self._labels or (), strict=True):
                row["node"] = label
        return fields

    def to_graph(self) -> Graph:
        """The network, with each node's results as its attributes. The job must have had `per_node=True`."""
        if "_outcome" not in vars(self):
            raise ValueError("a result that was pickled no longer holds its network; call `to_graph` before pickling")
        return Graph(self._outcome.annotated(), self._labels)

    def to_html(self, path: Path | None = None) -> str:
        """The report: one page that works offline. It is also saved at `path`, if given."""
        if path is not None:
            _native.write_text(path, self._html)
        return self._html

    def _repr_html_(self) -> str:
        # In a frame, the report's styles and the notebook's leave each other alone.
        frame = '<iframe title="Report" sandbox="allow-scripts allow-downloads" style="{}" srcdoc="{}"></iframe>'
        return frame.format("width: 100%; height: 48rem; border: 0", html.escape(self._html))

    def _field(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"this {type(self).__name__} has no field {name!r}")
        return self._fields[name]

    # For fields that only an older version's pickles have. A type checker that saw it would pass any misspelling.
    if not TYPE_CHECKING:
        __getattr__ = _field

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields})

    def __repr__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, Any]:
        views = {name: getattr(self, name) for name in ("_json", "_text", "_table", "_html")}
        own = {name: value for name, value in vars(self).items() if name not in ("_outcome", "_fields")}
        return {"version": VERSION, "attributes": own | views}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        vars(self).update(state["attributes"])
