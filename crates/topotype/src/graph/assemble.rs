//! From pairs in any order to sorted lists.

use super::{Adjacency, Node};
use crate::{Context, Result};

impl Adjacency {
    /// Symmetric lists from pairs of nodes below `nodes`. Loops are dropped and repeats merged.
    pub fn undirected(nodes: usize, pairs: &[[Node; 2]], context: &Context) -> Result<Self> {
        assemble::<true>(nodes, pairs, context)
    }

    /// Each node's successors, from arcs between nodes below `nodes`. Loops are dropped and repeats merged.
    pub fn directed(nodes: usize, pairs: &[[Node; 2]], context: &Context) -> Result<Self> {
        assemble::<false>(nodes, pairs, context)
    }
}

fn assemble<const BOTH_WAYS: bool>(nodes: usize, pairs: &[[Node; 2]], context: &Context) -> Result<Adjacency> {
    context.check()?;
    let mut ends = vec![0u32; nodes + 1];
    for &[u, v] in pairs.iter().filter(|[u, v]| u != v) {
        ends[..nodes][u as usize] += 1;
        ends[..nodes][v as usize] += u32::from(BOTH_WAYS);
    }
    let mut total = 0;
    ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
    let mut targets = vec![0; total as usize];
    let mut place = |u: Node, v: Node| {
        targets[ends[u as usize] as usize] = v;
        ends[u as usize] += 1;
    };
    for &[u, v] in pairs.iter().filter(|[u, v]| u != v) {
        place(u, v);
        if BOTH_WAYS {
            place(v, u);
        }
    }
    let (mut offsets, mut start, mut kept) = (vec![0], 0, 0);
    for &end in &ends[..nodes] {
        targets[start..end as usize].sort_unstable();
        let mut last = Node::MAX;
        for index in start..end as usize {
            let target = targets[index];
            targets[kept] = target;
            kept += usize::from(target != last);
            last = target;
        }
        start = end as usize;
        offsets.push(kept as u32);
    }
    targets.truncate(kept);
    Ok(Adjacency { offsets, targets })
}
