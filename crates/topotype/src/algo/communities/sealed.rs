//! Large, sparse communities with next to no edges between them.
//!
//! Modularity gains by cutting such a community into pieces, as it does any sparse random graph. The pieces hold more
//! edges between them than their degrees would give at random, or nearly as many, and so can be joined up again.

use super::partition::{Partition, renumber};
use crate::base::stats::ratio;
use crate::graph::Adjacency;

/// Two groups are apart if they share less than this part of the edges that their degrees would give them.
const APART: f64 = 0.03;
/// A few large communities are never cut into more pieces than this.
const MOST_PIECES: usize = 128;
/// There is no division to speak of if two random edge ends lie in one group more often than this.
const MOST_CONCENTRATION: f64 = 0.85;

/// The partition's communities, joined by average linkage until all groups are apart; `None` if that leaves just one.
pub fn sealed(graph: &Adjacency, partition: &Partition) -> Option<Partition> {
    let (count, total) = (partition.count, graph.entry_count() as f64);
    if count > MOST_PIECES {
        return None;
    }
    let mut shared = vec![vec![0.0; count]; count];
    for ends in graph.entries() {
        let [first, second] = ends.map(|end| partition.of_node[end as usize] as usize);
        shared[first][second] += 1.0 / total;
    }
    let mut volumes: Vec<f64> = shared.iter().map(|row| row.iter().sum()).collect();
    let (mut group, mut left) = (Vec::from_iter(0..count), Vec::from_iter(0..count));
    loop {
        let pairs = left.iter().flat_map(|&a| left.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        let closeness = pairs.map(|(a, b)| (ratio(shared[a][b], volumes[a] * volumes[b]), a, b));
        let Some((_, kept, gone)) = closeness.filter(|pair| pair.0 >= APART).max_by(|x, y| x.0.total_cmp(&y.0)) else {
            break;
        };
        (0..count).for_each(|other| shared[kept][other] += shared[gone][other]);
        shared.iter_mut().for_each(|row| row[kept] += row[gone]);
        volumes[kept] += volumes[gone];
        left.retain(|&other| other != gone);
        group.iter_mut().filter(|own| **own == gone).for_each(|own| *own = kept);
    }
    let concentration: f64 = left.iter().map(|&own| volumes[own].powi(2)).sum();
    let modularity = left.iter().map(|&own| shared[own][own]).sum::<f64>() - concentration;
    let mut of_node: Vec<u32> = partition.of_node.iter().map(|&piece| group[piece as usize] as u32).collect();
    let count = renumber(&mut of_node);
    (concentration <= MOST_CONCENTRATION).then_some(Partition { of_node, count, modularity, concentration })
}
