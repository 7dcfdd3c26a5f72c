//! `topotype metrics`.

use topotype::internal::random::DEFAULT_SEED;
use topotype::metrics::{Options, metrics};
use topotype::{Context, Result};

use crate::batch::Batch;
use crate::testing::metric_help;

#[derive(clap::Args)]
#[command(after_help = metric_help())]
pub struct Arguments {
    /// Compute just these families (betweenness) or single metrics (degree_max) [default: the paper's 51]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    only: Vec<String>,
    /// Give each node's values
    #[arg(long)]
    per_node: bool,
    /// Estimate what needs all pairs from N random sources
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The seed that draws those sources, and starts any random search
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = Options { only: self.only, per_node: self.per_node, sample: self.sample, seed: self.seed };
        options.selection()?;
        self.batch.run_swept(context, |graph| metrics(graph, &options, context))
    }
}
