//! Eigenvector centrality.

mod inverse;
mod lanczos;
mod slices;
mod tridiagonal;

use std::f64::consts::PI;
use std::ops::Range;

use super::chain::Chain;
use super::layout::Layout;
use crate::base::algebra::dot;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Components whose top eigenvalues differ by less than this share the top.
const SAME_EIGENVALUE: f64 = 1e-9;
/// How many steps of power iteration may go on showing that a component falls short of the top.
const BOUNDING_STEPS: usize = 5;

/// The adjacency matrix's top eigenvector, at unit length (Bonacich 1972); zeros without edges.
///
/// Where components share the top eigenvalue, it is the projection of the all-ones vector on their eigenvectors.
/// Lanczos's method runs on each component, at O(m) a step. Long, thin components would need as many steps as they are
/// long, and take inverse iteration instead.
///
/// ```
/// # use topotype::{Context, Graph, algo::eigenvector};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
/// let scores = eigenvector::centrality(graph.adjacency(), &context)?;
/// assert!((scores[0] - 0.5).abs() < 1e-9);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn centrality(adjacency: &Adjacency, context: &Context) -> Result<Vec<f64>> {
    of_layout(&Layout::new(adjacency, None, context)?, context)
}

/// [`centrality`] on a graph that is laid out already. The values are in the original's order.
pub(crate) fn of_layout(layout: &Layout<'_>, context: &Context) -> Result<Vec<f64>> {
    let mut by_size: Vec<_> = layout.components.iter().filter(|part| part.len() > 1).collect();
    by_size.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let (mut top, mut found, mut space) = (0.0f64, Vec::new(), Default::default());
    for component in by_size {
        if top == 0.0 || !falls_short(&layout.adjacency, component, top - SAME_EIGENVALUE, &mut space) {
            let (value, vector) = top_pair(layout, component, context)?;
            top = top.max(value);
            found.push((value, component.start as usize, vector));
        }
    }
    let mut centrality = vec![0.0; layout.node_count()];
    for (_, first, vector) in found.iter().filter(|(value, ..)| *value > top - SAME_EIGENVALUE) {
        let scale = vector.iter().sum::<f64>() / dot(vector, vector);
        centrality[*first..].iter_mut().zip(vector).for_each(|(out, entry)| *out = (entry * scale).abs());
    }
    let length = dot(&centrality, &centrality).sqrt().max(f64::MIN_POSITIVE);
    centrality.iter_mut().for_each(|entry| *entry /= length);
    Ok(layout.restore(centrality))
}

/// Whether a component's eigenvalues are shown to lie below `value`.
///
/// None exceeds the greatest factor by which the matrix raises an entry of any positive vector (Collatz 1942).
fn falls_short(adjacency: &Adjacency, component: &Range<Node>, value: f64, [vector, next]: &mut [Vec<f64>; 2]) -> bool {
    vector.clear();
    vector.resize(component.len(), 1.0);
    (0..BOUNDING_STEPS).any(|_| {
        let entry = |&node: &Node| vector[(node - component.start) as usize];
        next.clear();
        // Adding the vector itself keeps a bipartite graph from swinging.
        next.extend(
            component.clone().map(|node| entry(&node) + adjacency.neighbors(node).iter().map(entry).sum::<f64>()),
        );
        std::mem::swap(vector, next);
        vector.iter().zip(&*next).all(|(raised, entry)| *raised < (value + 1.0) * entry)
    })
}

fn top_pair(layout: &Layout<'_>, component: &Range<Node>, context: &Context) -> Result<(f64, Vec<f64>)> {
    let Some(Chain { nodes, is_ring: false }) = Chain::of(&layout.adjacency, component) else {
        return lanczos::top_pair(layout, component, context);
    };
    let (angle, mut vector) = (PI / (nodes.len() + 1) as f64, vec![0.0; nodes.len()]);
    for (place, node) in (1..).zip(nodes) {
        vector[(node - component.start) as usize] = (f64::from(place) * angle).sin();
    }
    Ok((2.0 * angle.cos(), vector))
}
