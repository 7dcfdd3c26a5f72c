"""Generators that mimic real directed, two-mode and weighted networks, in the features that decide how long they take.

Those are how far a node reaches, how many nodes lie on cycles, how heavy the hubs are, and how many nodes are twins.
Each draws from Python's `random`, as igraph does.
"""

import math
import random
from collections.abc import Sequence
from itertools import accumulate

import igraph as ig


def by_rank(nodes: Sequence[int], exponent: float, count: int) -> list[int]:
    """Draws of the nodes, each in proportion to a falling power of its rank."""
    weights = accumulate(rank**-exponent for rank in range(1, len(nodes) + 1))
    return random.choices(nodes, cum_weights=list(weights), k=count)


def food_web(species: int, connectance: float = 0.06) -> ig.Graph:
    """The niche model (Williams and Martinez 2000): each species eats all in one range, mostly of lesser ones."""
    niches, arcs = sorted(random.random() for _ in range(species)), []
    for eater, niche in enumerate(niches):
        half = niche * random.betavariate(1, 0.5 / connectance - 1) / 2
        centre = random.uniform(half, niche)
        arcs += [(prey, eater) for prey, other in enumerate(niches) if abs(other - centre) <= half]
    return ig.Graph(species, arcs, directed=True)


def gene_regulation(genes: int) -> ig.Graph:
    """One gene in twenty regulates others, and a few regulate many. Paths are short, and most pairs have none."""
    count, factors = 3 * genes // 2, range(genes // 20)
    targets = [*range(genes), *random.choices(range(genes), k=count - genes)]
    return ig.Graph(genes, list(zip(by_rank(factors, 0.8, count), targets, strict=True)), directed=True)


def metabolism(nodes: int) -> ig.Graph:
    """Reactions turn two compounds into two others, and a few compounds are in many. Nearly all lie on cycles."""
    compounds, arcs = nodes // 2, []
    for reaction in range(compounds, nodes):
        common = by_rank(range(compounds // 20), 1, 2)
        main = [(reaction - compounds + step) % compounds for step in (0, random.randint(1, 3))]
        for before, after in [main, common] if random.random() < 0.4 else [main]:
            arcs += [(before, reaction), (reaction, after)]
    return ig.Graph(nodes, arcs, directed=True)


def citations(papers: int) -> ig.Graph:
    """Each paper cites a few recent ones, and some of what they cite. There is no cycle."""
    cited: list[set[int]] = [set()]
    for paper in range(1, papers):
        read = {max(paper - 1 - int(random.expovariate(8 / papers)), 0) for _ in range(random.randint(1, 4))}
        cited.append(read | {older for one in read for older in cited[one] if random.random() < 0.2})
    return ig.Graph(papers, [(paper, older) for paper, own in enumerate(cited) for older in own], directed=True)


def bow_tie(pages: int) -> ig.Graph:
    """Links between pages, with heavy tails both ways: a core, what leads to it, and what it leads to."""
    return ig.Graph.Static_Power_Law(pages, 3 * pages, 2.7, 2.1)


def trust(members: int) -> ig.Graph:
    """Members rate the active ones most, and half of all ratings are returned."""
    edges = ig.Graph.Static_Power_Law(members, 5 * members, 2.2).get_edgelist()
    arcs = [arc for u, v in edges for arc in random.choice([[(u, v)], [(v, u)], [(u, v), (v, u)]])]
    return ig.Graph(members, arcs, directed=True)


def streets(crossings: int) -> ig.Graph:
    """A town's grid with some streets missing, and a third of the rest one-way."""
    side = math.isqrt(crossings)
    edges = [edge for edge in ig.Graph.Lattice([side, side], circular=False).get_edgelist() if random.random() < 0.8]
    arcs = [arc for u, v in edges for arc in random.choice([[(u, v)], [(v, u)], *[[(u, v), (v, u)]] * 4])]
    return ig.Graph(side * side, arcs, directed=True)


def pollination(species: int) -> ig.Graph:
    """Two nested modes: every insect visits a plant, and the generalists of both meet most."""
    plants, insects = range(species // 4), range(species // 4, species)
    visitors = [*insects, *by_rank(insects, 0.8, 2 * species)]
    return ig.Graph(species, list(zip(by_rank(plants, 0.9, len(visitors)), visitors, strict=True)))


def authorship(nodes: int) -> ig.Graph:
    """Two sparse modes: each paper has a few authors, most of them from one group."""
    authors, edges = nodes // 2, []
    for paper in range(authors, nodes):
        group = random.randrange(0, authors - 10, 10)
        team = by_rank(range(group, group + 10), 1, random.randint(1, 4))
        edges += [(author if random.random() < 0.85 else random.randrange(authors), paper) for author in team]
    return ig.Graph(nodes, edges)


def flights(airports: int) -> ig.Graph:
    """Routes between hubs, whose traffic grows with both ends' size. A route's length is 1 over its traffic."""
    graph = ig.Graph.Static_Power_Law(airports, 6 * airports, 2.1)
    sizes = graph.degree()
    graph.es["length"] = [random.lognormvariate(0, 1) / math.sqrt(sizes[u] * sizes[v]) for u, v in graph.get_edgelist()]
    return graph


def messages(people: int) -> ig.Graph:
    """Counts of messages along arcs. Most are 1 or 2, so that many paths tie."""
    graph = trust(people)
    graph.es["length"] = [1 / int(random.paretovariate(1.5)) for _ in graph.es]
    return graph


def roads(crossings: int) -> ig.Graph:
    """One-way and two-way streets with their lengths."""
    graph = streets(crossings)
    graph.es["length"] = [random.uniform(50, 300) for _ in graph.es]
    return graph
