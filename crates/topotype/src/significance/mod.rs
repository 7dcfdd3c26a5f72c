//! Is this value surprising, and does that depend on the null model?
//!
//! ```
//! use topotype::significance::{Options, significance};
//! use topotype::{Context, Graph};
//!
//! let context = Context::default();
//! let pairs: Vec<_> = (0..30).flat_map(|node| [[node, (node + 1) % 30], [node, (node + 2) % 30]]).collect();
//! let ring = Graph::from_edges(30, &pairs, false, &context)?;
//! let options = Options { metric: vec!["transitivity".into()], null: vec!["degree".into()], ..Options::default() };
//! assert_eq!(significance(&ring, &options, &context)?.tests[0].p, 0.002);
//! # Ok::<(), topotype::Error>(())
//! ```
//!
//! A [`Plan`] also takes a [`Function`] of your own as a metric.
//!
//! To share the samples among machines, make the same [`Plan`] on each. One calls [`run_through`](Plan::run_through),
//! and sends each [`Task`] to another to [`draw`](Plan::draw).

mod correction;
mod draws;
mod extremity;
mod largest;
mod nulls;
mod outcome;
mod plan;
mod quantities;
mod schedule;
mod test;
#[cfg(test)]
mod tests;
mod two_mode;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use correction::Correction;
pub use draws::{Draws, Task};
pub(crate) use largest::Largest;
pub use outcome::{NullUsed, Significance};
pub use plan::Plan;
pub use quantities::Function;
pub use test::{Algorithm, Reading, Test};

use crate::algo::projection::Mode;
use crate::base::random::DEFAULT_SEED;
use crate::base::text::grouped;
use crate::null::{Loader, Null, Tuning};
use crate::{Context, Graph, Result, option, refuse};
use quantities::Quantities;

/// The samples of each null, unless the level and the correction need more.
const USUAL_SAMPLES: usize = 999;
/// The nulls for a user who names none, and tests a metric of a one-mode network's weights.
const WEIGHTED_NULLS: [&str; 2] = ["strength", "shuffled-weights"];
/// The metrics for a user who names none, and only those nulls.
const USUAL_WEIGHTED: [&str; 3] = ["weighted_clustering_mean", "weighted_average_distance", "weighted_modularity"];
/// The most samples of each null.
const MAX_SAMPLES: usize = 1_000_000;

/// What to test, and against what.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The metrics or families to test, or all; by default clustering, distance, assortativity, modularity, core fit.
    pub metric: Vec<String>,
    /// The null models, each by its name, a type or a model file; by default several that suit the network.
    #[schemars(with = "Vec<String>")]
    pub null: Vec<Null>,
    /// How many networks to draw from each null; by default 999 or what a finding needs, and on a large network only
    /// until each test is settled.
    pub samples: Option<usize>,
    /// Swap trials for each edge in each degree sample; by default as many as the network needs, 10 or more.
    pub swaps: Option<usize>,
    /// Test a two-mode network's projection onto its first mode (rows) or its second (columns), against the projections
    /// of the null samples; by default the network itself is tested.
    #[schemars(extend("placeholder" = "MODE"))]
    pub project: Option<Mode>,
    /// How to allow for the number of tests; max goes by the most extreme test of each sample.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
    #[schemars(extend("placeholder" = "P"))]
    pub alpha: f64,
    /// The seed of the samples.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            metric: Vec::new(),
            null: Vec::new(),
            samples: None,
            swaps: None,
            project: None,
            correction: Correction::default(),
            alpha: Correction::DEFAULT_ALPHA,
            seed: DEFAULT_SEED,
        }
    }
}

impl Options {
    /// The most samples of each null. By default they are enough for a value beyond them all to be a finding.
    fn sample_count(&self) -> usize {
        let needed = 2.0 * self.correction.stringency(self.metric.len() * self.null.len()) / self.alpha;
        self.samples.unwrap_or((needed.ceil() as usize).clamp(USUAL_SAMPLES, MAX_SAMPLES))
    }

    /// The options checked, with any model files read in by `load`, so that they mean the same on any machine.
    pub fn resolved(&self, load: Option<Loader>) -> Result<Self> {
        self.resolved_with(&[], load)
    }

    /// Like [`resolved`](Self::resolved), where `metric` may name these functions too.
    pub fn resolved_with(&self, functions: &[Function], load: Option<Loader>) -> Result<Self> {
        if let Some(samples) = self.samples.filter(|samples| !(1..=MAX_SAMPLES).contains(samples)) {
            refuse!("{} must be from 1 to {}, not {samples}", option("samples"), grouped(MAX_SAMPLES));
        }
        Tuning::checked(self.swaps)?;
        Correction::check_alpha(self.alpha)?;
        let mut null: Vec<Null> = Vec::new();
        for given in &self.null {
            let resolved = given.resolved(load)?;
            if null.iter().all(|earlier| earlier.name() != resolved.name()) {
                null.push(resolved);
            }
        }
        let about_weights =
            self.metric.is_empty() && !null.is_empty() && null.iter().all(|null| WEIGHTED_NULLS.contains(&null.name()));
        let metric = if about_weights { USUAL_WEIGHTED.map(String::from).into() } else { self.metric.clone() };
        Ok(Self { metric: Quantities::parse(&metric, functions)?.names, null, ..self.clone() })
    }
}

/// Tests a network's metrics against null models. Arcs and two modes are kept.
pub fn significance(graph: &Graph, options: &Options, context: &Context) -> Result<Significance> {
    Plan::new(graph, options, &[], context)?.run(context)
}
