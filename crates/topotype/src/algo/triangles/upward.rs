//! Edges that point at their busier ends, and the triangles that paths of two of them close.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};

use crate::base::simd::prefetch;
use crate::graph::{Adjacency, Node};

/// A list is copied this many entries at once, however short it is.
const COPIED: usize = 16;
/// Up to this many nodes above one are each compared with all the tops. More are marked, and the tops looked up.
const MOST_COMPARED: usize = 16;

/// Each edge of a graph, listed at its end of lower degree. No list is longer than the root of twice the edges.
pub(crate) struct Upward {
    offsets: Vec<u32>,
    targets: Vec<Node>,
}

impl Upward {
    pub fn of(adjacency: &Adjacency) -> Self {
        let rank: Vec<u32> = adjacency.degrees().map(|degree| degree as u32).collect();
        let (mut offsets, mut targets, mut count) = (vec![0], vec![0; adjacency.edge_count() + COPIED], 0);
        for u in adjacency.nodes() {
            let own = u64::from(rank[u as usize]) << 32 | u64::from(u);
            for &v in adjacency.neighbors(u) {
                targets[count] = v;
                count += usize::from(own < u64::from(rank[v as usize]) << 32 | u64::from(v));
            }
            offsets.push(count as u32);
        }
        Self { offsets, targets }
    }

    /// Fetches these nodes' lists.
    pub fn prefetch(&self, nodes: &[Node]) {
        nodes.iter().for_each(|&node| prefetch(&self.targets[self.offsets[node as usize] as usize]));
    }

    /// The lists of a run of nodes, one after another.
    pub(super) fn above_all(&self, nodes: &Range<Node>) -> &[Node] {
        &self.targets[self.offsets[nodes.start as usize] as usize..self.offsets[nodes.end as usize] as usize]
    }

    #[inline(always)]
    pub fn above(&self, node: Node) -> &[Node] {
        &self.targets[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }
}

/// One thread's space for the ends of the paths of two upward edges from one node. They are in one list, since a loop
/// over each middle's own short list would mispredict its end.
#[derive(Default)]
pub(super) struct Paths {
    tops: Vec<Node>,
    /// Where each middle's tops end.
    ends: Vec<usize>,
    /// For each 64 tops: how many before them close a path, and which of them do.
    closing: Vec<(u32, u64)>,
    /// 0 for each node, but while a long list is in hand.
    tally: Vec<u32>,
}

impl Paths {
    /// Gives `add` the corners of the triangles whose lowest node is `lowest`, each with its number of them.
    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S, upward: &Upward, lowest: Node, add: &mut impl FnMut(Node, u32)) {
        let above = upward.above(lowest);
        if above.len() < 2 {
            return;
        }
        let length = self.list_tops(upward, above);
        let total = if above.len() <= MOST_COMPARED {
            self.close_by_comparing(simd, above, length, add)
        } else {
            self.tally.resize(upward.offsets.len(), 0);
            self.close_by_marking(above, length, add)
        };
        if total > 0 {
            add(lowest, total);
        }
    }

    /// Returns how many there are.
    #[inline(always)]
    fn list_tops(&mut self, upward: &Upward, middles: &[Node]) -> usize {
        let mut length = 0;
        self.ends.clear();
        for &middle in middles {
            let (start, count) = (upward.offsets[middle as usize] as usize, upward.above(middle).len());
            if self.tops.len() < length + count + 64 {
                self.tops.resize(2 * (length + count + 64), 0);
            }
            self.tops[length..][..COPIED].copy_from_slice(&upward.targets[start..][..COPIED]);
            if count > COPIED {
                self.tops[length..][..count].copy_from_slice(upward.above(middle));
            }
            length += count;
            self.ends.push(length);
        }
        length
    }

    #[inline(always)]
    fn close_by_comparing<S: Simd>(
        &mut self,
        simd: S,
        above: &[Node],
        length: usize,
        add: &mut impl FnMut(Node, u32),
    ) -> u32 {
        let (mut as_top, mut closed) = ([0; MOST_COMPARED], 0);
        self.closing.clear();
        for (block, tops) in self.tops.as_chunks::<64>().0[..=length / 64].iter().enumerate() {
            let (listed, mut closing) = (!u64::MAX.unbounded_shl((length - 64 * block) as u32), 0);
            for place in 0..above.len() {
                let mut same = 0;
                for (part, tops) in tops.as_chunks().0.iter().enumerate() {
                    same |= u32x16::load_array_ref(simd, tops).simd_eq(above[place]).to_bitmask() << (16 * part);
                }
                as_top[place] += (same & listed).count_ones();
                closing |= same & listed;
            }
            self.closing.push((closed, closing));
            closed += closing.count_ones();
        }
        if closed > 0 {
            let mut before = 0;
            for place in 0..above.len() {
                let (end, (earlier, closing)) = (self.ends[place], self.closing[self.ends[place] / 64]);
                let so_far = earlier + (closing & !(u64::MAX << (end % 64))).count_ones();
                add(above[place], as_top[place] + so_far - std::mem::replace(&mut before, so_far));
            }
        }
        closed
    }

    #[inline(always)]
    fn close_by_marking(&mut self, above: &[Node], length: usize, add: &mut impl FnMut(Node, u32)) -> u32 {
        let (tally, mut closed) = (&mut self.tally[..], 0);
        above.iter().for_each(|&node| tally[node as usize] = 1);
        // Each top gives way to the number of closed paths before it.
        for top in &mut self.tops[..length] {
            let own = &mut tally[std::mem::replace(top, closed) as usize];
            let closes = u32::from(*own != 0);
            *own += closes;
            closed += closes;
        }
        self.tops[length] = closed;
        let mut before = 0;
        for (&middle, &end) in above.iter().zip(&self.ends) {
            let as_top = std::mem::take(&mut tally[middle as usize]) - 1;
            add(middle, as_top + self.tops[end] - std::mem::replace(&mut before, self.tops[end]));
        }
        closed
    }
}
