//! Breadth-first search from up to 512 sources at once, one bit each.
//!
//! A node's word says which sources have reached it, so one OR carries them all along an edge. A thin level pushes
//! from its frontier; a thick one pulls into the nodes that still lack a source, and stops at each once it has all.

use super::padded::PaddedSteps;
use crate::algo::batches::Batch;
use crate::algo::bit_set::{Bits, Set};
use crate::graph::Node;

/// Pushing along a list costs about this many times as much as pulling along one, which writes nothing and can stop early.
const PUSH_PRICE: usize = 3;

/// One bit for each source.
pub(super) type Sources<const WORDS: usize> = Bits<WORDS>;

/// What is done with a search's findings.
pub(super) trait Visitor<const WORDS: usize> {
    /// `sources` first reach `node` at the current level.
    fn reach(&mut self, node: Node, sources: &Sources<WORDS>);
    /// The current level, which counts from 1, is over.
    fn end_level(&mut self);
}

/// One thread's space for searches.
pub(super) struct Search<const WORDS: usize> {
    seen: Aligned<WORDS>,
    arriving: Aligned<WORDS>,
    is_touched: Vec<bool>,
    touched: Vec<Node>,
    unfinished: Vec<Node>,
    frontier: Vec<Node>,
    /// The last search's frontiers, until they hold half as many nodes as its scope.
    trail: Vec<Node>,
}

/// Words for each node, placed so that none straddles two cache lines.
struct Aligned<const WORDS: usize>(Vec<u64>);

impl<const WORDS: usize> Aligned<WORDS> {
    fn new(nodes: usize) -> Self {
        Self(vec![0; nodes * WORDS + 8])
    }

    #[inline(always)]
    fn rows(&mut self) -> &mut [Sources<WORDS>] {
        let (start, length) = (self.0.as_ptr().align_offset(64).min(8), self.0.len() - 8);
        self.0[start..][..length].as_chunks_mut().0
    }
}

impl<const WORDS: usize> Search<WORDS> {
    pub fn new(nodes: usize) -> Self {
        let (seen, arriving) = (Aligned::new(nodes), Aligned::new(nodes));
        let (is_touched, touched) = (vec![false; nodes], vec![0; nodes + 1]);
        Self { seen, arriving, is_touched, touched, unfinished: Vec::new(), frontier: Vec::new(), trail: Vec::new() }
    }

    /// Searches outward from the batch's sources.
    ///
    /// A search that reaches little of its scope costs no more than that, and returns the nodes, some more than once.
    #[inline(always)]
    pub fn run(&mut self, steps: &PaddedSteps, batch: &Batch, visitor: &mut impl Visitor<WORDS>) -> Option<&[Node]> {
        let Self { seen, arriving, is_touched, touched, unfinished, frontier, trail } = self;
        let (seen, arriving) = (seen.rows(), arriving.rows());
        let (mut all, mut has_pulled) = (Sources::NONE, false);
        for (lane, &source) in batch.sources.iter().enumerate() {
            seen[source as usize].insert(lane);
            all.insert(lane);
        }
        frontier.clone_from(&batch.sources);
        trail.clone_from(frontier);
        let is_short = |trail: &[Node]| 2 * trail.len() < batch.scope.len();
        let (outward, inward) = (steps.outward(), steps.inward());
        let mut pull_cost = inward.cost(batch.scope.clone());
        let mut push_cost: usize = frontier.iter().map(|&node| outward.cost(node..node + 1)).sum();

        // Both directions pass on all that a node has seen: what is older than its last level has arrived already.
        while push_cost > 0 && pull_cost > 0 {
            let mut count = 0;
            let candidates = if push_cost * PUSH_PRICE < pull_cost {
                // Push.
                for &node in frontier.iter() {
                    let sources = seen[node as usize];
                    for &group in outward.groups(node) {
                        for next in group {
                            arriving[next as usize].add(&sources);
                            touched[count] = next;
                            count += usize::from(!std::mem::replace(&mut is_touched[next as usize], true));
                        }
                    }
                }
                &touched[..count]
            } else {
                // Pull.
                if !std::mem::replace(&mut has_pulled, true) {
                    unfinished.clear();
                    unfinished.extend(batch.scope.clone().filter(|&node| !inward.groups(node).is_empty()));
                }
                for index in 0..unfinished.len() {
                    let node = unfinished[index];
                    let mut sources = seen[node as usize];
                    if !all.without(&sources).any() {
                        continue;
                    }
                    for (place, &group) in inward.groups(node).iter().enumerate() {
                        for before in group {
                            sources.add(&seen[before as usize]);
                        }
                        if place % 4 == 3 && !all.without(&sources).any() {
                            break;
                        }
                    }
                    arriving[node as usize] = sources;
                    unfinished[count] = node;
                    count += 1;
                }
                unfinished.truncate(count);
                &unfinished[..]
            };

            frontier.clear();
            push_cost = 0;
            for &node in candidates {
                is_touched[node as usize] = false;
                let fresh =
                    std::mem::replace(&mut arriving[node as usize], Sources::NONE).without(&seen[node as usize]);
                if fresh.any() {
                    seen[node as usize].add(&fresh);
                    visitor.reach(node, &fresh);
                    frontier.push(node);
                    push_cost += outward.cost(node..node + 1);
                    pull_cost -= inward.cost(node..node + 1) * usize::from(!all.without(&seen[node as usize]).any());
                }
            }
            visitor.end_level();
            if is_short(trail) {
                trail.extend_from_slice(frontier);
            }
        }
        if !is_short(trail) {
            seen[batch.scope.start as usize..batch.scope.end as usize].fill(Sources::NONE);
            return None;
        }
        trail.iter().for_each(|&node| seen[node as usize] = Sources::NONE);
        Some(trail)
    }
}
