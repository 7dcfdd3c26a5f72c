//! The swap chain for arcs, which keeps each node's in-degree and out-degree.
//!
//! Arcs are the edges of a two-mode graph between each node as a tail and each node as a head, in which no node may
//! meet itself. Swaps there reach every digraph with these degrees, except that they never reverse a directed triangle
//! whose three nodes have the same neighbours outside it (Berger and Müller-Hannemann 2010). A last pass does that.

use foldhash::HashSet;
use rand::RngExt;

use super::heads::swap_heads;
use super::matrix::PairMatrix;
use super::{Chain, rewired, sufficient_trials};
use crate::base::random::Rng;
use crate::graph::{Adjacency, Arcs, Node, Rows};
use crate::{Context, Result};

/// Arcs with the same in- and out-degrees, after this many swap trials for each. With `sides`, which every arc must run
/// between, they stay between them.
pub fn rewired_arcs(
    arcs: &Arcs,
    sides: Option<&[bool]>,
    sweeps: usize,
    rng: &mut Rng,
    context: &Context,
) -> Result<Vec<[Node; 2]>> {
    let (outward, nodes) = (&arcs.outward, arcs.outward.node_count());
    if let Some(sides) = sides {
        let mut pairs = Vec::new();
        for side in [false, true] {
            let sample = rewired(&leaving(outward, sides, side, context)?, Some(sides), sweeps as f64, rng, context)?;
            pairs.extend(sample.entries().filter(|&[tail, _]| sides[tail as usize] == side));
        }
        return Ok(pairs);
    }
    let mut pairs = sparser(outward);
    let mut chain = Chain { pairs: &mut pairs, two_mode: true, sweeps, rng, context };
    if PairMatrix::suits(nodes, chain.pairs.len()) {
        swap_heads(&mut chain, nodes)?;
    } else {
        swap_in_two_modes(&mut chain, nodes)?;
    }
    if is_dense(outward) {
        pairs = missing(&Rows::directed(nodes, &pairs, context)?);
    }
    reverse_triangles(&mut pairs, arcs, rng, context)?;
    Ok(pairs)
}

/// Runs the general chain on its arcs, with the heads numbered after all the tails.
pub(super) fn swap_in_two_modes(chain: &mut Chain<'_>, nodes: usize) -> Result<()> {
    let loops: Vec<_> = (0..nodes as Node).map(|node| [node, node + nodes as Node]).collect();
    chain.pairs.iter_mut().for_each(|[_, head]| *head += nodes as Node);
    chain.run_among(2 * nodes, &loops)?;
    chain.pairs.iter_mut().for_each(|[_, head]| *head -= nodes as Node);
    Ok(())
}

/// The swap trials for each arc that this digraph needs.
pub fn sufficient_arc_trials(arcs: &Arcs, sides: Option<&[bool]>, context: &Context) -> Result<usize> {
    let (outward, nodes) = (&arcs.outward, arcs.outward.node_count());
    if let Some(sides) = sides {
        let trials = |side| sufficient_trials(&leaving(outward, sides, side, context)?, Some(sides), context);
        return Ok(trials(false)?.max(trials(true)?));
    }
    let is_head: Vec<bool> = (0..2 * nodes).map(|node| node >= nodes).collect();
    let pairs: Vec<_> = sparser(outward).into_iter().map(|[tail, head]| [tail, head + nodes as Node]).collect();
    sufficient_trials(&Adjacency::undirected(2 * nodes, &pairs, context)?, Some(&is_head), context)
}

/// The arcs that leave one side, as edges.
fn leaving(outward: &Rows, sides: &[bool], side: bool, context: &Context) -> Result<Adjacency> {
    let pairs: Vec<_> = outward.entries().filter(|&[tail, _]| sides[tail as usize] == side).collect();
    Adjacency::undirected(sides.len(), &pairs, context)
}

fn is_dense(outward: &Rows) -> bool {
    2 * outward.entry_count() > outward.node_count() * outward.node_count().saturating_sub(1)
}

/// The arcs that are not there.
fn missing(outward: &Rows) -> Vec<[Node; 2]> {
    let all = outward.nodes().flat_map(|u| outward.nodes().map(move |v| [u, v]));
    all.filter(|&[u, v]| u != v && !outward.contains(u, v)).collect()
}

/// The arcs, or the missing ones if those are fewer.
fn sparser(outward: &Rows) -> Vec<[Node; 2]> {
    if is_dense(outward) {
        return missing(outward);
    }
    let mut arcs = Vec::with_capacity(outward.entry_count());
    outward.entries().for_each(|arc| arcs.push(arc));
    arcs
}

/// Reverses, each with probability 1/2, the directed triangles of unreturned arcs among nodes with the same two degrees.
///
/// A reversal changes neither which triples are visited nor their order, and is its own inverse. So the distribution
/// stays uniform.
pub(super) fn reverse_triangles(pairs: &mut [[Node; 2]], like: &Arcs, rng: &mut Rng, context: &Context) -> Result<()> {
    let candidates = alike_in_cycles(pairs, like);
    let before: HashSet<[Node; 2]> = candidates.iter().copied().collect();
    let unreturned: Vec<_> = candidates.into_iter().filter(|&[u, v]| !before.contains(&[v, u])).collect();
    if unreturned.len() < 3 {
        return Ok(());
    }
    let (among, mut alike) = (Adjacency::undirected(like.outward.node_count(), &unreturned, context)?, before.clone());
    for [u, v] in among.edges() {
        context.check()?;
        for &w in among.neighbors(v).iter().filter(|&&w| w > v && among.contains(u, w)) {
            let cycle = if alike.contains(&[u, v]) { [[u, v], [v, w], [w, u]] } else { [[v, u], [u, w], [w, v]] };
            if cycle.iter().all(|arc| alike.contains(arc)) && rng.random() {
                for [tail, head] in cycle {
                    alike.remove(&[tail, head]);
                    alike.insert([head, tail]);
                }
            }
        }
    }
    if alike != before {
        pairs.iter_mut().filter(|arc| before.contains(*arc) && !alike.contains(*arc)).for_each(|arc| arc.reverse());
    }
    Ok(())
}

/// The arcs between nodes with the same two degrees, less most of those that are in no cycle of such arcs.
fn alike_in_cycles(pairs: &[[Node; 2]], like: &Arcs) -> Vec<[Node; 2]> {
    /// Each pass takes an arc off both ends of every path, and few paths are longer than this clears.
    const PASSES: usize = 4;
    let degrees = like.inward.degrees().zip(like.outward.degrees());
    let degrees: Vec<u64> = degrees.map(|(into, from)| (into as u64) << 32 | from as u64).collect();
    let mut alike = pairs.to_vec();
    keep(&mut alike, |[u, v]| degrees[u as usize] == degrees[v as usize]);
    for _ in 0..PASSES {
        if alike.len() < 3 {
            break;
        }
        let (mut is_tail, mut is_head) = (vec![false; degrees.len()], vec![false; degrees.len()]);
        alike.iter().for_each(|&[u, v]| (is_tail[u as usize], is_head[v as usize]) = (true, true));
        keep(&mut alike, |[u, v]| is_head[u as usize] & is_tail[v as usize]);
    }
    alike
}

/// `retain`, without a branch to mispredict.
fn keep(arcs: &mut Vec<[Node; 2]>, wanted: impl Fn([Node; 2]) -> bool) {
    let mut kept = 0;
    for place in 0..arcs.len() {
        let arc = arcs[place];
        arcs[kept] = arc;
        kept += usize::from(wanted(arc));
    }
    arcs.truncate(kept);
}
