"""Networks like a given one, from a null model."""

from __future__ import annotations

from . import _native
from ._declared import RandomizeOptions
from ._generate import Sample, checked_seed
from ._options import encoded, public
from ._reading import GraphLike, as_graph
from ._significance import Null, encoded_nulls


@public
def randomize(
    graph: GraphLike,
    options: RandomizeOptions,
    *,
    null: Null,
    seed: int | None = None,
    threads: int | None = None,
) -> Sample:
    """Draws a network like this one from a null model, with the same nodes in the same order.

    Args:
        graph: The network, or the path of its file. To cut it at a threshold first, use `as_graph`.
        null: Any null of `significance`: a name, a model file or the result of `fit`.
        seed: By default each call draws a fresh one, which the sample keeps as `.seed`.
    """
    network = as_graph(graph)
    chosen = encoded(options, null=encoded_nulls([null])[0])
    native, seed = _native.randomize(network._native, chosen, checked_seed(seed), threads)
    sample = Sample(native, network._labels)
    sample.seed = seed
    return sample
