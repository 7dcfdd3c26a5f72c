"""Testing whether two groups of networks differ."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Hashable, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._adapters import Reading
from ._declared import CompareOptions
from ._options import Path, encoded, public
from ._reading import GraphLike, as_networks, files_in
from .fields import ComparisonFields

Subject: TypeAlias = tuple[str, str, str | None, _native.Network]


class Comparison(ComparisonFields):
    """Two groups of networks, compared: `tests` holds each metric's test, and `to_pandas()` gives a row for each."""


@public
def compare(
    networks: Iterable[GraphLike] | NDArray[np.generic] | Path,
    groups: Iterable[Hashable] | Path,
    options: CompareOptions,
    *,
    pairs: Iterable[Hashable] | None = None,
    group_column: str | None = None,
    pair_column: str | None = None,
    undirected: bool = False,
    correlation: bool | None = None,
    threads: int | None = None,
) -> Comparison:
    """Tests whether two groups of networks differ in their metrics and trait strengths, by permuting subjects.

    `density` and `min_weight` take a number, a list, or a range such as `"0.05:0.30:0.05"`, whose area under the
    curve is tested. With `paired=True` and no pairs, each group's networks are paired in their order.

    Args:
        networks: A list of graphs, matrices or files, a folder, or a stack of matrices as a 3-D array or one file.
        groups: A label for each network, or the path of a table as the command takes.
        pairs: A label for each network, which makes the test paired.
        group_column: The table's column of groups; by default `group`.
        pair_column: The table's column of pairs; by default `pair`, or `subject`.
    """
    reading = Reading(directed=False if undirected else None, correlation=correlation)
    inputs: list[GraphLike] = [*(files_in(networks, groups) if isinstance(networks, str | os.PathLike) else networks)]
    layers = [[layer.native for layer in as_networks(given, reading)] for given in inputs]
    paths = [os.fspath(given) for given in inputs if isinstance(given, str | os.PathLike)]
    natives = [native for of_input in layers for native in of_input]
    from_files = len(paths) == len(inputs)
    if isinstance(groups, str | os.PathLike):
        if pairs is not None:
            raise ValueError("with a table of groups, choose its column of pairs by `pair_column`, not `pairs`")
        sources = list(zip(paths, layers, strict=True)) if from_files else [("networks", natives)]
        subjects = _native.roster_subjects(groups, group_column, pair_column, sources)
    elif group_column is not None or pair_column is not None:
        raise ValueError("`group_column` and `pair_column` need `groups` to be the path of a table")
    else:
        names = paths if from_files and len(paths) == len(natives) else [f"network {i}" for i in range(len(natives))]
        subjects = _labelled(names, natives, groups, pairs, options.paired)
    chosen = encoded(options, paired=options.paired or pairs is not None or pair_column is not None)
    return Comparison(_native.compare(subjects, chosen, threads))


def _labelled(
    names: list[str],
    networks: list[_native.Network],
    groups: Iterable[Hashable],
    pairs: Iterable[Hashable] | None,
    paired: bool,
) -> list[Subject]:
    def labels(option: str, given: Iterable[Hashable]) -> list[str]:
        each = list(given)
        if len(each) != len(networks):
            raise ValueError(f"`{option}` has {len(each)} labels for {len(networks)} networks")
        for name, label in zip(names, each, strict=True):
            if _is_missing(label):
                raise ValueError(f"`{option}` has the missing value {label!r} for {name}; label it, or leave it out")
        return [unicodedata.normalize("NFC", str(label)) for label in each]

    of_group = labels("groups", groups)
    if pairs is None and paired:
        pairs = [of_group[:place].count(group) for place, group in enumerate(of_group)]
    of_pair = [None] * len(networks) if pairs is None else labels("pairs", pairs)
    return list(zip(names, of_group, of_pair, networks, strict=True))


def _is_missing(label: object) -> bool:
    """None, blank or masked; NaN and NaT, which differ from themselves; or pandas' NA, which will not say."""
    try:
        return label is None or label is np.ma.masked or not str(label).strip() or bool(label != label)
    except TypeError:
        return True
