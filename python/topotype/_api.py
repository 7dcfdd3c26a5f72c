# Written by scripts/generate_python.py; do not edit.
"""The jobs as users call them, with each option as a keyword."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import (
    _blocks,
    _classify,
    _compare,
    _convert,
    _fit,
    _identify,
    _metrics,
    _randomize,
    _reading,
    _significance,
    _study_types,
    _study_walks,
    _walk,
    fields,
)
from ._asker import Neighbors
from ._blocks import Blocks
from ._classify import Classification
from ._cluster import ExecutorLike
from ._compare import Comparison
from ._declared import (
    BlocksOptions,
    ClassifyOptions,
    CompareOptions,
    ConvertOptions,
    FitOptions,
    IdentifyOptions,
    MetricsOptions,
    RandomizeOptions,
    ReadOptions,
    SignificanceOptions,
    Threshold,
    Thresholds,
    TypesOptions,
    WalkOptions,
    WalksOptions,
)
from ._fit import Fit
from ._generate import Sample
from ._graph import Graph
from ._identify import Verdict
from ._metrics import Metrics
from ._options import Path, listed, refuse_without
from ._plan import Function
from ._reading import (
    GraphLike,
)
from ._significance import Null, Significance
from ._study_types import TypesStudy
from ._study_walks import WalksStudy
from ._subjects import Columns, Frame
from ._sweep import Swept
from ._walk import Walk


def blocks(
    graph: GraphLike,
    *,
    effort: int = 1,
    per_node: bool = False,
    seed: int = 1,
    min_weight: float | None = None,
    density: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    threads: int | None = None,
) -> Blocks:
    """Fits the nested block model with and without degree correction, and describes the shorter fit.

    Args:
        graph: The network, or the path of its file.
        effort: Search this many times as long, for a shorter description.
        per_node: Give each node's block, its role, and how sure its place is.
        seed: The seed of the search.
        min_weight: Keep the edges of at least this weight.
        density: Keep the strongest edges, enough to join this share of all pairs.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    return _blocks.blocks(
        graph=graph,
        threads=threads,
        options=BlocksOptions(effort=effort, per_node=per_node, seed=seed),
        threshold=Threshold(min_weight=min_weight, density=density, absolute=absolute, spanning_tree=spanning_tree),
    )


