//! The nested stochastic block model, fitted by description length (Peixoto 2014 and 2017).
//!
//! A network is described by its nodes' blocks, the numbers of edges between blocks, and where those edges fall. The
//! numbers are described in the same way, by blocks of blocks, and so on up. Blocks that do not shorten the whole are
//! not kept, so noise has none, and the levels above make even very small ones affordable.
//!
//! A fit takes time near to m log n.
//!
//! ```
//! use topotype::algo::block_model::fit;
//! use topotype::{Context, Graph};
//!
//! let context = Context::default();
//! let cliques: Vec<_> = (0..24).flat_map(|u| (u / 12 * 12..u).map(move |v| [u, v])).collect();
//! let fits = fit(&Graph::from_edges(24, &cliques, false, &context)?, 1, 1, &context)?;
//! assert_eq!(fits.corrected.levels, [[[0; 12], [1; 12]].concat(), vec![0, 0]]);
//! # Ok::<(), topotype::Error>(())
//! ```

pub(crate) mod combinatorics;
mod counts;
mod fitter;
mod hierarchy;
mod moves;
mod multigraph;
mod prices;
mod sample;
mod state;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::communities::Searcher;
use crate::base::random::stream;
use crate::graph::Node;
use crate::{Context, Graph, Result, refuse};
use fitter::{Fitter, Schedule};
pub use hierarchy::Hierarchy;
use moves::Search;
pub(crate) use multigraph::count;
use multigraph::{Links, Multigraph, renumber};
use prices::Prices;
pub(crate) use sample::shuffle;
use state::{Code, State};

/// Pairs of random walks that propose other blocks for a node whose certainty is wanted.
const CERTAINTY_WALKS: usize = 8;

/// The best hierarchies that were found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fits {
    /// With degree correction: blocks may hold nodes of any degrees.
    pub corrected: Hierarchy,
    /// Without it: a block's nodes are all alike.
    pub plain: Hierarchy,
    /// The shorter description with one block, or one for each mode.
    pub one_block: f64,
    /// For each node, the probability of its block in the shorter of the two, given the blocks of all the others.
    pub certainties: Vec<f64>,
}

impl Fits {
    /// Whether degree correction gives the shorter description.
    pub fn is_corrected(&self) -> bool {
        self.corrected.length <= self.plain.length
    }

    /// The hierarchy with the shorter description.
    pub fn shorter(&self) -> &Hierarchy {
        if self.is_corrected() { &self.corrected } else { &self.plain }
    }
}

/// Fits both models, keeping any direction and modes. The time is in proportion to `effort`, from 1.
pub fn fit(graph: &Graph, effort: usize, seed: u64, context: &Context) -> Result<Fits> {
    if graph.edge_count() == 0 {
        refuse!("a network without edges has no blocks");
    }
    let (network, effort) = (&multigraph(graph), effort.max(1));
    let schedule = Schedule::for_edges(graph.edge_count());
    let fitter = |task: usize| Fitter { rng: stream(seed, task as u64), schedule, context };
    let stage = context.stage("blocks", (schedule.starts + schedule.rounds[0] + schedule.rounds[1]) * effort);

    // Merging single nodes finds blocks of any kind, but loses its way in very sparse networks. Communities do not.
    let starts = context.map(0..schedule.starts * effort, |task| {
        let mut fitter = fitter(task + 2);
        let blocks = match task % 2 {
            0 => graph.adjacency().nodes().collect(),
            _ => {
                let mut levels = Vec::new();
                let top = Searcher::of(graph.adjacency(), None).run(Some(&mut levels), &mut fitter.rng, context)?;
                let communities = levels.pop().unwrap_or(top).of_node;
                crossed(&communities, |node| u32::from(!network.same_mode(0, node)))
            }
        };
        fitter.agglomerated(network, Code::DegreeCorrected, blocks).inspect(|_| stage.advance(1))
    })?;
    let start = starts.into_iter().reduce(Hierarchy::shorter).expect("two starts");

    let mut fits = context.map([Code::DegreeCorrected, Code::Plain].into_iter().enumerate(), |(task, code)| {
        let mut fitter = fitter(task);
        let octave = |node: usize| (graph.adjacency().degree(node as Node) + 1).ilog2();
        let mut current = match code {
            Code::Plain => fitter.agglomerated(network, code, crossed(&start.levels[0], octave))?,
            _ => start.clone(),
        };
        let mut best = current.clone();
        for round in 0..schedule.rounds[task] * effort {
            current = fitter.refined(network, code, &current.levels, schedule.is_afresh(round))?;
            best = best.shorter(current.clone());
            stage.advance(1);
        }
        Ok(best.in_order())
    })?;
    let (plain, corrected) = (fits.swap_remove(1), fits.swap_remove(0));

    let modes = crossed(&vec![0; graph.node_count()], |node| u32::from(!network.same_mode(0, node)));
    let [first, second] =
        [Code::DegreeCorrected, Code::Plain].map(|code| Hierarchy::flat(network, code, modes.clone()));
    let mut fits = Fits { corrected, plain, one_block: first.length.min(second.length), certainties: Vec::new() };
    let (code, levels) =
        (if fits.is_corrected() { Code::DegreeCorrected } else { Code::Plain }, &fits.shorter().levels);
    let prices = Some(Prices::of(&network.collapsed(&levels[0]), &levels[1..]));
    let state = State::new(network, code, levels[0].clone(), count(&levels[0]));
    fits.certainties = Search { state, prices, rng: &mut stream(seed, 0), context }.certainties(CERTAINTY_WALKS)?;
    Ok(fits)
}

/// Each pair of blocks that has edges, and how many; the lower number first, unless directed.
pub(crate) fn edges_between(graph: &Graph, blocks: &[u32]) -> Vec<[u32; 3]> {
    let mut counts = BTreeMap::new();
    for ends in graph.edges() {
        let [r, s] = ends.map(|end| blocks[end as usize]);
        *counts.entry(if graph.is_directed() { [r, s] } else { [r.min(s), r.max(s)] }).or_insert(0) += 1;
    }
    counts.into_iter().map(|([r, s], edges)| [r, s, edges]).collect()
}

fn multigraph(graph: &Graph) -> Multigraph {
    let nodes = graph.adjacency().nodes();
    let single = |neighbors: &'_ [Node]| neighbors.iter().map(|&other| [other, 1]).collect::<Vec<_>>();
    let links = match graph.arcs() {
        Some(arcs) => [&arcs.outward, &arcs.inward]
            .map(|rows| Links::from_rows(nodes.clone().map(|node| single(rows.neighbors(node)))))
            .into(),
        None => vec![Links::from_rows(nodes.map(|node| single(graph.adjacency().neighbors(node))))],
    };
    Multigraph::simple(links, graph.sides().unwrap_or_default().to_vec())
}

/// The `blocks`, each divided by the `kind` of node.
fn crossed(blocks: &[u32], kind: impl Fn(usize) -> u32) -> Vec<u32> {
    let pairs = || blocks.iter().enumerate().map(|(node, &block)| (block, kind(node)));
    let mut distinct: Vec<_> = pairs().collect();
    distinct.sort_unstable();
    distinct.dedup();
    let mut crossed: Vec<u32> = pairs().map(|pair| distinct.partition_point(|&other| other < pair) as u32).collect();
    renumber(&mut crossed);
    crossed
}
