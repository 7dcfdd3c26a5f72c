"""Fitting models to a network, and sampling networks like it."""

from __future__ import annotations

from . import _native
from ._declared import FitOptions, Threshold
from ._generate import Sample, as_sample, checked_seed
from ._options import Path, encoded, public
from ._reading import GraphLike, as_graph
from .fields import FitFields


class FittedModel:
    """A model that can be sampled, saved, and used as a null model in `significance`.

    `model_text` is the content of its model file: the model's name and parameters, and what its look-alikes keep.
    """

    def __init__(self, model_text: str) -> None:
        self.model_text = model_text

    def sample(
        self, *, nodes: int | None = None, shuffle: bool = False, seed: int | None = None, threads: int | None = None
    ) -> Sample:
        """A random network from the model, with as many nodes as the fitted network, or with `nodes`.

        It is steered to the fitted network's statistics, and has its direction, modes and weights, if it had any.
        `shuffle` numbers the nodes at random, to hide their age, place or community. Without a `seed`, each call gives
        a different network.
        """
        return as_sample(*_native.sample_model(self.model_text, nodes, checked_seed(seed), shuffle, threads))

    def save(self, path: Path) -> None:
        """Writes the model file that `load_model` and the command `topotype generate --from` read."""
        _native.save_model(self.model_text, path)

    def __repr__(self) -> str:
        return self.model_text.rstrip()


class Fit(FitFields, FittedModel):
    """The models fitted to a network. `sample` and `save` use the one that fits best."""

    def __init__(self, outcome: _native.Outcome, model_text: str) -> None:
        FitFields.__init__(self, outcome)
        FittedModel.__init__(self, model_text)


@public
def fit(graph: GraphLike, options: FitOptions, threshold: Threshold, *, threads: int | None = None) -> Fit:
    """Fits the best model of each type, and a mixture of several structures, or else only `model`."""
    thresholded = as_graph(graph, **vars(threshold))
    outcome, model_text = _native.fit(thresholded._native, encoded(options), threads)
    return Fit(outcome, model_text)


def load_model(path: Path) -> FittedModel:
    """Reads a model file."""
    return FittedModel(_native.load_model(path))
