//! The 18 measures that give Airoldi and Carley's 51 metrics. They ignore weights, and have a value on any network.

mod pairs;
mod work;

use crate::Result;
use crate::graph::{Need, Needs};
use crate::measure::findings::Findings;
use crate::measure::input::{Input, Shared};
use crate::measure::row::{EDGES_ALONE, Measure, Scope};
use crate::measure::value::Value;
use work::{FAMILIES, Family};

const ALONG_ARCS: Needs = Needs { direction: Need::IfPresent, ..EDGES_ALONE };

/// In the order of [`Family`].
pub const ROWS: &[Measure] = &[
    Measure {
        name: "degree",
        definition: "A node's neighbours over the n - 1 that it could have; if directed, its arcs in and out over 2(n - 1).",
        reference: "Freeman 1979",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::Degree),
    },
    Measure {
        name: "betweenness",
        definition: "A node's share of each ordered pair's shortest paths, summed, over (n - 1)(n - 2).",
        reference: "Freeman 1977",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::Betweenness),
    },
    Measure {
        name: "closeness",
        definition: "r² over (n - 1) times the sum of the distances to the r nodes that a node reaches.",
        reference: "Wasserman and Faust 1994",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::Closeness),
    },
    Measure {
        name: "inverse_closeness",
        definition: "The mean over the other nodes of 1 over the distance to them.",
        reference: "Marchiori and Latora 2000",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::InverseCloseness),
    },
    Measure {
        name: "eigenvector",
        definition: "A node's entry in the top eigenvector of the undirected view, at unit length.",
        reference: "Bonacich 1972",
        needs: EDGES_ALONE,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::Eigenvector),
    },
    Measure {
        name: "clustering",
        definition: "The share of pairs of a node's neighbours that are joined, in the undirected view.",
        reference: "Watts and Strogatz 1998",
        needs: EDGES_ALONE,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::Clustering),
    },
    Measure {
        name: "effective_size",
        definition: "A node's neighbours, less their redundancy with each other.",
        reference: "Burt 1992",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::EffectiveSize),
    },
    Measure {
        name: "constraint",
        definition: "How far a node's edges lead, directly or through others, to the same few neighbours.",
        reference: "Burt 1992",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| found(input, Family::Constraint),
    },
    Measure {
        name: "levels",
        definition: "The largest finite distance from a node.",
        reference: "Airoldi and Carley 2005",
        needs: ALONG_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| Ok(found(input, Family::Levels)?.counted()),
    },
    Measure {
        name: "triads",
        definition: "How many triangles a node is in, in the undirected view.",
        reference: "Airoldi and Carley 2005",
        needs: EDGES_ALONE,
        scope: Scope::Node,
        undefined: None,
        compute: |input| Ok(found(input, Family::Triads)?.counted()),
    },
    Measure {
        name: "global_efficiency",
        definition: "The mean over ordered pairs of 1 over their distance.",
        reference: "Latora and Marchiori 2001",
        needs: ALONG_ARCS,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::GlobalEfficiency),
    },
    Measure {
        name: "local_efficiency",
        definition: "The mean over nodes of the global efficiency among their neighbours, in the undirected view.",
        reference: "Latora and Marchiori 2001",
        needs: EDGES_ALONE,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::LocalEfficiency),
    },
    Measure {
        name: "efficiency",
        definition: "1 less the edges beyond a spanning forest, as a share of the most that the components could hold.",
        reference: "Krackhardt 1994",
        needs: EDGES_ALONE,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::Efficiency),
    },
    Measure {
        name: "connectedness",
        definition: "The share of pairs that lie in one weak component.",
        reference: "Krackhardt 1994",
        needs: EDGES_ALONE,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::Connectedness),
    },
    Measure {
        name: "hierarchy",
        definition: "The share of reachable pairs that are reachable one way only.",
        reference: "Krackhardt 1994",
        needs: ALONG_ARCS,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::Hierarchy),
    },
    Measure {
        name: "upper_boundedness",
        definition: "1 less the pairs with no least upper bound, as a share of the most that there could be.",
        reference: "Krackhardt 1994",
        needs: ALONG_ARCS,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::UpperBoundedness),
    },
    Measure {
        name: "average_distance",
        definition: "The mean distance over reachable pairs.",
        reference: "Watts and Strogatz 1998",
        needs: ALONG_ARCS,
        scope: Scope::Network,
        undefined: None,
        compute: |input| found(input, Family::AverageDistance),
    },
    Measure {
        name: "distance",
        definition: "The steps of a shortest path, for each reachable pair.",
        reference: "Airoldi and Carley 2005",
        needs: ALONG_ARCS,
        scope: Scope::Pair,
        undefined: None,
        compute: |input| found(input, Family::Distance),
    },
];

/// The findings of those that were asked for: they come from a few kernels that each serve several.
struct Together([Findings; FAMILIES]);

impl Shared for Together {
    fn compute(input: &Input<'_>) -> Result<Self> {
        work::find(input.graph, input, std::array::from_fn(|family| input.wants(ROWS[family].name))).map(Self)
    }
}

fn found(input: &Input<'_>, family: Family) -> Result<Findings> {
    Ok(input.shared::<Together>()?.0[family as usize].clone())
}

/// The average distance of the undirected view, for a measure that builds on it.
pub fn undirected_average_distance(input: &Input<'_>) -> Result<Value> {
    let family = Family::AverageDistance;
    if input.wants(ROWS[family as usize].name) && !input.graph.is_directed() {
        return Ok(found(input, family)?.values[0]);
    }
    let only = std::array::from_fn(|other| other == family as usize);
    Ok(work::find(&input.graph.undirected(), input, only)?[family as usize].values[0])
}
