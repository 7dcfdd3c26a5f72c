//! From measurements to evidence: each statistic of the network beside that of its null samples.

use std::sync::LazyLock;

use super::Evidence;
use super::clustering::Clustering;
use super::communities::{EXCESS_MODULARITY, boundary_strength, counts, membership_stability, scores, settled};
use super::cycles::Cycles;
use super::degrees::{ModeDegrees, Spread, mode_degrees};
use super::paths::{are_exact, scaled_distance};
use super::shortcuts::Shortcuts;
use super::tasks::{Effort, Measured, Structure};
use crate::algo::communities::Partition;
use crate::algo::dimension::Balls;
use crate::base::random::{derive, stream};
use crate::base::stats::{mean, ratio};
use crate::graph::{Adjacency, Components, Node};
use crate::identify::contrast::Contrast;
use crate::identify::nulls::Nulls;
use crate::identify::traits::{SIGNIFICANT_Z, judge};
use crate::{Context, Graph, Result, Topology};

/// About how many simple steps the last comparisons take for each end of an edge.
const STEPS_PER_ENTRY: usize = 8;

/// The evidence, and what it says of each node.
pub struct Findings {
    pub evidence: Evidence,
    /// How many null samples it rests on.
    pub samples: usize,
    /// The partition of highest modularity.
    pub partition: Partition,
    pub membership_stability: Vec<f64>,
    pub core: Vec<Node>,
    pub balls: Balls,
}

/// Measures a network that has at least one edge.
pub fn gather(graph: &Graph, nulls: &Nulls, effort: Effort, seed: u64, context: &Context) -> Result<Findings> {
    let adjacency = graph.adjacency();
    // Only the rewirings wait for these.
    let components = LazyLock::new(|| Components::of(adjacency));
    let pieces = || components.iter().filter(|members| members.len() > 1).count();
    let mut all = Measured::default();
    all.add(graph, pieces, nulls, effort, derive(seed, 0), context)?;
    let top_scores: Vec<_> = all.searches.iter().map(|search| scores(&search.top)).collect();
    let modularity = |scores: &[[f64; 2]]| mean(&scores.iter().map(|[modularity, _]| *modularity).collect::<Vec<_>>());
    let rewired_scores: Vec<_> = all.rewired.iter().flat_map(|structure| structure.communities.clone()).collect();
    let faint = modularity(&top_scores) - modularity(&rewired_scores) < EXCESS_MODULARITY;
    let sized = &context.sized_for(STEPS_PER_ENTRY * adjacency.entry_count());
    let (mut partitions, agreements) = settled(adjacency, std::mem::take(&mut all.searches), faint, sized)?;
    let (boundary_strength, membership_stability) = sized.both(
        || Ok(boundary_strength(adjacency, &partitions[0], &mut stream(seed, 1))),
        || Ok(membership_stability(&partitions[0], &partitions[1..])),
    )?;
    let found = Communities { best: &partitions[0], top_scores, agreements, boundary_strength };
    let compare = |all: &Measured| evidence(adjacency, &components, nulls, all, &found);
    let mut evidence = compare(&all);
    let shortcuts = Shortcuts::of(adjacency, &partitions[0], &evidence, derive(seed, 2), sized)?;
    evidence.shortcuts = shortcuts;
    if effort.samples_if_random > effort.samples && judge(&evidence)[&Topology::Random].present {
        all.add(graph, pieces, nulls, effort.with_samples(effort.samples_if_random), derive(seed, 0), context)?;
        evidence = Evidence { shortcuts, ..compare(&all) };
    }
    Ok(Findings {
        samples: all.rewired.len(),
        evidence,
        membership_stability,
        partition: partitions.swap_remove(0),
        core: all.census.swap_remove(0).spread.split.core,
        balls: all.balls.swap_remove(0),
    })
}

/// The mode whose degrees exceed a random network's CV² by most, among those that do so significantly if any does.
fn most_uneven(modes: &[ModeDegrees]) -> Option<&ModeDegrees> {
    let is_significant = |mode: &ModeDegrees| mode.degree_cv2.z >= SIGNIFICANT_Z;
    modes.iter().max_by(|a, b| {
        is_significant(a).cmp(&is_significant(b)).then(a.degree_cv2.gap().total_cmp(&b.degree_cv2.gap()))
    })
}

/// What the searches in the network itself found.
struct Communities<'a> {
    best: &'a Partition,
    top_scores: Vec<[f64; 2]>,
    agreements: Vec<f64>,
    boundary_strength: f64,
}

