//! Erdős and Rényi's two random graphs.

use super::draw::{Coin, Pieces, below, each};
use super::model::{Model, Setting, Values};
use super::numbers::{probability, runs};
use super::parameter::{NODES, Parameter};
use crate::base::random::{derive, stream};
use crate::graph::MAX_EDGES;
use crate::{Context, Result, Topology};

pub const EDGES: Parameter = Parameter::count("edges", 0, "How many edges, exactly").growing(1.0).up_to(MAX_EDGES);

pub const GNP: Model = Model {
    name: "random-gnp",
    topology: Some(Topology::Random),
    summary: "Each pair is joined with one probability",
    parameters: &[NODES, Parameter::share("p", "The probability of each edge").growing(-1.0)],
    directed: true,
    freedom: 0,
    edges: |values| Ok(values.pairs() * values.real("p")),
    sample: |values, seed, context| gnp(values, values.nodes, values.real("p"), seed, context),
    setting: |size, _| Setting { values: vec![("p", size.density())], typical: true },
};

pub const GNM: Model = Model {
    name: "random-gnm",
    topology: Some(Topology::Random),
    summary: "A fixed number of distinct pairs, all alike",
    parameters: &[NODES, EDGES],
    directed: true,
    freedom: 0,
    edges: |values| values.at_most("edges", values.pairs()),
    sample: gnm,
    setting: |size, _| Setting { values: vec![("edges", size.edges)], typical: true },
};

/// A random graph on the first `nodes` nodes.
pub fn gnp(values: &Values, nodes: usize, p: f64, seed: u64, context: &Context) -> Result<Pieces> {
    let (coin, expected) = (Coin::new(p), values.pairs_among(nodes as f64) * p);
    each(nodes, expected, seed, context, |u, rng, pairs| coin.within(u, 0..nodes, values.directed, rng, pairs))
}

/// Draws a slightly denser G(n,p) and drops the surplus at random: uniform, parallel, and linear at any density.
fn gnm(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let edges = values.real("edges");
    let p = probability(edges + 3.0 * edges.sqrt(), values.pairs());
    let mut attempt = 0;
    loop {
        attempt += 1;
        let mut pieces = gnp(values, values.nodes, p, derive(seed, attempt), context)?;
        let (spans, total) = (runs(pieces.iter().map(Vec::len)), pieces.iter().map(Vec::len).sum::<usize>());
        let Some(mut surplus) = total.checked_sub(edges as usize) else { continue };
        let mut rng = stream(seed, 0);
        while surplus > 0 {
            let index = below(total, &mut rng);
            let piece = spans.partition_point(|span| span.end <= index);
            let [u, v] = &mut pieces[piece][index - spans[piece].start];
            // A pair is dropped by making it a loop.
            surplus -= usize::from(u != v);
            *v = *u;
        }
        return Ok(pieces);
    }
}
