//! Distances from a batch of sources, one in each SIMD lane.
//!
//! Dijkstra's order differs from source to source, so lanes cannot share it. They can share Bellman and Ford's sweeps,
//! which are min-plus products of the lengths with a block of sources. A sweep costs a lane about a hundredth of a
//! search with a heap, and ten or so suffice where paths have few steps.

use std::ops::Range;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::lists::{Lengths, Lists, Step};
use super::reach::{Reach, TIED};
use crate::graph::Node;
use crate::{Context, Result};

pub(super) const VECTORS: usize = 4;
/// How many sources a batch holds.
pub(super) const LANES: usize = 8 * VECTORS;
/// For each source, this many full sweeps cost about as much as Dijkstra's search, which then takes over.
const SWEEPS_PER_SOURCE: usize = 4;
/// Any batch may have this many, so that a short one is not given up at once.
const SPARE_SWEEPS: usize = 8;
/// A visit to a node costs about as much as this many of its steps.
const STEPS_PER_VISIT: usize = 4;
/// Sweeps over more nodes than this look for Ctrl-C.
const CHECKED_NODES: usize = 1 << 14;

pub(super) type Vectors<S> = [f64x8<S>; VECTORS];

/// A node's distance from each source.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row([[f64; 8]; VECTORS]);

impl Row {
    const UNREACHED: Self = Self([[f64::INFINITY; 8]; VECTORS]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let mut vectors = [f64x8::splat(simd, 0.0); VECTORS];
        for vector in 0..VECTORS {
            vectors[vector] = f64x8::load_array_ref(simd, &self.0[vector]);
        }
        vectors
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vectors: Vectors<S>) {
        for vector in 0..VECTORS {
            vectors[vector].store_array(&mut self.0[vector]);
        }
    }
}

/// Lowers `own` to the distances by way of these steps, wherever they are shorter.
#[inline(always)]
pub(super) fn shortened<S: Simd>(simd: S, mut own: Vectors<S>, steps: &[Step], rows: &[Row]) -> Vectors<S> {
    for step in steps {
        let before = rows[step.node as usize].load(simd);
        for vector in 0..VECTORS {
            own[vector] = own[vector].min(before[vector] + step.length);
        }
    }
    own
}

/// One thread's space for batches.
pub(super) struct Lanes {
    pub rows: Vec<Row>,
    /// Whether each node needs a visit.
    pub due: Vec<bool>,
}

impl Lanes {
    pub fn new(nodes: usize) -> Self {
        Self { rows: vec![Row::UNREACHED; nodes], due: vec![false; nodes] }
    }

    /// Begins a batch, whose sources reach no node outside `scope`.
    #[inline(always)]
    pub fn begin(&mut self, sources: &[Node], scope: &Range<usize>) {
        self.rows[scope.clone()].fill(Row::UNREACHED);
        self.due[scope.clone()].fill(false);
        for (lane, &source) in sources.iter().enumerate() {
            self.rows[source as usize].0.as_flattened_mut()[lane] = 0.0;
        }
    }

    /// Finds the distances by sweeping to and fro. Returns false if it gave up, as the paths wind too much.
    #[inline(always)]
    pub fn sweep<S: Simd>(
        &mut self,
        simd: S,
        [outward, inward]: [&Lists; 2],
        sources: &[Node],
        scope: &Range<usize>,
        context: &Context,
    ) -> Result<bool> {
        self.begin(sources, scope);
        let (rows, due) = (&mut self.rows[..], &mut self.due[..]);
        for &source in sources {
            outward.of(source as usize).iter().for_each(|step| due[step.node as usize] = true);
        }
        let full_sweep = inward.count(scope) + STEPS_PER_VISIT * scope.len();
        let (mut work, mut backward) = (0, true);
        while work <= (SWEEPS_PER_SOURCE * sources.len() + SPARE_SWEEPS) * full_sweep {
            if scope.len() > CHECKED_NODES {
                context.check()?;
            }
            let mut changed = false;
            for place in 0..scope.len() {
                let node = if backward { scope.end - 1 - place } else { scope.start + place };
                if !std::mem::take(&mut due[node]) {
                    continue;
                }
                let (steps, old) = (inward.of(node), rows[node].load(simd));
                let new = shortened(simd, old, steps, rows);
                let mut shorter = new[0].simd_lt(old[0]);
                for vector in 1..VECTORS {
                    shorter |= new[vector].simd_lt(old[vector]);
                }
                if shorter.any_true() {
                    rows[node].store(new);
                    outward.of(node).iter().for_each(|step| due[step.node as usize] = true);
                    changed = true;
                }
                work += steps.len() + STEPS_PER_VISIT;
            }
            if !changed {
                return Ok(true);
            }
            (work, backward) = (work + scope.len(), !backward);
        }
        Ok(false)
    }

    /// What the distances in each lane add up to.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, simd: S, scope: &Range<usize>) -> [Reach; LANES] {
        let (zero, one) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1.0));
        let mut sums = [[zero; 3]; VECTORS];
        for row in &self.rows[scope.clone()] {
            let distances = row.load(simd);
            for vector in 0..VECTORS {
                let distance = distances[vector];
                let reached = distance.simd_gt(zero) & distance.simd_lt(f64::INFINITY);
                sums[vector][0] += reached.select(one, zero);
                sums[vector][1] += reached.select(distance, zero);
                sums[vector][2] += reached.select(one / distance, zero);
            }
        }
        std::array::from_fn(|lane| {
            let [nodes, total, inverses] = sums[lane / 8].map(|sum| sum[lane % 8]);
            Reach { nodes: nodes as u32, total, inverses, passed: 0.0 }
        })
    }
}

/// Drops the edges that are longer than a way round through one of a few landmarks, and so lie on no shortest path.
///
/// That is most edges of a dense network. Only the largest component is looked at.
#[inline(always)]
pub(super) fn prune<S: Simd>(simd: S, graph: &mut Lengths, context: &Context) -> Result<()> {
    let Some(scope) = graph.components.iter().max_by_key(|scope| scope.len()) else { return Ok(()) };
    let landmarks: Vec<Node> = scope.clone().take(LANES).map(|node| node as Node).collect();
    // Sweeps that gave up still leave the lengths of real paths, which is all that is needed.
    let mut from = Lanes::new(graph.node_count());
    from.sweep(simd, [&graph.outward, graph.inward()], &landmarks, scope, context)?;
    let mut to = graph.is_directed().then(|| Lanes::new(graph.node_count()));
    if let Some(to) = &mut to {
        to.sweep(simd, [graph.inward(), &graph.outward], &landmarks, scope, context)?;
    }
    let (mut kept, mut own) = (Lists::with_capacity(graph.outward.count(&(0..graph.node_count()))), Vec::new());
    for node in 0..graph.node_count() {
        let (there, steps, mut count) = (to.as_ref().unwrap_or(&from).rows[node].load(simd), graph.outward.of(node), 0);
        own.resize(steps.len(), Step::default());
        for step in steps {
            let back = from.rows[step.node as usize].load(simd);
            let mut detour = there[0] + back[0];
            for vector in 1..VECTORS {
                detour = detour.min(there[vector] + back[vector]);
            }
            own[count] = *step;
            count += usize::from(!(detour * TIED).simd_lt(step.length).any_true());
        }
        kept.push(own[..count].iter().copied());
    }
    graph.replace(kept);
    Ok(())
}
