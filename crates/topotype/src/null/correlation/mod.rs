//! The null for a thresholded correlation matrix: unrelated series, as slow and as few as the observed ones.
//!
//! Correlations of pure noise are transitive, so rewiring finds them clustered and modular. Matching their mean and
//! variance, as Hirschberger, Qi and Steuer do, is too little once the series are autocorrelated. But among series
//! of one slowness the eigenvectors point at random, whatever the eigenvalues. So this null keeps the mean correlation
//! and the eigenvalues, bar the few that a gap marks as signal, and draws new eigenvectors within each slowness.

#![expect(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into SIMD kernels")]

mod classes;
mod definite;
mod eigen;
mod points;
mod reduction;
mod restore;
mod spectrum;

use fearless_simd::dispatch;

use super::weighted::from_weighted_edges;
use super::{NullModel, Sampler, Tuning};
use crate::base::random::Rng;
use crate::base::text::grouped;
use crate::graph::{
    Association, Correlation, Loss, Need, Needs, Node, Origin, Threshold, WeightKind, in_spanning_forest, places,
};
use crate::{Context, Graph, Result, option, refuse};
pub(super) use eigen::eigenpairs;
use points::Points;
use spectrum::Spectrum;

/// The most nodes that the null takes: its cost grows with their cube.
const MAX_NODES: usize = 4000;

/// The `correlation` null.
pub struct CorrelatedNoise;

impl NullModel for CorrelatedNoise {
    fn description(&self) -> String {
        "correlations of noise with the matrix's own mean and spectrum, cut at the same threshold".to_owned()
    }

    fn needs(&self) -> Needs {
        Needs { weights: Need::IfPresent, ..Needs::EDGES }
    }

    fn allows_for_correlation(&self) -> bool {
        true
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        let (origin, _) = matrix_behind(graph)?;
        if origin.network.series().is_some_and(|series| series.method() != Association::Pearson) {
            refuse!("the correlation null is for Pearson's correlations; for partial ones, give the series null");
        }
        Ok(())
    }

    fn prepare(&self, graph: &Graph, _: Tuning, context: &Context) -> Result<Sampler> {
        let (noise, (_, form)) = (Noise::of(graph, context)?, matrix_behind(graph)?);
        Ok(Sampler::new(move |rng, context| noise.sample(rng, context)).warning_if(
            form.loss == Some(Loss::Signs),
            "The correlations' signs were estimated, so the null is rough; signed correlations give a better one.",
        ))
    }
}

/// The correlation matrix that the graph was cut from, and the form that it was stored in.
fn matrix_behind(graph: &Graph) -> Result<(&Origin, &Correlation)> {
    let origin = graph.origin().filter(|origin| origin.threshold.is_set());
    match origin.and_then(|origin| Some((origin, origin.network.correlation()?))) {
        Some(found) => Ok(found),
        None => refuse!(
            "the correlation null needs a correlation matrix, cut by {} or {}; \
             {} declares one that was not recognised",
            option("density"),
            option("min_weight"),
            option("correlation")
        ),
    }
}

/// Noise like that of one correlation matrix, ready to be sampled.
#[derive(Clone, Debug)]
pub struct Noise {
    spectrum: Spectrum,
    /// The node in each of the spectrum's places, and how many nodes there are with those of empty rows.
    nodes: Vec<Node>,
    node_count: usize,
    /// Whether correlations are ranked by their size alone.
    absolute: bool,
    /// Whether the cut keeps a spanning tree.
    spanning_tree: bool,
    /// The least correlation to keep, if the cut is by weight; or else how many edges.
    least: Option<f64>,
    edges: usize,
    /// The network's weights, if it has them: ascending, and as sizes if correlations are ranked so.
    weights: Option<Vec<f64>>,
    /// Whether a weight takes its sign from the sample's correlation.
    signed: bool,
}

