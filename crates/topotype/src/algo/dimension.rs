//! The dimension of a network, from how fast its balls grow.
//!
//! In d dimensions, doubling a ball's radius multiplies its nodes by 2^d: 2 on a ring, 4 on a road map. In a small
//! world, balls grow exponentially, and the figure rises without limit as the network grows.

use super::distances::{check_sources, distance_counts_of_each};
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// The share of a component that the larger ball holds: beyond it, the boundary slows all growth.
const OUTER_SHARE: f64 = 1.0 / 3.0;
/// A graph is long and thin if no distance from a node holds more than one node in this many.
const THIN: usize = 48;

/// The mean ball around a node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Balls {
    /// The mean number of nodes within each distance, from 0.
    pub sizes: Vec<f64>,
}

impl Balls {
    /// The mean of the balls around these nodes, in O(m) for each at most. Shanker (2007) defines a dimension by them.
    ///
    /// ```
    /// # use topotype::{Context, Graph, algo::dimension::Balls};
    /// # let context = Context::default();
    /// let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
    /// assert_eq!(Balls::around(graph.adjacency(), &[0, 1], &context)?.sizes, [1.0, 2.5, 3.0]);
    /// # Ok::<(), topotype::Error>(())
    /// ```
    pub fn around(adjacency: &Adjacency, sources: &[Node], context: &Context) -> Result<Self> {
        Ok(Self::around_each(adjacency, &[sources], context)?.swap_remove(0))
    }

    /// The same for each of several sets of sources, in less time than one by one.
    pub(crate) fn around_each(adjacency: &Adjacency, sets: &[&[Node]], context: &Context) -> Result<Vec<Self>> {
        sets.iter().try_for_each(|sources| check_sources(adjacency, sources))?;
        let mut counts = Vec::new();
        while let Some(sources) = sets.get(counts.len()) {
            match thin_counts(adjacency, sources, context)? {
                Some(thin) => counts.push(thin),
                None => counts.extend(distance_counts_of_each(adjacency, &sets[counts.len()..], context)?),
            }
        }
        Ok(counts.iter().zip(sets).map(|(counts, sources)| Self::from_counts(counts, sources.len())).collect())
    }

    /// From the number of nodes at each distance from `sources` nodes. The count at distance 0 is not read.
    fn from_counts(counts: &[u64], sources: usize) -> Self {
        let mut sizes = vec![1.0];
        for &count in counts.iter().skip(1).take_while(|&&count| count > 0) {
            sizes.push(sizes[sizes.len() - 1] + count as f64 / sources as f64);
        }
        Self { sizes }
    }

    /// The mean size of a source's component.
    pub fn reach(&self) -> f64 {
        self.sizes[self.sizes.len() - 1]
    }

    /// The mean distance between connected nodes.
    pub fn mean_distance(&self) -> f64 {
        ratio(self.sizes.iter().map(|size| self.reach() - size).sum(), self.reach() - 1.0)
    }

    /// The base-2 logarithm of the ball that holds a third of the component, over the ball of half its radius.
    pub fn dimension(&self) -> f64 {
        // A ball of r steps is taken to end at r + 1/2, and to grow as a power in between.
        let curve: Vec<_> =
            (0..).zip(&self.sizes).map(|(r, size)| [(f64::from(r) + 0.5).log2(), size.log2()]).collect();
        let along = |from: usize, at: f64| {
            let Some([near, far]) = curve.array_windows().find(|[_, far]| far[from] >= at) else { return 0.0 };
            let to = 1 - from;
            near[to] + (far[to] - near[to]) * ratio(at - near[from], far[from] - near[from])
        };
        let outer = (self.reach() * OUTER_SHARE).log2();
        (outer - along(0, along(1, outer) - 1.0)).max(0.0)
    }
}

/// The nodes at each distance from the sources, by a plain search from each, unless the first finds a thick graph.
///
/// Searches that run together save time only where they reach a node at the same step, and on a map they seldom do.
fn thin_counts(adjacency: &Adjacency, sources: &[Node], context: &Context) -> Result<Option<Vec<u64>>> {
    let (mut counts, mut widest) = (Vec::new(), adjacency.node_count() / THIN);
    let (mut seen, mut queue) = (vec![false; adjacency.node_count()], vec![0; adjacency.node_count() + 1]);
    for &source in sources {
        context.check()?;
        (seen[source as usize], queue[0]) = (true, source);
        let (mut level, mut end, mut distance) = (0..1, 1, 0);
        while !level.is_empty() {
            counts.resize(counts.len().max(distance + 1), 0);
            counts[distance] += level.len() as u64;
            for place in level.clone() {
                for &other in adjacency.neighbors(queue[place]) {
                    queue[end] = other;
                    end += usize::from(!std::mem::replace(&mut seen[other as usize], true));
                }
                if end - level.end > widest {
                    return Ok(None);
                }
            }
            (level, distance) = (level.end..end, distance + 1);
        }
        queue[..end].iter().for_each(|&node| seen[node as usize] = false);
        // A small component says nothing of the rest.
        if 2 * end > adjacency.node_count() {
            widest = usize::MAX;
        }
    }
    Ok(Some(counts))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algo::distances::distance_counts;

    #[test]
    fn lattices_have_their_dimension() {
        let dimension = |shell: fn(u64) -> u64| Balls::from_counts(&Vec::from_iter((0..60).map(shell)), 1).dimension();
        assert!((dimension(|_| 2) - 1.0).abs() < 0.01);
        assert!((dimension(|r| 4 * r) - 2.0).abs() < 0.01);
        assert!((dimension(|r| 4 * r * r + 2) - 3.0).abs() < 0.01);
    }

    #[test]
    fn plain_searches_count_as_those_that_run_together() {
        let (context, sources) = (Context::default(), [999, 5, 400, 41]);
        let pairs: Vec<_> = (0..990).flat_map(|u| [[u, u + 1], [u, u + 3]]).collect();
        let adjacency = Adjacency::undirected(1000, &pairs, &context).unwrap();
        let together = distance_counts(&adjacency, &sources, &context).unwrap();
        assert_eq!(thin_counts(&adjacency, &sources, &context).unwrap(), Some(together));
    }

    #[test]
    fn a_path_of_three_has_its_mean_distance() {
        assert!((Balls::from_counts(&[3, 4, 2], 3).mean_distance() - 4.0 / 3.0).abs() < 1e-12);
        assert_eq!(Balls::from_counts(&[], 0).dimension(), 0.0);
    }
}
