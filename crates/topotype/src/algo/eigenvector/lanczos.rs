//! The top eigenpair of a connected graph, by Lanczos's method from the all-ones vector.
//!
//! Power iteration needs steps in proportion to 1 / gap, and never settles on a bipartite graph; Lanczos needs the
//! root of that. The basis is kept while it is small and otherwise made again, so memory stays linear.

use std::ops::Range;

use fearless_simd::dispatch;

use super::inverse::Ordered;
use super::slices::{self, Slices};
use super::tridiagonal::Tridiagonal;
use crate::algo::layout::Layout;
use crate::algo::small::Small;
use crate::algo::tasks::entries;
use crate::base::algebra::{add_scaled, dot};
use crate::base::simd::{outgrows_cache, prefetch};
use crate::graph::{Adjacency, Node};
use crate::{Context, Error, Result, message};

/// The residual to reach, as a share of the eigenvalue.
const TOLERANCE: f64 = 1e-12;
/// About 32 vectors of the basis are kept, but no fewer numbers than the first and no more than the second.
const KEPT: [usize; 2] = [1 << 22, 1 << 26];
/// The rows that make one task.
const TASK: usize = 1 << 13;
/// The rows whose entries are fetched together.
const RUN: Node = 64;
/// After this many steps, which cost about as much as to order the nodes, inverse iteration is considered.
const PATIENCE: usize = 128;

/// A component's top eigenvalue, and its eigenvector at any length.
pub(super) fn top_pair(layout: &Layout<'_>, component: &Range<Node>, context: &Context) -> Result<(f64, Vec<f64>)> {
    // The number of steps cannot be foreseen, so the stage has no total.
    let stage = (component.len() > TASK).then(|| context.stage("eigenvector", 0));
    let show = || stage.iter().for_each(|stage| stage.advance(1));
    let (adjacency, form) = (&*layout.adjacency, Form::of(layout, component));
    let mut recurrence = Recurrence::new(adjacency, component, &form);
    let (mut matrix, mut kept, mut scales, mut resume) = (Tridiagonal::default(), Vec::new(), Vec::new(), None);
    let (mut next_check, most_steps, mut ordered) = (1, 20 * component.len() + 1000, None);
    let (value, weights) = loop {
        show();
        if kept.len() < (32 * component.len()).clamp(KEPT[0], KEPT[1]) {
            kept.extend_from_slice(&recurrence.current);
        } else if resume.is_none() {
            resume = Some(recurrence.clone());
        }
        scales.push(1.0 / recurrence.length);
        let diagonal = recurrence.step(context)?;
        let (steps, beside) = (matrix.push(diagonal, recurrence.length), recurrence.length);
        // A step that leaves next to nothing has exhausted the space, and going on would only amplify rounding.
        if steps >= next_check || beside < 1e-5 {
            let (value, weights) = matrix.top_pair();
            let residual = beside * weights[steps - 1] / value;
            if residual <= TOLERANCE {
                break (value, weights);
            }
            // The residual seldom falls by more than a digit a step.
            next_check = steps + (steps / 12).max(4).max((residual / TOLERANCE).log10() as usize);
            if steps >= PATIENCE
                && let Some(ordered) = ordered.get_or_insert_with(|| Ordered::of(adjacency, component))
                && ordered.beats_lanczos(steps)
            {
                return ordered.top_pair(value, context);
            }
        }
        if steps > most_steps {
            return Err(Error::Failed(message!("the eigenvector did not converge in {steps} steps")));
        }
    };

    let length = recurrence.current.len();
    let (mut vector, mut stored) = (vec![0.0; length], kept.chunks(length));
    for (weight, scale) in weights.iter().zip(scales) {
        if let Some(basis) = stored.next() {
            dispatch!(context.simd(), _ => add_scaled(&mut vector, weight * scale, basis));
        } else if let Some(recurrence) = &mut resume {
            add_scaled(&mut vector, weight * scale, &recurrence.current);
            recurrence.step(context)?;
            show();
        }
    }
    Ok((value, if let Form::Slices(slices) = &form { slices.restore(&vector) } else { vector }))
}

/// The form in which a component is quickest to multiply by.
enum Form<'a> {
    Lists,
    /// The vectors are then in their order, and end in their zeros.
    Slices(Slices),
    Small(&'a Small),
}

