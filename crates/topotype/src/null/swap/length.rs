//! How long the chain must run to forget where it began.
//!
//! Ten trials an edge are plenty for most networks, but most swaps are refused at a hub that is joined to much of the
//! network. So the length is first reckoned from the degrees, and then checked on trial runs.

use std::cmp::Reverse;

use super::{complement, is_dense, respected, rewired};
use crate::base::random::stream;
use crate::graph::Adjacency;
use crate::{Context, Result};

const LEAST: usize = 10;
/// The search ends here, and a result that reaches it says so.
pub const MOST_TRIALS: usize = 1280;
/// How many times the slowest edge's memory must fall by a factor e.
const LIFETIMES: f64 = 6.0;
const RUNS: u64 = 3;
const TIERS: usize = 17;
/// How many standard errors of drift count as memory.
const DRIFT: f64 = 3.0;
/// A brief chain takes one sweep, or two, if one leaves up to these shares of the busiest node's edges untouched; and
/// else four. On networks with large hubs, two then give the clustering of twenty to half a standard deviation.
const UNTOUCHED: [f64; 2] = [0.01, 0.3];

/// The sweeps that move nearly every edge: one, where hardly a swap is refused.
pub fn brief_sweeps(adjacency: &Adjacency) -> usize {
    let (top, ends) = (adjacency.degrees().max().unwrap_or(0) as f64, adjacency.entry_count() as f64);
    // A swap is refused if it offers the busiest node a neighbour that it already has, as those of high degree are.
    let share_refused = |degree: f64| degree / ends * (top * degree / ends).min(1.0);
    let refused: f64 = adjacency.degrees().map(|degree| share_refused(degree as f64)).sum();
    // In a sweep, an edge has one trial of its own, and a Poisson number as a partner.
    let stays = refused * (refused - 1.0).exp();
    1 << UNTOUCHED.partition_point(|&share| share < stays)
}

/// The swap trials for each edge that this graph needs, at least 10.
pub fn sufficient_trials(adjacency: &Adjacency, sides: Option<&[bool]>, context: &Context) -> Result<usize> {
    let sides = respected(sides, adjacency);
    if is_dense(adjacency, sides) {
        return sufficient_trials(&complement(adjacency, sides, context)?, sides, context);
    }
    let typical = rewired(adjacency, sides, 3.0, &mut stream(0, 0), context)?;
    let mut trials = ((LIFETIMES / slowest_rate(&typical, sides.is_some())).ceil() as usize).max(LEAST);
    while trials < MOST_TRIALS && remembers(adjacency, sides, trials / 2, context)? {
        trials *= 2;
    }
    Ok(trials.min(MOST_TRIALS))
}

/// How often in a sweep an edge is made or broken between a node of low degree and the hub for which that is rarest.
///
/// An edge is tried twice a sweep. It moves to the hub if its partner is one of the hub's edges, and leaves the hub
/// only if its partner ends at a node that the hub is not yet joined to.
fn slowest_rate(adjacency: &Adjacency, two_mode: bool) -> f64 {
    let mut degrees: Vec<_> = adjacency.degrees().filter(|&degree| degree > 0).collect();
    let tenth = degrees.len() / 10;
    let low = if degrees.is_empty() { return f64::INFINITY } else { *degrees.select_nth_unstable(tenth).1 };
    let ends = if two_mode { adjacency.edge_count() } else { adjacency.entry_count() };
    let chances = |hub| {
        low * adjacency.degree(hub) + ends
            - adjacency.neighbors(hub).iter().map(|&v| adjacency.degree(v)).sum::<usize>()
    };
    // Once a hub is joined to over half the nodes, the swap's other edge is mostly refused too: up to thrice as often.
    let untied = 1.0 - degrees.iter().max().map_or(0.0, |&top| top as f64) / degrees.len() as f64;
    let crowding = (2.0 * untied).powi(2).clamp(1.0 / 3.0, 1.0);
    2.0 * crowding * adjacency.nodes().map(chances).min().unwrap_or(ends) as f64 / ends as f64
}

/// McNemar's test of whether the starting edges are still being lost between `trials` and four times as many.
///
/// One slow hub would vanish among all edges, so the test is made on the edges of the 1, 4, 16, ... oddest degrees.
fn remembers(adjacency: &Adjacency, sides: Option<&[bool]>, trials: usize, context: &Context) -> Result<bool> {
    let mean = adjacency.entry_count() / adjacency.node_count().max(1);
    let mut oddest: Vec<_> = adjacency.nodes().collect();
    oddest.sort_by_key(|&node| Reverse(adjacency.degree(node).abs_diff(mean)));
    let mut tiers = vec![0; oddest.len()];
    (0u64..)
        .zip(oddest)
        .for_each(|(rank, node)| tiers[node as usize] = (64 - rank.leading_zeros()).div_ceil(2) as usize);

    let stage = context.stage("timing the swap chain", RUNS as usize);
    let runs = context.map(0..RUNS, |run| {
        let mut rng = stream(trials as u64, run);
        let early = rewired(adjacency, sides, trials as f64, &mut rng, context)?;
        let late = rewired(&early, sides, 3.0 * trials as f64, &mut rng, context)?;
        let mut changes = [[0u32; 2]; TIERS];
        for [u, v] in adjacency.edges() {
            let (was, is) = (early.contains(u, v), late.contains(u, v));
            changes[tiers[u as usize].min(tiers[v as usize])][usize::from(is)] += u32::from(was != is);
        }
        stage.advance(1);
        Ok(changes)
    })?;
    let (mut lost, mut regained) = (0.0, 0.0);
    Ok((0..TIERS).any(|tier| {
        lost += runs.iter().map(|changes| f64::from(changes[tier][0])).sum::<f64>();
        regained += runs.iter().map(|changes| f64::from(changes[tier][1])).sum::<f64>();
        lost - regained > DRIFT * (lost + regained).sqrt()
    }))
}