fn evidence(
    adjacency: &Adjacency,
    components: &Components,
    nulls: &Nulls,
    all: &Measured,
    Communities { best, top_scores, agreements, boundary_strength }: &Communities<'_>,
) -> Evidence {
    let (nodes, edges, census) = (adjacency.node_count(), adjacency.edge_count(), &all.census[0]);

    let structure = |runs: Vec<f64>, of: &dyn Fn(&Structure) -> Vec<f64>| {
        let noise = all.noise.iter().flat_map(|(structure, _)| of(structure));
        Contrast::new(&runs, all.rewired.iter().flat_map(of).collect(), noise.collect(), edges)
    };
    let closure =
        |of: fn(&Clustering) -> f64| structure(all.clustering.iter().map(of).collect(), &|s| vec![of(&s.clustering)]);
    let paths = |of: fn(&Balls) -> f64| structure(all.balls.iter().map(of).collect(), &|s| vec![of(&s.balls)]);
    let searched = |of: fn([f64; 2]) -> f64| {
        structure(top_scores.iter().copied().map(of).collect(), &|s| s.communities.iter().copied().map(of).collect())
    };
    let spread = |of: &dyn Fn(&Spread) -> f64| {
        let noise = all.noise.iter().map(|(_, spread)| of(spread));
        Contrast::new(&[of(&census.spread)], all.scattered.iter().map(of).collect(), noise.collect(), edges)
    };
    let width = |(balls, cycles): (&Balls, &Cycles)| cycles.length.map(|length| scaled_distance(balls) / length);
    let widths: Vec<f64> = all.balls.iter().cycle().zip(&all.cycles).filter_map(width).collect();

    let whole = ModeDegrees::of(adjacency.degrees(), spread(&|spread| spread.degree_cv2));
    let mode = |sides, side: bool| {
        ModeDegrees::of(
            mode_degrees(adjacency.degrees(), sides, side),
            spread(&|spread| spread.mode_cv2[usize::from(side)]),
        )
    };
    let modes = nulls.pairs.sides().map_or_else(Vec::new, |sides| vec![mode(sides, false), mode(sides, true)]);
    let ModeDegrees { degree_cv2, hub_lead, .. } = most_uneven(&modes).unwrap_or(&whole).clone();
    let (distance, [communities, minor_communities]) = (paths(Balls::mean_distance), counts(best));
    let (pairs, split) = (nulls.pairs.count(nodes), &census.spread.split);
    let with_edges = adjacency.degrees().filter(|&degree| degree > 0).count();
    Evidence {
        nodes,
        edges,
        components: components.count(),
        largest_component: ratio(components.largest().len() as f64, with_edges as f64),
        non_edges: pairs.saturating_sub(edges),
        density: ratio(edges as f64, pairs as f64),
        two_mode: nulls.pairs.is_two_mode(),
        clustering: closure(|clustering| clustering.mean),
        squares: structure(all.cycles.iter().map(|cycles| cycles.squares).collect(), &|s| vec![s.cycles.squares]),
        transitivity: closure(|clustering| clustering.transitivity),
        distance_estimated: !are_exact(adjacency),
        scaled_distance: paths(scaled_distance),
        width: (!widths.is_empty()).then(|| structure(widths, &|s| Vec::from_iter(width((&s.balls, &s.cycles))))),
        shortcuts: None,
        dimension: paths(Balls::dimension),
        ring_share: all.clustering[0].ring_share,
        ring_distance: distance.observed / (0.5 + nodes as f64 * nodes as f64 / (4.0 * edges as f64)),
        communities,
        minor_communities,
        modularity: searched(|[modularity, _]| modularity),
        separation: searched(|[_, separation]| separation),
        settled_separation: scores(best)[1],
        stability: structure(agreements.clone(), &|s| Vec::from_iter(s.stability)),
        boundary_strength: *boundary_strength,
        distance,
        degree_cv2,
        degrees: whole.degrees,
        hub_lead,
        modes,
        core_fit: (!split.core.is_empty()).then(|| spread(&|spread| spread.split.fit)),
        heavy_tail_core_fit: census.heavy_tail_core_fit,
        core_nodes: split.core.len(),
        core_edges: split.core_edges,
        periphery_edges: split.periphery_edges,
        cover: structure(vec![census.cover as f64], &|s| vec![s.cover as f64]),
    }
}
