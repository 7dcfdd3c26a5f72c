//! Distances on a map or lattice, from its [`Elimination`]. Each pair is measured once, and counts for both ends.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::reach::Reach;
use crate::algo::Progress;
use crate::algo::elimination::{Elimination, LANES, Outline, Pass, Price, batches};
use crate::algo::pieces::Solved;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Rough timings, in nanoseconds, of this kernel on maps and lattices.
const PRICE: Price = Price { by_search, fork: 1.5, node: 25.0, link: 1.0 };
/// How many sources one breadth-first search takes at once.
const SEARCH_BATCH: f64 = 512.0;
/// The levels that a batch's sources are taken to span, besides their share of the graph's depth.
const LEAST_LEVELS: f64 = 8.0;
/// Rough timings, in nanoseconds, of a search's visit to a node, and to each entry of its list.
const SEARCH_NODE: f64 = 8.0;
const SEARCH_ENTRY: f64 = 1.2;
/// About how many ordered pairs are measured in one of the steps that [`Context::sized_for`] counts.
const PAIRS_PER_STEP: usize = 4;

/// The nanoseconds that searching would take. A batch visits each node once for each level that its sources span.
fn by_search(&Outline { nodes, entries, depth }: &Outline) -> f64 {
    let batches = (nodes / SEARCH_BATCH).ceil();
    let levels = LEAST_LEVELS + depth / batches.sqrt();
    batches * levels * (SEARCH_NODE * nodes + SEARCH_ENTRY * entries)
}

/// Each node of a component with its reach; `None` if searching is cheaper.
pub(crate) fn reach(
    adjacency: &Adjacency,
    component: &Range<Node>,
    progress: Progress<'_>,
    context: &Context,
) -> Result<Solved<Reach>> {
    let Some(graph) = &Elimination::of(adjacency, component, &PRICE, context)? else { return Ok(None) };
    let work = |pass: &mut Pass<'_>, (sources, share): (Range<usize>, f64)| {
        let mut reach = vec![Reach::default(); sources.end];
        for batch in batches(sources) {
            context.check()?;
            dispatch!(context.simd(), simd => add_pairs(simd, pass, batch, &mut reach));
        }
        progress(share);
        Ok(reach)
    };
    let mut whole = vec![Reach::default(); component.len()];
    let add = |part: Vec<Reach>| {
        whole.iter_mut().zip(&part).for_each(|(whole, part)| whole.add(part, 1));
        Ok(())
    };
    context.sized_for(component.len().pow(2) / PAIRS_PER_STEP).fold_with(
        graph.tasks(),
        || Pass::new(graph),
        work,
        add,
    )?;
    Ok(Some(graph.tree.originals.iter().copied().zip(whole).collect()))
}

/// Adds the pairs of these sources with the nodes before them.
#[inline(always)]
fn add_pairs<S: Simd>(simd: S, pass: &mut Pass<'_>, sources: Range<usize>, reach: &mut [Reach]) {
    let zero = f64x8::splat(simd, 0.0);
    let (mut by_source, mut farthest) = ([[zero; 3]; LANES / 8], [0; LANES]);
    pass.rise(simd, sources.clone());
    for node in 0..sources.end - 1 {
        let (lanes, mut distances) = (pass.lanes_after(node), pass.fall(simd, node));
        let distances = distances.0.as_flattened_mut();
        if lanes != u64::MAX {
            (0..LANES).for_each(|lane| distances[lane] *= (lanes >> lane & 1) as u16);
        }
        let (mut lengths, mut longest, mut own) = ([[0.0; 8]; LANES / 8], 0, [zero; 3]);
        for lane in 0..LANES {
            lengths[lane / 8][lane % 8] = f64::from(distances[lane]);
            (farthest[lane], longest) = (farthest[lane].max(distances[lane]), longest.max(distances[lane]));
        }
        for vector in 0..LANES / 8 {
            let length = f64x8::load_array_ref(simd, &lengths[vector]);
            let terms = [length, length * length, length.simd_gt(zero).select((zero + 1.0) / length, zero)];
            for term in 0..3 {
                own[term] += terms[term];
                by_source[vector][term] += terms[term];
            }
        }
        let [total, squares, inverses] = [own[0].reduce_sum(), own[1].reduce_sum(), own[2].reduce_sum()];
        reach[node].add(&Reach { nodes: lanes.count_ones(), farthest: longest.into(), total, squares, inverses }, 1);
    }
    for (lane, source) in sources.enumerate() {
        let [total, squares, inverses] = by_source[lane / 8].map(|sums| sums[lane % 8]);
        reach[source]
            .add(&Reach { nodes: source as u32, farthest: farthest[lane].into(), total, squares, inverses }, 1);
    }
}
