//! From pairs in any order to sorted lists.
//!
//! Small dense graphs go through a bit matrix. Others are split by their entries' first nodes into buckets that fit
//! in cache, right in the array that will hold the lists; each bucket is then sorted where it lies.

use fearless_simd::dispatch;

use super::{Adjacency, BitRows, Node, Rows, ones, places};
use crate::base::pages;
use crate::{Context, Result};

/// About how many entries a bucket holds.
const BUCKET: usize = 1 << 15;
/// The most nodes that go through a matrix of bits, which then takes 2 MB: about a core's cache.
const MOST_NODES_IN_BITS: usize = 4096;
/// The most nodes that go through a matrix of bytes first, which then takes 256 kB.
const MOST_NODES_IN_BYTES: usize = 512;
/// Lists of this many entries take 512 kB, so that they and a copy stay in a core's cache.
const CACHED_ENTRIES: usize = 1 << 17;

impl Rows {
    /// Each node's successors, from arcs between nodes below `nodes`. Loops are dropped and repeats merged.
    pub fn directed(nodes: usize, pairs: &[[Node; 2]], context: &Context) -> Result<Self> {
        assemble::<false>(nodes, &[pairs], context)
    }
}

impl Adjacency {
    /// Symmetric lists from pairs of nodes below `nodes`. Loops are dropped and repeats merged.
    pub fn undirected(nodes: usize, pairs: &[[Node; 2]], context: &Context) -> Result<Self> {
        assemble::<true>(nodes, &[pairs], context).map(Self)
    }

    /// These symmetric lists with `order[i]` numbered `i`. Only nodes without edges may be left out.
    pub(crate) fn renumbered(&self, order: &[Node], context: &Context) -> Result<Self> {
        // `induced` is quicker in cache, but writes all over the lists from one thread.
        if self.entry_count() <= CACHED_ENTRIES {
            return Ok(self.induced(order));
        }
        let (place, mut pairs) = (places(order, self.node_count()), self.edge_list());
        context.map(pairs.as_flattened_mut().chunks_mut(BUCKET), |ends| {
            ends.iter_mut().for_each(|end| *end = place[*end as usize]);
            Ok(())
        })?;
        Self::undirected(order.len(), &pairs, context)
    }

    /// Like [`undirected`](Self::undirected), for pairs in the pieces that parallel tasks made.
    pub fn from_pieces(nodes: usize, pieces: &[Vec<[Node; 2]>], context: &Context) -> Result<Self> {
        assemble::<true>(nodes, &pieces.iter().map(Vec::as_slice).collect::<Vec<_>>(), context).map(Self)
    }
}

fn assemble<const BOTH_WAYS: bool>(nodes: usize, pieces: &[&[[Node; 2]]], context: &Context) -> Result<Rows> {
    context.check()?;
    let entries = pieces.iter().map(|piece| piece.len()).sum::<usize>() * (1 + usize::from(BOTH_WAYS));
    assert!(entries <= u32::MAX as usize && nodes <= super::MAX_NODES, "callers refuse graphs past the limits");
    if nodes <= MOST_NODES_IN_BITS && nodes * nodes.div_ceil(64) <= entries {
        return Ok(through_bits::<BOTH_WAYS>(nodes, pieces));
    }
    through_buckets::<BOTH_WAYS>(nodes, pieces, entries, &context.sized_for(entries))
}

fn through_bits<const BOTH_WAYS: bool>(nodes: usize, pieces: &[&[[Node; 2]]]) -> Rows {
    let words = nodes.div_ceil(64);
    let mut bits = vec![0u64; nodes * words];
    if nodes <= MOST_NODES_IN_BYTES {
        // Bits of one word are set one after another, but bytes all at once.
        let mut bytes = vec![0u8; 64 * bits.len()];
        each_place::<BOTH_WAYS>(nodes, pieces, |place| bytes[place] = 1);
        let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        for (word, eights) in bits.iter_mut().zip(bytes.as_chunks().0.as_chunks::<8>().0) {
            *word = (0..8).fold(0, |word, index| word | gather(&eights[index]) << (8 * index));
        }
    } else {
        each_place::<BOTH_WAYS>(nodes, pieces, |place| bits[place / 64] |= 1 << (place % 64));
    }
    (0..nodes).for_each(|u| bits[u * words + u / 64] &= !(1 << (u % 64)));
    let mut targets = vec![0; bits.iter().map(|word| word.count_ones() as usize).sum()];
    let mut offsets = vec![0; nodes + 1];
    for u in 0..nodes {
        offsets[u + 1] =
            offsets[u] + list_bits(&bits[u * words..][..words], &mut targets[offsets[u] as usize..]) as u32;
    }
    Rows { offsets, targets }
}

