//! Brandes's algorithm from many nearby sources at once, one in each `f64` lane.
//!
//! The inner loops only load and add rows: no test says which neighbour is a predecessor in which lane. Two devices
//! make that right. Odd and even levels keep separate rows, so a node never sees its own level. And path counts are
//! kept tiny, which makes the backward pass's terms (reciprocals of them) huge: that pass overwrites counts in place,
//! and a predecessor's count, still there, vanishes in the rounding of the sum.

use std::ops::Range;

use fearless_simd::{f64x8, prelude::*};

use super::problem::Problem;
use super::scores::Scores;
use crate::algo::batches::Batch;
use crate::algo::masks::mask;
use crate::base::simd::prefetch;
use crate::graph::Node;

/// One path, as counted here: 2^-960.
const ONE_PATH: f64 = f64::from_bits((1023 - 960) << 52);
/// A level with a count above 2^-100 scales the next by 2^-32, more than a level can grow.
const LARGE: f64 = f64::from_bits((1023 - 100) << 52);
const SHRINK: f64 = f64::from_bits((1023 - 32) << 52);

/// How many nodes ahead rows are fetched.
const AHEAD: usize = 6;

/// A node's values, eight lanes to a vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const VECTORS: usize>([[f64; 8]; VECTORS]);

/// A node, and the lanes in which it is at some level.
#[derive(Clone, Copy, Default)]
struct Visit {
    node: Node,
    lanes: u32,
}

struct Level {
    start: usize,
    /// The factor between this level's counts and the last one's.
    scale: f64,
}

/// One thread's space for batches of up to `8 * VECTORS` sources.
pub(super) struct Lanes<const VECTORS: usize> {
    rows: [Vec<Row<VECTORS>>; 2],
    unseen: Vec<u32>,
    offered: Vec<u32>,
    candidates: Vec<Node>,
    unfinished: Vec<Node>,
    visits: Vec<Visit>,
    levels: Vec<Level>,
    scores: Scores,
    /// The scope whose rows are clear, and the number of sources that `unseen` is set for there.
    ready_for: (Range<Node>, usize),
}

impl<const VECTORS: usize> Lanes<VECTORS> {
    const ZERO: Row<VECTORS> = Row([[0.0; 8]; VECTORS]);
    /// The narrowest rows serve samples, whose graphs outgrow the cache.
    const FETCHES_AHEAD: bool = VECTORS == 1;

    /// Roughly how much memory it takes on this many nodes.
    pub fn bytes(nodes: usize) -> usize {
        nodes * (2 * size_of::<Row<VECTORS>>() + 64)
    }

    pub fn new(nodes: usize) -> Self {
        Self {
            rows: [vec![Self::ZERO; nodes], vec![Self::ZERO; nodes]],
            unseen: vec![0; nodes],
            offered: vec![0; nodes],
            candidates: vec![0; nodes + 1],
            unfinished: Vec::new(),
            visits: Vec::new(),
            levels: Vec::new(),
            scores: Scores(vec![0.0; nodes]),
            ready_for: (0..0, 0),
        }
    }

