//! The last steps, which make the edge count exact and the graph connected.
//!
//! Their edges go anywhere if the `far` coin wins, and else stay near, as the parts' own edges do.

use rand::seq::SliceRandom;

use super::layout::on_ring;
use super::wiring::Wiring;
use crate::Result;
use crate::base::disjoint_sets::DisjointSets;
use crate::generate::draw::{Coin, Pair, below};
use crate::graph::Node;

/// Adds the edges that rounding or a full part left over.
pub fn fill(wiring: &mut Wiring, far: Coin) -> Result<()> {
    wiring.begin(usize::MAX);
    let (nodes, mut seekers, mut failures) = (wiring.nodes().len(), wiring.seekers().into_iter(), 0);
    while wiring.missing() > 0 {
        wiring.tick(1)?;
        let rng = &mut wiring.rng;
        let u = seekers.next().unwrap_or_else(|| below(nodes, rng) as Node);
        let span = (2 + failures + 2 * wiring.lists.degree(u)).min(nodes - 1);
        let v = if far.toss(rng) { below(nodes, rng) as Node } else { on_ring(u, below(span, rng), nodes) };
        let v = wiring.modes.map_or(v, |modes| modes.across(u, v));
        failures = if wiring.join([u, v]) { 0 } else { 2 * failures.min(nodes) + 1 };
    }
    Ok(())
}

/// The edges, after moving as few as will connect the graph.
pub fn connected(wiring: Wiring, far: Coin) -> Vec<Pair> {
    let nodes = wiring.nodes().len();
    let Wiring { mut pairs, mut rng, modes, .. } = wiring;
    let mut forest = DisjointSets::new(nodes);
    let mut spare: Vec<_> = (0..pairs.len() as u32).filter(|&index| !forest.join(pairs[index as usize])).collect();
    if pairs.len() - spare.len() == nodes - 1 {
        return pairs;
    }
    let mut bridges = Vec::new();
    for u in 0..nodes as Node {
        if forest.root(u) == u && far.toss(&mut rng) {
            bridges.push([u, pairs.as_flattened()[below(2 * pairs.len(), &mut rng)]]);
        }
    }
    let is_apart = |&[u, v]: &Pair| forest.root(u) != forest.root(v);
    let mut links: Vec<_> = match modes {
        Some(modes) => modes.links().filter(is_apart).collect(),
        None => (1..nodes as Node).map(|u| [u - 1, u]).filter(is_apart).collect(),
    };
    bridges.retain(|&pair| modes.is_none_or(|modes| modes.differ(pair)));
    links.shuffle(&mut rng);
    for bridge in bridges.into_iter().chain(links).filter(|&pair| forest.join(pair)) {
        pairs[spare.swap_remove(below(spare.len(), &mut rng)) as usize] = bridge;
    }
    pairs
}
