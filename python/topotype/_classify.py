"""Typing a network with a classifier, for `topotype.identify`."""

from __future__ import annotations

from . import _native
from ._options import Path, options
from ._reading import GraphLike, as_graph
from ._result import Result


class Classification(Result):
    """A classifier's `answer` (perhaps "none of these"), `closest`, `probabilities`, `typicality`, `out_of_range`."""


def classify(
    graph: GraphLike,
    *,
    classifier: str | None = None,
    training: Path | None = None,
    training_samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Classification:
    """Types a network as Airoldi and Carley do: by a classifier trained on the metrics of labelled networks.

    Args:
        graph: The network, or the path of its file.
        classifier: Its name, such as "poisson-bayes"; by default "ensemble".
        training: A study's folder, or a CSV table with a `type` column and columns named as metrics. Without it,
            networks of each type are sampled at this network's size and density.
        training_samples: How many of each type to sample; by default 100.
        seed: The seed of the samples and of the classifier.
        threads: How many threads to use; the result does not depend on it.
    """
    chosen = options(classifier=classifier, training=training, training_samples=training_samples, seed=seed)
    return Classification(_native.classify(as_graph(graph)._native, chosen, threads))
