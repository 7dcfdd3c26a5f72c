//! The tail of the degree distribution, after Clauset, Shalizi and Newman (2009).
//!
//! [`fit`] is quick. [`test()`] is slow, and says whether the fitted law deserves belief.
//!
//! ```
//! // Quantiles of a law whose exponent is 2.5.
//! let degrees = (1..=5000).map(|rank| (10.0 * (5000.0 / f64::from(rank)).powf(1.0 / 1.5)).round() as usize);
//! let law = topotype::algo::tail::fit(degrees).unwrap();
//! assert!((law.exponent - 2.5).abs() < 0.05);
//! ```

mod alternatives;
mod bootstrap;
mod fit;
mod truncated;
mod zeta;

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::text::significant;
use crate::{Context, Result};
pub use alternatives::LikelihoodRatio;
pub use fit::{PowerLaw, fit};

/// Clauset, Shalizi and Newman's level for each test, and the smallest tail on which they trust a fit.
pub(crate) const LEVEL: f64 = 0.1;
pub(crate) const TRUSTED_TAIL: usize = 50;

/// What the tests say of a power law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// It fits 50 nodes or more, beats the exponential, and is beaten neither by the log-normal nor by a cut-off.
    Supported,
    /// It fits badly, or an alternative fits significantly better.
    Rejected,
    /// It is not rejected, but the tail is too short to tell it from an exponential.
    Undecidable,
}

/// A fitted power law, tested.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Test {
    /// The law.
    #[serde(flatten)]
    pub law: PowerLaw,
    /// The conclusion.
    pub reading: Conclusion,
    /// The share of samples from the law that their own fit suits as badly; never 0.
    pub p: f64,
    /// How many samples were drawn.
    pub samples: usize,
    /// The law against a log-normal tail.
    pub lognormal: LikelihoodRatio,
    /// The law against an exponential tail.
    pub exponential: LikelihoodRatio,
    /// The law against a power law with an exponential cut-off.
    pub truncated: LikelihoodRatio,
}

/// Fits a power law, and tests it on `samples` bootstrap samples and against the alternatives; `None` where [`fit`] is.
pub fn test(
    degrees: impl IntoIterator<Item = usize>,
    samples: usize,
    seed: u64,
    context: &Context,
) -> Result<Option<Test>> {
    let bins = fit::tally(degrees);
    let Some(law) = fit::fit_tally(&bins) else { return Ok(None) };
    let (body, tail) = bins.split_at(bins.partition_point(|bin| bin.degree < law.cutoff as f64));
    let p = bootstrap::p_value(&law, body, samples, seed, context)?;
    let (lognormal, exponential) = (alternatives::lognormal(&law, tail), alternatives::exponential(&law, tail));
    let truncated = truncated::truncated(&law, tail);
    let reading = if p < LEVEL || [lognormal, exponential, truncated].iter().any(LikelihoodRatio::favors_alternative) {
        Conclusion::Rejected
    } else if law.tail_nodes >= TRUSTED_TAIL && exponential.p < LEVEL {
        Conclusion::Supported
    } else {
        Conclusion::Undecidable
    };
    Ok(Some(Test { law, reading, p, samples, lognormal, exponential, truncated }))
}

/// The conclusion and its reason, as `rejected: ...`.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [fit, lognormal, exponential] = [self.p, self.lognormal.p, self.exponential.p].map(|p| significant(p, 2));
        let nodes = self.law.tail_nodes;
        match self.reading {
            Conclusion::Rejected if self.p < LEVEL => {
                write!(f, "rejected: it fits badly (p = {fit}, under the usual {LEVEL})")
            }
            Conclusion::Rejected if self.exponential.favors_alternative() => {
                write!(f, "rejected: an exponential tail fits better (p = {exponential})")
            }
            Conclusion::Rejected if self.lognormal.favors_alternative() => {
                write!(f, "rejected: a log-normal tail fits better (p = {lognormal})")
            }
            Conclusion::Rejected => {
                write!(f, "rejected: a power law with a cut-off fits better (p = {})", significant(self.truncated.p, 2))
            }
            Conclusion::Supported => write!(
                f,
                "supported: it fits (p = {fit}) and beats an exponential (p = {exponential}); \
                 neither a log-normal nor a cut-off does better"
            ),
            Conclusion::Undecidable if nodes < TRUSTED_TAIL => {
                write!(f, "undecidable: the tail has only {nodes} nodes")
            }
            Conclusion::Undecidable => write!(f, "undecidable: it fits (p = {fit}), but an exponential does as well"),
        }
    }
}

#[cfg(test)]
mod tests;
