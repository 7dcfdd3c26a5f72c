//! Evidence from the degrees, and from the core that they pick out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::algo::core_periphery::{Split, best_split_of};
use crate::base::stats::{mean, ratio, tally};
use crate::generate::Spec;
use crate::graph::{Adjacency, Node};
use crate::identify::contrast::Contrast;
use crate::{Context, Result};

/// What is set against samples that keep only the size.
pub struct Spread {
    /// The squared coefficient of variation of the degrees.
    pub degree_cv2: f64,
    /// The same within each mode of a two-mode network; 0 in any other.
    pub mode_cv2: [f64; 2],
    pub split: Split,
}

impl Spread {
    pub fn of(nodes: usize, edges: &[[Node; 2]], sides: Option<&[bool]>) -> Self {
        let mut degrees = vec![0; nodes];
        edges.as_flattened().iter().for_each(|&end| degrees[end as usize] += 1);
        let within = |sides| [false, true].map(|side| cv2(mode_degrees(degrees.iter().copied(), sides, side)));
        Self {
            degree_cv2: cv2(degrees.iter().copied()),
            mode_cv2: sides.map(within).unwrap_or_default(),
            split: best_split_of(&degrees, edges),
        }
    }
}

/// The degrees within one mode of a two-mode network.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ModeDegrees {
    /// How many nodes the mode has.
    pub nodes: usize,
    /// The squared coefficient of variation of their degrees.
    pub degree_cv2: Contrast,
    /// Their least, median and largest degree.
    pub degrees: [usize; 3],
    /// The largest degree over that of the node ranked √n.
    pub hub_lead: f64,
}

impl ModeDegrees {
    /// From the degrees of a mode, which in a one-mode network is all the nodes, and their CV² against the null.
    pub(super) fn of(degrees: impl Iterator<Item = usize> + Clone, degree_cv2: Contrast) -> Self {
        let nodes = degrees.clone().count();
        let [least, median, root_ranked, most] = ranked_degrees(degrees, [nodes - 1, nodes / 2, nodes.isqrt(), 0]);
        Self { nodes, degree_cv2, degrees: [least, median, most], hub_lead: most as f64 / root_ranked.max(1) as f64 }
    }
}

/// The degrees of the nodes on one side.
pub fn mode_degrees(
    degrees: impl Iterator<Item = usize> + Clone,
    sides: &[bool],
    side: bool,
) -> impl Iterator<Item = usize> + Clone {
    degrees.zip(sides).filter(move |&(_, &own)| own == side).map(|(degree, _)| degree)
}

fn cv2(degrees: impl Iterator<Item = usize>) -> f64 {
    let add = |[nodes, total, squares]: [usize; 3], degree| [nodes + 1, total + degree, squares + degree * degree];
    let [nodes, total, squares] = degrees.fold([0; 3], add).map(|sum| sum as f64);
    (ratio(squares * nodes, total * total) - 1.0).max(0.0)
}

/// For each rank, the degree that so many nodes come before, from the highest down; 0 past the last node.
pub fn ranked_degrees<const N: usize>(degrees: impl Iterator<Item = usize>, ranks: [usize; N]) -> [usize; N] {
    let mut at_least = tally(degrees);
    (1..at_least.len()).rev().for_each(|degree| at_least[degree - 1] += at_least[degree]);
    ranks.map(|rank| at_least.partition_point(|&nodes| nodes > rank).saturating_sub(1))
}

/// How many nodes it takes to touch every edge, by a greedy choice.
///
/// From the lowest degree up, each node that is still free stays out of the cover and puts its neighbours in.
pub fn cover(adjacency: &Adjacency) -> usize {
    let mut by_degree = vec![Vec::new(); adjacency.degrees().max().unwrap_or(0) + 1];
    adjacency.nodes().for_each(|node| by_degree[adjacency.degree(node)].push(node));
    let mut covered = vec![false; adjacency.node_count()];
    for &node in by_degree.iter().flatten() {
        if !covered[node as usize] {
            adjacency.neighbors(node).iter().for_each(|&other| covered[other as usize] = true);
        }
    }
    covered.iter().filter(|&&covered| covered).count()
}

/// The mean core fit of `samples` networks of this size whose degrees follow a power law up to as large a hub.
///
/// It is a function of three counts, so its seeds are fixed: the user's seed should not move a cut-off.
pub fn heavy_tail_fit(adjacency: &Adjacency, samples: usize, context: &Context) -> Result<f64> {
    let (nodes, ends) = (adjacency.node_count() as f64, adjacency.entry_count() as f64);
    // Node i has the weight i^-slope. The first node's partners are what its ends leave once repeats are merged.
    let top_degree = |slope: f64| {
        let total = 1.0 + ((nodes + 0.5).powf(1.0 - slope) - 1.5f64.powf(1.0 - slope)) / (1.0 - slope);
        -nodes * (-ends / total / nodes).exp_m1()
    };
    let largest = adjacency.degrees().max().unwrap_or(0) as f64;
    let slope = (2..100).map(|step| f64::from(step) / 100.0).find(|&slope| top_degree(slope) >= largest);
    let spec = Spec::new("scale-free-static").with("nodes", nodes).with("edges", ends / 2.0);
    let spec = spec.with("exponent", 1.0 + 1.0 / slope.unwrap_or(1.0));
    let fit = |sample| {
        let edges = spec.pieces(sample, context)?.1.concat();
        Ok(Spread::of(adjacency.node_count(), &edges, None).split.fit)
    };
    Ok(mean(&context.map(0..samples as u64, fit)?))
}
