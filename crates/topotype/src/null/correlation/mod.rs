//! The null for a thresholded correlation matrix: unrelated series, as slow and as few as the observed ones.
//!
//! Correlations of pure noise are transitive, so rewiring finds them clustered and modular. Matching their mean and
//! variance, as Hirschberger, Qi and Steuer do, is too little once the series are autocorrelated. But among series
//! of one slowness the eigenvectors point at random, whatever the eigenvalues. So this null keeps the mean correlation
//! and the eigenvalues, bar the few that a gap marks as signal, and draws new eigenvectors within each slowness.

#![expect(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into SIMD kernels")]

mod classes;
mod cloud;
mod eigen;
mod reduction;
mod spectrum;

use fearless_simd::dispatch;

use crate::base::random::Rng;
use crate::base::text::grouped;
use crate::graph::{Adjacency, Threshold};
use crate::{Context, Graph, Result, refuse};
use cloud::Cloud;
use spectrum::Spectrum;

/// The most nodes that the null takes: its cost grows with their cube.
const MAX_NODES: usize = 4000;

/// Whether the graph was cut from a correlation matrix by a threshold.
pub fn suits(graph: &Graph) -> bool {
    graph.origin().is_some_and(|origin| origin.network.is_correlation() && origin.threshold.is_set())
}

/// Noise like that of one correlation matrix, ready to be sampled.
#[derive(Clone, Debug)]
pub struct Noise {
    spectrum: Spectrum,
    threshold: Threshold,
    edges: usize,
}

impl Noise {
    /// Measures the matrix behind a graph that the null [`suits`].
    pub fn of(graph: &Graph, context: &Context) -> Result<Self> {
        let Some(origin) = graph.origin().filter(|_| suits(graph)) else {
            refuse!("the correlation null needs a correlation matrix, cut by `--density` or `--min-weight`")
        };
        let (nodes, edges) = (graph.node_count(), graph.ties().edge_count());
        if nodes > MAX_NODES {
            let (nodes, limit) = (grouped(nodes), grouped(MAX_NODES));
            refuse!("the correlation null takes up to {limit} nodes, not {nodes}; average the series into fewer");
        }
        let spectrum = Spectrum::of(nodes, origin.network.matrix(), context)?;
        Ok(Self { spectrum, threshold: origin.threshold, edges })
    }

    /// A matrix of noise, cut as the observed one was: at the same weight, or to the same number of edges.
    pub fn sample(&self, rng: &mut Rng, context: &Context) -> Result<Adjacency> {
        let mut strengths =
            dispatch!(context.simd(), simd => Cloud::draw(simd, &self.spectrum, rng, context)?.correlations(context))?;
        if self.threshold.absolute {
            strengths.iter_mut().for_each(|strength| *strength = strength.abs());
        }
        let least = match (self.threshold.min_weight, self.edges.checked_sub(1)) {
            (Some(weight), _) => weight as f32,
            (None, Some(last)) => *strengths.clone().select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1,
            (None, None) => f32::INFINITY,
        };
        let nodes: Vec<_> = self.spectrum.classes.members.iter().map(|member| member.node).collect();
        let pairs = nodes.iter().enumerate().flat_map(|(place, &u)| nodes[..place].iter().map(move |&v| [u, v]));
        let kept: Vec<_> = pairs.zip(strengths).filter(|tie| tie.1 >= least).map(|tie| tie.0).collect();
        Adjacency::undirected(nodes.len(), &kept, context)
    }
}

#[cfg(test)]
pub(crate) mod tests;
