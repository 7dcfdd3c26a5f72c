"""Random graph models."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _native
from ._graph import Graph


class Sample(Graph):
    """A generated graph."""

    seed: int
    """The seed that gives this graph again."""

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | ({"seed": self.seed} if hasattr(self, "seed") else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        # Version 1 did not store it.
        if "seed" in state:
            self.seed = state["seed"]


@dataclass(frozen=True)
class ParameterInfo:
    """A number that a model takes."""

    name: str
    help: str
    range: str
    required: bool
    default: float | None


@dataclass(frozen=True)
class ModelInfo:
    """A model that `generate` knows. `type` is the one that it is named for."""

    name: str
    type: str | None
    summary: str
    directed: bool
    parameters: tuple[ParameterInfo, ...]


def models() -> dict[str, ModelInfo]:
    """Every model, by name, with its parameters."""
    return {
        name: ModelInfo(name, kind, summary, directed, tuple(ParameterInfo(*row) for row in parameters))
        for name, kind, summary, directed, parameters in _native.models()
    }


def generate(
    model: str,
    *,
    nodes: int,
    directed: bool = False,
    shuffle: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    **parameters: float | None,
) -> Sample:
    """Draws a graph from a model; `models()` lists them with their parameters.

    Without a `seed`, each call draws a fresh one, which the graph keeps as `.seed`. `shuffle` numbers the nodes at
    random, and `directed` keeps the arcs that the model adds.
    """
    given = {name: value for name, value in parameters.items() if value is not None} | {"nodes": nodes}
    return as_sample(*_native.generate((model, given, directed), checked_seed(seed), shuffle, threads))


def checked_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed < 2**64:
        raise ValueError(f"`seed` is {seed}, but must be a whole number from 0 to 2**64 - 1")
    return seed


def as_sample(native: _native.Graph, seed: int) -> Sample:
    sample = Sample(native)
    sample.seed = seed
    return sample
