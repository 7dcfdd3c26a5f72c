"""What kind of network is this?"""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from ._classify import Classification, classify
from ._declared import ClassifyOptions, IdentifyOptions, Thresholds
from ._graph import Graph
from ._options import encoded, public
from ._reading import GraphLike, as_graph, correlated
from ._sweep import Cut, Swept
from .fields import VerdictFields


class Verdict(VerdictFields):
    """A network's closest type, its traits, and the evidence for them."""

    @property
    def present(self) -> list[str]:
        """The types whose traits the network has, and then any further traits that it has."""
        traits = self._fields["traits"] | self._fields.get("further_traits", {})
        return [name for name, trait in traits.items() if trait["present"]]


@public
def identify(
    graph: GraphLike,
    options: IdentifyOptions,
    thresholds: Thresholds,
    classifying: ClassifyOptions,
    *,
    observed: Iterable[Hashable] | None,
    classifier: str | None = None,
    correlation: bool | None = None,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    threads: int | None = None,
) -> Verdict | Swept | Classification:
    """Says which type the undirected view of a network is closest to, which traits it has, and why.

    Args:
        classifier: Ask this classifier in place of the evidence, as `classify` does.
    """
    graph = correlated(graph, series, partial, shrinkage)
    if classifier is not None or classifying.training is not None:
        if any((options.full, options.per_node, options.robustness, options.samples, observed is not None)):
            raise ValueError("a classifier takes none of `full`, `samples`, `per_node`, `observed` and `robustness`")
        if (
            thresholds.min_weight is not None
            or thresholds.density is not None
            or thresholds.absolute
            or thresholds.spanning_tree
        ):
            raise ValueError("a classifier takes no threshold; give the threshold to `read` first")
        vars(classifying)["classifier"] = classifier
        return classify(as_graph(graph, correlation=correlation), classifying, threads=threads)
    chosen = encoded(options, observed=None if observed is None else _spellings(as_graph(graph), observed))
    cut = Cut(**vars(thresholds), correlation=correlation)
    return cut.run("identify", Verdict, graph, chosen, options.per_node, threads)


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