def classify(
    graph: GraphLike,
    *,
    classifier: Literal[
        "ensemble",
        "poisson-bayes",
        "multinomial-bayes",
        "logistic",
        "max-entropy",
        "svm",
        "voted-perceptron",
        "tree",
        "knn",
    ] = "ensemble",
    training: Path | None = None,
    training_samples: int = 100,
    seed: int = 1,
    threads: int | None = None,
) -> Classification:
    """Types a network as Airoldi and Carley do: by a classifier trained on the metrics of labelled networks.

    Args:
        graph: The network, or the path of its file.
        classifier: The classifier to train on the metrics of labelled networks, as Airoldi and Carley do.
        training: A study's folder, or a CSV table with a `type` column and columns named as metrics, to train on.
            Without it, networks of each type are sampled at the network's size and density.
        training_samples: Or else how many networks of each type to sample for training.
        seed: The seed of the samples and of the classifier.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    refuse_without("classifier", classifier, "training_samples", training_samples, 100)
    return _classify.classify(
        graph=graph,
        threads=threads,
        options=ClassifyOptions(classifier=classifier, training=training, training_samples=training_samples, seed=seed),
    )


def compare(
    networks: Iterable[GraphLike] | NDArray[np.generic] | Path,
    groups: Iterable[Hashable] | Frame | Path | None = None,
    *,
    metric: str | Iterable[str] | None = None,
    density: float | str | Iterable[float] | None = None,
    min_weight: float | str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    covariates: Columns | Frame | str | Iterable[str] | None = None,
    categorical: str | Iterable[str] | None = None,
    predictor: str | Iterable[float] | None = None,
    within: str | Iterable[Hashable] | None = None,
    paired: bool = False,
    permutations: int = 9999,
    correction: Literal["max", "holm", "fdr", "none"] = "max",
    alpha: float = 0.05,
    per_node: bool = False,
    per_subject: bool = False,
    seed: int = 1,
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
        metric: The metrics, families or types to test, or traits, or all; by default five metrics and the traits.
        density: Cut every network to these densities. By default weighted networks are cut to equal densities, unless
            every measure uses weights.
        min_weight: Cut every network at these weights.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        covariates: What to adjust for: names of the table's columns, or `{name: values}`, or a frame of them.
        categorical: The columns whose numbers are codes for categories.
        predictor: A number for each network, or the name of such a column, to test against in place of groups.
        within: A label for each network, such as its site, or the name of such a column. Only those that share one
            are permuted, and each label has its own level.
        paired: Swap subjects only within their pairs.
        permutations: How many permutations to draw; all are tried if there are no more than that.
        correction: How to allow for the number of tests; max goes by the most extreme test of each sample.
        alpha: The level at which an adjusted p-value is a finding.
        per_node: Test each node too, in the measures that have a value for each.
        per_subject: Give each subject's values.
        seed: The seed of the permutations, and of modularity and the traits.
        pairs: A label for each network, which makes the test paired.
        group_column: The table's column of groups; by default `group`.
        pair_column: The table's column of pairs; by default `pair`, or `subject`.
        undirected: Ignore the direction of edges.
        correlation: Whether the weights are a correlation matrix, whatever they look like.
        lengths: The weights are distances; by default they are strengths, and an edge's length is 1 over its weight.
        series: The table holds time series, one in each column. The network is their correlations.
        partial: Take the series' partial correlations, in place of Pearson's.
        shrinkage: Shrink the correlations toward 0 by this share first, as partial ones need if the steps are few.
        threads: How many threads to use; by default all cores. The result does not depend on it.
        executor: A `distributed.Client` or any `concurrent.futures` executor, to measure the subjects to the same
            result. They are read here, so workers need no shared folder.
    """
    return _compare.compare(
        networks=networks,
        groups=groups,
        covariates=covariates,
        predictor=predictor,
        within=within,
        pairs=pairs,
        group_column=group_column,
        pair_column=pair_column,
        undirected=undirected,
        correlation=correlation,
        lengths=lengths,
        series=series,
        partial=partial,
        shrinkage=shrinkage,
        threads=threads,
        executor=executor,
        options=CompareOptions(
            metric=listed(metric),
            density=density,
            min_weight=min_weight,
            absolute=absolute,
            spanning_tree=spanning_tree,
            categorical=listed(categorical),
            paired=paired,
            permutations=permutations,
            correction=correction,
            alpha=alpha,
            per_node=per_node,
            per_subject=per_subject,
            seed=seed,
        ),
    )


