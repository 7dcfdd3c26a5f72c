//! Neighbour lists in groups of four.
//!
//! On a sparse graph a search spends most of its time mispredicting where each list ends. In groups of four most
//! lists have the same length. A list is filled up with its own node, which no search can reach anew.

use std::ops::Range;

use crate::algo::layout::Steps;
use crate::graph::{Node, Rows};

pub(super) struct Padded {
    offsets: Vec<u32>,
    groups: Vec<[Node; 4]>,
}

impl Padded {
    fn of(lists: &Rows) -> Self {
        let mut offsets = Vec::with_capacity(lists.node_count() + 1);
        let mut groups = Vec::with_capacity(lists.degrees().map(|degree| degree.div_ceil(4)).sum());
        offsets.push(0);
        for node in lists.nodes() {
            let (whole, rest) = lists.neighbors(node).as_chunks();
            groups.extend_from_slice(whole);
            if !rest.is_empty() {
                groups.push(std::array::from_fn(|place| *rest.get(place).unwrap_or(&node)));
            }
            offsets.push(groups.len() as u32);
        }
        Self { offsets, groups }
    }

    #[inline(always)]
    pub fn groups(&self, node: Node) -> &[[Node; 4]] {
        &self.groups[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// How many groups these nodes have: the cost of going through their lists.
    #[inline(always)]
    pub fn cost(&self, nodes: Range<Node>) -> usize {
        (self.offsets[nodes.end as usize] - self.offsets[nodes.start as usize]) as usize
    }
}

/// Padded lists to follow arcs by.
pub(super) struct PaddedSteps {
    outward: Padded,
    /// `None` where it is the same.
    inward: Option<Padded>,
}

impl PaddedSteps {
    pub fn of(steps: Steps<'_>) -> Self {
        Self { outward: Padded::of(steps.outward), inward: (!steps.is_symmetric()).then(|| Padded::of(steps.inward)) }
    }

    #[inline(always)]
    pub fn outward(&self) -> &Padded {
        &self.outward
    }

    #[inline(always)]
    pub fn inward(&self) -> &Padded {
        self.inward.as_ref().unwrap_or(&self.outward)
    }
}
