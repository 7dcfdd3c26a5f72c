//! Measures that use the edges' weights.

use crate::Result;
use crate::algo::communities::weighted_louvain_of_arcs;
use crate::algo::sample::{mean_and_error, sample_hint};
use crate::algo::weighted::{self, Found, Paths, Reach};
use crate::base::stats::ratio;
use crate::graph::{Need, Needs, Node};
use crate::measure::findings::{Findings, MEAN, over_nodes};
use crate::measure::input::{Input, Shared};
use crate::measure::row::{EDGES_ALONE, Measure, Scope};
use crate::measure::value::{Uncertainty, Value};

const WEIGHTS: Needs = Needs { weights: Need::Required, ..EDGES_ALONE };
const WEIGHTED_ARCS: Needs = Needs { direction: Need::IfPresent, ..WEIGHTS };
const BETWEENNESS: &str = "weighted_betweenness";
/// The searches' steps of progress.
const STEPS: usize = 1 << 30;

pub const ROWS: &[Measure] = &[
    Measure {
        name: "strength",
        definition: "The sum of the strengths of a node's edges, both in and out.",
        reference: "Barrat et al. 2004",
        needs: WEIGHTED_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| Ok(Findings::of_nodes(weighted::strength(input.graph)?)),
    },
    Measure {
        name: "weighted_clustering",
        definition: "Clustering in which a triangle counts for the geometric mean of its strengths, over the largest.",
        reference: "Onnela et al. 2005; Fagiolo 2007",
        needs: WEIGHTED_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| Ok(Findings::of_nodes(weighted::clustering(input.graph, input.context)?)),
    },
    Measure {
        name: BETWEENNESS,
        definition: "Betweenness over the paths of least length.",
        reference: "Brandes 2001",
        needs: WEIGHTED_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| Ok(input.shared::<Searches>()?.betweenness.clone()),
    },
    Measure {
        name: "weighted_closeness",
        definition: "Closeness over the paths of least length.",
        reference: "Wasserman and Faust 1994; Newman 2001",
        needs: WEIGHTED_ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: closeness,
    },
    Measure {
        name: "weighted_average_distance",
        definition: "The mean over reachable pairs of the least length of a path.",
        reference: "Rubinov and Sporns 2010",
        needs: WEIGHTED_ARCS,
        scope: Scope::Network,
        undefined: None,
        compute: average_distance,
    },
    Measure {
        name: "weighted_global_efficiency",
        definition: "The mean over ordered pairs of 1 over the least length of a path.",
        reference: "Latora and Marchiori 2001",
        needs: WEIGHTED_ARCS,
        scope: Scope::Network,
        undefined: None,
        compute: global_efficiency,
    },
    Measure {
        name: "weighted_modularity",
        definition: "The highest modularity of the strengths that one run of the Louvain method finds.",
        reference: "Newman 2004; Leicht and Newman 2008; Blondel et al. 2008",
        needs: WEIGHTED_ARCS,
        scope: Scope::Network,
        undefined: Some("without edges"),
        compute: modularity,
    },
];

/// The shortest paths from every node, or from a sample.
struct Searches {
    sources: Vec<Node>,
    /// For each source.
    reach: Vec<Reach>,
    /// Empty unless it is wanted.
    betweenness: Findings,
}

impl Shared for Searches {
    fn compute(input: &Input<'_>) -> Result<Self> {
        let Input { graph, sample, context, .. } = *input;
        graph.require_positive_weights()?;
        let (nodes, between) = (graph.node_count(), input.wants(BETWEENNESS));
        let sources = sample.map_or_else(|| graph.adjacency().nodes().collect(), |sample| sample.draw(nodes));
        let stage = context.stage_with_hint("weighted paths", STEPS, sample.is_none().then(sample_hint));
        let paths = Paths::new(graph, sources.len(), context)?;
        let search = |part: &[Node]| {
            let steps = STEPS as f64 * part.len() as f64 / sources.len() as f64;
            paths.search(part, between, &|share| stage.advance((share * steps) as usize), context)
        };
        if sample.is_none() {
            let found = search(&sources)?;
            return Ok(Self { betweenness: Findings::of_nodes(found.betweenness()), reach: found.reach, sources });
        }
        let (first, second) = sources.split_at(sources.len() / 2);
        let (Found { mut reach, scores }, rest) = (search(first)?, search(second)?);
        reach.extend(rest.reach);
        let mut betweenness = Findings::default();
        if between {
            betweenness = Findings::of_sampled_betweenness([&scores, &rest.scores], [first.len(), second.len()]);
            let others = (nodes - 1) as f64;
            let passed: Vec<f64> = reach.iter().map(|reach| ratio(reach.passed, others * (others - 1.0))).collect();
            betweenness.values[MEAN] = over_nodes(&passed, nodes)[MEAN];
        }
        Ok(Self { sources, reach, betweenness })
    }
}

fn closeness(input: &Input<'_>) -> Result<Findings> {
    let (searches, nodes) = (input.shared::<Searches>()?, input.graph.node_count());
    let closeness = |reach: &Reach| ratio(f64::from(reach.nodes).powi(2), (nodes - 1) as f64 * reach.total);
    let (values, mut per_node) = (Vec::from_iter(searches.reach.iter().map(closeness)), vec![f64::NAN; nodes]);
    searches.sources.iter().zip(&values).for_each(|(&source, &value)| per_node[source as usize] = value);
    Ok(Findings { values: over_nodes(&values, nodes), per_node, ..Findings::default() })
}

fn average_distance(input: &Input<'_>) -> Result<Findings> {
    let Searches { reach, .. } = &*input.shared()?;
    let mean = weighted::mean_of(reach);
    if input.sample.is_none() {
        return Ok(Findings::of_network(mean));
    }
    // It is a ratio of sums over sources, whose error comes from each source's residual.
    let pairs: f64 = reach.iter().map(|reach| f64::from(reach.nodes)).sum();
    let residuals: Vec<f64> = reach.iter().map(|reach| reach.total - mean * f64::from(reach.nodes)).collect();
    let error = mean_and_error(&residuals, input.graph.node_count()).1 * reach.len() as f64;
    Ok(Findings::of_network(Value::estimate(mean, (pairs > 0.0).then(|| error / pairs))))
}

fn global_efficiency(input: &Input<'_>) -> Result<Findings> {
    let (searches, nodes) = (input.shared::<Searches>()?, input.graph.node_count());
    let means: Vec<f64> = searches.reach.iter().map(|reach| ratio(reach.inverses, (nodes - 1) as f64)).collect();
    Ok(Findings::of_network(over_nodes(&means, nodes)[MEAN]))
}

fn modularity(input: &Input<'_>) -> Result<Findings> {
    if input.graph.edge_count() == 0 {
        return Ok(Findings::of_network(f64::NAN));
    }
    let partition = weighted_louvain_of_arcs(input.graph, &mut input.rng(), input.context)?;
    Ok(Findings::of_random_run(partition.modularity, Uncertainty::LowerBound))
}
