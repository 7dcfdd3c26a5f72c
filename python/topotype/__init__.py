"""What kind of network is this?"""

from . import fields
from ._api import (
    blocks,
    classify,
    compare,
    convert,
    fit,
    identify,
    metrics,
    randomize,
    read,
    significance,
    study_types,
    study_walks,
    walk,
)
from ._blocks import BlockModel, Blocks, load_blocks
from ._classify import Classification
from ._compare import Comparison
from ._fit import Fit, FittedModel, load_model
from ._generate import ModelInfo, ParameterInfo, Sample, generate, models
from ._graph import Graph
from ._identify import Verdict
from ._many import Failure, Results, each
from ._metrics import Metrics, metric_names
from ._native import __version__
from ._reading import GraphLike, as_graph
from ._result import Result
from ._significance import Significance
from ._study_types import TypesStudy
from ._study_walks import WalksStudy
from ._sweep import Swept
from ._walk import Walk, WalkError, WalkInterrupted
from ._warnings import ReadingWarning

__all__ = [
    "BlockModel",
    "Blocks",
    "Classification",
    "Comparison",
    "Failure",
    "Fit",
    "FittedModel",
    "Graph",
    "GraphLike",
    "Metrics",
    "ModelInfo",
    "ParameterInfo",
    "ReadingWarning",
    "Result",
    "Results",
    "Sample",
    "Significance",
    "Swept",
    "TypesStudy",
    "Verdict",
    "Walk",
    "WalkError",
    "WalkInterrupted",
    "WalksStudy",
    "__version__",
    "as_graph",
    "blocks",
    "classify",
    "compare",
    "convert",
    "each",
    "fields",
    "fit",
    "generate",
    "identify",
    "load_blocks",
    "load_model",
    "metric_names",
    "metrics",
    "models",
    "randomize",
    "read",
    "significance",
    "study_types",
    "study_walks",
    "walk",
]
