//! One batch's scores, gathered at a cost in proportion to the nodes that it reached.

use crate::graph::Node;

/// A sum for each node, which is 0 between batches.
pub(super) struct Scores(pub Vec<f64>);

impl Scores {
    /// Takes out the sums that are not 0, all of which must be at these nodes.
    pub fn take(&mut self, nodes: impl ExactSizeIterator<Item = Node>) -> Vec<(Node, f64)> {
        let (mut taken, mut count) = (vec![(0, 0.0); nodes.len()], 0);
        for node in nodes {
            let score = std::mem::take(&mut self.0[node as usize]);
            taken[count] = (node, score);
            count += usize::from(score != 0.0);
        }
        taken.truncate(count);
        taken
    }
}
