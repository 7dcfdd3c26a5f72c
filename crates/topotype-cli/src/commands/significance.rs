//! `topotype significance`.

use topotype::null::Null;
use topotype::significance::{Options, significance};
use topotype::{Context, Result, fit};

use crate::batch::Batch;
use crate::testing::{Level, metric_help};

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nNulls: {}.", metric_help(), Null::names().collect::<Vec<_>>().join(", ")))]
pub struct Arguments {
    /// The metrics or families to test, or all [default: clustering, distance, assortativity, modularity, core fit]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    metric: Vec<String>,
    /// The nulls: degree, correlation, a model, a type or a model file [default: several that suit the network]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    null: Vec<String>,
    /// How many networks to draw from each null [default: 999, or more if a finding needs more]
    #[arg(long, value_name = "N")]
    samples: Option<usize>,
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

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { metric, null, samples, swaps, level: Level { correction, alpha }, seed, batch } = self;
        let null = null.into_iter().map(Null::Named).collect();
        let options = Options { metric, null, samples, swaps, correction, alpha, seed }.resolved(Some(fit::load))?;
        batch.run_swept(context, |graph| significance(graph, &options, context))
    }
}
