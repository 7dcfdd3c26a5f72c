//! The tasks of a kernel that works node by node.

use std::ops::Range;

use crate::graph::{Adjacency, Node};

/// About how many neighbours a task's nodes have in all.
const ENTRIES: usize = 4096;

/// Runs of nodes, each about as much work.
pub(super) fn tasks(adjacency: &Adjacency) -> Vec<Range<Node>> {
    let (mut tasks, mut start) = (Vec::new(), 0);
    for node in adjacency.nodes() {
        if entries(adjacency, start..node + 1).len() >= ENTRIES || node + 1 == adjacency.nodes().end {
            tasks.push(start..node + 1);
            start = node + 1;
        }
    }
    tasks
}

/// The neighbours of a run of at least one node, one list after another.
#[inline(always)]
pub(super) fn entries(adjacency: &Adjacency, nodes: Range<Node>) -> &[Node] {
    &adjacency.targets()[adjacency.span(nodes.start).start..adjacency.span(nodes.end - 1).end]
}
