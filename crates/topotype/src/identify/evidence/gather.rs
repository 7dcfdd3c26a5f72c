//! From measurements to evidence: each statistic of the network beside that of its chance samples.

use super::Evidence;
use super::cells::{agreement, boundary_strength, firmness, scores, shortcut_share};
use super::clustering::Clustering;
use super::degrees::{Spread, ranked_degrees};
use super::paths::{Paths, are_exact, pace};
use super::tasks::{Effort, Measured, Shape};
use crate::base::random::{derive, stream};
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::identify::chance::Chance;
use crate::identify::contrast::Contrast;
use crate::structure::cells::Partition;
use crate::structure::dimension::Balls;
use crate::{Context, Result};

/// The evidence, and what it says of each node.
pub struct Findings {
    pub evidence: Evidence,
    /// The partition of highest modularity.
    pub partition: Partition,
    pub firmness: Vec<f64>,
    pub core: Vec<Node>,
    pub balls: Balls,
}

/// Measures a network that has at least one edge.
pub fn gather(ties: &Adjacency, chance: &Chance, effort: Effort, seed: u64, context: &Context) -> Result<Findings> {
    let mut all = Measured::of(ties, chance, effort, derive(seed, 0), context)?;
    all.searches.sort_by(|a, b| b.modularity.total_cmp(&a.modularity));
    Ok(Findings {
        evidence: evidence(ties, chance, &all, seed),
        firmness: firmness(&all.searches[0], &all.searches[1..]),
        partition: all.searches.swap_remove(0),
        core: all.census.swap_remove(0).spread.split.core,
        balls: all.paths.swap_remove(0).balls,
    })
}

fn evidence(ties: &Adjacency, chance: &Chance, all: &Measured, seed: u64) -> Evidence {
    let (nodes, edges) = (ties.node_count(), ties.edge_count());
    let (census, searches, best) = (&all.census[0], &all.searches, &all.searches[0]);

    let shape = |runs: Vec<f64>, of: &dyn Fn(&Shape) -> Vec<f64>| {
        let noise = all.noise.iter().flat_map(|(shape, _)| of(shape));
        Contrast::new(&runs, all.rewired.iter().flat_map(of).collect(), noise.collect(), edges)
    };
    let closure =
        |of: fn(&Clustering) -> f64| shape(all.clustering.iter().map(of).collect(), &|s| vec![of(&s.clustering)]);
    let paths = |of: fn(&Paths) -> f64| shape(all.paths.iter().map(of).collect(), &|s| vec![of(&s.paths)]);
    let cells = |of: fn([f64; 2]) -> f64| {
        shape(searches.iter().map(scores).map(of).collect(), &|s| s.cells.iter().copied().map(of).collect())
    };
    let spread = |of: fn(&Spread) -> f64| {
        let noise = all.noise.iter().map(|(_, spread)| of(spread));
        Contrast::new(&[of(&census.spread)], all.scattered.iter().map(of).collect(), noise.collect(), edges)
    };

    let agreements = searches.iter().zip(searches.iter().cycle().skip(1)).map(|(a, b)| agreement(ties, a, b));
    let [least, median, root_ranked, most] = ranked_degrees(ties, [nodes - 1, nodes / 2, nodes.isqrt(), 0]);
    let (distance, rng) = (paths(|paths| paths.balls.mean_distance()), &mut stream(seed, 1));
    Evidence {
        nodes,
        edges,
        components: census.components,
        density: ratio(edges as f64, chance.pairs.count(nodes) as f64),
        two_mode: chance.pairs.is_two_mode(),
        clustering: closure(|clustering| clustering.mean),
        transitivity: closure(|clustering| clustering.transitivity),
        distance_estimated: !are_exact(ties),
        pace: paths(|paths| pace(&paths.balls)),
        skeleton_pace: paths(|paths| pace(&paths.skeleton)),
        junctions: all.paths[0].skeleton.reach(),
        dimension: paths(|paths| paths.balls.dimension()),
        ring_share: all.clustering[0].ring_share,
        ring_distance: distance.observed / (0.5 + nodes as f64 * nodes as f64 / (4.0 * edges as f64)),
        cells: best.sizes().iter().filter(|&&size| size > 1).count(),
        modularity: cells(|[modularity, _]| modularity),
        separation: cells(|[_, separation]| separation),
        stability: shape(agreements.collect(), &|s| Vec::from_iter(s.stability)),
        shortcuts: shortcut_share(ties, best, distance.observed, rng),
        boundary_strength: boundary_strength(ties, best, rng),
        distance,
        unevenness: spread(|spread| spread.unevenness),
        degrees: [least, median, most],
        hub_lead: most as f64 / root_ranked.max(1) as f64,
        core_fit: spread(|spread| spread.split.fit),
        heavy_tail_core_fit: census.heavy_tail_core_fit,
        core_nodes: census.spread.split.core.len(),
        core_ties: census.spread.split.core_ties,
        periphery_ties: census.spread.split.periphery_ties,
        cover: shape(vec![census.cover as f64], &|s| vec![s.cover as f64]),
    }
}
