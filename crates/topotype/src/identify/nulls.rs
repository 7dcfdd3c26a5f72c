//! The null models that a network's traits are judged against.

use schemars::JsonSchema;
use serde::Serialize;

use super::damage::Damage;
use crate::base::random::Rng;
use crate::graph::Adjacency;
use crate::null::{Pairs, Sampler};
use crate::{Context, Result};

/// How the network could have come out without any structure.
#[derive(Clone)]
pub struct Nulls {
    pub pairs: Pairs,
    /// The noise in the correlations that the network was cut from.
    pub noise: Option<Sampler>,
    /// Whether that noise is made from the time series behind the correlations.
    pub from_series: bool,
    /// What was done to the network after the cut, and so is done to the noise.
    pub damage: Option<Damage>,
}

/// The null models behind a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NullKind {
    /// Rewirings; for hubs and the core, random graphs of the same size.
    Rewiring,
    /// The same, with every edge between the two sides.
    TwoMode,
    /// The same, with every edge touching an observed node.
    Masked,
    /// Rewirings for a trait's size, and thresholded correlations of noise for its significance.
    Correlation,
    /// The same, with the network's own time series, made independent, for the noise.
    Series,
}

impl Nulls {
    pub fn kind(&self) -> NullKind {
        match self.pairs {
            Pairs::OneMode if self.noise.is_some() && self.from_series => NullKind::Series,
            Pairs::OneMode if self.noise.is_some() => NullKind::Correlation,
            Pairs::OneMode => NullKind::Rewiring,
            Pairs::TwoMode(_) => NullKind::TwoMode,
            Pairs::Masked(_) => NullKind::Masked,
        }
    }

    /// Thresholded noise, less its isolated nodes. Where there is any, it decides what is significant.
    pub fn noise_sample(&self, rng: &mut Rng, context: &Context) -> Result<Option<Adjacency>> {
        let Some(noise) = &self.noise else { return Ok(None) };
        let drawn = noise.draw(rng, context)?.graph;
        let damaged = self.damage.map(|damage| damage.done_to(drawn.adjacency(), &Pairs::OneMode, rng, context));
        let damaged = damaged.transpose()?;
        let sample = damaged.as_ref().map_or(drawn.adjacency(), |(adjacency, _)| adjacency);
        Ok(Some(sample.induced(&sample.nodes().filter(|&node| sample.degree(node) > 0).collect::<Vec<_>>())))
    }
}
