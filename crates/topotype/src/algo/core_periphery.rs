//! The core: the split by degree that best fits Borgatti and Everett's (2000) ideal.
//!
//! In the ideal, every pair within the core is joined and no pair within the periphery is. The fit is the correlation of
//! the network with that pattern; pairs from core to periphery are left out, as Borgatti and Everett advise.
//! Adding nodes in order of degree updates it in one pass over the edges.

use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};

/// A split of the nodes into core and periphery.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// The correlation with the ideal pattern; 0 where no split has a positive one.
    pub fit: f64,
    /// The core's nodes.
    pub core: Vec<Node>,
    /// The share of the edges with both ends in the core.
    pub core_edges: f64,
    /// The share of the edges with neither end in the core.
    pub periphery_edges: f64,
}

/// The best core among those that hold every node of at least some degree.
///
/// Nodes of equal degree stay together, so their order changes nothing. It takes O(n + m).
///
/// ```
/// # use topotype::{Context, Graph, algo::core_periphery};
/// # let context = Context::default();
/// let graph = Graph::from_edges(6, &[[0, 1], [1, 2], [0, 2], [0, 3], [1, 4], [2, 5]], false, &context)?;
/// assert_eq!(core_periphery::best_split(graph.adjacency()).core, [0, 1, 2]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn best_split(adjacency: &Adjacency) -> Split {
    best_split_of(&Vec::from_iter(adjacency.degrees()), &adjacency.edge_list())
}

/// The same from each node's degree and a list of the edges, which spares a null sample the making of its lists.
pub(crate) fn best_split_of(degrees: &[usize], pairs: &[[Node; 2]]) -> Split {
    let pairs_among = |count: f64| count * (count - 1.0) / 2.0;
    let (nodes, edges) = (degrees.len() as f64, pairs.len() as f64);
    let (mut size, mut touched, mut within) = (0.0, 0.0, 0.0);
    let mut best = Split { fit: 0.0, core: Vec::new(), core_edges: 0.0, periphery_edges: 1.0 };
    let mut least_degree = usize::MAX;
    for (degree, tier) in tiers(degrees, pairs).iter().enumerate().skip(1).rev().filter(|(_, tier)| tier.nodes > 0) {
        size += tier.nodes as f64;
        touched += tier.higher_ends as f64;
        within += tier.lower_ends as f64;
        let pairs = pairs_among(size) + pairs_among(nodes - size);
        let fit = correlation(pairs, pairs_among(size), within + edges - touched, within);
        if fit > best.fit {
            least_degree = degree;
            best = Split { fit, core_edges: within / edges, periphery_edges: 1.0 - touched / edges, ..best };
        }
    }
    Split { core: (0..degrees.len() as Node).filter(|&node| degrees[node as usize] >= least_degree).collect(), ..best }
}

/// The nodes of one degree.
#[derive(Clone, Default)]
struct Tier {
    nodes: usize,
    /// The edges whose end of higher degree is here: the core touches them once it takes in this tier.
    higher_ends: usize,
    /// The edges whose end of lower degree is here: the core then holds them.
    lower_ends: usize,
}

fn tiers(degrees: &[usize], pairs: &[[Node; 2]]) -> Vec<Tier> {
    let mut tiers = vec![Tier::default(); degrees.iter().max().unwrap_or(&0) + 1];
    degrees.iter().for_each(|&degree| tiers[degree].nodes += 1);
    for &[u, v] in pairs {
        let (first, second) = (degrees[u as usize], degrees[v as usize]);
        tiers[first.max(second)].higher_ends += 1;
        tiers[first.min(second)].lower_ends += 1;
    }
    tiers
}

/// Pearson's correlation of two yes-or-no properties of pairs, from the counts that have each and both.
fn correlation(pairs: f64, ideal: f64, joined: f64, both: f64) -> f64 {
    ratio(pairs * both - ideal * joined, (ideal * (pairs - ideal) * joined * (pairs - joined)).sqrt())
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
        assert_eq!(found, Split { fit: 1.0, core: vec![0, 1, 2, 3], core_edges: 6.0 / 14.0, periphery_edges: 0.0 });
    }

    #[test]
    fn even_degrees_give_no_core() {
        let none = Split { fit: 0.0, core: Vec::new(), core_edges: 0.0, periphery_edges: 1.0 };
        assert_eq!(split(5, &[[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]), none);
        assert_eq!(split(0, &[]), none);
    }
}
