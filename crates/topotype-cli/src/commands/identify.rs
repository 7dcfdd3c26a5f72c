//! `topotype identify`.

mod typing;

use std::path::PathBuf;

use topotype::identify::{Options, identify};
use topotype::internal::random::DEFAULT_SEED;
use topotype::{Context, Result, io};

use self::typing::Typing;
use crate::batch::Batch;

#[derive(clap::Args)]
pub struct Arguments {
    /// Add the slow parts: more chance samples, omega, and tests of the power law
    #[arg(long, conflicts_with = "typing")]
    full: bool,
    /// Chance samples to draw [default: 32, and fewer for large networks]
    #[arg(long, value_name = "N", conflicts_with = "typing")]
    samples: Option<usize>,
    /// Give each node's cell, how firmly it belongs there, and whether it is in the core
    #[arg(long, conflicts_with = "typing")]
    per_node: bool,
    /// The seed of the chance samples and of the searches for cells
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// A file that lists the nodes whose edges were recorded, one on each line
    #[arg(long, value_name = "NODES", conflicts_with = "typing", help_heading = "Missing data")]
    observed: Option<PathBuf>,
    /// Drop edges and nodes, add false edges, and report where the verdict flips
    #[arg(long, conflicts_with = "typing", help_heading = "Missing data")]
    robustness: bool,
    /// The shares of edges or nodes to change
    #[arg(long, requires = "robustness", value_delimiter = ',', default_values_t = Options::default().rates)]
    #[arg(help_heading = "Missing data")]
    rates: Vec<f64>,
    /// Damaged copies to judge at each rate
    #[arg(long, requires = "robustness", value_name = "N", default_value_t = Options::default().repeats)]
    #[arg(help_heading = "Missing data")]
    repeats: usize,
    #[command(flatten)]
    typing: Typing,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { full, samples, per_node, seed, observed, robustness, rates, repeats, typing, batch } = self;
        if let Some(learner) = typing.learner(seed, context)? {
            return batch.run(context, |graph| learner.classify(graph, context));
        }
        let observed = observed.map(|path| io::read_node_list(&path, context)).transpose()?;
        let options = Options { full, samples, per_node, observed, robustness, rates, repeats, seed };
        options.check()?;
        batch.run_swept(context, |graph| identify(graph, &options, context))
    }
}