/// Marks each entry's place in a matrix whose rows are padded to whole words.
#[inline(always)]
fn each_place<const BOTH_WAYS: bool>(nodes: usize, pieces: &[&[[Node; 2]]], mut mark: impl FnMut(usize)) {
    let width = nodes.next_multiple_of(64);
    for piece in pieces {
        for &[u, v] in *piece {
            assert!((u.max(v) as usize) < nodes, "a pair names a node beyond the graph");
            mark(u as usize * width + v as usize);
            if BOTH_WAYS {
                mark(v as usize * width + u as usize);
            }
        }
    }
}

/// Writes the places of the set bits, and returns their number.
#[inline]
fn list_bits(words: &[u64], list: &mut [Node]) -> usize {
    let mut length = 0;
    for (index, &word) in words.iter().enumerate() {
        for bit in ones(word) {
            list[length] = (64 * index + bit) as Node;
            length += 1;
        }
    }
    length
}

fn through_buckets<const BOTH_WAYS: bool>(
    nodes: usize,
    pieces: &[&[[Node; 2]]],
    entries: usize,
    context: &Context,
) -> Result<Rows> {
    // An entry is one word: its second node, then the low `shift` bits of its first. The high bits name its bucket.
    let shift = (BUCKET * nodes / entries.max(1)).max(1).ilog2().min((nodes as u32).leading_zeros()).min(16);
    let buckets = nodes.div_ceil(1 << shift);
    let slices: Vec<_> = pieces.iter().flat_map(|piece| piece.chunks(BUCKET)).collect();
    let tasks = context.threads().min(entries / (16 * buckets.max(1))).max(1);
    let shares: Vec<_> = slices.chunks(slices.len().div_ceil(tasks).max(1)).collect();
    let counts = context.map(&shares, |share| {
        let mut counts = vec![0u32; buckets];
        for slice in *share {
            for &[u, v] in *slice {
                assert!((u.max(v) as usize) < nodes, "a pair names a node beyond the graph");
                counts[(u >> shift) as usize] += u32::from(u != v);
                counts[(v >> shift) as usize] += u32::from(u != v && BOTH_WAYS);
            }
        }
        Ok(counts)
    })?;
    let sizes: Vec<usize> = (0..buckets).map(|bucket| counts.iter().map(|of| of[bucket] as usize).sum()).collect();
    let mut targets = vec![0; sizes.iter().sum()];
    pages::prefer_huge(&mut targets);

    let mut rest = targets.as_mut_slice();
    let mut rooms: Vec<_> = shares.iter().map(|_| Vec::with_capacity(buckets)).collect();
    for bucket in 0..buckets {
        for (room, counts) in rooms.iter_mut().zip(&counts) {
            room.push(take_front(&mut rest, counts[bucket] as usize).iter_mut());
        }
    }
    context.map(shares.iter().zip(rooms), |(share, mut room)| {
        let mut place = |u: Node, v: Node| {
            *room[(u >> shift) as usize].next().expect("each entry was counted") = v << shift | u & !(!0 << shift);
        };
        for slice in *share {
            for &[u, v] in slice.iter().filter(|[u, v]| u != v) {
                place(u, v);
                if BOTH_WAYS {
                    place(v, u);
                }
            }
        }
        Ok(())
    })?;

    let (mut offsets, mut rest) = (vec![0; nodes + 1], targets.as_mut_slice());
    let parts = sizes.iter().map(|&size| take_front(&mut rest, size)).zip(offsets[1..].chunks_mut(1 << shift));
    let kept = context.map_with(parts, Vec::new, |spare, (words, ends)| {
        Ok(dispatch!(context.simd(), _ => sort(words, ends, shift, nodes, spare)))
    })?;
    let (mut from, mut to) = (0, 0);
    for ((size, kept), ends) in sizes.into_iter().zip(kept).zip(offsets[1..].chunks_mut(1 << shift)) {
        if from != to {
            targets.copy_within(from..from + kept, to);
        }
        ends.iter_mut().for_each(|end| *end += to as u32);
        (from, to) = (from + size, to + kept);
    }
    targets.truncate(to);
    targets.shrink_to_fit();
    Ok(Rows { offsets, targets })
}

fn take_front<'a>(rest: &mut &'a mut [u32], length: usize) -> &'a mut [u32] {
    rest.split_off_mut(..length).expect("the parts add up to the whole")
}

