//! The triad census: how many triples of nodes have each of the 16 patterns of arcs.
//!
//! Only triangles are listed, each from its corner of lowest degree. The open triads then follow from each node's
//! numbers of arcs in, out and returned, and the unconnected ones from the totals (Ortmann and Brandes 2017). So a hub
//! costs its degree, and not the square of it.

use std::ops::Range;
use std::sync::LazyLock;

use super::tasks::tasks;
use crate::graph::{Graph, Node};
use crate::{Context, Result};

/// A pattern of arcs among three nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Triad {
    /// Holland and Leinhardt's code: its numbers of mutual, one-way and unjoined pairs, and any letter.
    pub code: &'static str,
    /// Its name in words.
    pub words: &'static str,
    /// Its arcs, among the nodes 0, 1 and 2.
    pub arcs: &'static [[usize; 2]],
}

/// How many of the [`TRIADS`], at their start, are not connected.
pub const UNCONNECTED: usize = 3;

/// Every triad, in the usual order.
#[rustfmt::skip]
pub const TRIADS: [Triad; 16] = [
    Triad { code: "003", words: "no arc", arcs: &[] },
    Triad { code: "012", words: "lone arc", arcs: &[[0, 1]] },
    Triad { code: "102", words: "lone mutual pair", arcs: &[[1, 2], [2, 1]] },
    Triad { code: "021D", words: "fan-out", arcs: &[[0, 1], [0, 2]] },
    Triad { code: "021U", words: "fan-in", arcs: &[[1, 0], [2, 0]] },
    Triad { code: "021C", words: "chain", arcs: &[[1, 0], [0, 2]] },
    Triad { code: "111D", words: "arc into a mutual pair", arcs: &[[1, 2], [2, 1], [0, 1]] },
    Triad { code: "111U", words: "arc out of a mutual pair", arcs: &[[1, 2], [2, 1], [1, 0]] },
    Triad { code: "030T", words: "feed-forward loop", arcs: &[[0, 1], [0, 2], [1, 2]] },
    Triad { code: "030C", words: "feedback loop", arcs: &[[0, 1], [1, 2], [2, 0]] },
    Triad { code: "201", words: "mutual chain", arcs: &[[0, 1], [1, 0], [0, 2], [2, 0]] },
    Triad { code: "120D", words: "mutual pair with one source", arcs: &[[1, 2], [2, 1], [0, 1], [0, 2]] },
    Triad { code: "120U", words: "mutual pair with one target", arcs: &[[1, 2], [2, 1], [1, 0], [2, 0]] },
    Triad { code: "120C", words: "mutual pair in a loop", arcs: &[[1, 2], [2, 1], [1, 0], [0, 2]] },
    Triad { code: "210", words: "nearly mutual triangle", arcs: &[[0, 1], [1, 0], [0, 2], [2, 0], [1, 2]] },
    Triad { code: "300", words: "mutual triangle", arcs: &[[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]] },
];

/// A dyad is the arcs between two nodes, as two bits seen from the first. It is 0 if there are none.
const OUT: usize = 1;
const IN: usize = 2;
const MUTUAL: usize = OUT | IN;

fn reversed(dyad: usize) -> usize {
    [0, IN, OUT, MUTUAL][dyad]
}

/// Something for each three dyads among nodes a, b and c: from a to b, from a to c, and from b to c.
type ByDyads<T> = [[[T; 4]; 4]; 4];

/// The place in [`TRIADS`] of each three dyads.
static PLACES: LazyLock<ByDyads<usize>> = LazyLock::new(|| {
    let mut places = ByDyads::default();
    for (place, triad) in TRIADS.iter().enumerate() {
        let has = |u, v| usize::from(triad.arcs.contains(&[u, v]));
        let dyad = |u, v| OUT * has(u, v) + IN * has(v, u);
        for [a, b, c] in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            places[dyad(a, b)][dyad(a, c)][dyad(b, c)] = place;
        }
    }
    places
});

