//! Eigenvector centrality, by Lanczos's method on each component.
//!
//! Power iteration needs steps in proportion to 1 / gap, and never settles on a bipartite graph; Lanczos needs the
//! root of that. The basis is kept while it is small and otherwise made again, so memory stays linear.

use std::f64::consts::PI;
use std::ops::Range;

use fearless_simd::dispatch;

use super::layout::Layout;
use super::tridiagonal::Tridiagonal;
use crate::graph::{Adjacency, Node};
use crate::{Context, Error, Result};

/// Components whose top eigenvalues differ by less than this tie.
const TIE: f64 = 1e-9;
/// The residual to reach, as a share of the eigenvalue.
const TOLERANCE: f64 = 1e-12;
/// How many numbers of the basis are kept.
const KEPT: usize = 1 << 22;
/// The rows of a product that make one task.
const TASK: usize = 1 << 13;

/// The unit projection of the all-ones vector on the top eigenspace; zeros without edges.
pub(super) fn centrality(layout: &Layout<'_>, context: &Context) -> Result<Vec<f64>> {
    let mut by_size: Vec<_> = layout.components.iter().filter(|part| part.len() > 1).collect();
    by_size.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let (mut top, mut found) = (0.0f64, Vec::new());
    for component in by_size {
        let most_neighbors = component.clone().map(|node| layout.ties.degree(node)).max().unwrap_or(0);
        if most_neighbors as f64 >= top - TIE {
            let (value, vector) = top_pair(layout, component, context)?;
            top = top.max(value);
            found.push((value, component.start as usize, vector));
        }
    }
    let mut centrality = vec![0.0; layout.node_count()];
    for (_, first, vector) in found.iter().filter(|(value, ..)| *value > top - TIE) {
        let scale = vector.iter().sum::<f64>() / dot(vector, vector);
        centrality[*first..].iter_mut().zip(vector).for_each(|(out, entry)| *out = (entry * scale).abs());
    }
    let length = dot(&centrality, &centrality).sqrt().max(f64::MIN_POSITIVE);
    centrality.iter_mut().for_each(|entry| *entry /= length);
    Ok(centrality)
}

/// A component's top eigenvalue, and its eigenvector at any length.
fn top_pair(layout: &Layout<'_>, component: &Range<Node>, context: &Context) -> Result<(f64, Vec<f64>)> {
    let mut vector = vec![0.0; component.len()];
    if let Some(path) = layout.is_chain(component).then(|| layout.path(component)).flatten() {
        let angle = PI / (path.len() + 1) as f64;
        (1..)
            .zip(path)
            .for_each(|(place, node)| vector[(node - component.start) as usize] = (f64::from(place) * angle).sin());
        return Ok((2.0 * angle.cos(), vector));
    }

    let mut lanczos = Lanczos::new(&layout.ties, component);
    let (mut matrix, mut kept, mut resume) = (Tridiagonal::default(), Vec::new(), None);
    let (mut next_check, most_steps) = (1, 20 * component.len() + 1000);
    let (value, weights) = loop {
        if kept.len() < KEPT {
            kept.extend_from_slice(&lanczos.current);
        } else if resume.is_none() {
            resume = Some(lanczos.clone());
        }
        let (diagonal, beside) = lanczos.step(context)?;
        let steps = matrix.push(diagonal, beside);
        // A step that leaves next to nothing has exhausted the space, and going on would only amplify rounding.
        if steps >= next_check || beside < 1e-5 {
            let (value, weights) = matrix.top_pair();
            if beside * weights[steps - 1] <= TOLERANCE * value {
                break (value, weights);
            }
            next_check = steps + (steps / 12).max(4);
        }
        if steps > most_steps {
            return Err(Error::Failed(format!("the eigenvector did not converge in {steps} steps")));
        }
    };

    let mut weights = weights.into_iter();
    let mut add =
        |basis: &[f64], weight: f64| vector.iter_mut().zip(basis).for_each(|(sum, entry)| *sum += weight * entry);
    kept.chunks(component.len()).zip(&mut weights).for_each(|(basis, weight)| add(basis, weight));
    if let Some(mut lanczos) = resume {
        for weight in weights {
            add(&lanczos.current, weight);
            lanczos.step(context)?;
        }
    }
    Ok((value, vector))
}

/// The three-term recurrence, from the all-ones vector.
#[derive(Clone)]
struct Lanczos<'a> {
    ties: &'a Adjacency,
    first: Node,
    current: Vec<f64>,
    previous: Vec<f64>,
    beside: f64,
}

impl<'a> Lanczos<'a> {
    fn new(ties: &'a Adjacency, component: &Range<Node>) -> Self {
        let size = component.len();
        let current = vec![1.0 / (size as f64).sqrt(); size];
        Self { ties, first: component.start, current, previous: vec![0.0; size], beside: 0.0 }
    }

    /// Moves to the next basis vector, and returns the tridiagonal matrix's new entries.
    fn step(&mut self, context: &Context) -> Result<(f64, f64)> {
        let Self { ties, first, current, previous: next, beside } = self;
        let multiply = |(task, rows): (usize, &mut [f64])| {
            for (node, row) in (*first + (task * TASK) as Node..).zip(rows) {
                *row = gather(current, *first, ties.neighbors(node)) - *beside * *row;
            }
            Ok(())
        };
        context.map(next.chunks_mut(TASK).enumerate(), multiply)?;
        let diagonal;
        (diagonal, *beside) = dispatch!(context.simd(), _ => orthonormalise(next, current));
        std::mem::swap(current, next);
        Ok((diagonal, *beside))
    }
}

#[inline(always)]
fn gather(vector: &[f64], first: Node, nodes: &[Node]) -> f64 {
    let entry = |node: Node| vector[(node - first) as usize];
    let (fours, rest) = nodes.as_chunks::<4>();
    let sum = fours.iter().fold(0.0, |sum, &[a, b, c, d]| sum + ((entry(a) + entry(b)) + (entry(c) + entry(d))));
    rest.iter().fold(sum, |sum, &node| sum + entry(node))
}

/// Takes `unit`'s part out of `vector` and scales the rest to length 1. Returns that part and that length.
#[inline(always)]
fn orthonormalise(vector: &mut [f64], unit: &[f64]) -> (f64, f64) {
    let part = dot(vector, unit);
    let unit = &unit[..vector.len()];
    for index in 0..unit.len() {
        vector[index] -= part * unit[index];
    }
    let length = dot(vector, vector).sqrt();
    let scale = 1.0 / length.max(f64::MIN_POSITIVE);
    vector.iter_mut().for_each(|entry| *entry *= scale);
    (part, length)
}

#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for chunk in 0..a.len() {
        for lane in 0..16 {
            sums[lane] += a[chunk][lane] * b[chunk][lane];
        }
    }
    sums.iter().sum::<f64>() + (0..a_rest.len()).map(|index| a_rest[index] * b_rest[index]).sum::<f64>()
}