def convert(
    path: Path,
    output: Path,
    *,
    to: str | None = None,
    to_node_list: Path | None = None,
    project: Literal["first", "second"] | None = None,
    format: str | None = None,
    directed: bool | None = None,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: str | int | None = None,
    lengths: bool = False,
    sum_repeats: bool = False,
    header: bool | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    relation: str | int | None = None,
    graph: str | int | None = None,
    two_mode: bool = False,
    two_mode_if_rectangular: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    node_list: Path | Iterable[object] | None = None,
    min_weight: float | None = None,
    density: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    threads: int | None = None,
) -> None:
    """Writes a network file in another format, with its weights, direction, modes and node attributes.

    It warns of whatever the new format cannot hold.

    Args:
        path: The file to read.
        output: The file to write, gzipped if its name ends in `.gz`.
        to: The format to write; by default that of the output's extension, or an edge list if it has none.
        to_node_list: A CSV file to list every node in, with its attributes, for formats that hold only edges.
        project: Write a two-mode network's projection onto its first mode (rows) or its second (columns); by default
            the network.
        format: The file's format; by default its content shows it.
        directed: Whether edges have a direction, whatever the file declares.
        source: The column of each edge's first end, by name or by number from 1.
        target: The column of each edge's second end.
        weight: The column or attribute that holds weights; `none` for none.
        lengths: The weights are distances; by default they are strengths, and an edge's length is 1 over its weight.
        sum_repeats: Add up the weights of a repeated edge, or count its rows if it has none; by default the strongest
            stands.
        header: Whether a table's first row is a header.
        delimiter: The character between a table's cells; `tab` and `space` may be spelt out.
        encoding: The text's encoding, such as `windows-1250`.
        sheet: A workbook's sheet, by name or by number from 1.
        relation: One relation out of several, by name or by number from 1; by default all are united.
        graph: One graph out of several, by name or by number from 1.
        two_mode: A table's two ends, or a matrix's rows and columns, are different kinds of node.
        two_mode_if_rectangular: The same, but only for matrices that are not square: for a folder that holds both
            kinds.
        correlation: Whether the weights are a correlation matrix, whatever they look like.
        series: The table holds time series, one in each column. The network is their correlations.
        partial: Take the series' partial correlations, in place of Pearson's.
        shrinkage: Shrink the correlations toward 0 by this share first, as partial ones need if the steps are few.
        node_list: Nodes to add if the file lacks them, such as those without edges.
        min_weight: Keep the edges of at least this weight.
        density: Keep the strongest edges, enough to join this share of all pairs.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    refuse_without("series", series, "partial", partial, False)
    refuse_without("partial", partial, "shrinkage", shrinkage, None)
    return _convert.convert(
        path=path,
        output=output,
        node_list=node_list,
        threads=threads,
        options=ConvertOptions(to=to, to_node_list=to_node_list, project=project),
        reading=ReadOptions(
            format=format,
            directed=directed,
            source=source,
            target=target,
            weight=weight,
            lengths=lengths,
            sum_repeats=sum_repeats,
            header=header,
            delimiter=delimiter,
            encoding=encoding,
            sheet=sheet,
            relation=relation,
            graph=graph,
            two_mode=two_mode,
            two_mode_if_rectangular=two_mode_if_rectangular,
            correlation=correlation,
            series=series,
            partial=partial,
            shrinkage=shrinkage,
            min_weight=min_weight,
            density=density,
            absolute=absolute,
            spanning_tree=spanning_tree,
        ),
    )


def fit(
    graph: GraphLike,
    *,
    model: str | None = None,
    effort: float = 1.0,
    seed: int = 1,
    min_weight: float | None = None,
    density: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    threads: int | None = None,
) -> Fit:
    """Fits the best model of each type, and a mixture of several structures, or else only `model`.

    Args:
        graph: The network, or the path of its file.
        model: Fit this model alone, over all its parameters' range.
        effort: A factor on the number of simulations, from 0.1 to 100.
        seed: The seed of the simulations.
        min_weight: Keep the edges of at least this weight.
        density: Keep the strongest edges, enough to join this share of all pairs.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    return _fit.fit(
        graph=graph,
        threads=threads,
        options=FitOptions(model=model, effort=effort, seed=seed),
        threshold=Threshold(min_weight=min_weight, density=density, absolute=absolute, spanning_tree=spanning_tree),
    )


