//! The swap chain for arcs, which keeps each node's in-degree and out-degree.
//!
//! Arcs are the edges of a two-mode graph between each node as a tail and each node as a head, in which no node may
//! meet itself. Swaps there reach every digraph with these degrees, except that they never reverse a directed triangle
//! whose three nodes have the same neighbours outside it (Berger and Müller-Hannemann 2010). A last pass does that.

use foldhash::HashSet;
use rand::RngExt;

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
    let mut pairs = tails_and_heads(outward);
    let loops: Vec<_> = outward.nodes().map(|node| [node, node + nodes as Node]).collect();
    Chain { pairs: &mut pairs, two_mode: true, sweeps, rng, context }.run_among(2 * nodes, &loops)?;
    pairs.iter_mut().for_each(|[_, head]| *head -= nodes as Node);
    if is_dense(outward) {
        pairs = missing(&Rows::directed(nodes, &pairs, context)?);
    }
    reverse_triangles(&mut pairs, arcs, rng, context)?;
    Ok(pairs)
}

/// The swap trials for each arc that this digraph needs.
pub fn sufficient_arc_trials(arcs: &Arcs, sides: Option<&[bool]>, context: &Context) -> Result<usize> {
    let (outward, nodes) = (&arcs.outward, arcs.outward.node_count());
    if let Some(sides) = sides {
        let trials = |side| sufficient_trials(&leaving(outward, sides, side, context)?, Some(sides), context);
        return Ok(trials(false)?.max(trials(true)?));
    }
    let is_head: Vec<bool> = (0..2 * nodes).map(|node| node >= nodes).collect();
    sufficient_trials(&Adjacency::undirected(2 * nodes, &tails_and_heads(outward), context)?, Some(&is_head), context)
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

/// The arcs, or the missing ones if those are fewer, with the heads numbered after all the tails.
fn tails_and_heads(outward: &Rows) -> Vec<[Node; 2]> {
    let mut pairs = if is_dense(outward) { missing(outward) } else { outward.entries().collect() };
    pairs.iter_mut().for_each(|[_, head]| *head += outward.node_count() as Node);
    pairs
}

/// Reverses, each with probability 1/2, the directed triangles of unreturned arcs among nodes with the same two degrees.
///
/// A reversal changes neither which triples are visited nor their order, and is its own inverse. So the distribution
/// stays uniform.
fn reverse_triangles(pairs: &mut Vec<[Node; 2]>, like: &Arcs, rng: &mut Rng, context: &Context) -> Result<()> {
    let degrees = |node: Node| (like.inward.degree(node), like.outward.degree(node));
    let mut alike: HashSet<[Node; 2]> = pairs.extract_if(.., |&mut [u, v]| degrees(u) == degrees(v)).collect();
    let unreturned: Vec<_> = alike.iter().copied().filter(|&[u, v]| !alike.contains(&[v, u])).collect();
    let among = Adjacency::undirected(like.outward.node_count(), &unreturned, context)?;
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
    let settled = pairs.len();
    pairs.extend(alike);
    pairs[settled..].sort_unstable();
    Ok(())
}