impl Noise {
    /// Measures the matrix behind a graph.
    pub fn of(graph: &Graph, context: &Context) -> Result<Self> {
        let (origin, form) = matrix_behind(graph)?;
        check_size(form)?;
        let (size, place) = (form.members.len(), places(&form.members, graph.node_count()));
        let mut entries = vec![0.0; size * size];
        entries.iter_mut().step_by(size + 1).for_each(|entry| *entry = 1.0);
        for (ends, weight) in origin.network.edges() {
            let ([u, v], correlation) = (ends.map(|end| place[end as usize] as usize), form.scale.correlation(weight));
            (entries[u * size + v], entries[v * size + u]) = (correlation, correlation);
        }
        if let Some(loss) = form.loss {
            restore::restore(size, &mut entries, loss, context)?;
        }
        let growth =
            if form.loss == Some(Loss::Signs) { definite::concentrate(size, &mut entries, context)? } else { 1.0 };
        let spectrum = Spectrum::of(size, entries, context)?;
        let Threshold { min_weight, absolute, spanning_tree, .. } = origin.threshold;
        // No cut keeps an entry that was set to zero, so one below every weight stands at the least of them.
        let weakest = origin.network.edges().map(|(_, weight)| if absolute { weight.abs() } else { weight });
        let weakest = form.loss.map_or(f64::MIN, |_| weakest.fold(f64::MAX, f64::min));
        let absolute = form.loss == Some(Loss::Signs) || (absolute && form.loss != Some(Loss::Negatives));
        let ranked = |mut weights: Vec<f64>| {
            weights.iter_mut().filter(|_| absolute).for_each(|weight| *weight = weight.abs());
            weights.sort_by(f64::total_cmp);
            weights
        };
        Ok(Self {
            weights: graph.weights().map(ranked),
            signed: absolute && form.loss != Some(Loss::Signs),
            nodes: spectrum.classes.members.iter().map(|member| form.members[member.node as usize]).collect(),
            node_count: graph.node_count(),
            absolute,
            least: min_weight.map(|weight| form.scale.correlation(weight.max(weakest)) * growth * spectrum.shrinkage),
            edges: graph.adjacency().edge_count(),
            spanning_tree,
            spectrum,
        })
    }

    /// A matrix of noise, cut as the observed one was: at the same weight, or to the same number of edges.
    pub fn sample(&self, rng: &mut Rng, context: &Context) -> Result<Graph> {
        let correlations =
            dispatch!(context.simd(), simd => Points::draw(simd, &self.spectrum, rng, context)?.correlations(context))?;
        let mut strengths: Vec<f32> = correlations.iter().map(|&r| self.strength(r)).collect();
        let nodes = &self.nodes;
        let pairs = nodes.iter().enumerate().flat_map(|(place, &u)| nodes[..place].iter().map(move |&v| [u, v]));
        if self.spanning_tree {
            let edges: Vec<_> = pairs.clone().zip(strengths.iter().copied().map(f64::from)).collect();
            let in_tree = strengths.iter_mut().zip(in_spanning_forest(self.node_count, &edges));
            in_tree.filter(|(_, is_in)| *is_in).for_each(|(strength, _)| *strength = f32::INFINITY);
        }
        let least = match (self.least, self.edges.checked_sub(1)) {
            (Some(correlation), _) => correlation as f32,
            (None, Some(last)) => *strengths.clone().select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1,
            (None, None) => f32::INFINITY,
        };
        let kept = pairs.zip(correlations).zip(strengths).filter(|&(_, strength)| strength >= least).map(|kept| kept.0);
        match &self.weights {
            Some(weights) => self.weighted(kept.collect(), weights, context),
            None => Graph::from_edges(self.node_count, &kept.map(|edge| edge.0).collect::<Vec<_>>(), false, context),
        }
    }

    fn strength(&self, correlation: f32) -> f32 {
        if self.absolute { correlation.abs() } else { correlation }
    }

    /// The graph of these correlations, each with the network's own weight of the same rank.
    ///
    /// Their own values would be a little too large, and sums of weights vary so little that a test would find that.
    fn weighted(&self, mut kept: Vec<([Node; 2], f32)>, weights: &[f64], context: &Context) -> Result<Graph> {
        kept.sort_by(|a, b| self.strength(a.1).total_cmp(&self.strength(b.1)));
        let edge = |(rank, &(pair, correlation)): (usize, &([Node; 2], f32))| {
            // A cut by weight keeps another number of edges.
            let weight = weights.get((2 * rank + 1) * weights.len() / (2 * kept.len())).copied().unwrap_or(1.0);
            (pair, if self.signed { weight.copysign(correlation.into()) } else { weight })
        };
        let edges = kept.iter().enumerate().map(edge).collect();
        from_weighted_edges(self.node_count, edges, false, WeightKind::Strength, context)
    }
}

fn check_size(form: &Correlation) -> Result<()> {
    let (limit, remedy) = match form.loss {
        Some(_) => (restore::MAX_NODES, "give the correlations whole and with their signs"),
        None => (MAX_NODES, "average the series into fewer"),
    };
    if form.members.len() > limit {
        let (nodes, limit) = (grouped(form.members.len()), grouped(limit));
        refuse!("for {form}, the correlation null takes up to {limit} nodes, not {nodes}; {remedy}");
    }
    Ok(())
}

#[cfg(test)]
pub(crate) mod tests;
