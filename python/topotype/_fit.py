"""Fitting models to a network, and sampling networks like it."""

from __future__ import annotations

from . import _native
from ._declared import FitOptions, Threshold
from ._generate import Sample, as_sample, checked_seed
from ._options import Path, encoded, public
from ._reading import GraphLike, as_graph
from .fields import FitFields


class FittedModel:
    """A model that can be sampled, saved, and used as a null in `significance`."""

    def __init__(self, model_text: str) -> None:
        self.model_text = model_text

    def sample(
        self, *, nodes: int | None = None, shuffle: bool = False, seed: int | None = None, threads: int | None = None
    ) -> Sample:
        """A look-alike, of the same size or of `nodes` nodes. Without a `seed`, each call draws a fresh one."""
        return as_sample(*_native.sample_model(self.model_text, nodes, checked_seed(seed), shuffle, threads))

    def save(self, path: Path) -> None:
        """Writes the model file that `load_model` and `generate --from` read."""
        _native.save_model(self.model_text, path)

    def __repr__(self) -> str:
        return self.model_text.rstrip()


class Fit(FitFields, FittedModel):
    """The models fitted to a network. `sample` and `save` use the best."""

    def __init__(self, outcome: _native.Outcome, model_text: str) -> None:
        FitFields.__init__(self, outcome)
        FittedModel.__init__(self, model_text)


@public
def fit(graph: GraphLike, options: FitOptions, threshold: Threshold, *, threads: int | None = None) -> Fit:
    """Fits each pure type's best model and the mixture, or just `model`."""
    return Fit(*_native.fit(as_graph(graph, **vars(threshold))._native, encoded(options), threads))


def load_model(path: Path) -> FittedModel:
    """Reads a model file."""
    return FittedModel(_native.load_model(path))
