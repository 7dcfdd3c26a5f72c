//! Betweenness on a map or lattice, from its [`Elimination`].
//!
//! Paths are counted up the links and down the tree. Each pair's share, 1 over its count, then goes back the same way
//! as in Brandes's algorithm, and is at last passed from each link to the nodes that the link stands for.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::flow::{self, Sums};
use crate::algo::Progress;
use crate::algo::elimination::{CHECKED_NODES, Elimination, LANES, Pass, Price, batches};
use crate::algo::pieces::Solved;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

const VECTORS: usize = LANES / 8;
/// Rough timings, in nanoseconds, of this kernel on maps and lattices.
const PRICE: Price = Price {
    by_search: |graph| graph.nodes * (5.5 * graph.nodes + 0.12 * graph.entries),
    fork: 5.0,
    node: 50.0,
    link: 8.0,
};

/// Each node of a block with its score over ordered pairs; `None` if searching is cheaper, or a count outruns `f64`.
pub(crate) fn scores(
    adjacency: &Adjacency,
    block: &Range<Node>,
    weights: &[f64],
    progress: Progress<'_>,
    context: &Context,
) -> Result<Solved<f64>> {
    let Some(graph) = &Elimination::of(adjacency, block, &PRICE, context)? else { return Ok(None) };
    let weights: &Vec<f64> = &graph.tree.originals.iter().map(|&node| weights[node as usize]).collect();
    let overflowed = AtomicBool::new(false);
    let work = |flow: &mut Flow<'_>, (sources, share): (Range<usize>, f64)| {
        let mut sums = Sums::before(sources.end, graph);
        if !overflowed.load(Relaxed) {
            for batch in batches(sources) {
                context.check()?;
                dispatch!(context.simd(), simd => flow.run(simd, batch, weights, &mut sums));
            }
            overflowed.fetch_or(!are_finite(&sums.scores), Relaxed);
            progress(share);
        }
        Ok(sums)
    };
    let mut whole = Sums::before(block.len(), graph);
    let add = |part: Sums| {
        whole.add(&part);
        Ok(())
    };
    context.sized_for(block.len() * graph.paths.len() / 8).fold_with(graph.tasks(), || Flow::new(graph), work, add)?;
    let scores = whole.unpacked(graph, context)?;
    let by_original = graph.tree.originals.iter().zip(&scores).map(|(&node, score)| (node, 2.0 * score));
    Ok(are_finite(&scores).then(|| by_original.collect()))
}

fn are_finite(scores: &[f64]) -> bool {
    scores.iter().sum::<f64>().is_finite()
}

impl Sums {
    /// Zeros for the nodes before this one, and their links.
    fn before(end: usize, graph: &Elimination) -> Self {
        Self { scores: vec![0.0; end], shares: vec![0.0; graph.tree.links(end - 1).end] }
    }

    /// The scores, once each link has handed its shares down to the nodes and links that it was made of.
    fn unpacked(self, graph: &Elimination, context: &Context) -> Result<Vec<f64>> {
        let (Self { mut scores, mut shares }, Elimination { tree, lengths, paths }) = (self, graph);
        let mut link_to = vec![0; scores.len()];
        for node in 0..scores.len() {
            context.check_now_and_then(node, CHECKED_NODES)?;
            tree.index_links(node, &mut link_to);
            for (lower, near, farther) in tree.forks(node) {
                let (near_length, near_paths, mut onward) = (lengths[near], paths[near], 0.0);
                for far in farther {
                    let link = link_to[tree.uppers[far] as usize] as usize;
                    if near_length + lengths[far] == lengths[link] {
                        onward += shares[link] * paths[far];
                        shares[far] += shares[link] * near_paths;
                    }
                }
                shares[near] += onward;
                scores[lower] += onward * near_paths;
            }
        }
        Ok(scores)
    }
}

type Row = flow::Row<VECTORS>;

/// A link, and the lanes in which it lies on a shortest path.
#[derive(Clone, Copy, Default)]
struct Step {
    link: usize,
    lanes: u64,
}

/// A node whose branch the pass is in.
struct Open {
    /// Where its steps lie among all.
    steps: Range<usize>,
    /// Its place in the lineage, and the lanes whose paths come straight up to it.
    summit: Option<(usize, u64)>,
}

/// One thread's space for passes. Its rows match the [`Pass`]'s.
struct Flow<'a> {
    pass: Pass<'a>,
    rising: Vec<Row>,
    falling: Vec<Row>,
    /// The steps up, each with the place that it starts from.
    climbed: Vec<(usize, Step)>,
    /// The steps down to the open nodes.
    steps: Vec<Step>,
    open: Vec<Open>,
}

impl<'a> Flow<'a> {
    fn new(graph: &'a Elimination) -> Self {
        let pass = Pass::new(graph);
        let falling = vec![Row::ZERO; pass.falling.len()];
        Self { pass, rising: Vec::new(), falling, climbed: Vec::new(), steps: Vec::new(), open: Vec::new() }
    }

