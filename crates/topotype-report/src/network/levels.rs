//! A directed network drawn by trophic level.

use std::cmp::Reverse;

use topotype::Graph;
use topotype::graph::{Adjacency, Node, places};
use topotype::identify::Position;
use topotype::internal::random::mix;
use topotype::internal::stats::ratio;
use topotype::internal::text::grouped;

use crate::figure::Layers;

/// The most nodes and arcs that are drawn.
const MOST_NODES: usize = 1500;
const MOST_ARCS: usize = 6000;
/// Up to this many nodes are all named; of more, only the busiest few.
const ALL_NAMED: usize = 40;
const BUSIEST_NAMED: usize = 8;
/// The most rows that nodes are spaced along, and how often each is sorted.
const MOST_ROWS: f64 = 30.0;
const ROUNDS: usize = 12;

/// The drawing, with its caption.
pub(crate) fn by_level(graph: &Graph, positions: &[Position]) -> (String, Layers) {
    let adjacency = graph.adjacency();
    let mut nodes: Vec<Node> = adjacency.nodes().filter(|&node| adjacency.degree(node) > 0).collect();
    nodes.sort_by_cached_key(|&node| (Reverse(adjacency.degree(node)), mix(node.into())));
    let mut caption = "The network by trophic level. Arcs lead upwards, but for any in the second colour.".to_owned();
    if nodes.len() > MOST_NODES {
        nodes.truncate(MOST_NODES);
        caption += &format!(" The {} best-connected nodes are drawn.", grouped(MOST_NODES));
    }
    let place = places(&nodes, graph.node_count());
    let arcs = graph.edges().map(|arc| arc.map(|end| place[end as usize]));
    let mut arcs: Vec<_> = arcs.filter(|arc| !arc.contains(&Node::MAX)).collect();
    if arcs.len() > MOST_ARCS {
        arcs.sort_by_cached_key(|&[u, v]| mix(u64::from(u) << 32 | u64::from(v)));
        arcs.truncate(MOST_ARCS);
        caption += &format!(" A sample of {} arcs is drawn.", grouped(MOST_ARCS));
    }
    let levels: Vec<f64> = nodes.iter().map(|&node| positions[node as usize].level).collect();
    let places = across(&adjacency.induced(&nodes), &levels).into_iter().zip(levels).map(Into::into).collect();
    let named = if nodes.len() <= ALL_NAMED { ALL_NAMED } else { BUSIEST_NAMED };
    let labels = (0..).zip(&nodes).take(named).map(|(place, &node)| (place, graph.label(node).into_owned())).collect();
    (caption, Layers { places, arcs, labels })
}

/// Places from 0 to 1. The nodes of a row are evenly spaced, in the order of their neighbours' mean place (Sugiyama's
/// barycentres), which untangles the arcs.
fn across(adjacency: &Adjacency, levels: &[f64]) -> Vec<f64> {
    let row_height = (levels.iter().copied().fold(0.0, f64::max) / MOST_ROWS).max(1.0);
    let row = |node: Node| (levels[node as usize] / row_height).round() as usize;
    let mut order: Vec<Node> = adjacency.nodes().collect();
    order.sort_by_key(|&node| (row(node), mix(node.into())));
    let (mut places, mut pulls) = (vec![0.5; levels.len()], vec![0.0; levels.len()]);
    for _ in 0..ROUNDS {
        for members in order.chunk_by_mut(|&u, &v| row(u) == row(v)) {
            for &node in &*members {
                let total = adjacency.neighbors(node).iter().map(|&other| places[other as usize]).sum();
                pulls[node as usize] = ratio(total, adjacency.degree(node) as f64);
            }
            members.sort_by(|&u, &v| pulls[u as usize].total_cmp(&pulls[v as usize]));
            for (rank, &node) in members.iter().enumerate() {
                places[node as usize] = (rank as f64 + 0.5) / members.len() as f64;
            }
        }
    }
    places
}
