//! Squares (cycles of four edges) at each node, which are to a two-mode network what triangles are to any other.
//!
//! Each square is found once, from its corner of highest degree, along paths of two edges through lesser nodes only.
//! An edge thus costs the lesser of its ends' degrees (Chiba and Nishizeki 1985).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::nestedness::by_falling_degree;
use super::tasks::tasks;
use super::triangles;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// How many squares each node is in, in O(m^1.5) at worst.
///
/// ```
/// # use topotype::{Context, Graph, algo::squares};
/// # let context = Context::default();
/// let graph = Graph::from_edges(5, &[[0, 1], [1, 2], [2, 3], [3, 0], [3, 4]], false, &context)?;
/// assert_eq!(squares::per_node(graph.adjacency(), &context)?, [1, 1, 1, 1, 0]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn per_node(adjacency: &Adjacency, context: &Context) -> Result<Vec<u64>> {
    let order = by_falling_degree(adjacency);
    let ranked = adjacency.renumbered(&order, context)?;
    let counts: Vec<AtomicU64> = ranked.nodes().map(|_| AtomicU64::new(0)).collect();
    let (tasks, context) = (tasks(&ranked), context.sized_for(4 * adjacency.entry_count()));
    let stage = context.stage("squares", tasks.len());
    context.map_with(
        tasks,
        || vec![0; ranked.node_count()],
        |paths, corners| {
            corners.for_each(|corner| count_from(&ranked, corner, paths, &counts));
            stage.advance(1);
            Ok(())
        },
    )?;
    let mut squares = vec![0; order.len()];
    order.iter().zip(counts).for_each(|(&node, count)| squares[node as usize] = count.into_inner());
    Ok(squares)
}

/// Each node's squares as a share of those that its neighbours' degrees would allow (Zhang et al. 2008), or 0.
pub fn clustering(adjacency: &Adjacency, context: &Context) -> Result<Vec<f64>> {
    let (squares, triangles) = (per_node(adjacency, context)?, triangles::count(adjacency, context)?);
    let share = |node: Node| {
        let onward: u64 = adjacency.neighbors(node).iter().map(|&other| adjacency.degree(other) as u64 - 1).sum();
        // Over all pairs of neighbours, the further nodes that either is joined to: a shared one counts once.
        let ends = onward * adjacency.degree(node).saturating_sub(1) as u64;
        let closed = squares[node as usize];
        ratio(closed as f64, (ends - closed - 2 * triangles.per_node()[node as usize]) as f64)
    };
    Ok(adjacency.nodes().map(share).collect())
}

/// Counts the squares whose first node is `corner`. `paths` is all 0 before and after.
fn count_from(ranked: &Adjacency, corner: Node, paths: &mut [u32], counts: &[AtomicU64]) {
    let later = |node: Node| {
        let neighbors = ranked.neighbors(node);
        &neighbors[neighbors.partition_point(|&other| other <= corner)..]
    };
    let add = |node: Node, squares: u64| {
        if squares > 0 {
            counts[node as usize].fetch_add(squares, Relaxed);
        }
    };
    for &side in later(corner) {
        later(side).iter().for_each(|&opposite| paths[opposite as usize] += 1);
    }
    for &side in later(corner) {
        add(side, later(side).iter().map(|&opposite| u64::from(paths[opposite as usize] - 1)).sum());
    }
    let mut total = 0;
    for &side in later(corner) {
        for &opposite in later(side) {
            let ways = u64::from(std::mem::take(&mut paths[opposite as usize]));
            let squares = ways * ways.saturating_sub(1) / 2;
            add(opposite, squares);
            total += squares;
        }
    }
    add(corner, total);
}
