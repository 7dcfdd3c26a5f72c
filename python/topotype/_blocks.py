"""Communities, cores and other blocks, by the nested stochastic block model."""

from __future__ import annotations

import os
from collections.abc import Hashable, Sequence

from . import _native
from ._declared import BlocksOptions, Threshold
from ._generate import Sample, as_sample, checked_seed
from ._options import Path, encoded, public
from ._reading import GraphLike, as_graph
from .fields import BlocksFields


class BlockModel:
    """A degree-corrected block model. It holds each node's name, degree and block, so it is not for sharing."""

    def __init__(self, model_text: str) -> None:
        self.model_text = model_text

    def sample(self, *, seed: int | None = None, threads: int | None = None) -> Sample:
        """A network with the same nodes, degrees and edges between blocks. Without a `seed`, it draws a fresh one."""
        return as_sample(*_native.sample_blocks(self.model_text, checked_seed(seed), threads))

    def save(self, path: Path) -> None:
        """Writes the file that `load_blocks` and `generate --from` read."""
        _native.write_text(path, self.model_text)


class Blocks(BlocksFields, BlockModel):
    """A network's blocks. `sample` and `save` use the degree-corrected fit."""

    def __init__(self, outcome: _native.Outcome, labels: Sequence[Hashable] | None, model_text: str) -> None:
        BlocksFields.__init__(self, outcome, labels)
        BlockModel.__init__(self, model_text)


@public
def blocks(graph: GraphLike, options: BlocksOptions, threshold: Threshold, *, threads: int | None = None) -> Blocks:
    """Fits the nested block model with and without degree correction, and describes the shorter fit."""
    network = as_graph(graph, **vars(threshold))
    outcome, text = _native.blocks(network._native, encoded(options), threads)
    return Blocks(outcome, network.labels if options.per_node else None, text)


def load_blocks(path: Path) -> BlockModel:
    """Reads a block model's file."""
    os.stat(path)
    text = _native.load_blocks(path)
    if text is None:
        raise ValueError(f"{path} is not a block model, as `blocks` writes them")
    return BlockModel(text)