/// Turns a bucket's words into its nodes' lists, says where each ends, and returns their total length.
#[inline(always)]
fn sort(words: &mut [u32], ends: &mut [u32], shift: u32, nodes: usize, spare: &mut Vec<Node>) -> usize {
    let owner = |word: u32| (word & !(!0 << shift)) as usize;
    words.iter().for_each(|&word| ends[owner(word)] += 1);
    let mut total = 0;
    ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
    // Sorting by rank reads a fixed number of lanes, past the end of the last list too.
    spare.resize(spare.len().max(words.len() + LANES), 0);
    for &word in &*words {
        spare[ends[owner(word)] as usize] = word >> shift;
        ends[owner(word)] += 1;
    }
    let (mut start, mut kept) = (0, 0);
    for end in ends {
        let (length, list) = (*end as usize - start, &mut words[kept..]);
        let from = &mut spare[start..];
        kept += match length {
            ..=4 if by_rank::<4>(from, length, list) => length,
            5..=16 if by_rank::<16>(from, length, list) => length,
            _ if from[..length].is_sorted_by(|a, b| a <= b) => keep_distinct(&from[..length], list),
            17..=LANES if by_rank::<LANES>(from, length, list) => length,
            _ if length >= LANES.max(nodes / 256) => {
                let mut bits = BitRows::empty(1, nodes);
                from[..length].iter().for_each(|&node| bits.set(0, node));
                list_bits(bits.row(0), list)
            }
            _ => {
                from[..length].sort_unstable();
                keep_distinct(&from[..length], list)
            }
        };
        start = std::mem::replace(end, kept as u32) as usize;
    }
    kept
}

const LANES: usize = 32;

/// Sorts a short list with no branch on its values or length: each goes to the place that counts the smaller ones.
///
/// It may overwrite `N` words of `list`, and gives up if there are fewer or if the list has repeats.
#[inline(always)]
fn by_rank<const N: usize>(from: &[Node], length: usize, list: &mut [Node]) -> bool {
    let (Some(from), Some(list)) = (from.first_chunk::<N>(), list.first_chunk_mut::<N>()) else { return false };
    // Nodes are below 2^31, and every instruction set compares signed lanes.
    let (mut lanes, mut ranks) = ([0i32; N], [0u32; N]);
    for lane in 0..N {
        lanes[lane] = from[lane] as i32 | (i32::from(lane as i32 >= length as i32) * i32::MAX);
    }
    for other in 0..N {
        let node = lanes[other];
        for lane in 0..N {
            ranks[lane] += u32::from(node < lanes[lane]);
        }
    }
    for lane in 0..N {
        list[ranks[lane] as usize % N] = lanes[lane] as Node;
    }
    // Repeats share a rank, which lowers the sum. Each unused lane has rank `length`.
    2 * ranks.iter().sum::<u32>() as usize == length * (2 * N - length - 1)
}

#[inline(always)]
fn keep_distinct(sorted: &[Node], list: &mut [Node]) -> usize {
    let (mut kept, mut last) = (0, Node::MAX);
    for &node in sorted {
        list[kept] = node;
        kept += usize::from(std::mem::replace(&mut last, node) != node);
    }
    kept
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::base::random::stream;

    #[test]
    fn every_path_gives_the_sorted_distinct_entries() {
        let shapes = [
            (0, 0),
            (1, 3),
            (5, 0),
            (70, 900),
            (700, 9000),
            (3000, 700),
            (5000, 150_000),
            (60_000, 200_000),
            (1 << 21, 9000),
        ];
        for (case, (nodes, count)) in shapes.into_iter().enumerate() {
            let mut rng = stream(1, case as u64);
            // Cubes crowd the low nodes, which gives hubs, repeats and loops.
            let mut node = || (rng.random::<f64>().powi(3) * nodes as f64) as Node;
            let pairs: Vec<_> = (0..count).map(|_| [node(), node()]).collect();
            let plain = |mut entries: Vec<[Node; 2]>| {
                entries.retain(|[u, v]| u != v);
                entries.sort_unstable();
                entries.dedup();
                entries
            };
            let (arcs, adjacency) =
                (plain(pairs.clone()), plain(pairs.iter().flat_map(|&[u, v]| [[u, v], [v, u]]).collect()));
            for context in [Context::new(Some(1)), Context::new(Some(3))] {
                let lists = Adjacency::undirected(nodes, &pairs, &context).unwrap();
                assert_eq!((lists.node_count(), lists.entry_count()), (nodes, adjacency.len()));
                assert!(lists.entries().eq(adjacency.iter().copied()), "{nodes} nodes");
                assert!(Rows::directed(nodes, &pairs, &context).unwrap().entries().eq(arcs.iter().copied()));
            }
        }
    }
}