impl<'a> Form<'a> {
    fn of(layout: &'a Layout<'_>, component: &Range<Node>) -> Self {
        if let Some(small) = layout.small().filter(|_| component.len() == layout.node_count()) {
            return Self::Small(small);
        }
        let is_one_task = component.len() + slices::ROWS <= TASK;
        is_one_task.then(|| Slices::of(&layout.adjacency, component)).flatten().map_or(Self::Lists, Self::Slices)
    }
}

/// The three-term recurrence. Its vectors are left at the length that they come out, which saves a pass.
#[derive(Clone)]
struct Recurrence<'a> {
    adjacency: &'a Adjacency,
    first: Node,
    form: &'a Form<'a>,
    current: Vec<f64>,
    length: f64,
    previous: Vec<f64>,
    previous_length: f64,
}

impl<'a> Recurrence<'a> {
    fn new(adjacency: &'a Adjacency, component: &Range<Node>, form: &'a Form<'a>) -> Self {
        let (first, size) = (component.start, component.len());
        let length = if let Form::Slices(slices) = form { slices.vector_length() } else { size };
        let (mut current, previous) = (vec![1.0; size], vec![0.0; length]);
        current.resize(previous.len(), 0.0);
        Self { adjacency, first, form, current, length: (size as f64).sqrt(), previous, previous_length: 1.0 }
    }

    /// Moves to the next basis vector, whose length is the tridiagonal matrix's entry beside the one returned.
    fn step(&mut self, context: &Context) -> Result<f64> {
        let (current, scale, carried) = (&self.current[..], 1.0 / self.length, self.length / self.previous_length);
        let (adjacency, first, next) = (self.adjacency, self.first, &mut self.previous[..]);
        let diagonal = scale
            * sum_over_tasks(next, context, |start, rows| {
                match self.form {
                    Form::Lists => multiply(adjacency, [first, first + start as Node], current, [scale, carried], rows),
                    Form::Slices(slices) => slices.multiply(current, [scale, carried], rows),
                    Form::Small(small) => small.multiply(current, [scale, carried], rows),
                }
                dispatch!(context.simd(), _ => dot(rows, &current[start..]))
            })?;
        let squares = sum_over_tasks(next, context, |start, rows| {
            dispatch!(context.simd(), _ => {
                add_scaled(rows, -diagonal * scale, &current[start..]);
                dot(rows, rows)
            })
        })?;
        std::mem::swap(&mut self.current, &mut self.previous);
        (self.previous_length, self.length) = (self.length, squares.sqrt());
        Ok(diagonal)
    }
}

fn sum_over_tasks(rows: &mut [f64], context: &Context, work: impl Fn(usize, &mut [f64]) -> f64 + Sync) -> Result<f64> {
    if rows.len() <= TASK {
        return context.check().map(|()| work(0, rows));
    }
    Ok(context.map(rows.chunks_mut(TASK).enumerate(), |(task, rows)| Ok(work(task * TASK, rows)))?.iter().sum())
}

/// Sets the rows of the nodes from `start` on to `scale` times their neighbours' sum in `vector`, less `carried` times
/// themselves. The vector begins at node `first`.
fn multiply(
    adjacency: &Adjacency,
    [first, start]: [Node; 2],
    vector: &[f64],
    [scale, carried]: [f64; 2],
    rows: &mut [f64],
) {
    let (entry, end) = (|node: Node| vector[(node - first) as usize], start + rows.len() as Node);
    for (node, row) in (start..).zip(rows) {
        if outgrows_cache(vector.len()) && (node - start).is_multiple_of(RUN) {
            let ahead = entries(adjacency, node..end.min(node + RUN));
            ahead.iter().for_each(|&other| prefetch(&vector[(other - first) as usize]));
        }
        let (fours, rest) = adjacency.neighbors(node).as_chunks::<4>();
        let mut sum = match *rest {
            [a, b, c] => entry(a) + entry(b) + entry(c),
            [a, b] => entry(a) + entry(b),
            [a] => entry(a),
            _ => 0.0,
        };
        for &[a, b, c, d] in fours {
            sum += (entry(a) + entry(b)) + (entry(c) + entry(d));
        }
        *row = scale * sum - carried * *row;
    }
}
