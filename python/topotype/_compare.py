"""Testing whether groups of networks differ, or change along a predictor."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._cluster import ExecutorLike, spread
from ._declared import CompareOptions
from ._options import Path, encoded, listed, public
from ._reading import GraphLike, as_networks, files_in
from ._subjects import Columns, Frame, Subject, Subjects
from ._weighted import Reading
from .fields import ComparisonFields


class Comparison(ComparisonFields):
    """Groups of networks, compared: `tests` holds each metric's test, and `to_pandas()` gives a row for each."""


@public
def compare(
    networks: Iterable[GraphLike] | NDArray[np.generic] | Path,
    groups: Iterable[Hashable] | Frame | Path | None = None,
    *,
    options: CompareOptions,
    covariates: Columns | Frame | str | Iterable[str] | None = None,
    predictor: str | Iterable[float] | None = None,
    within: str | Iterable[Hashable] | None = None,
    pairs: Iterable[Hashable] | None = None,
    group_column: str | None = None,
    pair_column: str | None = None,
    undirected: bool = False,
    correlation: bool | None = None,
    lengths: bool = False,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Comparison:
    """Tests whether groups of networks differ in their metrics and trait strengths, by permuting subjects.

    `density` and `min_weight` take a number, a list, or a range such as `"0.05:0.30:0.05"`, across which each metric
    is averaged. With `paired=True` and no pairs, each group's networks are paired in their order.

    Args:
        networks: A list of graphs, matrices or files, a folder, or a stack of matrices as a 3-D array or one file.
        groups: A label for each network, or a table as the command takes: its path, or a pandas or Polars frame.
        covariates: What to adjust for: names of the table's columns, or `{name: values}`, or a frame of them.
        predictor: A number for each network, or the name of such a column, to test against in place of groups.
        within: A label for each network, such as its site, or the name of such a column. Only those that share one
            are permuted, and each label has its own level.
        pairs: A label for each network, which makes the test paired.
        group_column: The table's column of groups; by default `group`.
        pair_column: The table's column of pairs; by default `pair`, or `subject`.
        executor: A `distributed.Client` or any `concurrent.futures` executor, to measure the subjects to the same
            result. They are read here, so workers need no shared folder.
    """
    reading = Reading(False if undirected else None, correlation=correlation, lengths=lengths)
    reading = reading.of_series(series, partial, shrinkage)
    if isinstance(networks, np.ndarray) and networks.ndim == 3:
        networks = [networks]
    inputs: list[GraphLike] = [*(files_in(networks, groups) if isinstance(networks, str | os.PathLike) else networks)]
    subjects = Subjects(inputs, [[layer.native for layer in as_networks(one, reading, threads)] for one in inputs])
    roles = {
        "covariates": subjects.add_covariates(covariates),
        "predictor": subjects.add("predictor", predictor),
        "within": subjects.add("within", within),
    }
    if isinstance(groups, str | os.PathLike | Frame):
        if pairs is not None:
            raise ValueError("with a table of groups, choose its column of pairs by `pair_column`, not `pairs`")
        described = subjects.from_table(groups, group_column, pair_column, predictor is not None)
    elif group_column is not None or pair_column is not None:
        raise ValueError("`group_column` and `pair_column` need `groups` to be a table")
    elif (groups is None) == (predictor is None):
        raise ValueError("give either `groups` or a `predictor`; a group can be one of the `covariates`")
    else:
        described = subjects.from_labels(groups, pairs, options.paired)
    paired = options.paired or pairs is not None or pair_column is not None
    categorical = [*(listed(options.categorical) or []), *subjects.categorical]
    plan = _native.ComparisonPlan(described, encoded(options, **roles, categorical=categorical, paired=paired), threads)
    return Comparison(plan.run(threads) if executor is None else _spread(plan, described, executor, threads))


def _spread(
    plan: _native.ComparisonPlan, subjects: list[Subject], executor: ExecutorLike, threads: int | None
) -> _native.Outcome:
    named = ((name, network) for name, _, _, _, network in subjects)
    return plan.assemble(list(spread(executor, partial(_measured, plan.task(), threads or 1), named)), threads)


def _measured(task: str, threads: int, named: tuple[str, _native.Network]) -> str:
    return _native.measure_subject(task, *named, threads)
