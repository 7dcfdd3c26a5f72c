//! Lattices, with and without shortcuts, and what is mistaken for them: cliques, and lines that cross.

use std::collections::HashMap;

use rand::RngExt;
use topotype::generate::Spec;
use topotype::graph::Node;
use topotype::internal::random::Rng;
use topotype::{Context, Graph, Result};

use crate::families::{Size, between};

/// A lattice of about so many nodes, in so many dimensions, with open or joined borders.
fn lattice(nodes: usize, dimensions: u32, joined: bool) -> (usize, Vec<[Node; 2]>) {
    let side = (nodes as f64).powf(1.0 / f64::from(dimensions)).round().max(6.0) as Node;
    let (nodes, mut edges) = (side.pow(dimensions), Vec::new());
    for step in (0..dimensions).map(|axis| side.pow(axis)) {
        for node in 0..nodes {
            match node / step % side + 1 < side {
                true => edges.push([node, node + step]),
                false => edges.extend(joined.then(|| [node, node - (side - 1) * step])),
            }
        }
    }
    (nodes as usize, edges)
}

/// Lattices and tori of two to four dimensions.
pub fn tori(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let (nodes, edges) = lattice(size.nodes, rng.random_range(2..=4), rng.random());
    Graph::from_edges(nodes, &edges, false, context)
}

/// A square lattice with random edges added.
pub fn grid_with_shortcuts(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let (nodes, mut edges) = lattice(size.nodes + 200, 2, rng.random());
    let shortcuts = (between(rng, 0.015, 0.3) * edges.len() as f64) as usize;
    edges.extend((0..shortcuts).map(|_| [0; 2].map(|_| rng.random_range(0..nodes as Node))));
    Graph::from_edges(nodes, &edges, false, context)
}

/// A ring with just enough rewired edges to shorten its paths severalfold.
pub fn barely_rewired(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let (nodes, neighbors) = (size.nodes as f64 + 200.0, 2.0 * (size.degree.min(14.0) / 2.0).round());
    let p = between(rng, 12.0, 150.0) / (nodes * neighbors / 2.0);
    let spec = Spec::new("small-world-rewire").with("nodes", nodes).with("neighbors", neighbors);
    spec.with("p", p.min(0.05)).sample(rng.random(), context)
}

/// Cliques, with a share of their edges rewired.
pub fn caves(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let (members, p) = (rng.random_range(6..16), between(rng, 0.02, 0.25));
    let nodes = (size.nodes as Node / members).max(4) * members;
    let within = (0..nodes).flat_map(|u| (u / members * members..u).map(move |v| [u, v]));
    let edges: Vec<_> =
        within.map(|[u, v]| [u, if rng.random_bool(p) { rng.random_range(0..nodes) } else { v }]).collect();
    Graph::from_edges(nodes as usize, &edges, false, context)
}

/// Lines that wind across a town on a square plan, with an interchange wherever two meet.
pub fn transit_lines(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let lines = (size.nodes as f64).sqrt() as usize / 2 + 6;
    let (reach, mut stops, mut edges) = (lines as i32 + 3, HashMap::new(), Vec::new());
    for _ in 0..lines {
        let (upright, mut offset, mut last) = (rng.random::<bool>(), rng.random_range(-reach / 2..=reach / 2), None);
        for along in -rng.random_range(reach / 2..=reach)..=rng.random_range(reach / 2..=reach) {
            offset += if rng.random_bool(0.3) { rng.random_range(-1..=1) } else { 0 };
            let next = stops.len() as Node;
            let stop = *stops.entry(if upright { [offset, along] } else { [along, offset] }).or_insert(next);
            edges.extend(last.replace(stop).map(|last| [last, stop]));
        }
    }
    Graph::from_edges(stops.len(), &edges, false, context)
}
