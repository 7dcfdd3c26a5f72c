//! `topotype significance`.

use topotype::null::significance::{Options, significance};
use topotype::null::{Correction, Measures, Null};
use topotype::{Context, Result, fit};

use crate::batch::Batch;

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nNulls: {}.", metric_help(), Null::names().collect::<Vec<_>>().join(", ")))]
pub struct Arguments {
    /// The metrics or families to test, or all [default: clustering, distance, assortativity, modularity, core fit]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    metric: Vec<String>,
    /// The nulls: degree, correlation, a model, a type or a model file [default: several that suit the network]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    null: Vec<String>,
    /// How many networks to draw from each null
    #[arg(long, value_name = "N", default_value_t = Options::default().samples)]
    samples: usize,
    /// Swap trials for each edge in each degree sample [default: as many as the network needs, 10 or more]
    #[arg(long, value_name = "N")]
    swaps: Option<usize>,
    #[command(flatten)]
    level: Level,
    /// The seed of the samples
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u64,
    #[command(flatten)]
    batch: Batch,
}

/// When a test counts as a finding.
#[derive(clap::Args)]
pub struct Level {
    /// How to allow for the number of tests: holm, fdr or none
    #[arg(long, value_name = "NAME", default_value = "holm")]
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding
    #[arg(long, value_name = "P", default_value_t = Correction::DEFAULT_ALPHA)]
    pub alpha: f64,
}

pub fn metric_help() -> String {
    format!("Metrics: those of `topotype metrics`, and {}.", Measures::extra_names().join(", "))
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { metric, null, samples, swaps, level: Level { correction, alpha }, seed, batch } = self;
        let null = null.into_iter().map(Null::Named).collect();
        let options = Options { metric, null, samples, swaps, correction, alpha, seed }.resolved(Some(fit::load))?;
        batch.run_swept(context, |graph| significance(graph, &options, context))
    }
}
