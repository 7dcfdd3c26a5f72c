//! Moving single nodes to the communities that suit them best.
//!
//! A node is looked at again only after a neighbour has moved, so later sweeps cost next to nothing. Weights are
//! whole numbers and gains are compared exactly.

use std::hint::select_unpredictable;

use rand::seq::SliceRandom;

use super::level::Level;
use crate::base::random::Rng;
use crate::base::simd::prefetch;
use crate::graph::Node;
use crate::{Context, Result};

/// Nodes are visited in random order; in large graphs, a run of neighbouring numbers at a time, for the cache's sake.
const MOST_RUNS: usize = 1 << 11;
/// In a large graph without communities, moves go on and on for next to no gain. A level gets this many visits.
pub const VISITS_PER_NODE: usize = 3;
pub const SPARE_VISITS: usize = 1 << 14;
/// Finding the nodes that are due costs about as much as visiting one in this many.
const NODES_PER_VISIT: usize = 32;
pub const VISITS_BETWEEN_CHECKS: usize = 1 << 16;
/// How many nodes' surroundings are fetched at once.
const BATCH: usize = 16;

/// What is known of a community; side by side, so that one fetch from memory brings both.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The sum of its nodes' degrees.
    volume: u32,
    /// The weight of its links to the node under visit.
    weight: u32,
}

/// Moves nodes to their best communities until none is due another look.
pub fn move_nodes(level: &Level, of_node: &mut [u32], rng: &mut Rng, context: &Context) -> Result<()> {
    let nodes = level.node_count();
    let mut communities = vec![Tally::default(); nodes];
    of_node
        .iter()
        .zip(&level.volumes)
        .for_each(|(&community, volume)| communities[community as usize].volume += volume);
    let mut mover = Mover {
        level,
        total: level.volumes.iter().map(|&volume| i64::from(volume)).sum(),
        of_node,
        communities: &mut communities,
        due: &mut vec![false; nodes],
        met: &mut vec![0; (0..nodes).map(|node| level.links(node).len()).max().unwrap_or(0)],
    };
    let order = visiting_order(nodes, rng);
    let (mut sweep, mut length, mut visits) = (order.clone(), nodes, VISITS_PER_NODE * nodes + SPARE_VISITS);
    while length > 0 {
        for nodes in sweep[..length].chunks(VISITS_BETWEEN_CHECKS) {
            context.check()?;
            mover.visit_all(nodes);
        }
        visits = visits.saturating_sub(length.max(nodes / NODES_PER_VISIT));
        length = 0;
        for &node in &order {
            sweep[length] = node;
            length += usize::from(mover.due[node as usize]);
        }
        length = length.min(visits);
    }
    Ok(())
}

pub fn visiting_order(nodes: usize, rng: &mut Rng) -> Vec<Node> {
    let run = nodes.div_ceil(MOST_RUNS).max(1);
    let mut starts: Vec<Node> = (0..nodes as Node).step_by(run).collect();
    starts.shuffle(rng);
    let mut order = Vec::with_capacity(nodes);
    starts.iter().for_each(|&start| order.extend(start..(start + run as Node).min(nodes as Node)));
    order
}

struct Mover<'a> {
    level: &'a Level<'a>,
    /// The sum of all degrees.
    total: i64,
    of_node: &'a mut [u32],
    communities: &'a mut [Tally],
    /// Whether a neighbour has moved away since each node's last visit.
    due: &'a mut [bool],
    /// The community at the end of each link of the node under visit.
    met: &'a mut [u32],
}

impl Mover<'_> {
    fn visit_all(&mut self, nodes: &[Node]) {
        for batch in nodes.chunks(BATCH) {
            if !self.level.is_cached() {
                self.fetch(batch);
            }
            for &node in batch {
                self.visit(node as usize);
            }
        }
    }

    /// Asks for the communities around these nodes all at once, so that the waits for memory overlap.
    fn fetch(&self, nodes: &[Node]) {
        let links = || nodes.iter().flat_map(|&node| self.level.links(node as usize));
        let community = |&link: &u32| &self.of_node[self.level.packing.node(link)];
        links().for_each(|link| prefetch(community(link)));
        links().for_each(|link| prefetch(&self.communities[*community(link) as usize]));
    }

    #[inline(always)]
    fn visit(&mut self, node: usize) {
        let (links, packing, volume) = (self.level.links(node), self.level.packing, self.level.volumes[node]);
        let (of_node, communities, met) = (&mut *self.of_node, &mut *self.communities, &mut self.met[..links.len()]);
        for (community, &link) in met.iter_mut().zip(links) {
            *community = of_node[packing.node(link)];
            communities[*community as usize].weight += packing.weight(link);
        }
        let (own, total) = (of_node[node], self.total);
        communities[own as usize].volume -= volume;
        // With at most `MAX_EDGES` edges, neither product reaches 2^63.
        let gain =
            |community: Tally| i64::from(community.weight) * total - i64::from(volume) * i64::from(community.volume);
        let (mut best, mut most) = (own, gain(communities[own as usize]));
        // A community that is met again has lost its weight by then, and cannot win: cheaper than listing each only once.
        for &number in &*met {
            let community = &mut communities[number as usize];
            (best, most) = select_unpredictable(gain(*community) > most, (number, gain(*community)), (best, most));
            community.weight = 0;
        }
        communities[best as usize].volume += volume;
        of_node[node] = best;
        let due = &mut *self.due;
        due[node] = false;
        if best != own {
            met.iter().zip(links).for_each(|(&community, &link)| due[packing.node(link)] |= community != best);
        }
    }
}
