//! Choosing nodes in proportion to their degree, from a list in which each has that many tickets.

use super::draw::{Marks, below};
use crate::base::random::Rng;
use crate::graph::Node;

/// Uniform places in a list that only grows.
///
/// In a long list each place is a cache miss. Places are therefore drawn in batches and read together, so that the
/// misses overlap. A batch is drawn for a slightly longer list, and the places that do not exist yet are passed over.
#[derive(Default)]
pub struct Lottery {
    batch: Vec<usize>,
    bound: usize,
}

impl Lottery {
    /// A place below `length`. `touch` reads whatever the caller will read for a place.
    #[inline(always)]
    pub fn index(&mut self, length: usize, rng: &mut Rng, touch: impl Fn(usize) -> usize) -> usize {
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
                    std::hint::black_box(self.batch.iter().map(|&place| touch(place.min(length - 1))).sum::<usize>());
                }
            }
        }
    }

    /// Draws tickets until one is of an unmarked node, and marks it.
    ///
    /// Redraws stay few in every model here, since a node that is needed gains a ticket each time.
    #[inline(always)]
    pub fn unmarked(
        &mut self,
        tickets: &[Node],
        marks: &mut Marks,
        rng: &mut Rng,
        touch: impl Fn(Node) -> usize,
    ) -> Node {
        loop {
            let node = tickets[self.index(tickets.len(), rng, |place| touch(tickets[place]))];
            if marks.insert(node) {
                return node;
            }
        }
    }
}

/// Chooses distinct nodes by their tickets, where some may hold none.
pub struct Urn {
    lottery: Lottery,
    marks: Marks,
    holders: Marks,
    holder_count: usize,
    chosen: Vec<Node>,
}

impl Urn {
    /// An urn for nodes below `nodes`, of which these hold tickets so far.
    pub fn new(nodes: usize, tickets: &[Node]) -> Self {
        let mut holders = Marks::new(nodes);
        let holder_count = tickets.iter().filter(|&&node| holders.insert(node)).count();
        Self { lottery: Lottery::default(), marks: Marks::new(nodes), holders, holder_count, chosen: Vec::new() }
    }

    /// Counts a node as holding a ticket.
    pub fn admit(&mut self, node: Node) {
        self.holder_count += usize::from(self.holders.insert(node));
    }

    /// `count` nodes below `among`: holders by their tickets, then others evenly. The caller gives each a ticket.
    pub fn choose(&mut self, count: usize, among: usize, tickets: &[Node], rng: &mut Rng) -> &[Node] {
        let Self { lottery, marks, holders, holder_count, chosen } = self;
        chosen.clear();
        if count >= *holder_count {
            chosen.extend((0..among as Node).filter(|&node| holders.contains(node)));
            while chosen.len() < count {
                let node = below(among, rng) as Node;
                chosen.extend(holders.insert(node).then_some(node));
            }
            *holder_count = count;
            return chosen;
        }
        chosen.resize(count, 0);
        // Without a branch on each ticket, since in a dense graph most are repeats.
        let mut found = 0;
        while found < count {
            chosen[found] = tickets[lottery.index(tickets.len(), rng, |place| tickets[place] as usize)];
            found += usize::from(marks.insert(chosen[found]));
        }
        marks.clear(chosen.iter().copied());
        chosen
    }
}
