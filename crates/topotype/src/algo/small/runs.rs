//! Sums over a node's neighbours, taken a run of consecutive nodes at a time.
//!
//! A table holds each node's value, and the sums of aligned runs of two, four and eight. The lists of a dense graph,
//! or of one whose neighbours have near numbers, then shrink to under half. Nothing is subtracted, so nothing cancels.

use super::{MOST_NODES, Nodes, SLICE, Slice};

/// How many nodes the longest run has: two slices.
const GROUP: usize = 8;
/// A table is a heap: slot i is the sum of 2i and 2i + 1, and the nodes come last. Slot 0 stays zero, and pads the lists.
const SLOTS: usize = 2 * MOST_NODES;
/// For each set of a group's nodes, the runs that make it up.
static COVERS: [Cover; 1 << GROUP] = covers();

/// Up to four runs, at 16 bits each.
#[derive(Clone, Copy)]
struct Cover {
    /// Their slots in the first group, and how far on those of each next group lie.
    slots: u64,
    strides: u64,
    count: usize,
}

/// What can be summed.
pub trait Summand: Copy {
    fn plus(self, other: Self) -> Self;
}

impl Summand for f64 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}

/// A value for each node, and their sums.
pub struct Table<T>(Box<[T; SLOTS]>);

impl<T: Summand> Table<T> {
    #[inline(always)]
    pub fn new(zero: T) -> Self {
        Self(vec![zero; SLOTS].try_into().unwrap_or_else(|_| unreachable!("it has that length")))
    }

    /// Sets the values of a slice's nodes.
    #[inline(always)]
    pub fn set(&mut self, slice: usize, values: Slice<T>) {
        let four = MOST_NODES / SLICE + slice % (MOST_NODES / SLICE);
        let pairs = [values[0].plus(values[1]), values[2].plus(values[3])];
        self.0.as_chunks_mut().0[four] = values;
        self.0.as_chunks_mut().0[four] = pairs;
        self.0[four] = pairs[0].plus(pairs[1]);
        self.0[four / 2] = self.0[four].plus(self.0[four ^ 1]);
    }

    /// Sets the values of the first slices.
    #[inline(always)]
    pub fn fill(&mut self, values: &[Slice<T>]) {
        for slice in 0..values.len() {
            self.set(slice, values[slice]);
        }
    }
}

/// Each node's neighbours, as slots of a [`Table`]. A slice's lists are padded to one length, so one loop sums them all.
pub struct Runs {
    starts: Vec<usize>,
    slots: Vec<Slice<u16>>,
}

impl Runs {
    pub fn of(rows: &[Slice<Nodes>]) -> Self {
        let (mut starts, mut slots, groups) = (vec![0], Vec::new(), (rows.len() * SLICE).div_ceil(GROUP));
        for rows in rows {
            let (mut lists, mut lengths) = ([[0; MOST_NODES / 2 + 4]; SLICE], [0; SLICE]);
            for group in 0..groups {
                for node in 0..SLICE {
                    let Cover { slots, strides, count } =
                        COVERS[usize::from(rows[node][group / 8].to_le_bytes()[group % 8])];
                    let four = slots + strides * group as u64;
                    lists[node][lengths[node]..][..4]
                        .copy_from_slice(&[0, 16, 32, 48].map(|shift| (four >> shift) as u16));
                    lengths[node] += count;
                }
            }
            let longest = lengths.into_iter().max().unwrap_or(0);
            slots.extend((0..longest).map(|place| lists.each_ref().map(|list| list[place])));
            starts.push(slots.len());
        }
        Self { starts, slots }
    }

    /// For each of a slice's nodes, the sum of its neighbours' values.
    #[inline(always)]
    pub fn sums<T: Summand>(&self, slice: usize, table: &Table<T>) -> Slice<T> {
        let mut sums = [table.0[0]; SLICE];
        for slots in &self.slots[self.starts[slice]..self.starts[slice + 1]] {
            for node in 0..SLICE {
                sums[node] = sums[node].plus(table.0[usize::from(slots[node])]);
            }
        }
        sums
    }
}

const fn covers() -> [Cover; 1 << GROUP] {
    let (mut covers, mut set) = ([Cover { slots: 0, strides: 0, count: 0 }; 1 << GROUP], 0);
    while set < covers.len() {
        // Runs are numbered as in a heap, so the longest come first.
        let (cover, mut left, mut run) = (&mut covers[set], set, 1usize);
        while run < 2 * GROUP {
            let stride = 1 << run.ilog2();
            let (length, place) = (GROUP / stride, run - stride);
            let members = ((1 << length) - 1) << (place * length);
            if left & members == members {
                cover.slots = cover.slots << 16 | (MOST_NODES / length + place) as u64;
                cover.strides = cover.strides << 16 | stride as u64;
                cover.count += 1;
                left -= members;
            }
            run += 1;
        }
        set += 1;
    }
    covers
}