/// How many triples of nodes form each of the [`TRIADS`], in O(n + m^1.5) at worst. An edge counts as an arc each way.
///
/// ```
/// # use topotype::{Context, Graph, algo::triads};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 2], [0, 2]], true, &context)?;
/// let place = triads::census(&graph, &context)?.iter().position(|&count| count == 1);
/// assert_eq!(triads::TRIADS[place.unwrap()].words, "feed-forward loop");
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn census(graph: &Graph, context: &Context) -> Result<[u128; 16]> {
    let (dyads, places, nodes) = (Dyads::of(graph), &*PLACES, graph.node_count() as u128);
    let context = context.sized_for(graph.adjacency().entry_count() * 4);
    let triangles = context.map_with(
        tasks(graph.adjacency()),
        || vec![0; graph.node_count()],
        |marks, lowest| Ok(dyads.triangles(lowest, marks)),
    )?;

    let mut counts = [0; 16];
    for ([first, second], paths) in PATHS.into_iter().zip(dyads.paths) {
        counts[places[first][second][0]] = u128::from(paths);
    }
    let joined = || [OUT, IN, MUTUAL].into_iter();
    for [ab, ac, bc] in joined().flat_map(|ab| joined().flat_map(move |ac| joined().map(move |bc| [ab, ac, bc]))) {
        let found: u128 = triangles.iter().map(|found| u128::from(found[ab][ac][bc])).sum();
        counts[places[ab][ac][bc]] += found;
        // Each corner was counted as the middle of an open triad.
        for [first, second] in [[ab, ac], [reversed(ab), bc], [reversed(ac), reversed(bc)]] {
            counts[places[first][second][0]] -= found;
        }
    }
    // A dyad is in n - 2 triads, and is alone in those that are not connected.
    for (dyad, total, digit) in [(MUTUAL, dyads.mutual, 0), (OUT, dyads.one_way, 1)] {
        let within = |place: usize| counts[place] * u128::from(TRIADS[place].code.as_bytes()[digit] - b'0');
        let connected: u128 = (UNCONNECTED..TRIADS.len()).map(within).sum();
        counts[places[dyad][0][0]] = u128::from(total) * nodes.saturating_sub(2) - connected;
    }
    counts[0] = nodes * nodes.saturating_sub(1) * nodes.saturating_sub(2) / 6 - counts.iter().sum::<u128>();
    Ok(counts)
}

/// The kinds of path of two dyads, seen from its middle.
const PATHS: [[usize; 2]; 6] = [[OUT, OUT], [IN, IN], [MUTUAL, MUTUAL], [OUT, IN], [OUT, MUTUAL], [IN, MUTUAL]];

/// A graph's dyads, each listed at its end of lower degree.
struct Dyads {
    offsets: Vec<u32>,
    /// The other end times four, plus the dyad. Nodes are below 2^30.
    upward: Vec<u32>,
    /// How many of each of the [`PATHS`] there are, open or closed.
    paths: [u64; 6],
    mutual: u64,
    one_way: u64,
}

impl Dyads {
    fn of(graph: &Graph) -> Self {
        let adjacency = graph.adjacency();
        let (outward, inward) = graph.arcs().map_or((adjacency.rows(), adjacency.rows()), |a| (&a.outward, &a.inward));
        let rank = |node: Node| (adjacency.degree(node) as u64) << 32 | u64::from(node);
        let (mut offsets, mut upward) = (vec![0; graph.node_count() + 1], vec![0; adjacency.edge_count() + 1]);
        let (mut length, mut paths) = (0, [0; 6]);
        // The last node that each node was the head of an arc from, and the tail of an arc to.
        let mut last = vec![[Node::MAX; 2]; graph.node_count()];
        for u in adjacency.nodes() {
            outward.neighbors(u).iter().for_each(|&head| last[head as usize][0] = u);
            inward.neighbors(u).iter().for_each(|&tail| last[tail as usize][1] = u);
            let own = rank(u);
            for &v in adjacency.neighbors(u) {
                let [from, to] = last[v as usize];
                upward[length] = 4 * v + OUT as u32 * u32::from(from == u) + IN as u32 * u32::from(to == u);
                length += usize::from(own < rank(v));
            }
            offsets[u as usize + 1] = length as u32;

            let mutual = outward.degree(u) + inward.degree(u) - adjacency.degree(u);
            let degrees = [0, outward.degree(u) - mutual, inward.degree(u) - mutual, mutual];
            for kind in 0..PATHS.len() {
                let [first, second] = PATHS[kind];
                let (one, other) = (degrees[first] as u64, degrees[second] as u64);
                paths[kind] += if first == second { (one * one - one) / 2 } else { one * other };
            }
        }
        let mutual = (outward.entry_count() - adjacency.edge_count()) as u64;
        Self { offsets, upward, paths, mutual, one_way: adjacency.edge_count() as u64 - mutual }
    }

    #[inline(always)]
    fn above(&self, node: usize) -> &[u32] {
        &self.upward[self.offsets[node] as usize..self.offsets[node + 1] as usize]
    }

    /// The triangles whose lowest corner is one of these nodes. `marks` is all 0, before and after.
    fn triangles(&self, lowest: Range<Node>, marks: &mut [u8]) -> ByDyads<u64> {
        let split = |entry: u32| (entry as usize / 4, entry as usize % 4);
        let mut found = ByDyads::default();
        for a in lowest {
            let above = self.above(a as usize);
            if above.len() < 2 {
                continue;
            }
            above.iter().map(|&entry| split(entry)).for_each(|(c, ac)| marks[c] = ac as u8);
            for &entry in above {
                let (b, ab) = split(entry);
                for &entry in self.above(b) {
                    // A path that does not close is counted too, where nothing reads it, to spare a branch.
                    let (c, bc) = split(entry);
                    found[ab][usize::from(marks[c] % 4)][bc] += 1;
                }
            }
            above.iter().for_each(|&entry| marks[split(entry).0] = 0);
        }
        found
    }
}
