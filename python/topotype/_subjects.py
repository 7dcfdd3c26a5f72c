"""The subjects of a comparison: each network with its group, its pair and whatever else is known of it."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np

from . import _native
from ._options import Path, listed

Subject: TypeAlias = tuple[str, str | None, str | None, list[tuple[str, str | None]], _native.Network]
Columns: TypeAlias = Mapping[str, Iterable[Any]]


@runtime_checkable
class Frame(Protocol):
    """A pandas or Polars data frame."""

    @property
    def columns(self) -> Any: ...
    def __getitem__(self, name: Any, /) -> Any: ...


class Subjects:
    """Some inputs' networks, and the columns that were given as values, one for each network."""

    def __init__(self, inputs: Sequence[object], layers: list[list[_native.Network]]) -> None:
        paths = [os.fspath(given) for given in inputs if isinstance(given, str | os.PathLike)]
        self.networks = [network for of_input in layers for network in of_input]
        from_files = len(paths) == len(inputs)
        self.sources = list(zip(paths, layers, strict=True)) if from_files else [("networks", self.networks)]
        numbered = [f"network {place}" for place in range(len(self.networks))]
        self.names = paths if from_files and len(paths) == len(self.networks) else numbered
        self.columns: dict[str, list[str | None]] = {}
        self.categorical: list[str] = []

    def add(self, role: str, given: str | Iterable[object] | None) -> str | None:
        """The name of a column that was given by its name, or by its values."""
        if given is None or isinstance(given, str):
            return given
        name = getattr(given, "name", None)
        is_free = isinstance(name, str) and name and name not in self.columns
        return self._add(str(name) if is_free else {"within": "block"}.get(role, role), role, given)

    def add_covariates(self, given: Columns | Frame | str | Iterable[str] | None) -> list[str]:
        """The names of the columns that were given by their names, or with their values."""
        if isinstance(given, Mapping | Frame):
            names = given.keys() if isinstance(given, Mapping) else given.columns
            return [self._add(str(name), str(name), given[name]) for name in names]
        names = listed(given) or []
        if not all(isinstance(name, str) for name in names):
            raise TypeError('`covariates` takes the names of columns, or values by name, such as {"age": ages}')
        return [part.strip() for name in names for part in str(name).split(",")]

    def _add(self, name: str, option: str, values: Iterable[object]) -> str:
        self.columns[name] = [_text(value) for value in self._one_each(option, values, "values")]
        self.categorical += [name] * _is_categorical(values)
        return name

    def _one_each(self, option: str, given: Iterable[object], what: str) -> list[object]:
        each = list(given)
        if len(each) != len(self.networks):
            raise ValueError(f"`{option}` has {len(each)} {what} for {len(self.networks)} networks")
        return each

    def from_table(self, table: Frame | Path, group: str | None, pair: str | None, ungrouped: bool) -> list[Subject]:
        """The subjects that a table describes, in its order."""
        if self.columns:
            raise ValueError(
                "with a table of groups, give `covariates`, `predictor` and `within` as its columns' names"
            )
        if isinstance(table, str | os.PathLike):
            return _native.roster_subjects(table, group, pair, ungrouped, self.sources)
        columns = [[str(name), *(_text(value) or "" for value in table[name])] for name in table.columns]
        rows = [list(row) for row in zip(*columns, strict=True)]
        subjects = _native.roster_subjects(rows, group, pair, ungrouped, self.sources)
        others = {name for subject in subjects[:1] for name, _ in subject[3]}
        self.categorical += [
            str(name) for name in table.columns if str(name) in others and _is_categorical(table[name])
        ]
        return subjects

    def from_labels(
        self, groups: Iterable[Hashable] | None, pairs: Iterable[Hashable] | None, paired: bool
    ) -> list[Subject]:
        """The subjects in their order. If they are `paired` without `pairs`, each group's come in the same order."""
        of_group = self._labels("groups", groups)
        if pairs is None and paired and groups is not None:
            pairs = [of_group[:place].count(group) for place, group in enumerate(of_group)]
        rows = [[(name, values[place]) for name, values in self.columns.items()] for place in range(len(self.names))]
        return list(zip(self.names, of_group, self._labels("pairs", pairs), rows, self.networks, strict=True))

    def _labels(self, option: str, given: Iterable[Hashable] | None) -> list[str | None]:
        if given is None:
            return [None] * len(self.networks)
        labels = self._one_each(option, given, "labels")
        for name, label in zip(self.names, labels, strict=True):
            if _text(label) is None:
                raise ValueError(f"`{option}` has the missing value {label!r} for {name}; label it, or leave it out")
        return list(map(_text, labels))


def _is_categorical(values: object) -> bool:
    """Whether pandas or Polars was told that these are categories."""
    return str(getattr(values, "dtype", "")).lower().startswith(("categor", "enum"))


def _text(value: object) -> str | None:
    """None for None, blank or masked; for NaN and NaT, which differ from themselves; and for pandas' NA."""
    try:
        is_missing = value is None or value is np.ma.masked or not str(value).strip() or bool(value != value)
    except TypeError:
        return None
    return None if is_missing else unicodedata.normalize("NFC", str(value))
