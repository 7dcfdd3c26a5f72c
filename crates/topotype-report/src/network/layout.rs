//! Places for a network's nodes, such that distances on the page follow distances along edges.
//!
//! Stress is lowered by stochastic gradient descent (Zheng, Pawar and Goodman 2018). In a large component, the
//! distances to a hundred spread-out pivots stand in for those between all pairs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use topotype::graph::{Adjacency, Components, Node};
use topotype::internal::random::{derive, mix};

/// Up to this size, every node is a pivot.
const EXACT: usize = 400;
const PIVOTS: usize = 100;
const ROUNDS: usize = 30;

/// A wish that `node` lie at a distance from `other`.
struct Term {
    node: Node,
    other: Node,
    distance: f32,
    weight: f32,
}

/// A place for each node, in units of about one edge. It suits networks of up to some thousands of nodes.
pub fn layout(adjacency: &Adjacency) -> Vec<[f64; 2]> {
    places(adjacency, |_, _| 1)
}

/// Lays out each component and packs them in rows, the largest first. `length` gives each edge's length, from 1.
pub(super) fn places(adjacency: &Adjacency, length: impl Fn(Node, Node) -> u32) -> Vec<[f64; 2]> {
    const GAP: f64 = 1.2;
    let components = Components::of(adjacency);
    let mut parts: Vec<_> = components.iter().collect();
    parts.sort_by_key(|members| Reverse(members.len()));
    let lay_out = |members: &&[Node]| {
        let places =
            levelled(settle(&adjacency.induced(members), |u, v| length(members[u as usize], members[v as usize])));
        // Small islands shrink, and leave the room to the main part.
        let scale = if 10 * members.len() < parts[0].len() { 0.5 } else { 1.0 };
        let places: Vec<_> = places.into_iter().map(|place| place.map(|along| scale * along)).collect();
        let size = [0, 1].map(|axis| places.iter().map(|place| place[axis]).fold(0.0, f64::max) + scale * GAP);
        (places, size)
    };
    let boxes: Vec<_> = parts.iter().map(lay_out).collect();
    let area: f64 = boxes.iter().map(|(_, [width, height])| width * height).sum();
    let row_width = boxes.iter().map(|(_, [width, _])| *width).fold(1.1 * area.sqrt(), f64::max);
    let (mut all, mut corner, mut bottom) = (vec![[0.0; 2]; adjacency.node_count()], [0.0, 0.0], 0.0);
    for (members, (places, [width, height])) in parts.iter().zip(boxes) {
        if corner[0] + width > row_width {
            corner = [0.0, bottom];
        }
        members.iter().zip(places).for_each(|(&node, [x, y])| all[node as usize] = [corner[0] + x, corner[1] + y]);
        (corner[0], bottom) = (corner[0] + width, f64::max(bottom, corner[1] + height));
    }
    all
}

fn settle(adjacency: &Adjacency, length: impl Fn(Node, Node) -> u32) -> Vec<[f32; 2]> {
    let mut terms = terms(adjacency, length);
    (1..terms.len()).for_each(|last| terms.swap(last, (mix(last as u64) % (last as u64 + 1)) as usize));
    let scatter = |node: Node, axis: u64| (derive(axis, node.into()) >> 40) as f32 / (1 << 24) as f32;
    let mut places: Vec<_> = adjacency.nodes().map(|node| [scatter(node, 0), scatter(node, 1)]).collect();
    let first = 1.0 / terms.iter().map(|term| term.weight).fold(1.0, f32::min);
    let last = 0.05 / terms.iter().map(|term| term.weight).fold(1.0, f32::max);
    for round in 0..ROUNDS {
        let rate = first * (last / first).powf(round as f32 / (ROUNDS - 1) as f32);
        // Starting elsewhere each round does the work of a fresh shuffle.
        let (early, late) = terms.split_at(mix(round as u64) as usize % terms.len().max(1));
        for term in late.iter().chain(early) {
            let ([x, y], [u, v]) = (places[term.node as usize], places[term.other as usize]);
            let apart = ((x - u) * (x - u) + (y - v) * (y - v)).sqrt().max(1e-6);
            let pull = (rate * term.weight).min(1.0) * (apart - term.distance) / apart / 2.0;
            places[term.node as usize] = [x - pull * (x - u), y - pull * (y - v)];
        }
    }
    places
}

