"""How walks of your own networks agree with `identify` and with the true values.

    python benches/walks_real.py FILE...

Each network whose largest component has over 250 nodes gets 10 walks at each budget. A walk contradicts `identify`
if it gives 80% or more to a type that is neither `identify`'s closest nor one of the traits that it finds.
"""

import sys
from collections import defaultdict
from statistics import mean

import networkx as nx

import topotype

BUDGETS = (25, 250)
WALKS = 10


def marks(graph: topotype.Graph) -> dict[int, list[dict[str, float]]]:
    """How each walk did, by budget; nothing if a walk could see the whole component."""
    whole = graph.to_networkx().to_undirected()
    component = whole.subgraph(max(nx.connected_components(whole), key=len)).copy()
    if len(component) <= max(BUDGETS):
        return {}
    truths = {
        "mean_degree": 2 * component.size() / len(component),
        "clustering": topotype.metrics(component, only=["clustering_mean"])["clustering_mean"],
        "size_if_well_mixed": len(component),
    }
    verdict = topotype.identify(graph)

    def mark(found: topotype.Walk) -> dict[str, float]:
        agrees, belief = found.closest == verdict.closest, found.probabilities[found.closest]
        contradicts = belief >= 0.8 and not agrees and not verdict.traits[found.closest]["present"]
        intervals = {name: found.estimates[name]["interval"] for name in truths}
        covers = {name: low <= truths[name] <= (high or float("inf")) for name, (low, high) in intervals.items()}
        return {"agrees": agrees, "sure": belief, "contradicts": contradicts, **covers}

    return {budget: [mark(topotype.walk(graph, budget=budget, seed=s)) for s in range(WALKS)] for budget in BUDGETS}


def main() -> None:
    walks = defaultdict(list)
    for path in sys.argv[1:]:
        for budget, found in marks(topotype.read(path)).items():
            walks[budget] += found
    for budget, found in walks.items():
        shares = ", ".join(f"{name} {mean(mark[name] for mark in found):.1%}" for name in found[0])
        print(f"{budget} queries on {len(found) // WALKS} networks: {shares}")


if __name__ == "__main__":
    main()
