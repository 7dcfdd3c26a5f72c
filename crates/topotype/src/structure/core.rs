//! The core: the split by degree that best fits Borgatti and Everett's ideal.
//!
//! In the ideal, every pair within the core is tied and no pair within the periphery is. The fit is the correlation of
//! the network with that pattern; pairs from core to periphery are left out, as Borgatti and Everett advise.
//! Adding nodes in order of degree updates it in one pass over the edges.

use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};

/// A split of the nodes into core and periphery.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Split {
    /// The correlation with the ideal pattern; 0 where no split has a positive one.
    pub fit: f64,
    /// The core's nodes, from the highest degree down.
    pub core: Vec<Node>,
    /// The share of pairs within the core that are tied.
    pub core_density: f64,
    /// The share of pairs from core to periphery that are tied.
    pub cross_density: f64,
    /// The share of pairs within the periphery that are tied.
    pub periphery_density: f64,
}

/// The best core among those that hold every node of at least some degree, for symmetric lists.
///
/// Nodes of equal degree stay together, so their order changes nothing.
pub fn best_split(ties: &Adjacency) -> Split {
    let top = ties.degrees().max().unwrap_or(0);
    // For each degree: its nodes, and the edges whose higher end, and whose lower end, has it.
    let (mut nodes, mut touching, mut inside) = (vec![0u64; top + 1], vec![0u64; top + 1], vec![0u64; top + 1]);
    for node in ties.nodes() {
        let degree = ties.degree(node);
        let (mut lower, mut higher) = (0, 0);
        for &other in ties.neighbors(node) {
            lower += u64::from(ties.degree(other) < degree);
            higher += u64::from(ties.degree(other) > degree);
        }
        // Counted in halves: an edge between equals is seen from both ends.
        nodes[degree] += 1;
        touching[degree] += degree as u64 + lower - higher;
        inside[degree] += degree as u64 + higher - lower;
    }
    let pairs_among = |count: f64| count * (count - 1.0) / 2.0;
    let (all, edges) = (ties.node_count() as f64, ties.edge_count() as f64);
    let (mut size, mut touched, mut within) = (0.0, 0.0, 0.0);
    let (mut best, mut least_degree) = (Split::default(), usize::MAX);
    for degree in (1..=top).rev().filter(|&degree| nodes[degree] > 0) {
        size += nodes[degree] as f64;
        touched += touching[degree] as f64 / 2.0;
        within += inside[degree] as f64 / 2.0;
        let outer_pairs = pairs_among(all - size);
        let fit = correlation(pairs_among(size) + outer_pairs, pairs_among(size), within + edges - touched, within);
        if fit > best.fit {
            least_degree = degree;
            best = Split {
                fit,
                core: Vec::new(),
                core_density: ratio(within, pairs_among(size)),
                cross_density: ratio(touched - within, size * (all - size)),
                periphery_density: ratio(edges - touched, outer_pairs),
            };
        }
    }
    best.core = ties.nodes().filter(|&node| ties.degree(node) >= least_degree).collect();
    best.core.sort_by_key(|&node| std::cmp::Reverse(ties.degree(node)));
    best
}

/// Pearson's correlation of two yes-or-no properties of pairs, from the counts that have each and both.
fn correlation(pairs: f64, ideal: f64, tied: f64, both: f64) -> f64 {
    ratio(pairs * both - ideal * tied, (ideal * (pairs - ideal) * tied * (pairs - tied)).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;

    fn split(nodes: usize, pairs: &[[Node; 2]]) -> Split {
        best_split(&Adjacency::undirected(nodes, pairs, &Context::default()).unwrap())
    }

    #[test]
    fn a_clique_with_leaves_fits_perfectly() {
        let clique = (0..4).flat_map(|u| (0..u).map(move |v| [u, v]));
        let found = split(12, &clique.chain((4..12).map(|leaf| [leaf, leaf % 4])).collect::<Vec<_>>());
        assert_eq!((found.fit, found.core, found.cross_density), (1.0, vec![0, 1, 2, 3], 0.25));
    }

    #[test]
    fn even_degrees_give_no_core() {
        assert_eq!(split(5, &[[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]), Split::default());
        assert_eq!(split(0, &[]), Split::default());
    }
}
