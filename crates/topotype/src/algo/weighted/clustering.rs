//! Weighted clustering: each triangle counts for the geometric mean of its weights.

use std::ops::Range;

use fearless_simd::dispatch;

use super::strengths;
use crate::algo::tasks::tasks;
use crate::base::algebra::dot;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Graph, Result};

/// A graph that joins one pair in this many is kept as a matrix, whose rows are multiplied in vectors.
const PAIRS_PER_EDGE: usize = 8;

/// Each node's weighted clustering (Onnela et al. 2005), with weights taken over the largest; 0 below two neighbours.
///
/// With direction it is Fagiolo's (2007). Both are as in networkx. It takes O(m^1.5) at worst.
///
/// ```
/// # use topotype::{Context, Graph, algo::weighted, graph::WeightKind};
/// # let context = Context::default();
/// let triangle = Graph::from_edges(3, &[[0, 1], [0, 2], [1, 2]], false, &context)?;
/// let triangle = triangle.with_weights(vec![8.0, 8.0, 1.0], WeightKind::Strength)?;
/// assert!((weighted::clustering(&triangle, &context)?[0] - 0.5).abs() < 1e-12);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn clustering(graph: &Graph, context: &Context) -> Result<Vec<f64>> {
    graph.require_positive_weights()?;
    let (adjacency, roots) = (graph.adjacency(), cube_roots(graph));
    let context = context.sized_for(adjacency.entry_count() * 16);
    let is_dense = adjacency.node_count().pow(2) <= PAIRS_PER_EDGE * adjacency.entry_count();
    let closed = if is_dense { by_matrix } else { by_lists }(adjacency, &roots, &context)?;
    let possible = |node: Node| {
        let neighbors = adjacency.degree(node);
        let Some(arcs) = graph.arcs() else { return neighbors * neighbors.saturating_sub(1) / 2 };
        let degree = arcs.outward.degree(node) + arcs.inward.degree(node);
        degree * degree.saturating_sub(1) - 2 * (degree - neighbors)
    };
    Ok(adjacency.nodes().zip(closed).map(|(node, closed)| ratio(closed, possible(node) as f64)).collect())
}

/// For each entry of the adjacency, the cube root of its strength over the largest; summed over a pair's two arcs.
fn cube_roots(graph: &Graph) -> Vec<f64> {
    let mut roots: Vec<f64> = strengths(graph).map(f64::cbrt).collect();
    let largest = roots.iter().copied().fold(0.0, f64::max);
    roots.iter_mut().for_each(|root| *root /= largest);
    let (Some(arcs), adjacency) = (graph.arcs(), graph.adjacency()) else { return roots };
    let mut summed = vec![0.0; adjacency.entry_count()];
    for ([u, v], root) in arcs.outward.entries().zip(roots) {
        for [from, to] in [[u, v], [v, u]] {
            summed[adjacency.span(from).start + adjacency.neighbors(from).partition_point(|&other| other < to)] += root;
        }
    }
    summed
}

/// For each node, the products of the `roots` round its triangles, summed.
fn by_matrix(adjacency: &Adjacency, roots: &[f64], context: &Context) -> Result<Vec<f64>> {
    let nodes = adjacency.node_count();
    let mut cells = vec![0.0; nodes * nodes];
    adjacency.entries().zip(roots).for_each(|([u, v], &root)| cells[u as usize * nodes + v as usize] = root);
    let work = |run| Ok(dispatch!(context.simd(), _simd => multiply_rows(adjacency, &cells, run)));
    Ok(context.map(tasks(adjacency), work)?.concat())
}

#[inline(always)]
fn multiply_rows(adjacency: &Adjacency, cells: &[f64], run: Range<Node>) -> Vec<f64> {
    let (nodes, mut sums) = (adjacency.node_count(), Vec::with_capacity(run.len()));
    for node in run {
        let (own, mut sum) = (&cells[node as usize * nodes..][..nodes], 0.0);
        for &other in adjacency.neighbors(node) {
            let other = other as usize;
            sum += own[other] * dot(&own[..other], &cells[other * nodes..][..other]);
        }
        sums.push(sum);
    }
    sums
}

/// The same as [`by_matrix`]. The edge across from a node is sought at its end of lower degree, which spares the hubs.
fn by_lists(adjacency: &Adjacency, roots: &[f64], context: &Context) -> Result<Vec<f64>> {
    let edges = |node: Node| adjacency.neighbors(node).iter().copied().zip(roots[adjacency.span(node)].iter().copied());
    let rank = |node: Node| (adjacency.degree(node), node);
    let (mut upward, mut starts) = (Vec::with_capacity(adjacency.edge_count()), vec![0]);
    for node in adjacency.nodes() {
        upward.extend(edges(node).filter(|&(other, _)| rank(node) < rank(other)));
        starts.push(upward.len());
    }
    let close = |own: &mut Vec<f64>, node: Node| {
        edges(node).for_each(|(other, root)| own[other as usize] = root);
        let mut sum = 0.0;
        for (middle, root) in edges(node) {
            let across = &upward[starts[middle as usize]..starts[middle as usize + 1]];
            sum += root * across.iter().map(|&(top, root)| root * own[top as usize]).sum::<f64>();
        }
        edges(node).for_each(|(other, _)| own[other as usize] = 0.0);
        sum
    };
    let work = |own: &mut Vec<f64>, run: Range<Node>| Ok(run.map(|node| close(own, node)).collect::<Vec<_>>());
    Ok(context.map_with(tasks(adjacency), || vec![0.0; adjacency.node_count()], work)?.concat())
}