@overload
def identify(
    graph: GraphLike,
    *,
    full: bool = False,
    samples: int | None = None,
    per_node: bool = False,
    observed: Iterable[Hashable] | None = None,
    robustness: bool = False,
    rates: float | Iterable[float] = (0.05, 0.1, 0.2, 0.3, 0.5),
    repeats: int = 5,
    seed: int = 1,
    density: float | None = None,
    min_weight: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
) -> Verdict: ...
@overload
def identify(
    graph: GraphLike,
    *,
    full: bool = False,
    samples: int | None = None,
    per_node: bool = False,
    observed: Iterable[Hashable] | None = None,
    robustness: bool = False,
    rates: float | Iterable[float] = (0.05, 0.1, 0.2, 0.3, 0.5),
    repeats: int = 5,
    seed: int = 1,
    density: str | Iterable[float] | None = None,
    min_weight: str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
) -> Swept[fields.VerdictStep]: ...
@overload
def identify(
    graph: GraphLike,
    *,
    classifier: str | None = None,
    training: Path | None = None,
    training_samples: int = 100,
    seed: int = 1,
    threads: int | None = None,
) -> Classification: ...
def identify(
    graph: GraphLike,
    *,
    full: bool = False,
    samples: int | None = None,
    per_node: bool = False,
    observed: Iterable[Hashable] | None = None,
    robustness: bool = False,
    rates: float | Iterable[float] = (0.05, 0.1, 0.2, 0.3, 0.5),
    repeats: int = 5,
    seed: int = 1,
    density: float | str | Iterable[float] | None = None,
    min_weight: float | str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    classifier: str | None = None,
    training: Path | None = None,
    training_samples: int = 100,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
) -> Verdict | Swept | Classification:
    """Says which type the undirected view of a network is closest to, which traits it has, and why.

    Args:
        graph: The network, or the path of its file.
        full: Add the slow parts: more null samples, omega, the rich-club curve, and tests of the power law.
        samples: How many null samples to draw; by default 32, fewer for large networks, and more before calling one
            random.
        per_node: Give each node's community, how firmly it belongs there, and whether it is in the core.
        observed: The nodes whose edges were recorded, if that was not all of them.
        robustness: Drop edges and nodes, add false edges, and report where the verdict flips.
        rates: The shares of edges or nodes to change.
        repeats: How many damaged copies to judge for each fault and rate.
        seed: The seed of the null samples and of the searches for communities.
        density: Keep the strongest edges, enough to join this share of all pairs. A list, or a range such as
            "0.05:0.30:0.05", gives a sweep.
        min_weight: Keep the edges of at least this weight. A list, or a range such as "1:5:1", gives a sweep.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        classifier: Ask this classifier in place of the evidence, as `classify` does.
        training: A study's folder, or a CSV table with a `type` column and columns named as metrics, to train on.
            Without it, networks of each type are sampled at the network's size and density.
        training_samples: Or else how many networks of each type to sample for training.
        correlation: Whether the weights are a correlation matrix, whatever they look like.
        series: The table holds time series, one in each column. The network is their correlations.
        partial: Take the series' partial correlations, in place of Pearson's.
        shrinkage: Shrink the correlations toward 0 by this share first, as partial ones need if the steps are few.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    refuse_without("robustness", robustness, "rates", rates, (0.05, 0.1, 0.2, 0.3, 0.5))
    refuse_without("robustness", robustness, "repeats", repeats, 5)
    refuse_without("classifier", classifier, "training_samples", training_samples, 100)
    return _identify.identify(
        graph=graph,
        observed=observed,
        classifier=classifier,
        correlation=correlation,
        series=series,
        partial=partial,
        shrinkage=shrinkage,
        threads=threads,
        options=IdentifyOptions(
            full=full,
            samples=samples,
            per_node=per_node,
            robustness=robustness,
            rates=listed(rates),
            repeats=repeats,
            seed=seed,
        ),
        thresholds=Thresholds(density=density, min_weight=min_weight, absolute=absolute, spanning_tree=spanning_tree),
        classifying=ClassifyOptions(training=training, training_samples=training_samples, seed=seed),
    )


@overload
def metrics(
    graph: GraphLike,
    *,
    only: str | Iterable[str] | None = None,
    per_node: bool = False,
    sample: int | None = None,
    seed: int = 1,
    density: float | None = None,
    min_weight: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    undirected: bool = False,
    correlation: bool | None = None,
    threads: int | None = None,
) -> Metrics: ...
@overload
def metrics(
    graph: GraphLike,
    *,
    only: str | Iterable[str] | None = None,
    per_node: bool = False,
    sample: int | None = None,
    seed: int = 1,
    density: str | Iterable[float] | None = None,
    min_weight: str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    undirected: bool = False,
    correlation: bool | None = None,
    threads: int | None = None,
) -> Swept[fields.MetricsStep]: ...
def metrics(
    graph: GraphLike,
    *,
    only: str | Iterable[str] | None = None,
    per_node: bool = False,
    sample: int | None = None,
    seed: int = 1,
    density: float | str | Iterable[float] | None = None,
    min_weight: float | str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    undirected: bool = False,
    correlation: bool | None = None,
    threads: int | None = None,
) -> Metrics | Swept:
    """Measures a network: exactly, unless `sample` is given.

    Args:
        graph: The network, or the path of its file.
        only: The families (betweenness) or single metrics (degree_max) to compute; by default the paper's 51.
        per_node: Give each node's values too.
        sample: Estimate what needs all pairs from this many random sources.
        seed: The seed that draws those sources, and starts any random search.
        density: Keep the strongest edges, enough to join this share of all pairs. A list, or a range such as
            "0.05:0.30:0.05", gives a sweep.
        min_weight: Keep the edges of at least this weight. A list, or a range such as "1:5:1", gives a sweep.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        undirected: Ignore the direction of edges.
        correlation: Whether the weights are a correlation matrix, whatever they look like.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    return _metrics.metrics(
        graph=graph,
        undirected=undirected,
        correlation=correlation,
        threads=threads,
        options=MetricsOptions(only=listed(only), per_node=per_node, sample=sample, seed=seed),
        thresholds=Thresholds(density=density, min_weight=min_weight, absolute=absolute, spanning_tree=spanning_tree),
    )


