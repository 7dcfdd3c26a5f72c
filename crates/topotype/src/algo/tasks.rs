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

/// The neighbours of a run of nodes, one list after another.
#[inline(always)]
pub(super) fn entries(adjacency: &Adjacency, nodes: Range<Node>) -> &[Node] {
    &adjacency.targets()[adjacency.spans(&nodes)]
}

/// The tasks in an order whose every beginning is a fair sample of them all, so that an early estimate of time holds.
pub(super) fn interleaved<T>(tasks: Vec<T>) -> Vec<T> {
    let mut numbered: Vec<(u32, T)> = (0..).zip(tasks).collect();
    numbered.sort_unstable_by_key(|(number, _)| number.reverse_bits());
    numbered.into_iter().map(|(_, task)| task).collect()
}
