//! Neighbour lists that grow while a model runs.
//!
//! In a large graph nearly every list is a cache miss. Edges are therefore added in batches, whose misses overlap.

use std::hint::select_unpredictable;
use std::ops::DerefMut;

use super::draw::{Marks, Pair};
use crate::base::pages;
use crate::base::simd::prefetch;
use crate::graph::{MAX_NODES, Node};

/// How many nodes share a block of memory, which one thread can take for itself.
pub const BLOCK: usize = 1 << 15;
/// A block that holds any graph whole.
const WHOLE: usize = MAX_NODES.next_power_of_two();
const INLINE: usize = 14;
/// The room that a list gets when it outgrows its record. It doubles from there.
const ROOM: usize = 32;

/// One cache line, which holds most nodes' whole list.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Record {
    length: u32,
    /// Where a longer list starts in its block's store, in units of [`ROOM`].
    place: u32,
    inline: [Node; INLINE],
}

/// The neighbours of the nodes of some consecutive blocks, in the order that they came.
pub struct Lists<R, const SIZE: usize = BLOCK> {
    first: usize,
    records: R,
    /// Each block's longer lists.
    stores: Vec<Vec<Node>>,
}

/// Lists in records that are lent to them.
pub type LentLists<'a> = Lists<&'a mut [Record]>;

/// Empty records for this many nodes, in huge pages.
pub fn records(nodes: usize) -> Vec<Record> {
    let mut records = pages::with_capacity(nodes);
    records.resize(nodes, Record::default());
    records
}

impl<'a> LentLists<'a> {
    pub fn new(records: &'a mut [Record]) -> Self {
        Self { first: 0, stores: vec![Vec::new(); records.len().div_ceil(BLOCK)], records }
    }

    /// Lends out the blocks, each as lists of its own. Their stores must come [`back`](Self::take_back).
    pub fn split(&mut self) -> Vec<LentLists<'_>> {
        let blocks = (self.first..).step_by(BLOCK).zip(self.records.chunks_mut(BLOCK)).zip(self.stores.drain(..));
        blocks.map(|((first, records), store)| Lists { first, records, stores: vec![store] }).collect()
    }

    pub fn into_stores(self) -> Vec<Vec<Node>> {
        self.stores
    }

    pub fn take_back(&mut self, stores: Vec<Vec<Node>>) {
        self.stores = stores;
    }
}

impl<R: DerefMut<Target = [Record]>, const SIZE: usize> Lists<R, SIZE> {
    #[inline(always)]
    fn record(&self, node: Node) -> &Record {
        &self.records[node as usize - self.first]
    }

    #[inline(always)]
    pub fn degree(&self, node: Node) -> usize {
        self.record(node).length as usize
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> &[Node] {
        let (Record { length, place, inline }, store) =
            (self.record(node), &self.stores[(node as usize - self.first) / SIZE]);
        let length = *length as usize;
        &select_unpredictable(length <= INLINE, inline.as_slice(), &store[*place as usize * ROOM..])[..length]
    }

    /// Searches the shorter of the two lists, with no branch on its length unless it is long.
    #[inline(always)]
    pub fn are_joined(&self, [u, v]: Pair) -> bool {
        let [node, wanted] = select_unpredictable(self.degree(u) < self.degree(v), [u, v], [v, u]);
        let Record { length, inline, .. } = self.record(node);
        if *length as usize > INLINE {
            return self.get(node).iter().fold(false, |found, &other| found | (other == wanted));
        }
        let holds = |lane: usize| u32::from(inline[lane] == wanted) & u32::from((lane as i32) < *length as i32);
        (0..INLINE).fold(0, |found, lane| found | holds(lane)) != 0
    }

    /// Fetches a node's record.
    #[inline(always)]
    pub fn prefetch(&self, node: Node) {
        prefetch(self.record(node));
    }

    /// Fetches the end of a node's list, which reads its record.
    #[inline(always)]
    pub fn prefetch_end(&self, node: Node) {
        self.get(node).last().into_iter().for_each(prefetch);
    }

    /// Fetches both ends of a node's list.
    #[inline(always)]
    pub fn prefetch_list(&self, node: Node) {
        self.get(node).first().into_iter().for_each(prefetch);
        self.prefetch_end(node);
    }

    #[inline(always)]
    pub fn join(&mut self, [u, v]: Pair) {
        self.push(u, v);
        self.push(v, u);
    }

    #[inline(always)]
    fn push(&mut self, node: Node, other: Node) {
        let index = node as usize - self.first;
        let (record, store) = (&mut self.records[index], &mut self.stores[index / SIZE]);
        let length = record.length as usize;
        if (length == INLINE) | ((length >= ROOM) & (length & length.wrapping_sub(1) == 0)) {
            enlarge(record, store);
        }
        let stored = &mut store[record.place as usize * ROOM..];
        select_unpredictable(length < INLINE, record.inline.as_mut_slice(), stored)[length] = other;
        record.length += 1;
    }
}

/// Moves a full list to the store's end.
#[cold]
fn enlarge(record: &mut Record, store: &mut Vec<Node>) {
    let start = store.len();
    match (record.length as usize, record.place as usize * ROOM) {
        (INLINE, _) => store.extend(record.inline),
        (length, old) => store.extend_from_within(old..old + length),
    }
    store.resize(start + ROOM.max(2 * record.length as usize), 0);
    record.place = (start / ROOM) as u32;
}

/// A graph that gains one node at a time, with edges to earlier nodes.
pub struct Growth {
    /// Every edge, the later node first.
    pub pairs: Vec<Pair>,
    /// For fetching ahead; they may lack the newest edges.
    pub lists: Lists<Vec<Record>, WHOLE>,
    /// How many of the pairs are in the lists. The rest wait until they make a batch or are asked for.
    listed: usize,
    /// The ends of those that wait.
    stale: Marks,
}

impl Growth {
    const BATCH: usize = 256;

    /// Starts from these pairs, on the way to this many nodes and to as many edges as the pairs have room for.
    pub fn new(nodes: usize, pairs: Vec<Pair>) -> Self {
        // Both ends of an edge are listed, and a list that doubles leaves its old room behind.
        let lists =
            Lists { first: 0, records: records(nodes), stores: vec![pages::with_capacity(4 * pairs.capacity())] };
        let mut growth = Self { pairs, lists, listed: 0, stale: Marks::new(nodes) };
        growth.list_waiting();
        growth
    }

    /// Adds a node with edges to these earlier ones.
    #[inline]
    pub fn add(&mut self, node: Node, neighbors: &[Node]) {
        self.stale.insert(node);
        self.pairs.extend(neighbors.iter().map(|&earlier| [node, earlier]));
        for &earlier in neighbors {
            self.stale.insert(earlier);
            self.lists.prefetch(earlier);
        }
        if self.pairs.len() >= self.listed + Self::BATCH {
            self.list_waiting();
        }
    }

    #[inline(always)]
    pub fn neighbors(&mut self, node: Node) -> &[Node] {
        if self.stale.contains(node) {
            self.list_waiting();
        }
        self.lists.get(node)
    }

    fn list_waiting(&mut self) {
        let waiting = &self.pairs[self.listed..];
        waiting.iter().for_each(|&[_, earlier]| self.lists.prefetch_end(earlier));
        waiting.iter().for_each(|&pair| self.lists.join(pair));
        self.stale.clear(waiting.as_flattened().iter().copied());
        self.listed = self.pairs.len();
    }
}