fn terms(adjacency: &Adjacency, length: impl Fn(Node, Node) -> u32) -> Vec<Term> {
    let term = |node, other, distance: u32, worth: f32| Term {
        node,
        other,
        distance: distance as f32,
        weight: worth / (distance as f32).powi(2),
    };
    let nodes = adjacency.node_count();
    let pivots = if nodes <= EXACT { nodes } else { PIVOTS };
    let (mut terms, mut nearest, mut pivot) = (Vec::new(), vec![u32::MAX; nodes], 0);
    for _ in 0..pivots {
        let distances = distances(adjacency, pivot, &length);
        let worth = (nodes as f32 / pivots as f32).sqrt();
        terms.extend(adjacency.nodes().filter(|&u| u != pivot).map(|u| term(u, pivot, distances[u as usize], worth)));
        nearest.iter_mut().zip(distances).for_each(|(nearest, distance)| *nearest = distance.min(*nearest));
        pivot = adjacency.nodes().max_by_key(|&u| (nearest[u as usize], mix(u.into()))).unwrap_or(0);
    }
    if nodes > EXACT {
        terms.extend(adjacency.entries().map(|[u, v]| term(u, v, length(u, v), 1.0)));
        // Neighbours of one node keep apart, or a hub's leaves would fall on one spot.
        for hub in adjacency.nodes() {
            let around = adjacency.neighbors(hub);
            let pairs = around
                .iter()
                .zip(around.iter().cycle().skip(1))
                .filter(|&(&u, &v)| u != v && !adjacency.contains(u, v));
            terms.extend(pairs.map(|(&u, &v)| term(u, v, length(u, hub) + length(hub, v), 1.0)));
        }
    }
    terms
}

fn distances(adjacency: &Adjacency, source: Node, length: impl Fn(Node, Node) -> u32) -> Vec<u32> {
    let (mut distances, mut queue) = (vec![u32::MAX; adjacency.node_count()], BinaryHeap::from([Reverse((0, source))]));
    distances[source as usize] = 0;
    while let Some(Reverse((distance, node))) = queue.pop() {
        for &other in if distance == distances[node as usize] { adjacency.neighbors(node) } else { &[] } {
            if distance + length(node, other) < distances[other as usize] {
                distances[other as usize] = distance + length(node, other);
                queue.push(Reverse((distances[other as usize], other)));
            }
        }
    }
    distances
}

/// The places turned so that their long way is across, and moved so that they start at 0.
fn levelled(places: Vec<[f32; 2]>) -> Vec<[f64; 2]> {
    let places: Vec<_> = places.into_iter().map(|place| place.map(f64::from)).collect();
    let mean = |of: &dyn Fn(f64, f64) -> f64| places.iter().map(|&[x, y]| of(x, y)).sum::<f64>() / places.len() as f64;
    let (u, v) = (mean(&|x, _| x), mean(&|_, y| y));
    let angle = mean(&|x, y| 2.0 * (x - u) * (y - v)).atan2(mean(&|x, y| (x - u).powi(2) - (y - v).powi(2))) / 2.0;
    let (sin, cos) = angle.sin_cos();
    let turned: Vec<_> = places.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect();
    let [left, top] = [0, 1].map(|axis| turned.iter().map(|place| place[axis]).fold(f64::MAX, f64::min));
    turned.into_iter().map(|[x, y]| [x - left, y - top]).collect()
}

#[cfg(test)]
mod tests {
    use topotype::Context;
    use topotype::generate::Spec;

    use super::*;

    #[test]
    fn a_ring_is_drawn_round_by_either_method() {
        for nodes in [60, 2 * EXACT] {
            let ring = Spec::new("ring-lattice").with("nodes", nodes as f64).with("neighbors", 4.0);
            let places = places(ring.sample(1, &Context::default()).unwrap().adjacency(), |_, _| 1);
            let [u, v] = [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / nodes as f64);
            let radii = places.iter().map(|[x, y]| (x - u).hypot(y - v));
            assert!(radii.clone().fold(0.0, f64::max) < 1.2 * radii.fold(f64::MAX, f64::min), "{nodes} nodes");
        }
    }
}
