//! A quick way to a directed graph for arcs that are known to be distinct, as a null model's are.

use std::sync::Arc;

use super::{Adjacency, Arcs, Graph, Node, Rows};

impl Graph {
    /// The directed graph of these arcs, which hold no loop or repeat. It is quickest if their tails ascend.
    ///
    /// Listing arcs under their other end sorts each list, so nothing is compared until the two lists are merged.
    pub(crate) fn from_distinct_arcs(nodes: usize, arcs: &[[Node; 2]]) -> Self {
        let mut offsets = vec![0; nodes + 1];
        arcs.iter().for_each(|&[_, head]| offsets[head as usize + 1] += 1);
        (0..nodes).for_each(|node| offsets[node + 1] += offsets[node]);
        let by_head = Rows::scatter(offsets, arcs.iter().copied());
        let outward = by_head.reversed();
        let inward = if arcs.is_sorted_by_key(|&[tail, _]| tail) { by_head } else { outward.reversed() };
        let adjacency = merged(&outward, &inward);
        Self { arcs: Some(Arc::new(Arcs { outward, inward })), ..adjacency.into() }
    }
}

/// The undirected view. No branch depends on which list holds the next neighbour.
fn merged(outward: &Rows, inward: &Rows) -> Adjacency {
    let (mut offsets, mut targets) = (vec![0; outward.node_count() + 1], vec![0; 2 * outward.entry_count() + 1]);
    let mut length = 0;
    for node in outward.nodes() {
        let (heads, tails) = (outward.neighbors(node), inward.neighbors(node));
        let (mut next_head, mut next_tail) = (0, 0);
        for _ in 0..heads.len() + tails.len() {
            let head = heads.get(next_head).copied().unwrap_or(Node::MAX);
            let tail = tails.get(next_tail).copied().unwrap_or(Node::MAX);
            targets[length] = head.min(tail);
            // A returned arc is written twice in one place.
            length += usize::from(head != tail);
            next_head += usize::from(head <= tail);
            next_tail += usize::from(head > tail);
        }
        offsets[node as usize + 1] = length as u32;
    }
    targets.truncate(length);
    Adjacency(Rows { offsets, targets })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;
    use crate::generate::Spec;

    #[test]
    fn distinct_arcs_in_either_order_give_the_usual_graph() {
        let spec = Spec::new("random-gnm").with("nodes", 40.0).with("edges", 300.0).directed(true);
        let graph = spec.sample(1, &Context::default()).unwrap();
        let mut arcs: Vec<_> = graph.edges().collect();
        for _ in 0..2 {
            let quick = Graph::from_distinct_arcs(40, &arcs);
            assert_eq!(quick.adjacency(), graph.adjacency());
            assert_eq!(quick.arcs().unwrap().outward, graph.arcs().unwrap().outward);
            assert_eq!(quick.arcs().unwrap().inward, graph.arcs().unwrap().inward);
            arcs.reverse();
        }
    }
}