def randomize(
    graph: GraphLike,
    *,
    null: Null = "degree",
    swaps: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Sample:
    """Draws a network like this one from a null model, with the same nodes in the same order.

    Args:
        graph: The network, or the path of its file. To cut it at a threshold first, use `as_graph`.
        null: Any null of `significance`: a name, a model file or the result of `fit`.
        swaps: Swap trials for each edge, in a null that swaps edges; by default as many as the network needs, 10 or
            more.
        seed: By default each call draws a fresh one, which the sample keeps as `.seed`.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    return _randomize.randomize(
        graph=graph, null=null, seed=seed, threads=threads, options=RandomizeOptions(swaps=swaps)
    )


def read(
    path: Path,
    *,
    format: str | None = None,
    directed: bool | None = None,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: str | int | None = None,
    lengths: bool = False,
    sum_repeats: bool = False,
    header: bool | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    relation: str | int | None = None,
    graph: str | int | None = None,
    two_mode: bool = False,
    two_mode_if_rectangular: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    node_list: Path | Iterable[object] | None = None,
    min_weight: float | None = None,
    density: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    threads: int | None = None,
) -> Graph:
    """Reads a network file in any common format. The graph's `notes` say how it was understood.

    A file with several readings raises a `ValueError` that names the argument which settles it.

    Args:
        path: The file.
        format: The file's format; by default its content shows it.
        directed: Whether edges have a direction, whatever the file declares.
        source: The column of each edge's first end, by name or by number from 1.
        target: The column of each edge's second end.
        weight: The column or attribute that holds weights; `none` for none.
        lengths: The weights are distances; by default they are strengths, and an edge's length is 1 over its weight.
        sum_repeats: Add up the weights of a repeated edge, or count its rows if it has none; by default the strongest
            stands.
        header: Whether a table's first row is a header.
        delimiter: The character between a table's cells; `tab` and `space` may be spelt out.
        encoding: The text's encoding, such as `windows-1250`.
        sheet: A workbook's sheet, by name or by number from 1.
        relation: One relation out of several, by name or by number from 1; by default all are united.
        graph: One graph out of several, by name or by number from 1.
        two_mode: A table's two ends, or a matrix's rows and columns, are different kinds of node.
        two_mode_if_rectangular: The same, but only for matrices that are not square: for a folder that holds both
            kinds.
        correlation: Whether the weights are a correlation matrix, whatever they look like.
        series: The table holds time series, one in each column. The network is their correlations.
        partial: Take the series' partial correlations, in place of Pearson's.
        shrinkage: Shrink the correlations toward 0 by this share first, as partial ones need if the steps are few.
        node_list: A list of nodes to add, or a file of them whose other columns are their attributes.
        min_weight: Keep the edges of at least this weight.
        density: Keep the strongest edges, enough to join this share of all pairs.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    refuse_without("series", series, "partial", partial, False)
    refuse_without("partial", partial, "shrinkage", shrinkage, None)
    return _reading.read(
        path=path,
        node_list=node_list,
        threads=threads,
        options=ReadOptions(
            format=format,
            directed=directed,
            source=source,
            target=target,
            weight=weight,
            lengths=lengths,
            sum_repeats=sum_repeats,
            header=header,
            delimiter=delimiter,
            encoding=encoding,
            sheet=sheet,
            relation=relation,
            graph=graph,
            two_mode=two_mode,
            two_mode_if_rectangular=two_mode_if_rectangular,
            correlation=correlation,
            series=series,
            partial=partial,
            shrinkage=shrinkage,
            min_weight=min_weight,
            density=density,
            absolute=absolute,
            spanning_tree=spanning_tree,
        ),
    )


@overload
def significance(
    graph: GraphLike,
    *,
    metric: str | Function | Iterable[str | Function] | None = None,
    null: Null | Iterable[Null] | None = None,
    samples: int | None = None,
    swaps: int | None = None,
    project: Literal["first", "second"] | None = None,
    correction: Literal["max", "holm", "fdr", "none"] = "max",
    alpha: float = 0.05,
    seed: int = 1,
    density: float | None = None,
    min_weight: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    undirected: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Significance: ...
@overload
def significance(
    graph: GraphLike,
    *,
    metric: str | Function | Iterable[str | Function] | None = None,
    null: Null | Iterable[Null] | None = None,
    samples: int | None = None,
    swaps: int | None = None,
    project: Literal["first", "second"] | None = None,
    correction: Literal["max", "holm", "fdr", "none"] = "max",
    alpha: float = 0.05,
    seed: int = 1,
    density: str | Iterable[float] | None = None,
    min_weight: str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    undirected: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Swept[fields.SignificanceStep]: ...
def significance(
    graph: GraphLike,
    *,
    metric: str | Function | Iterable[str | Function] | None = None,
    null: Null | Iterable[Null] | None = None,
    samples: int | None = None,
    swaps: int | None = None,
    project: Literal["first", "second"] | None = None,
    correction: Literal["max", "holm", "fdr", "none"] = "max",
    alpha: float = 0.05,
    seed: int = 1,
    density: float | str | Iterable[float] | None = None,
    min_weight: float | str | Iterable[float] | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
    undirected: bool = False,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> Significance | Swept:
    """Tests whether a network's metrics are surprising, and whether that depends on the null model.

    A null is `"degree"`, `"strength"`, `"shuffled-weights"`, `"correlation"`, `"series"`, a two-mode null, a model, a
    type, a model file or the result of `fit`.

    Args:
        graph: The network, or the path of its file.
        metric: The metrics or families to test, or `"all"`; by default clustering, distance, assortativity,
            modularity and core fit. A function is called with each `Graph`, and returns a number, or None where it is
            undefined.
        null: The null models, each by its name, a type or a model file; by default several that suit the network.
        samples: How many networks to draw from each null; by default 999 or what a finding needs, and on a large
            network only until each test is settled.
        swaps: Swap trials for each edge in each degree sample; by default as many as the network needs, 10 or more.
        project: Test a two-mode network's projection onto its first mode (rows) or its second (columns), against the
            projections of the null samples; by default the network itself is tested.
        correction: How to allow for the number of tests; max goes by the most extreme test of each sample.
        alpha: The level at which an adjusted p-value is a finding.
        seed: The seed of the samples.
        density: Keep the strongest edges, enough to join this share of all pairs. A list, or a range such as
            "0.05:0.30:0.05", gives a sweep.
        min_weight: Keep the edges of at least this weight. A list, or a range such as "1:5:1", gives a sweep.
        absolute: Rank edges by the size of their weight, whatever its sign.
        spanning_tree: Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards
            the density.
        undirected: Ignore the direction of edges.
        correlation: Whether the weights are a correlation matrix, whatever they look like.
        series: The table holds time series, one in each column. The network is their correlations.
        partial: Take the series' partial correlations, in place of Pearson's.
        shrinkage: Shrink the correlations toward 0 by this share first, as partial ones need if the steps are few.
        threads: How many threads to use; by default all cores. The result does not depend on it.
        executor: A `distributed.Client` or any `concurrent.futures` executor, to draw the samples to the same result.
    """
    return _significance.significance(
        graph=graph,
        metric=metric,
        null=null,
        undirected=undirected,
        correlation=correlation,
        series=series,
        partial=partial,
        shrinkage=shrinkage,
        threads=threads,
        executor=executor,
        options=SignificanceOptions(
            samples=samples, swaps=swaps, project=project, correction=correction, alpha=alpha, seed=seed
        ),
        thresholds=Thresholds(density=density, min_weight=min_weight, absolute=absolute, spanning_tree=spanning_tree),
    )


def study_types(
    output: Path,
    *,
    design: Path = "paper",
    quick: bool = False,
    classifier: str | Iterable[str] | None = None,
    cap: int = 2000,
    seed: int = 1,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> TypesStudy:
    """Runs Airoldi and Carley's study, and writes its tables and `report.html` to the folder `output`.

    Args:
        output: The folder for the tables and the report; a study that was stopped resumes there.
        design: The design: paper, matched (every type at the same densities), or a TOML file of models, grids and
            repeats.
        quick: Thin the design to 30 settings a model and 5 repeats, which takes seconds.
        classifier: The classifiers to compare, or all; the first gives the headline. By default ensemble and
            poisson-bayes.
        cap: The most training rows of one class; each tree of the ensemble draws its own.
        seed: The seed of every sample, fold and tree.
        threads: How many threads to use; by default all cores. The result does not depend on it.
        executor: A `distributed.Client` or any `concurrent.futures` executor, whose workers sample and measure the
            networks. They need no shared folder, and the tables are those of a local run.
    """
    return _study_types.study_types(
        output=output,
        design=design,
        threads=threads,
        executor=executor,
        options=TypesOptions(quick=quick, classifier=listed(classifier), cap=cap, seed=seed),
    )


def study_walks(
    output: Path | None = None,
    *,
    networks: int = 2000,
    nodes: int = 100,
    degrees: float | Iterable[float] = (4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0, 16.0),
    steps: int | None = None,
    budget: int = 30,
    bandwidth: float = 0.02,
    seed: int = 1,
    threads: int | None = None,
) -> WalksStudy:
    """Reruns Silva and Costa's experiments.

    Args:
        output: A folder for the tables and the report.
        networks: How many networks of each model train the paper's agent at each mean degree. As many others test
            both agents.
        nodes: How many nodes a network has.
        degrees: The mean degrees.
        steps: How many distinct nodes the paper's agent visits; all of them by default.
        budget: How many queries our agent makes, at most.
        bandwidth: The standard deviation of the Parzen window.
        seed: The seed of every draw.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    return _study_walks.study_walks(
        output=output,
        threads=threads,
        options=WalksOptions(
            networks=networks,
            nodes=nodes,
            degrees=listed(degrees),
            steps=steps,
            budget=budget,
            bandwidth=bandwidth,
            seed=seed,
        ),
    )


def walk(
    source: Neighbors | GraphLike,
    start: Hashable | None = None,
    *,
    budget: int = 250,
    confidence: float | None = None,
    among: str | Iterable[str] | None = None,
    agent: Literal["ours", "paper"] = "ours",
    nodes: int | None = None,
    mean_degree: float | None = None,
    seed: int = 1,
    log: Path | None = None,
    retries: int = 3,
    rate: float | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Walk:
    """Names a network's type from a few queries.

    A query that raises, or takes too long, has so many `retries` before a `WalkError`. A `log` needs nodes that are
    strings, integers or tuples of them. Ctrl-C raises `WalkInterrupted`, a `KeyboardInterrupt` that holds the verdict
    so far.

    Args:
        source: A function from a node, which is any hashable object, to its neighbours; or else a network, to walk as
            if it could only be asked.
        start: The first node; by default, in a network, a random one in the largest component.
        budget: The most nodes to ask about, counting answers from the log.
        confidence: Stop once a type is this probable, such as 0.95.
        among: The types to choose among; by default all that the agent knows.
        agent: Who walks: our agent, or that of Silva and Costa's paper.
        nodes: The size that the paper's agent is told; by default the network's own, unless it is crawled.
        mean_degree: The mean degree that the paper's agent is told; likewise.
        seed: The seed of the agent's choices.
        log: A file that keeps each answer as it arrives, and from which a crawl resumes.
        retries: How often to try a failed query again.
        rate: The most queries a second.
        timeout: How many seconds to wait for an answer. With it, the function is called on other threads.
        threads: How many threads to use; by default all cores. The result does not depend on it.
    """
    return _walk.walk(
        source=source,
        start=start,
        timeout=timeout,
        threads=threads,
        options=WalkOptions(
            budget=budget,
            confidence=confidence,
            among=listed(among),
            agent=agent,
            nodes=nodes,
            mean_degree=mean_degree,
            seed=seed,
            log=log,
            retries=retries,
            rate=rate,
        ),
    )
