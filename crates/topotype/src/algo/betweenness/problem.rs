//! What the searches are given.

use crate::algo::layout::Steps;
use crate::algo::twins::Reduced;
use crate::graph::Node;

/// No more threads run than keep a job within this, or within twice what its graph takes.
const JOB_BYTES: usize = 1_000_000_000;

/// A graph to search, and what each of its nodes stands for.
pub(super) struct Problem<'a> {
    pub steps: Steps<'a>,
    /// How many twins a node stands for, each with paths of its own.
    pub copies: Vec<f64>,
    /// How many nodes it stands for as a target, over all those twins.
    pub weights: Vec<f64>,
    /// How many it stands for as a source.
    pub source_weights: Vec<f64>,
    /// Whether it has such a weight, and begins a path of two steps.
    pub is_source: Vec<bool>,
}

impl<'a> Problem<'a> {
    /// A graph whose nodes had these `weights` before its twins were merged; 1 each if `None`.
    ///
    /// Turning all arcs round changes no score, so they point the way that has the fewer sources.
    pub fn of(graph: &'a Reduced<'_>, weights: Option<&[f64]>) -> Self {
        let weigh = |counts: &[u32]| {
            let weight = |node: Node| weights.map_or(1.0, |weights| weights[node as usize]);
            counts.iter().zip(&graph.originals).map(|(&count, &node)| f64::from(count) * weight(node)).collect()
        };
        let sources = |steps: Steps<'_>| -> Vec<bool> {
            let goes_on = |node| steps.outward.neighbors(node).iter().any(|&next| steps.outward.degree(next) > 0);
            steps.outward.nodes().map(|node| graph.class_sizes[node as usize] > 0 && goes_on(node)).collect()
        };
        let (mut steps, mut is_source) = (graph.steps(), sources(graph.steps()));
        if !steps.is_symmetric() {
            let (is_target, count) =
                (sources(steps.reversed()), |marks: &[bool]| marks.iter().filter(|&&is| is).count());
            if count(&is_target) < count(&is_source) {
                (steps, is_source) = (steps.reversed(), is_target);
            }
        }
        let copies = graph.copies.iter().map(|&copies| copies.into()).collect();
        Self { steps, copies, weights: weigh(&graph.copies), source_weights: weigh(&graph.class_sizes), is_source }
    }

    /// A graph whose nodes stand for themselves.
    pub fn plain(steps: Steps<'a>) -> Self {
        let (ones, is_source) = (vec![1.0; steps.outward.node_count()], vec![true; steps.outward.node_count()]);
        Self { steps, copies: ones.clone(), weights: ones.clone(), source_weights: ones, is_source }
    }

    /// The memory that all threads together may take.
    pub fn spare_bytes(&self) -> usize {
        // The graph and its renumbered copy; if directed, each lists an arc four times.
        let listings = if self.steps.is_symmetric() { 2 } else { 8 };
        let held = size_of::<Node>() * listings * self.steps.outward.entry_count() + 64 * self.weights.len();
        JOB_BYTES.saturating_sub(held).max(held)
    }
}
