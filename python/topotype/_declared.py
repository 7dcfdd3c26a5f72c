# Written by scripts/generate_python.py; do not edit.
"""The library's options structs, as the functions marked `@public` receive them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ._options import Path


@dataclass(eq=False, repr=False)
class BlocksOptions:
    """How hard to search, and what to add to the result."""

    effort: int = 1
    per_node: bool = False
    seed: int = 1


@dataclass(eq=False, repr=False)
class ClassifyOptions:
    """Which classifier to ask, and what it learns from."""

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
    ] = "ensemble"
    training: Path | None = None
    training_samples: int = 100
    seed: int = 1


@dataclass(eq=False, repr=False)
class CompareOptions:
    """What to compare, and how."""

    metric: list[Any] | None = None
    density: float | str | Iterable[float] | None = None
    min_weight: float | str | Iterable[float] | None = None
    absolute: bool = False
    spanning_tree: bool = False
    covariates: list[Any] | None = None
    categorical: list[Any] | None = None
    predictor: str | None = None
    within: str | None = None
    paired: bool = False
    permutations: int = 9999
    correction: Literal["max", "holm", "fdr", "none"] = "max"
    alpha: float = 0.05
    per_node: bool = False
    per_subject: bool = False
    seed: int = 1


@dataclass(eq=False, repr=False)
class ConvertOptions:
    """How to write the network."""

    to: str | None = None
    to_node_list: Path | None = None
    project: Literal["first", "second"] | None = None


@dataclass(eq=False, repr=False)
class FitOptions:
    """What to fit, and how hard to try."""

    model: str | None = None
    effort: float = 1.0
    seed: int = 1


@dataclass(eq=False, repr=False)
class IdentifyOptions:
    """What to add to a verdict, and how the network was measured."""

    full: bool = False
    samples: int | None = None
    per_node: bool = False
    observed: list[Any] | None = None
    robustness: bool = False
    rates: list[Any] | None = None
    repeats: int = 5
    seed: int = 1


@dataclass(eq=False, repr=False)
class MetricsOptions:
    """What to measure."""

    only: list[Any] | None = None
    per_node: bool = False
    sample: int | None = None
    seed: int = 1


@dataclass(eq=False, repr=False)
class RandomizeOptions:
    """Which null to draw from."""

    null: str = "degree"
    swaps: int | None = None


@dataclass(eq=False, repr=False)
class ReadOptions:
    """How to read a file. The default infers everything, and refuses a file that has several readings."""

    format: str | None = None
    directed: bool | None = None
    source: str | int | None = None
    target: str | int | None = None
    weight: str | int | None = None
    lengths: bool = False
    sum_repeats: bool = False
    header: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    relation: str | int | None = None
    graph: str | int | None = None
    two_mode: bool = False
    two_mode_if_rectangular: bool = False
    correlation: bool | None = None
    series: bool = False
    partial: bool = False
    shrinkage: float | None = None
    node_list: list[Any] | None = None
    min_weight: float | None = None
    density: float | None = None
    absolute: bool = False
    spanning_tree: bool = False


@dataclass(eq=False, repr=False)
class SignificanceOptions:
    """What to test, and against what."""

    metric: list[Any] | None = None
    null: list[Any] | None = None
    samples: int | None = None
    swaps: int | None = None
    project: Literal["first", "second"] | None = None
    correction: Literal["max", "holm", "fdr", "none"] = "max"
    alpha: float = 0.05
    seed: int = 1


@dataclass(eq=False, repr=False)
class Threshold:
    """Which edges of a weighted network to keep. The default keeps them all. A repeated edge is as strong as its
    strongest entry. Edges of equal strength are kept or dropped together, whichever comes nearer to the density,
    so that the order of the nodes never matters.
    """

    min_weight: float | None = None
    density: float | None = None
    absolute: bool = False
    spanning_tree: bool = False


@dataclass(eq=False, repr=False)
class Thresholds:
    """A `Threshold` with a `Sweep` in place of each number. The default cuts nothing."""

    density: float | str | Iterable[float] | None = None
    min_weight: float | str | Iterable[float] | None = None
    absolute: bool = False
    spanning_tree: bool = False


@dataclass(eq=False, repr=False)
class TypesOptions:
    """Which study to run, and where."""

    output: Path = ""
    design: str = "paper"
    quick: bool = False
    classifier: list[Any] | None = None
    cap: int = 2000
    seed: int = 1


@dataclass(eq=False, repr=False)
class WalkOptions:
    """How to walk."""

    budget: int = 250
    confidence: float | None = None
    among: list[Any] | None = None
    agent: Literal["ours", "paper"] = "ours"
    nodes: int | None = None
    mean_degree: float | None = None
    seed: int = 1
    log: Path | None = None
    retries: int = 3
    rate: float | None = None


@dataclass(eq=False, repr=False)
class WalksOptions:
    """The study's design. The default is the paper's."""

    networks: int = 2000
    nodes: int = 100
    degrees: list[Any] | None = None
    steps: int | None = None
    budget: int = 30
    bandwidth: float = 0.02
    seed: int = 1
