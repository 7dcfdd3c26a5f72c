//! The thresholds at which networks are compared.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Options, Subject, Sweep, Swept};
use crate::base::stats::{self, ratio};
use crate::base::table::Outcome;
use crate::graph::{Network, Threshold};
use crate::{Context, Graph, Result, refuse};

/// The densities for weighted networks that all have this many ties.
const USUAL_DENSITIES: [f64; 6] = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3];

/// How every network is cut; by default, not at all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    /// The densities, if it is cut by density.
    pub density: Option<Sweep>,
    /// The least weights, if it is cut by weight.
    pub min_weight: Option<Sweep>,
    /// Whether ties are ranked by the size of their weight.
    pub absolute: bool,
}

impl Thresholds {
    /// Whether there are several.
    pub fn is_sweep(&self) -> bool {
        [&self.density, &self.min_weight].into_iter().flatten().any(|sweep| sweep.single().is_none())
    }

    /// Refuses values that make no sense for any network.
    pub fn check(&self) -> Result<()> {
        self.each().iter().try_for_each(Threshold::check)
    }

    /// Runs `job` on the network as cut at each threshold.
    pub fn run<T: Outcome + Send>(
        &self,
        network: &Arc<Network>,
        context: &Context,
        job: impl Fn(&Graph) -> Result<T> + Sync,
    ) -> Result<Swept<T>> {
        self.check()?;
        let Some((option, sweep)) = self.sweep() else { refuse!("a sweep needs `--density` or `--min-weight`") };
        let stage = context.stage("thresholds", sweep.values().len());
        let steps = context.map(sweep.values().iter().zip(self.each()), |(&value, threshold)| {
            let outcome = job(&network.graph(&threshold, context)?);
            stage.advance(1);
            Ok((value, outcome.map_err(|error| error.within(format_args!("at {option} {value}")))?))
        })?;
        Ok(Swept { option, steps })
    }

    pub(super) fn asked(options: &Options) -> Result<Self> {
        let cut = Self {
            density: options.density.clone(),
            min_weight: options.min_weight.clone(),
            absolute: options.absolute,
        };
        if cut.sweep().is_some() {
            cut.check()?;
        }
        Ok(cut)
    }

    /// The cut asked for, or else equal densities if the networks are weighted.
    pub(super) fn of(subjects: &[Subject], options: &Options, context: &Context) -> Result<Self> {
        let cut = Self::asked(options)?;
        if cut.sweep().is_some() {
            return Ok(cut);
        }
        let weighted = |subject: &&Subject| stats::std(&weights(&subject.network)) > 0.0;
        let Some(example) = subjects.iter().find(weighted) else { return Ok(cut) };
        if let Some(plain) = subjects.iter().find(|subject| subject.network.weights().is_none()) {
            refuse!("{} is weighted and {} is not; give weights for all, or `--weight none`", example.name, plain.name);
        }
        let uncut =
            |Subject { network, .. }: &Subject| Ok(density(network, &network.graph(&Threshold::default(), context)?));
        let sparsest = context.map(subjects, uncut)?.into_iter().filter(|&density| density > 0.0).fold(1.0, f64::min);
        let usual = sparsest >= USUAL_DENSITIES[USUAL_DENSITIES.len() - 1];
        Ok(Self { density: Some(Sweep::new(if usual { USUAL_DENSITIES.into() } else { vec![sparsest] })?), ..cut })
    }

    /// What is swept, `density` or `min_weight`, and over which values.
    pub fn sweep(&self) -> Option<(&'static str, &Sweep)> {
        let density = self.density.as_ref().map(|sweep| ("density", sweep));
        density.or(self.min_weight.as_ref().map(|sweep| ("min_weight", sweep)))
    }

    /// Each threshold in turn; without any, the one that keeps every tie.
    pub fn each(&self) -> Vec<Threshold> {
        let steps = self.sweep().map_or(1, |(_, sweep)| sweep.values().len());
        let at =
            |sweep: &Option<Sweep>, step: usize| sweep.as_ref().and_then(|sweep| sweep.values().get(step).copied());
        let threshold = |step| Threshold {
            density: at(&self.density, step),
            min_weight: at(&self.min_weight, step),
            absolute: self.absolute,
        };
        (0..steps).map(threshold).collect()
    }

    /// The area under a curve with one height for each threshold; without a sweep, its one height.
    pub(super) fn area(&self, heights: &[f64]) -> f64 {
        self.sweep().map_or(heights[0], |(_, sweep)| sweep.area(heights))
    }
}

/// The known weights of a network's ties, loops aside.
pub(super) fn weights(network: &Network) -> Vec<f64> {
    network.ties().filter(|&([u, v], weight)| u != v && weight.is_finite()).map(|(_, weight)| weight).collect()
}

/// The share of a network's possible ties that a graph cut from it has.
pub(super) fn density(network: &Network, graph: &Graph) -> f64 {
    ratio(graph.edge_count() as f64, network.possible_pairs() * if graph.is_directed() { 2.0 } else { 1.0 })
}
