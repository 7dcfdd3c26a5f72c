//! Neighbour lists that grow while a model runs.

use super::draw::Pair;
use crate::base::simd::prefetch;
use crate::graph::Node;

const INLINE: usize = 14;
/// The room that a list gets when it outgrows its record. It doubles from there.
const ROOM: usize = 32;

/// One cache line, which holds most nodes' whole list.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Record {
    length: u32,
    /// Where a longer list starts in the store, in units of [`ROOM`].
    place: u32,
    inline: [Node; INLINE],
}

pub struct Lists {
    records: Vec<Record>,
    store: Vec<Node>,
}

impl Lists {
    pub fn of(nodes: usize, pairs: &[Pair]) -> Self {
        let mut lists = Self { records: vec![Record::default(); nodes], store: Vec::new() };
        lists.join_all(pairs);
        lists
    }

    #[inline]
    pub fn prefetch(&self, node: Node) {
        prefetch(&self.records[node as usize]);
    }

    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        self.records[node as usize].length as usize
    }

    #[inline]
    pub fn get(&self, node: Node) -> &[Node] {
        let Record { length, place, inline } = &self.records[node as usize];
        inline.get(..*length as usize).unwrap_or_else(|| &self.store[*place as usize * ROOM..][..*length as usize])
    }

    #[inline]
    pub fn join_all(&mut self, pairs: &[Pair]) {
        pairs.iter().for_each(|&[_, v]| self.prefetch(v));
        pairs.iter().for_each(|&pair| self.join(pair));
    }

    #[inline(always)]
    pub fn join(&mut self, [u, v]: Pair) {
        self.push(u, v);
        self.push(v, u);
    }

    #[inline(always)]
    fn push(&mut self, node: Node, other: Node) {
        let length = self.degree(node);
        if length == INLINE || (length >= ROOM && length.is_power_of_two()) {
            self.enlarge(node);
        }
        let record = &mut self.records[node as usize];
        *record.inline.get_mut(length).unwrap_or_else(|| &mut self.store[record.place as usize * ROOM + length]) =
            other;
        record.length += 1;
    }

    #[cold]
    fn enlarge(&mut self, node: Node) {
        let (record, start) = (&mut self.records[node as usize], self.store.len());
        match (record.length as usize, record.place as usize * ROOM) {
            (INLINE, _) => self.store.extend(record.inline),
            (length, old) => self.store.extend_from_within(old..old + length),
        }
        self.store.resize(start + ROOM.max(2 * record.length as usize), 0);
        record.place = (start / ROOM) as u32;
    }
}
