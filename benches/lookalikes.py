"""Can a classifier tell networks from their look-alikes? `python benches/lookalikes.py FILE...`, with 20 files or more.

The test is Bläsius et al.'s (2018). It uses statistics that no look-alike is steered to, and 50% is perfect.
"""

import sys

import igraph as ig
import numpy as np
from scipy.sparse import diags
from scipy.sparse.linalg import eigsh
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import GroupKFold, cross_val_score

import topotype

FOLDS = 10
PROBES = 32


def statistics(network: topotype.Graph) -> dict[str, float]:
    """The spectrum, motifs, rich club, cores and robustness of the largest component."""
    graph = ig.Graph(network.node_count, network.edges().tolist()).simplify().connected_components().giant()
    nodes, degrees, matrix = graph.vcount(), np.array(graph.degree()), graph.get_adjacency_sparse().astype(float)
    (second, first), vectors = eigsh(matrix, k=2, which="LA", tol=1e-4, v0=degrees.astype(float) + np.arange(nodes) % 3)
    shared = np.asarray((matrix @ matrix)[tuple(np.transpose(graph.get_edgelist()))]).ravel()
    hubs = np.argsort(-degrees, kind="stable")
    found = {
        "first eigenvalue": first / degrees.mean(),
        "second eigenvalue": second / first,
        "localisation": np.log(nodes * (vectors[:, 1] ** 4).sum()),
        "diamonds": np.log1p((shared * (shared - 1)).mean()),
        "top degree": degrees.max() / degrees.mean(),
        "deepest core": max(graph.coreness()) / degrees.mean(),
        "cut nodes": len(graph.articulation_points()) / nodes,
        "twin nodes": 1 - len(set(map(tuple, graph.get_adjlist()))) / nodes,
        "constraint": np.mean(graph.constraint()),
        "left without hubs": max(graph.induced_subgraph(hubs[nodes // 10 :].tolist()).components().sizes()) / nodes,
    }
    for one_in in (5, 20):
        club = graph.induced_subgraph(hubs[: max(3, nodes // one_in)].tolist())
        found[f"rich club of 1 in {one_in}"] = club.ecount() / graph.ecount()
    step = diags(degrees**-0.5) @ matrix @ diags(degrees**-0.5)
    walked = probes = np.random.default_rng(1).choice([-1.0, 1.0], (nodes, PROBES))
    for steps in range(1, 33):
        walked = step @ walked
        if steps in {4, 8, 16, 32}:
            found[f"returns after {steps} steps"] = (probes * walked).mean()
    return found


def main(paths: list[str]) -> None:
    """Prints each statistic's median miss, and how often the classifier is right."""
    rows = []
    for network in map(topotype.read, paths):
        rows += [statistics(network), statistics(topotype.fit(network).sample(seed=1))]
    table, place = np.array([list(row.values()) for row in rows]), np.arange(len(rows))
    real, fitted = table[::2], table[1::2]
    for name, miss in zip(rows[0], np.median((fitted - real) / (np.abs(real) + 1e-9), axis=0), strict=True):
        print(f"{name}: {miss:+.0%}")
    forest = ExtraTreesClassifier(300, random_state=1)
    right = cross_val_score(forest, table, place % 2, groups=place // 2, cv=GroupKFold(FOLDS)).mean()
    print(f"Told apart in {right:.0%} of {len(paths)} pairs")


if __name__ == "__main__":
    if len(sys.argv) <= 2 * FOLDS:
        sys.exit(__doc__)
    main(sys.argv[1:])
