"""Draws the pictures of docs/types.md: for each type and trait, a small generated network that `identify` finds it in.

Run `python scripts/draw_types.py`, with the package and networkx installed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import numpy as np

import topotype

FOLDER = Path(__file__).parent.parent / "docs/images/types"
SIDE, MARGIN, ARROWHEAD = 170, 12, 6
BLUE, GREY = "#0072b2", "#7a7f87"
SEEDS = range(1, 50)

Places = dict[int, tuple[float, float]]


def springs(graph: nx.Graph) -> Places:
    return dict(nx.kamada_kawai_layout(graph, weight=None))


def clumps(graph: nx.Graph) -> Places:
    return dict(nx.spring_layout(graph, weight=None, seed=1, iterations=300, k=0.3))


def ring(graph: nx.Graph) -> Places:
    return dict(nx.circular_layout(sorted(graph)))


def levels(graph: nx.Graph) -> Places:
    """Each node at the height of its trophic level."""
    across = springs(graph.to_undirected())
    nodes = topotype.identify(graph, per_node=True).per_node
    return {node: (across[node][0], -(one["trophic_level"] or 0)) for node, one in zip(graph, nodes, strict=True)}


def two_rows(graph: nx.Graph) -> Places:
    """Odd nodes above even ones, each from the highest degree down."""
    rows = [sorted((node for node in graph if node % 2 == side), key=graph.degree, reverse=True) for side in (1, 0)]
    return {node: (rank / (len(row) - 1), side) for side, row in enumerate(rows) for rank, node in enumerate(row)}


@dataclass
class Example:
    """A model, and how to draw it. `weigh` gives each edge's weight, or 0 to drop it."""

    model: str
    parameters: dict[str, float]
    layout: Callable[[nx.Graph], Places] = springs
    weigh: Callable[[nx.Graph, int, int], float] = lambda graph, u, v: 1
    directed: bool = False

    def samples(self) -> Iterator[nx.Graph]:
        for seed in SEEDS:
            sample = topotype.generate(self.model, seed=seed, directed=self.directed, **self.parameters)  # type: ignore[arg-type]
            whole, graph = sample.to_networkx(), nx.DiGraph() if self.directed else nx.Graph()
            graph.add_weighted_edges_from((u, v, weight) for u, v in whole.edges if (weight := self.weigh(whole, u, v)))
            if nx.is_connected(graph.to_undirected()):
                yield graph


CELLS = {"nodes": 40, "cells": 4, "p_within": 0.6, "p_between": 0.02}
SMALL_WORLD = {"nodes": 30, "neighbors": 4, "p": 0.12}
EXAMPLES = {
    "ring-lattice": Example("ring-lattice", {"nodes": 26, "neighbors": 4}, ring),
    "small-world": Example("small-world-rewire", SMALL_WORLD, ring),
    "random": Example("random-gnm", {"nodes": 36, "edges": 72}),
    "scale-free": Example("barabasi-albert", {"nodes": 70, "links": 1.1}),
    "core-periphery": Example("core-periphery-uniform", {"nodes": 40, "core_share": 0.25, "p": 0.9}),
    "cellular": Example("planted-partition", CELLS, clumps),
    "spatial": Example("grid", {"nodes": 64, "radius": 1, "p": 0.9}),
    "layered": Example("barabasi-albert", {"nodes": 26, "links": 1.5}, levels, directed=True),
    "reciprocal": Example(
        "small-world-airoldi",
        {"nodes": 14, "neighbors": 2, "p_near": 0.9, "p_far": 0.15, "exponent": 0},
        ring,
        directed=True,
    ),
    "nested": Example(
        "scale-free-static", {"nodes": 24, "edges": 90, "exponent": 2}, two_rows, lambda graph, u, v: (u + v) % 2
    ),
    "rich-club": Example(
        "barabasi-albert",
        {"nodes": 40, "links": 2},
        weigh=lambda graph, u, v: min(graph.degree(u), graph.degree(v)) ** 2,
    ),
    "strong-communities": Example(
        "planted-partition", CELLS, clumps, lambda graph, u, v: 1 + len(set(graph[u]) & set(graph[v]))
    ),
    "small-world-propensity": Example(
        "small-world-rewire", SMALL_WORLD, ring, lambda graph, u, v: 2 if abs(u - v) in (1, len(graph) - 1) else 1
    ),
}


def shows(graph: nx.Graph, name: str) -> bool:
    """Whether it has this further trait, or is plainly of this type."""
    verdict = topotype.identify(graph)
    if name in verdict.traits:
        return (
            verdict.closest == name and "mixture" not in verdict.caveats and verdict.traits[verdict.closest]["present"]
        )
    return name in verdict.further_traits and verdict.further_traits[name]["present"]


def drawn(graph: nx.Graph, layout: Callable[[nx.Graph], Places]) -> str:
    """The graph as SVG."""
    raw = layout(graph)
    corners = np.array(list(raw.values()))
    scale = (SIDE - 2 * MARGIN) / np.ptp(corners, axis=0)
    places = {node: complex(*(MARGIN + (place - corners.min(axis=0)) * scale)) for node, place in raw.items()}
    radii = {node: 1.3 + 0.8 * degree**0.5 for node, degree in graph.degree}
    weights = [weight for *_, weight in graph.edges(data="weight")]

    def point(place: complex) -> str:
        return f"{place.real:.0f} {place.imag:.0f}"

    shapes = []
    for u, v, weight in graph.edges(data="weight"):
        start, end, centre = places[u], places[v], complex(SIDE, SIDE) / 2
        # On a ring, short chords would hide along the rim, so they bow inwards.
        bow = min(1.4 * abs(end - start) / SIDE, 0.4) if layout is ring and not graph.is_directed() else 0
        pull = (start + end) / 2 * (1 - bow) + centre * bow
        width = 0.8 if min(weights) == max(weights) else 0.4 + 2.6 * (weight - min(weights)) / np.ptp(weights)
        shapes.append(f'<path d="M{point(start)}Q{point(pull)} {point(end)}" fill="none" stroke-width="{width:.1f}"/>')
        if graph.is_directed():
            step = (end - start) / abs(end - start)
            tip = end - radii[v] * step
            barbs = " ".join(point(tip - ARROWHEAD * step * complex(1, aside)) for aside in (0.35, -0.35))
            shapes.append(f'<path d="M{point(tip)} {barbs}z" fill="{GREY}" stroke="none"/>')
    for node, place in places.items():
        shapes.append(f'<circle cx="{place.real:.0f}" cy="{place.imag:.0f}" r="{radii[node]:.1f}" stroke="none"/>')
    frame = f'xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" viewBox="0 0 {SIDE} {SIDE}"'
    return f'<svg {frame} fill="{BLUE}" stroke="{GREY}">{"".join(shapes)}</svg>\n'


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, example in EXAMPLES.items():
        graph = next((graph for graph in example.samples() if shows(graph, name)), None)
        if graph is None:
            raise SystemExit(f"no sample of {example.model} is {name}")
        (FOLDER / f"{name}.svg").write_text(drawn(graph, example.layout), encoding="utf-8")


if __name__ == "__main__":
    main()
