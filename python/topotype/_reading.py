"""From a file, or from whatever a user holds, to a graph."""

from __future__ import annotations

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeAlias

import numpy as np

from . import _native
from ._adapters import adapted
from ._declared import ReadOptions, Threshold
from ._graph import Graph, cut, is_set
from ._options import Path, encoded, public
from ._warnings import warn_of
from ._weighted import INFERRED, Reading, Weighted, spelt


class _ForeignGraph(Protocol):
    """A networkx or igraph graph."""

    def is_directed(self) -> bool: ...


class _Rustworkx(Protocol):
    def node_indices(self) -> Any: ...


class _Shaped(Protocol):
    """A matrix or a data frame."""

    @property
    def shape(self) -> tuple[int, ...]: ...


GraphLike: TypeAlias = Graph | Path | _ForeignGraph | _Rustworkx | _Shaped | list[Any] | Weighted


@public
def read(
    path: Path, options: ReadOptions, *, node_list: Path | Iterable[object] | None = None, threads: int | None = None
) -> Graph:
    """Reads a network file in any common format. The graph's `notes` say how it was understood.

    A file with several readings raises a `ValueError` that names the argument which settles it.

    Args:
        path: The file.
        node_list: A list of nodes to add, or a file of them whose other columns are their attributes.
    """
    table, nodes = listed_nodes(node_list)
    found = Graph(_native.read(path, encoded_reading(options, nodes), table, threads))
    warn_of_file(found.notes, os.fspath(path), options.encoding)
    return found


def encoded_reading(options: ReadOptions, nodes: list[str] | None) -> str:
    """The options as JSON, in which whatever goes by name or by number is text."""
    choices = ("source", "target", "weight", "sheet", "relation", "graph")
    return encoded(options, node_list=nodes, **{name: spelt(getattr(options, name)) for name in choices})


def listed_nodes(node_list: Path | Iterable[object] | None) -> tuple[Path | None, list[str] | None]:
    """Either the file that lists the nodes, or their names."""
    if isinstance(node_list, str | os.PathLike):
        return node_list, None
    return None, None if node_list is None else [str(node) for node in node_list]


def warn_of_file(notes: list[str], name: str, encoding: str | None) -> None:
    """Warns of what reading dropped or guessed at. An encoding that the user gave is no guess."""
    warn_of([note for note in notes if encoding is None or not note.endswith(" text")], name)


def as_graph(
    network: GraphLike,
    *,
    directed: bool | None = None,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: str | int | None = None,
    two_mode: bool = False,
    two_mode_if_rectangular: bool = False,
    correlation: bool | None = None,
    lengths: bool = False,
    sum_repeats: bool = False,
    series: bool = False,
    partial: bool = False,
    shrinkage: float | None = None,
    min_weight: float | None = None,
    density: float | None = None,
    absolute: bool = False,
    spanning_tree: bool = False,
) -> Graph:
    """Whatever you hold, as a `Graph`. Every function does this with its input; call it yourself to give options.

    It takes a path, a networkx, igraph or rustworkx graph, a NumPy, SciPy or labelled pandas matrix, a pandas or Polars
    edge table, or a list of pairs (perhaps with weights). The options mean what they do in `read`.
    """
    reading = Reading(
        directed, weight, source, target, two_mode, two_mode_if_rectangular, correlation, lengths, sum_repeats
    ).of_series(series, partial, shrinkage)
    threshold = Threshold(min_weight=min_weight, density=density, absolute=absolute, spanning_tree=spanning_tree)
    if isinstance(network, str | os.PathLike):
        return read(network, ReadOptions(**reading._asdict(), **vars(threshold)))
    if two_mode and isinstance(network, Graph) and network.sides is None:
        raise ValueError("this Graph has one mode; give `two_mode=True` when you first make it")
    if isinstance(network, Graph) and not is_set(threshold):
        _check_weights(network, reading)
        if correlation is not None:
            earlier = network.__getstate__()["threshold"]
            native, labels = _weighted(network, reading)
            network = Graph(native.graph(earlier), labels)
        return _directed_as(network, directed)
    return _directed_as(cut(_weighted(network, reading), threshold), directed)


def _check_weights(graph: Graph, reading: Reading) -> None:
    if reading.sum_repeats:
        raise ValueError("a Graph's repeated edges are merged already; give `sum_repeats=True` when you first make it")
    if reading.lengths and graph.weighted and not graph.lengths:
        raise ValueError("this Graph's weights are strengths; give `lengths=True` when you first make it")


def _directed_as(graph: Graph, directed: bool | None) -> Graph:
    if directed and not graph.directed:
        raise ValueError("an undirected Graph has no arcs to recover; give `directed=True` when you first make it")
    return graph.undirected() if directed is False and graph.directed else graph


def _weighted(network: GraphLike, reading: Reading) -> Weighted:
    if isinstance(network, Graph):
        _check_weights(network, reading)
        state = network.__getstate__()
        network = Weighted(state["network"], state["labels"])
        if not state["directed"]:
            reading = reading._replace(directed=False)
    native, labels = network if isinstance(network, Weighted) else adapted(network, reading)
    if reading.directed is False:
        native = native.undirected()
    return Weighted(native if reading.correlation is None else native.declared(reading.correlation), labels)


def as_networks(network: GraphLike, reading: Reading = INFERRED, threads: int | None = None) -> list[Weighted]:
    """Every network in a file, a stack of matrices or any other input, with its weights and before any threshold."""
    if isinstance(network, str | os.PathLike):
        name, found = os.fspath(network), list(map(Weighted, _native.read_networks(network, reading.json(), threads)))
    elif isinstance(network, np.ndarray) and network.ndim == 3:
        with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
            name, found = None, list(pool.map(lambda layer: _weighted(layer, reading), network))
    else:
        name, found = None, [_weighted(network, reading)]
    if not isinstance(network, Graph | Weighted):
        warn_of(list(dict.fromkeys(note for layer in found for note in layer.native.notes())), name)
    return found


def correlated(network: GraphLike, series: bool, partial: bool, shrinkage: float | None) -> GraphLike:
    """With `series`, the network of a table's correlations, before any threshold; otherwise the network itself."""
    reading = INFERRED.of_series(series, partial, shrinkage)
    if not series:
        return network
    weighted, *others = as_networks(network, reading)
    if others:
        raise ValueError(f"it holds {len(others) + 1} tables of series; give them one by one, or to `compare`")
    return weighted


def files_in(path: Path, table: object = None) -> list[str]:
    """The data files under a folder, except a `table` that describes them; or the file itself."""
    others = [table] if isinstance(table, str | os.PathLike) else []
    return [str(file) for file in _native.data_files(path) if not any(map(file.samefile, others))]
