//! The swap chain for a signed network, which keeps each node's positive and negative degree (Rubinov and Sporns 2011).
//!
//! A pair is positive, negative or not joined. If `a-b` and `c-d` are of one kind and `a-d` and `c-b` of another, the
//! four exchange their kinds. Each trial is its own inverse, and the chain moves even where every pair is joined.

use foldhash::HashMap;
use rand::RngExt;

use super::by_sign;
use crate::base::random::Rng;
use crate::graph::Node;
use crate::{Context, Graph, Result};

/// In a complete network with as many edges of each sign, a sweep moves each pair about once.
pub const SWEEPS: usize = 20;

/// The positive and the negative edges of a graph that has both, after this many trials for each.
pub fn rewired(graph: &Graph, sweeps: usize, rng: &mut Rng, context: &Context) -> Result<[Vec<[Node; 2]>; 2]> {
    let mut kinds: Vec<Vec<_>> =
        by_sign(graph).iter().map(|edges| edges.iter().map(|&(pair, _)| pair).collect()).collect();
    kinds.push(scarce_gaps(graph));
    let directed = graph.is_directed();
    let key = |[u, v]: [Node; 2]| if directed || u < v { [u, v] } else { [v, u] };
    let mut places = HashMap::default();
    for (kind, pairs) in kinds.iter().enumerate() {
        places.extend((0u32..).zip(pairs).map(|(place, &pair)| (pair, (kind as u8, place))));
    }
    let same_side = |u: Node, v: Node| graph.sides().is_none_or(|sides| sides[u as usize] == sides[v as usize]);
    for kind in (0..kinds.len()).cycle().take(kinds.len() * sweeps) {
        context.check()?;
        for first in 0..kinds[kind].len() {
            let second = rng.random_range(0..kinds[kind].len());
            let ([a, b], [c, d]) = (kinds[kind][first], kinds[kind][second]);
            let [c, d] = if !directed && rng.random() { [d, c] } else { [c, d] };
            if a == d || c == b || !same_side(a, c) {
                continue;
            }
            let (old, new) = ([[a, b], [c, d]], [[a, d], [c, b]]);
            let others = new.map(|pair| places.get(&key(pair)).copied());
            let [one, other] = others.map(|found| found.map(|(kind, _)| usize::from(kind)));
            if one != other || one == Some(kind) {
                continue;
            }
            for (end, place) in [first, second].into_iter().enumerate() {
                kinds[kind][place] = new[end];
                places.insert(key(new[end]), (kind as u8, place as u32));
                if let Some((kind, place)) = others[end] {
                    kinds[usize::from(kind)][place as usize] = old[end];
                    places.insert(key(old[end]), (kind, place));
                } else {
                    places.remove(&key(old[end]));
                }
            }
        }
    }
    Ok([0, 1].map(|kind| std::mem::take(&mut kinds[kind])))
}

/// The pairs without an edge, if they are the fewer. Trials of edges would seldom hit on two, so they get their own.
fn scarce_gaps(graph: &Graph) -> Vec<[Node; 2]> {
    let rows = graph.arcs().map_or(graph.adjacency().rows(), |arcs| &arcs.outward);
    if 2 * rows.entry_count() <= rows.node_count().pow(2) {
        return Vec::new();
    }
    let pairs = rows.nodes().flat_map(|u| rows.nodes().map(move |v| [u, v]));
    pairs.filter(|&[u, v]| (u < v || (u > v && graph.is_directed())) && !rows.contains(u, v)).collect()
}
