"""Typing a network with a classifier, for `topotype.identify`."""

from __future__ import annotations

from . import _native
from ._declared import ClassifyOptions
from ._options import encoded, public
from ._reading import GraphLike, as_graph
from .fields import ClassificationFields


class Classification(ClassificationFields):
    """A classifier's `answer` (perhaps "none of these"), `closest`, `probabilities`, `typicality`, `out_of_range`."""


@public
def classify(graph: GraphLike, options: ClassifyOptions, *, threads: int | None = None) -> Classification:
    """Types a network as Airoldi and Carley do: by a classifier trained on the metrics of labelled networks."""
    return Classification(_native.classify(as_graph(graph)._native, encoded(options), threads))
