//! Moving single nodes to the communities that suit them best.
//!
//! A node is looked at again only after its neighbours have moved, so later sweeps cost next to nothing. Weights are
//! whole numbers and gains are compared exactly.

use std::hint::select_unpredictable;

use rand::seq::SliceRandom;

use super::level::{Level, Packing};
use super::search::Hierarchical;
use crate::base::random::Rng;
use crate::base::simd::prefetch;
use crate::graph::Node;
use crate::{Context, Result};

/// Nodes are visited in random order; in large graphs, a run of neighbouring numbers at a time, for the cache's sake.
const MOST_RUNS: usize = 1 << 11;
/// In a large graph without communities, moves go on and on for next to no gain. A level gets this many visits.
pub const VISITS_PER_NODE: usize = 3;
pub const SPARE_VISITS: usize = 1 << 14;
/// A node is due again once one in this many of its neighbours has moved. Hubs would otherwise be due in every sweep:
/// this saves a fifth of the time on the Internet's graph, and costs under 0.003 of modularity.
const LINKS_PER_MOVE: usize = 8;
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
    let total = level.volumes.iter().map(|&volume| i64::from(volume)).sum();
    let mut met = vec![0; (0..nodes).map(|node| level.links(node).len()).max().unwrap_or(0)];
    let (mut patience, mut visits) = (vec![0u8; nodes], VISITS_PER_NODE * nodes + SPARE_VISITS);
    let order = visiting_order(nodes, rng);
    // A node is listed once at most, and the place after the last is written to.
    let (mut sweep, mut next) = (order.clone(), vec![0; nodes + 1]);
    while !sweep.is_empty() {
        let (communities, patience, met) = (&mut communities[..], &mut patience[..], &mut met[..]);
        let mut mover = Mover { level, total, of_node, communities, patience, met, next: &mut next, listed: 0 };
        for nodes in sweep.chunks(VISITS_BETWEEN_CHECKS) {
            context.check()?;
            match level.packing {
                Packing::PLAIN => mover.visit_all(nodes, Packing::PLAIN),
                packing => mover.visit_all(nodes, packing),
            }
        }
        visits -= sweep.len();
        let listed = mover.listed.min(visits);
        if !level.is_cached() && listed > nodes / NODES_PER_VISIT {
            list_in_order(&order, mover.patience, mover.next);
        }
        sweep.clear();
        sweep.extend(&next[..listed]);
    }
    Ok(())
}

/// Lists the nodes that are due in the `order` of the first sweep, which is kinder to the cache.
fn list_in_order(order: &[Node], patience: &[u8], list: &mut [Node]) {
    let mut listed = 0;
    for &node in order {
        list[listed] = node;
        listed += usize::from(patience[node as usize] == 0);
    }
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
    /// How many more of each node's neighbours may move before it is due a visit, in this sweep or the next.
    patience: &'a mut [u8],
    /// The community at the end of each link of the node under visit.
    met: &'a mut [u32],
    /// The nodes of the next sweep, of which so many are `listed`.
    next: &'a mut [Node],
    listed: usize,
}

impl Mover<'_> {
    #[inline(always)]
    fn visit_all(&mut self, nodes: &[Node], packing: Packing) {
        for batch in nodes.chunks(BATCH) {
            if !self.level.is_cached() {
                self.fetch(batch, packing);
            }
            for &node in batch {
                self.visit(node as usize, packing);
            }
        }
    }

    /// Asks for the communities around these nodes all at once, so that the waits for memory overlap.
    #[inline(always)]
    fn fetch(&self, nodes: &[Node], packing: Packing) {
        let links = || nodes.iter().flat_map(|&node| self.level.links(node as usize));
        let community = |&link: &u32| &self.of_node[packing.node(link)];
        links().for_each(|link| prefetch(community(link)));
        links().for_each(|link| prefetch(&self.communities[*community(link) as usize]));
    }

    #[inline(always)]
    fn visit(&mut self, node: usize, packing: Packing) {
        let (links, volume, total) = (self.level.links(node), self.level.volumes[node], self.total);
        let (of_node, communities, met) = (&mut *self.of_node, &mut *self.communities, &mut self.met[..links.len()]);
        let (own, mut inside, mut all) = (of_node[node], 0, 0);
        for (community, &link) in met.iter_mut().zip(links) {
            *community = of_node[packing.node(link)];
            inside += u32::from(*community == own) * packing.weight(link);
            all += packing.weight(link);
        }
        self.patience[node] = (1 + links.len() / LINKS_PER_MOVE).min(255) as u8;
        // With at most `MAX_EDGES` edges, neither product reaches 2^63.
        let gain =
            |community: Tally| i64::from(community.weight) * total - i64::from(volume) * i64::from(community.volume);
        let (mut best, mut most) =
            (own, gain(Tally { volume: communities[own as usize].volume - volume, weight: inside }));
        // It stays if even a community of no volume, with all its other links, would gain no more.
        if most >= gain(Tally { volume: 0, weight: all - inside }) {
            return;
        }
        communities[own as usize].volume -= volume;
        for (&community, &link) in met.iter().zip(links) {
            communities[community as usize].weight += packing.weight(link);
        }
        // A community that is met again has lost its weight by then, and cannot win: cheaper than listing each only once.
        for &number in &*met {
            let community = &mut communities[number as usize];
            (best, most) = select_unpredictable(gain(*community) > most, (number, gain(*community)), (best, most));
            community.weight = 0;
        }
        communities[best as usize].volume += volume;
        of_node[node] = best;
        if best != own {
            let (patience, next, mut listed) = (&mut *self.patience, &mut *self.next, self.listed);
            for (&community, &link) in met.iter().zip(links) {
                let other = packing.node(link);
                let is_new = (community != best) & (patience[other] == 1);
                (next[listed], patience[other]) =
                    (other as Node, patience[other].saturating_sub(u8::from(community != best)));
                listed += usize::from(is_new);
            }
            self.listed = listed;
        }
    }
}
