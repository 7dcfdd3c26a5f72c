"""What kind of network is this?"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, TypedDict, overload

from ._classify import Classification, classify
from ._graph import Graph
from ._options import Path, options
from ._reading import GraphLike, as_graph
from ._result import Result
from ._sweep import Cut, Steps, Swept

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Verdict(Result):
    """A network's closest type, its traits, and the evidence for them."""

    @property
    def closest(self) -> str:
        """The likeliest of the seven pure types, however unsure."""
        return str(self._fields["closest"])

    @property
    def probabilities(self) -> dict[str, float]:
        """How often generated networks with such evidence are of each type. These are not p-values."""
        return dict(self._fields["probabilities"])

    @property
    def present(self) -> list[str]:
        """The types whose traits the network has."""
        return [name for name, trait in self._fields["traits"].items() if trait["present"]]


class _Options(TypedDict, total=False):
    """The options that do not change the type of the result."""

    full: bool
    samples: int | None
    per_node: bool
    observed: Iterable[Hashable] | None
    robustness: bool
    rates: Iterable[float] | None
    repeats: int | None
    absolute: bool
    correlation: bool | None
    seed: int | None
    threads: int | None


@overload
def identify(
    graph: GraphLike, *, min_weight: float | None = None, density: float | None = None, **others: Unpack[_Options]
) -> Verdict: ...
@overload
def identify(
    graph: GraphLike, *, min_weight: Steps | None = None, density: Steps | None = None, **others: Unpack[_Options]
) -> Swept: ...
@overload
def identify(
    graph: GraphLike,
    *,
    classifier: str | None = None,
    training: Path | None = None,
    training_samples: int | None = None,
    seed: int | None = None,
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
    rates: Iterable[float] | None = None,
    repeats: int | None = None,
    min_weight: float | Steps | None = None,
    density: float | Steps | None = None,
    absolute: bool = False,
    correlation: bool | None = None,
    classifier: str | None = None,
    training: Path | None = None,
    training_samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Verdict | Swept | Classification:
    """Says which type the undirected view of a network is closest to, which traits it has, and why.

    Args:
        graph: The network, or the path of its file.
        full: Add the slow parts: more chance samples, omega, and tests of the power law.
        samples: How many chance samples to draw; by default 32, and fewer for large networks.
        per_node: Give each node's cell, how firmly it belongs there, and whether it is in the core.
        observed: The nodes whose ties were recorded, if that was not all of them.
        robustness: Drop ties and nodes, add false ties, and report where the verdict flips.
        rates: The shares of ties or nodes that `robustness` changes.
        repeats: How many damaged copies it judges at each rate.
        min_weight: Keep the ties of at least this weight. Several values, such as `[1, 2, 3]`, give a sweep.
        density: Keep the strongest ties, enough to join this share of all pairs; or a sweep, such as `"0.1:0.3:0.05"`.
        absolute: Rank ties by the size of their weight, whatever its sign.
        correlation: Whether the weights are a correlation matrix; by default that is seen from them.
        classifier: Ask this classifier in place of the evidence; see `classify`, also for the next two.
        training: A study's folder, or a table of labelled metrics, to train it on.
        training_samples: Or else how many networks of each type to sample for it.
        seed: The seed of the chance samples and of the searches for cells.
        threads: How many threads to use; the result does not depend on it.
    """
    if classifier is not None or training is not None:
        if full or per_node or robustness or samples is not None or observed is not None:
            raise ValueError("a classifier takes none of `full`, `samples`, `per_node`, `observed` and `robustness`")
        if min_weight is not None or density is not None or absolute:
            raise ValueError("a classifier takes no threshold; give the threshold to `read` first")
        return classify(
            as_graph(graph, correlation=correlation),
            classifier=classifier,
            training=training,
            training_samples=training_samples,
            seed=seed,
            threads=threads,
        )
    if training_samples is not None:
        raise ValueError("`training_samples` needs `classifier`")
    if not robustness and (rates is not None or repeats is not None):
        raise ValueError("`rates` and `repeats` need `robustness=True`")
    chosen = options(
        full=full,
        samples=samples,
        per_node=per_node,
        observed=None if observed is None else _spellings(as_graph(graph), observed),
        robustness=robustness,
        rates=None if rates is None else list(rates),
        repeats=repeats,
        seed=seed,
    )
    cut = Cut(min_weight, density, absolute, correlation=correlation)
    return cut.run("identify", Verdict, graph, chosen, per_node, threads)


def _spellings(graph: Graph, nodes: Iterable[Hashable]) -> list[str]:
    """The names by which the library knows these nodes. A file's labels are text, so 7 finds "7"."""
    if isinstance(nodes, str):
        raise TypeError(f"`observed` takes a collection of nodes, not the single string {nodes!r}")
    names = dict(zip(graph.labels, graph._native.labels() or map(str, range(graph.node_count)), strict=True))
    spellings = []
    for node in nodes:
        name = names.get(node, names.get(str(node)))
        if name is None:
            raise ValueError(f"`observed` names {node!r}, which is not in the network; leave it out, or add it")
        spellings.append(name)
    return spellings
