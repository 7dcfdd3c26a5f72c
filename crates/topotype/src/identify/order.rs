//! An order of the nodes that depends on the ties alone.
//!
//! Each node gets a hash of its surroundings (Weisfeiler and Leman's refinement), and a breadth-first search takes
//! nodes in the order of their hashes. Relabelled copies of a network then become the same graph, and neighbours get
//! nearby numbers, which speeds up all that follows. Only nodes whose surroundings look alike keep their given order.

use crate::base::random::mix;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Refinement goes on for about this many steps, within these many rounds.
const STEPS: usize = 1 << 19;
const ROUNDS: [usize; 2] = [4, 16];

/// The nodes that are `kept`, which must include all that have ties. Nodes that differ in `mark` never look alike.
pub fn structural_order(
    ties: &Adjacency,
    kept: impl Fn(Node) -> bool,
    mark: impl Fn(Node) -> bool,
    context: &Context,
) -> Result<Vec<Node>> {
    let mut hashes: Vec<u64> = ties.nodes().map(|u| mix(2 * ties.degree(u) as u64 + u64::from(mark(u)))).collect();
    for _ in 0..(STEPS / ties.entry_count().max(1)).clamp(ROUNDS[0], ROUNDS[1]) {
        context.check()?;
        let around = |u| ties.neighbors(u).iter().fold(0u64, |sum, &v| sum.wrapping_add(hashes[v as usize]));
        hashes = ties.nodes().map(|u| mix(around(u) ^ mix(hashes[u as usize]))).collect();
    }
    let mut roots: Vec<(u64, Node)> = ties.nodes().filter(|&u| kept(u)).map(|u| (hashes[u as usize], u)).collect();
    roots.sort_unstable();
    let (mut order, mut placed) = (Vec::with_capacity(roots.len()), vec![false; ties.node_count()]);
    for (_, root) in roots {
        let mut next = order.len();
        order.extend(claim(&mut placed, root));
        while let Some(&node) = order.get(next) {
            let first = order.len();
            order.extend(ties.neighbors(node).iter().filter_map(|&other| claim(&mut placed, other)));
            order[first..].sort_unstable_by_key(|&other| (hashes[other as usize], other));
            next += 1;
        }
    }
    Ok(order)
}

fn claim(placed: &mut [bool], node: Node) -> Option<Node> {
    (!std::mem::replace(&mut placed[node as usize], true)).then_some(node)
}