    /// The dependencies of the batch's sources on each node of its scope, summed; `None` where path counts at one
    /// level differ by more than `f64` can span.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, problem: &Problem<'_>, batch: &Batch) -> Option<Vec<(Node, f64)>> {
        self.count_paths(simd, problem, batch);
        self.share_out(simd, problem, batch);
        let scores = self.finish(batch);
        scores.iter().all(|(_, score)| score.is_finite()).then_some(scores)
    }

    /// Gathers the scores. A batch that reached little clears up after itself, and so never pays for the whole scope.
    #[inline(always)]
    fn finish(&mut self, batch: &Batch) -> Vec<(Node, f64)> {
        if 2 * self.visits.len() >= batch.scope.len() {
            self.ready_for = (0..0, 0);
            return self.scores.take(batch.scope.clone());
        }
        let visited = self.visits.iter().map(|visit| visit.node);
        for node in visited.clone().chain(batch.sources.iter().copied()) {
            self.rows.iter_mut().for_each(|rows| rows[node as usize] = Self::ZERO);
            self.unseen[node as usize] = all_lanes(batch);
        }
        self.ready_for = (batch.scope.clone(), batch.sources.len());
        self.scores.take(visited)
    }

    /// Clears the scope, and writes level 1, which needs no sums. Sources themselves need no row.
    #[inline(always)]
    fn begin(&mut self, problem: &Problem<'_>, batch: &Batch) {
        if self.ready_for != (batch.scope.clone(), batch.sources.len()) {
            let scope = batch.scope.start as usize..batch.scope.end as usize;
            self.rows.iter_mut().for_each(|rows| rows[scope.clone()].fill(Self::ZERO));
            self.unseen[scope].fill(all_lanes(batch));
        }
        let mut count = 0;
        for (lane, &source) in batch.sources.iter().enumerate() {
            self.unseen[source as usize] &= !(1 << lane);
            for &node in problem.steps.outward.neighbors(source) {
                self.rows[0][node as usize].0[lane / 8][lane % 8] = ONE_PATH * problem.copies[node as usize];
                self.candidates[count] = node;
                count += usize::from(self.offered[node as usize] == 0);
                self.offered[node as usize] |= 1 << lane;
            }
        }
        self.visits.clear();
        for &node in &self.candidates[..count] {
            let lanes = std::mem::take(&mut self.offered[node as usize]);
            self.unseen[node as usize] &= !lanes;
            self.visits.push(Visit { node, lanes });
        }
        self.levels.clear();
        self.levels.push(Level { start: 0, scale: 1.0 });
    }

    /// Lists the nodes that the visits from `start` on reach anew, and returns how many there are.
    #[inline(always)]
    fn discover(&mut self, problem: &Problem<'_>, batch: &Batch, start: usize) -> usize {
        let (offered, candidates) = (&mut self.offered[..], &mut self.candidates[..]);
        let unseen = &self.unseen[..offered.len()];
        let mut count = 0;
        if (self.visits.len() - start) * 24 < batch.scope.len() {
            for visit in &self.visits[start..] {
                for &node in problem.steps.outward.neighbors(visit.node) {
                    let (earlier, fresh) = (offered[node as usize], visit.lanes & unseen[node as usize]);
                    offered[node as usize] = earlier | fresh;
                    candidates[count] = node;
                    count += usize::from((earlier == 0) & (fresh != 0));
                }
            }
            candidates[..count].iter().for_each(|&node| offered[node as usize] = 0);
            return count;
        }
        for visit in &self.visits[start..] {
            for &node in problem.steps.outward.neighbors(visit.node) {
                offered[node as usize] |= visit.lanes;
            }
        }
        // Nodes are numbered by degree, so in their order the loops over neighbours have predictable lengths.
        for node in batch.scope.clone() {
            candidates[count] = node;
            count += usize::from(std::mem::take(&mut offered[node as usize]) & unseen[node as usize] != 0);
        }
        count
    }

    #[inline(always)]
    fn count_paths<S: Simd>(&mut self, simd: S, problem: &Problem<'_>, batch: &Batch) {
        self.begin(problem, batch);
        let (outward, inward) = (problem.steps.outward, problem.steps.inward);
        let (mut pull_cost, mut has_pulled) = (inward.spans(&batch.scope).len(), false);
        let (zero, mut scale) = (f64x8::splat(simd, 0.0), 1.0);
        loop {
            let (start, mut push_cost) = (self.levels[self.levels.len() - 1].start, 0);
            for visit in &self.visits[start..] {
                push_cost += outward.degree(visit.node);
                pull_cost -= inward.degree(visit.node) * usize::from(self.unseen[visit.node as usize] == 0);
            }
            // A level that touches most of what is left is not worth discovering first.
            let candidates = if push_cost * 2 >= pull_cost {
                if !std::mem::replace(&mut has_pulled, true) {
                    self.unfinished.clear();
                    self.unfinished.extend(batch.scope.clone());
                }
                let mut count = 0;
                for index in 0..self.unfinished.len() {
                    let node = self.unfinished[index];
                    self.unfinished[count] = node;
                    count += usize::from(self.unseen[node as usize] != 0);
                }
                self.unfinished.truncate(count);
                &self.unfinished[..]
            } else {
                let count = self.discover(problem, batch, start);
                &self.candidates[..count]
            };

            let (current, other) = by_parity(&mut self.rows, self.levels.len());
            let (start, mut largest) = (self.visits.len(), zero);
            self.visits.resize(start + candidates.len(), Visit::default());
            let mut end = start;
            for (index, &node) in candidates.iter().enumerate() {
                if let Some(&later) = candidates.get(index + AHEAD).filter(|_| Self::FETCHES_AHEAD) {
                    inward.neighbors(later).iter().for_each(|&node| prefetch(&other[node as usize]));
                }
                let sums = sum_rows(simd, other, inward.neighbors(node));
                let (row, unseen, mut lanes) = (&mut current[node as usize].0, self.unseen[node as usize], 0);
                let factor = scale * problem.copies[node as usize];
                for vector in 0..VECTORS {
                    let paths = mask(simd, unseen, vector).select(sums[vector] * factor, zero);
                    lanes |= (paths.simd_gt(zero).to_bitmask() as u32) << (8 * vector);
                    largest = largest.max(paths);
                    (f64x8::load_array_ref(simd, &row[vector]) + paths).store_array(&mut row[vector]);
                }
                self.unseen[node as usize] = unseen & !lanes;
                self.visits[end] = Visit { node, lanes };
                end += usize::from(lanes != 0);
            }
            self.visits.truncate(end);
            if end == start {
                return;
            }
            self.levels.push(Level { start, scale });
            scale = if largest.simd_gt(LARGE).any_true() { SHRINK } else { 1.0 };
        }
    }

    /// From the deepest level up, replaces each count by (weight + dependency) / count, times the node's copies.
    #[inline(always)]
    fn share_out<S: Simd>(&mut self, simd: S, problem: &Problem<'_>, batch: &Batch) {
        let mut source_weights = Self::ZERO.0;
        for (weight, &source) in source_weights.as_flattened_mut().iter_mut().zip(&batch.sources) {
            *weight = problem.source_weights[source as usize];
        }
        let (zero, one) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1.0));
        let (mut end, mut scale) = (self.visits.len(), 1.0);
        for (depth, level) in self.levels.iter().enumerate().rev() {
            let (current, other) = by_parity(&mut self.rows, depth);
            let is_deepest = depth + 1 == self.levels.len();
            for index in level.start..end {
                if let Some(later) = self.visits.get(index + AHEAD).filter(|_| Self::FETCHES_AHEAD && !is_deepest) {
                    problem
                        .steps
                        .outward
                        .neighbors(later.node)
                        .iter()
                        .for_each(|&node| prefetch(&other[node as usize]));
                }
                let Visit { node, lanes } = self.visits[index];
                let successors = if is_deepest { &[] } else { problem.steps.outward.neighbors(node) };
                let sums = sum_rows(simd, other, successors);
                let (row, mut dependency) = (&mut current[node as usize].0, zero);
                let copies = problem.copies[node as usize];
                let (weight, factor) = (f64x8::splat(simd, problem.weights[node as usize] * copies), scale * copies);
                for vector in 0..VECTORS {
                    let (here, stored) = (mask(simd, lanes, vector), f64x8::load_array_ref(simd, &row[vector]));
                    let paths = here.select(stored, one);
                    let own = weight / paths;
                    let whole = own + sums[vector] * factor;
                    here.select(whole, stored).store_array(&mut row[vector]);
                    let share = here.select(paths * (whole - own), zero);
                    dependency += share * f64x8::load_array_ref(simd, &source_weights[vector]);
                }
                self.scores.0[node as usize] += dependency.reduce_sum();
            }
            (end, scale) = (level.start, level.scale);
        }
    }
}

#[inline(always)]
fn all_lanes(batch: &Batch) -> u32 {
    u32::MAX >> (32 - batch.sources.len())
}

/// The rows that a level writes, and those of the levels beside it.
#[inline(always)]
fn by_parity<T>([even, odd]: &mut [Vec<T>; 2], depth: usize) -> (&mut [T], &[T]) {
    if depth.is_multiple_of(2) { (even, odd) } else { (odd, even) }
}

#[inline(always)]
fn sum_rows<S: Simd, const VECTORS: usize>(simd: S, rows: &[Row<VECTORS>], nodes: &[Node]) -> [f64x8<S>; VECTORS] {
    let mut sums = [f64x8::splat(simd, 0.0); VECTORS];
    for &node in nodes {
        for vector in 0..VECTORS {
            sums[vector] += f64x8::load_array_ref(simd, &rows[node as usize].0[vector]);
        }
    }
    sums
}
