//! The top eigenpair of a long, thin component, by inverse iteration.
//!
//! The top eigenvalues of a ladder or a comb crowd together, so Lanczos's method needs as many steps as the graph is
//! long. But such a graph has a sparse factor. Solving with `shift - A`, for a shift just above the top eigenvalue,
//! draws that one far away from the rest. The factor exists just when the shift is above, which brackets the eigenvalue.

use std::ops::Range;

use crate::algo::elimination::{CHECKED_NODES, MOST_FILL, Outline, Tree, minimum_degree};
use crate::base::algebra::dot;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// About how many factors are made, and how many systems solved.
const FACTORS: f64 = 8.0;
const SOLVES: f64 = 30.0;
/// The vector is final once a step moves it by less than this.
const TOLERANCE: f64 = 1e-12;
/// The shift is moved closer unless each step moves the vector by less than this share of the last move.
const SLOWEST_RATE: f64 = 0.1;
/// A new shift keeps at least this share of the bracket, since a shift far closer than needed magnifies rounding.
const LEAST_KEPT: f64 = 1e-3;
/// Rounding blurs an eigenvalue by about this share of it.
const BLUR: f64 = 8.0 * f64::EPSILON;

/// A thin component, and an order of elimination for it.
pub(super) struct Ordered<'a> {
    adjacency: &'a Adjacency,
    component: Range<Node>,
    order: Vec<Node>,
    /// The whole iteration's work, in Lanczos steps.
    steps: f64,
}

impl<'a> Ordered<'a> {
    /// `None` unless the component has a sparse factor.
    pub fn of(adjacency: &'a Adjacency, component: &Range<Node>) -> Option<Self> {
        let Outline { entries, .. } = Outline::of(adjacency, component)?;
        let (order, links, forks) = minimum_degree(adjacency, component)?;
        let steps = (FACTORS * forks as f64 + SOLVES * 2.0 * links as f64) / entries;
        let is_sparse = links <= (MOST_FILL * entries as u64).min(u32::MAX.into());
        is_sparse.then(|| Self { adjacency, component: component.clone(), order, steps })
    }

    /// Whether to give up Lanczos's method after so many steps: as many again are likely to come, and a second pass.
    pub fn beats_lanczos(&self, steps: usize) -> bool {
        self.steps <= 2.0 * steps as f64
    }

    /// The top eigenvalue, which is at least `lower`, and its eigenvector.
    pub fn top_pair(&self, mut lower: f64, context: &Context) -> Result<(f64, Vec<f64>)> {
        let (tree, numbers) = Tree::new(self.adjacency, self.component.start, &self.order);
        let (nodes, links) = (numbers.len(), tree.uppers.len());
        let mut factor = Factor { tree, numbers, pivots: vec![0.0; nodes], shares: vec![0.0; links] };
        let most_neighbors = self.component.clone().map(|node| self.adjacency.degree(node)).max().unwrap_or(0);
        let (mut shift, mut margin) = (most_neighbors as f64 + 1.0, 0.0f64);
        let (mut vector, mut next) = (vec![(nodes as f64).sqrt().recip(); nodes], Vec::new());
        'shifts: loop {
            margin = margin.clamp(LEAST_KEPT * (shift - lower), (shift - lower) / 2.0);
            // A failure shows the eigenvalue to be higher, and the old shift is known to work.
            while !factor.remake(self, (lower + margin).min(shift), context)? {
                (lower, margin) = (lower + margin, 4.0 * margin + BLUR * lower);
            }
            shift = shift.min(lower + margin);
            let mut last_move = f64::INFINITY;
            loop {
                context.check()?;
                next.clone_from(&vector);
                factor.solve(&mut next);
                let scale = dot(&next, &next).sqrt().recip();
                next.iter_mut().for_each(|entry| *entry *= scale);
                let moved = next.iter().zip(&vector).map(|(new, old)| (new - old).powi(2)).sum::<f64>().sqrt();
                // The new vector's Rayleigh quotient, and its residual.
                (lower, margin) = (lower.max(shift - scale * dot(&next, &vector)), scale * moved);
                std::mem::swap(&mut vector, &mut next);
                let is_slow = moved > SLOWEST_RATE * std::mem::replace(&mut last_move, moved);
                if moved <= TOLERANCE || (is_slow && margin.min(shift - lower) <= BLUR * lower) {
                    break 'shifts;
                }
                if is_slow {
                    break;
                }
            }
        }
        Ok((lower, factor.numbers.iter().map(|&number| vector[number as usize]).collect()))
    }
}

/// `shift - A` as L D Lᵀ. Only the pivots subtract, so even a tiny entry of a solution is accurate, and positive.
struct Factor {
    tree: Tree,
    /// Each node's number in the tree.
    numbers: Vec<Node>,
    pivots: Vec<f64>,
    /// For each link, its entry of -L.
    shares: Vec<f64>,
}

impl Factor {
    /// Says whether the matrix is positive definite at this shift. If not, the factor is of no use.
    fn remake(&mut self, graph: &Ordered<'_>, shift: f64, context: &Context) -> Result<bool> {
        let Self { tree, numbers, pivots, shares } = self;
        let mut column = vec![0.0; pivots.len()];
        for node in (0..pivots.len()).rev() {
            context.check_now_and_then(node, CHECKED_NODES)?;
            for &neighbor in graph.adjacency.neighbors(tree.originals[node]) {
                column[numbers[(neighbor - graph.component.start) as usize] as usize] = 1.0;
            }
            let mut pivot = shift;
            for (lower, near, farther) in tree.forks(node) {
                let entry = shares[near] * pivots[lower];
                pivot -= entry * shares[near];
                farther.for_each(|far| column[tree.uppers[far] as usize] += entry * shares[far]);
            }
            if pivot <= 0.0 {
                return Ok(false);
            }
            pivots[node] = pivot;
            for link in tree.links(node) {
                shares[link] = std::mem::take(&mut column[tree.uppers[link] as usize]) / pivot;
            }
        }
        Ok(true)
    }

    fn solve(&self, vector: &mut [f64]) {
        let Self { tree, pivots, shares, .. } = self;
        for node in (0..vector.len()).rev() {
            let own = vector[node];
            tree.links(node).for_each(|link| vector[tree.uppers[link] as usize] += shares[link] * own);
        }
        for node in 0..vector.len() {
            let from_above: f64 = tree.links(node).map(|link| shares[link] * vector[tree.uppers[link] as usize]).sum();
            vector[node] = vector[node] / pivots[node] + from_above;
        }
    }
}
