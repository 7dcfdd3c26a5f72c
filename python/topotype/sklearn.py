"""Networks as rows of metrics, for scikit-learn."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from ._api import metrics
from ._many import each
from ._metrics import metric_names
from ._reading import GraphLike

__all__ = ["MetricsTransformer"]


class MetricsTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns a sequence of networks into an array with a row for each and a column for each metric.

    It learns nothing, so `fit` is optional. Its options are those of `topotype.metrics`, with one threshold.
    `only` takes any measure that `metrics` knows; a value that is undefined for a network is NaN.
    """

    # For transformers that were pickled without these options.
    min_weight: float | None = None
    density: float | None = None
    absolute: bool = False
    spanning_tree: bool = False

    def __init__(
        self,
        only: str | Sequence[str] | None = None,
        threads: int | None = None,
        *,
        min_weight: float | None = None,
        density: float | None = None,
        absolute: bool = False,
        spanning_tree: bool = False,
    ) -> None:
        self.only = only
        self.threads = threads
        self.min_weight = min_weight
        self.density = density
        self.absolute = absolute
        self.spanning_tree = spanning_tree

    def fit(self, X: Iterable[GraphLike], y: object = None) -> MetricsTransformer:
        """Checks the metrics' names."""
        self.get_feature_names_out()
        return self

    def transform(self, X: Iterable[GraphLike]) -> NDArray[np.float64]:
        """The networks' metrics."""
        names = self.get_feature_names_out()
        results = each(metrics, X, **self.get_params())
        return np.array([[result[name] for name in names] for result in results]).reshape(-1, len(names))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The columns' names."""
        return np.array(metric_names(self.only), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags
