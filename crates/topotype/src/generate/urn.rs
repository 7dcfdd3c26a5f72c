//! Choosing nodes in proportion to their degree, from a list in which each has that many tickets.

use super::draw::{Marks, below};
use crate::base::random::Rng;
use crate::base::simd::prefetch;
use crate::graph::Node;

/// Uniform places in a list that only grows.
///
/// In a long list each place is a cache miss. Places are therefore drawn in batches and fetched together, so that the
/// misses overlap. A batch is drawn for a slightly longer list, and the places that do not exist yet are passed over.
#[derive(Default)]
pub struct Lottery {
    batch: Vec<usize>,
    bound: usize,
}

impl Lottery {
    /// A place below `length`. `fetch` is told of places before they are given out.
    #[inline(always)]
    pub fn place(&mut self, length: usize, rng: &mut Rng, fetch: impl Fn(usize)) -> usize {
        if length < 1 << 16 {
            return below(length, rng);
        }
        loop {
            match self.batch.pop() {
                Some(place) if place < length && length <= self.bound => return place,
                Some(_) => {}
                None => {
                    self.bound = length + length / 256;
                    self.batch.extend((0..128).map(|_| below(self.bound, rng)));
                    self.batch.iter().rev().for_each(|&place| fetch(place.min(length - 1)));
                }
            }
        }
    }

    /// Draws tickets until one is of an unmarked node; marks that node, and gives the ticket's place.
    ///
    /// Redraws stay few in every model here, since a node that is needed gains a ticket each time.
    #[inline(always)]
    pub fn unmarked(&mut self, tickets: &[Node], marks: &mut Marks, rng: &mut Rng, fetch: impl Fn(&Node)) -> usize {
        loop {
            let place = self.place(tickets.len(), rng, |place| fetch(&tickets[place]));
            if marks.insert(tickets[place]) {
                return place;
            }
        }
    }
}

/// Chooses distinct nodes by their tickets, where some may hold none.
pub struct Urn {
    lottery: Lottery,
    marks: Marks,
    holders: Vec<Node>,
    is_holder: Marks,
    chosen: Vec<Node>,
}

impl Urn {
    /// An urn for nodes below `nodes`, of which these hold tickets so far.
    pub fn new(nodes: usize, tickets: &[Node]) -> Self {
        let mut is_holder = Marks::new(nodes);
        let holders = tickets.iter().copied().filter(|&node| is_holder.insert(node)).collect();
        Self { lottery: Lottery::default(), marks: Marks::new(nodes), holders, is_holder, chosen: Vec::new() }
    }

    /// Counts a node as holding a ticket.
    pub fn admit(&mut self, node: Node) {
        self.holders.extend(self.is_holder.insert(node).then_some(node));
    }

    /// `count` nodes below `among`: holders by their tickets, then others evenly. The caller gives each a ticket.
    pub fn choose(&mut self, count: usize, among: usize, tickets: &[Node], rng: &mut Rng) -> &[Node] {
        if count >= self.holders.len() {
            self.holders.sort_unstable();
            while self.holders.len() < count {
                self.admit(below(among, rng) as Node);
            }
            return &self.holders;
        }
        let Self { lottery, marks, chosen, .. } = self;
        chosen.resize(count, 0);
        // Without a branch on each ticket, since in a dense graph most are repeats.
        let mut found = 0;
        while found < count {
            chosen[found] = tickets[lottery.place(tickets.len(), rng, |place| prefetch(&tickets[place]))];
            found += usize::from(marks.insert(chosen[found]));
        }
        marks.clear(chosen.iter().copied());
        chosen
    }
}