    /// Adds the pairs of these sources with the nodes before them.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, sources: Range<usize>, weights: &[f64], sums: &mut Sums) {
        let mut source_weights = Row::ZERO.paths;
        source_weights.as_flattened_mut()[..sources.len()].copy_from_slice(&weights[sources.clone()]);
        self.pass.rise(simd, sources.clone());
        self.count_upward(simd);
        // The last source is no one's target; it only closes the branches that are still open.
        for node in 0..sources.end {
            let is_last = node + 1 == sources.end;
            while self.open.len() > if is_last { 0 } else { self.pass.graph.tree.depths[node] as usize } {
                self.leave(simd, sums);
            }
            if !is_last {
                self.enter(simd, node);
                let own = &mut self.falling[self.open.len() - 1];
                own.aim(simd, weights[node], &source_weights, self.pass.lanes_after(node));
            }
        }
        self.share_downward(simd, sums);
    }

    #[inline(always)]
    fn count_upward<S: Simd>(&mut self, simd: S) {
        let Self { pass, rising, climbed, .. } = self;
        let Elimination { tree, lengths, paths } = pass.graph;
        rising.clear();
        rising.resize(pass.lineage.len(), Row::ZERO);
        climbed.clear();
        for place in (0..rising.len()).rev() {
            let (node, (uppers, own)) = (pass.lineage[place], rising.split_at_mut(place));
            if let Some(lane) = node.checked_sub(pass.sources.start) {
                own[0].paths.as_flattened_mut()[lane] = 1.0;
            }
            for link in tree.links(node) {
                let upper = pass.place(tree.uppers[link] as usize);
                let lanes = pass.rising[upper].served_by(simd, &pass.rising[place], lengths[link]);
                if lanes != 0 {
                    uppers[upper].count(simd, &own[0], paths[link], lanes);
                    climbed.push((place, Step { link, lanes }));
                }
            }
        }
    }

    /// Counts the paths to a node.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, node: usize) {
        let Self { pass, rising, falling, steps, open, .. } = self;
        let (Elimination { tree, lengths, paths }, distances) = (pass.graph, pass.fall(simd, node));
        let start = open.last().map_or(0, |above| above.steps.end);
        if steps.len() < start + tree.links(node).len() {
            steps.resize(start + tree.links(node).len(), Step::default());
        }
        // Near sources use the same few links, and the others cost no more than this test.
        let mut end = start;
        for link in tree.links(node) {
            let lanes = distances.served_by(simd, &pass.falling[tree.upper_depths[link] as usize], lengths[link]);
            steps[end] = Step { link, lanes };
            end += usize::from(lanes != 0);
        }
        let (mut own, mut summit) = (Row::ZERO, None);
        for &Step { link, lanes } in &steps[start..end] {
            own.count(simd, &falling[tree.upper_depths[link] as usize], paths[link], lanes);
        }
        if let Some(place) = pass.find(node) {
            let lanes = distances.served_by(simd, &pass.rising[place], 0);
            own.count(simd, &rising[place], 1.0, lanes);
            summit = Some((place, lanes));
        }
        falling[open.len()].paths = own.paths;
        open.push(Open { steps: start..end, summit });
    }

    /// Hands the shares of the deepest open node back to where its paths came from.
    #[inline(always)]
    fn leave<S: Simd>(&mut self, simd: S, sums: &mut Sums) {
        let Self { pass, rising, falling, steps, open, .. } = self;
        let Some(Open { steps: own_steps, summit }) = open.pop() else { return };
        let (Elimination { tree, paths, .. }, (uppers, own)) = (pass.graph, falling.split_at_mut(open.len()));
        for &Step { link, lanes } in &steps[own_steps] {
            let share = uppers[tree.upper_depths[link] as usize].share(simd, &own[0], paths[link], lanes);
            sums.shares[link] += share;
            sums.scores[tree.uppers[link] as usize] += share * paths[link];
        }
        if let Some((place, lanes)) = summit {
            rising[place].share(simd, &own[0], 1.0, lanes);
        }
    }

    /// Hands the shares down the links that the paths came up by.
    #[inline(always)]
    fn share_downward<S: Simd>(&mut self, simd: S, sums: &mut Sums) {
        let Self { pass, rising, climbed, .. } = self;
        let Elimination { tree, paths, .. } = pass.graph;
        for &(place, Step { link, lanes }) in climbed.iter().rev() {
            let (node, (uppers, own)) = (pass.lineage[place], rising.split_at_mut(place));
            let upper = &uppers[pass.place(tree.uppers[link] as usize)];
            // A source does not lie between on its own paths.
            let lane = node.checked_sub(pass.sources.start).filter(|lane| lanes >> lane & 1 == 1);
            let share = own[0].share(simd, upper, paths[link], lane.map_or(lanes, |lane| lanes ^ 1 << lane));
            sums.shares[link] += share + lane.map_or(0.0, |lane| upper.shares.as_flattened()[lane]);
            sums.scores[node] += share * paths[link];
        }
    }
}
