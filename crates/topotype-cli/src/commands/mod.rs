//! One file for each command: its arguments, and the library call that it makes.

mod blocks;
mod compare;
mod convert;
mod fit;
mod generate;
mod glossary;
mod identify;
mod metrics;
mod randomize;
mod schema;
mod serve;
mod significance;
mod study_types;
mod study_walks;
mod walk;

use clap::{CommandFactory, Subcommand};
use topotype::{Context, Result};

use crate::output;

#[derive(Subcommand)]
pub enum Command {
    /// Which type is it closest to, which traits does it have, and on what evidence?
    Identify(identify::Arguments),
    /// What are its 51 metrics, for the network or for each node?
    Metrics(metrics::Arguments),
    /// Give me networks of this model, or like this fitted one
    Generate(generate::Arguments),
    /// Is this value surprising, and does that depend on the null model?
    Significance(significance::Arguments),
    /// Give me networks like this one, from a null model
    Randomize(randomize::Arguments),
    /// Which parameters, and which mixture of types, reproduce it?
    Fit(fit::Arguments),
    /// Which communities, cores or sides does it really have?
    Blocks(blocks::Arguments),
    /// What is it, from a few neighbour queries?
    Walk(walk::Arguments),
    /// Do two groups of networks differ?
    Compare(compare::Arguments),
    /// Write it in another format, with its weights and attributes
    Convert(convert::Arguments),
    /// Rerun the two papers' experiments, on their design or yours
    #[command(subcommand)]
    Study(Study),
    /// In a browser: drop in a file, or play the walking experiment
    Serve(serve::Arguments),
    /// What does this word mean?
    Glossary(glossary::Arguments),
    /// Print the JSON Schema of the options and of each command's JSON
    Schema,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Study {
    /// Airoldi and Carley: how stable and how separable are the pure types?
    Types(study_types::Arguments),
    /// Silva and Costa: how soon does a walk tell random from scale free?
    Walks(study_walks::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Identify(arguments) => arguments.run(context),
            Self::Metrics(arguments) => arguments.run(context),
            Self::Generate(arguments) => arguments.run(context),
            Self::Significance(arguments) => arguments.run(context),
            Self::Randomize(arguments) => arguments.run(context),
            Self::Fit(arguments) => arguments.run(context),
            Self::Blocks(arguments) => arguments.run(context),
            Self::Walk(arguments) => arguments.run(context),
            Self::Compare(arguments) => arguments.run(context),
            Self::Convert(arguments) => arguments.run(context),
            Self::Study(Study::Types(arguments)) => arguments.run(context),
            Self::Study(Study::Walks(arguments)) => arguments.run(context),
            Self::Serve(arguments) => arguments.run(context),
            Self::Glossary(arguments) => arguments.run(),
            Self::Schema => output::print(|out| writeln!(out, "{:#}", schema::schemas())),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut crate::Cli::command(), "topotype", &mut script);
                output::print(|out| out.write_all(&script))
            }
        }
    }
}
