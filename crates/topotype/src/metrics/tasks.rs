//! The tasks of a kernel that works node by node.

use std::ops::Range;

use crate::graph::{Adjacency, Node};

/// About how many neighbours a task's nodes have in all.
const ENTRIES: usize = 4096;

/// Runs of nodes, each about as much work.
pub(super) fn tasks(ties: &Adjacency) -> Vec<Range<Node>> {
    let (mut tasks, mut start) = (Vec::new(), 0);
    for node in ties.nodes() {
        if entries(ties, start..node + 1).len() >= ENTRIES || node + 1 == ties.nodes().end {
            tasks.push(start..node + 1);
            start = node + 1;
        }
    }
    tasks
}

/// The neighbours of a run of at least one node, one list after another.
#[inline(always)]
pub(super) fn entries(ties: &Adjacency, nodes: Range<Node>) -> &[Node] {
    &ties.targets()[ties.span(nodes.start).start..ties.span(nodes.end - 1).end]
}
