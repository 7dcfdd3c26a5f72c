//! Which files to read, and how.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use topotype::graph::Network;
use topotype::internal::folder::Listing;
use topotype::io::{self, FORMATS, ReadOptions};
use topotype::sweep::{Sweep, Thresholds};
use topotype::{Context, Graph, Result, option, refuse};

use crate::declared::Declared;
use crate::notes::some_of;
use crate::output;

/// The files that these paths stand for: a folder stands for the data files under it.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let Listing { files, passed_over } = Listing::of(paths)?;
    if !passed_over.is_empty() {
        output::note(format!("passed over {}", some_of(&passed_over)));
    }
    Ok(files)
}

/// How to read a network file.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading", mut_arg("format", with_formats))]
pub struct ReadArgs {
    // First, so that the thresholds take sweeps.
    #[command(flatten)]
    thresholds: Declared<Thresholds>,
    #[command(flatten)]
    options: Declared<ReadOptions>,
}

fn with_formats(argument: clap::Arg) -> clap::Arg {
    let names: Vec<_> = FORMATS.iter().map(|format| format.name).collect();
    let help = argument.get_help().map(|help| format!("{help}: {}", names.join(", ")));
    argument.help(help.unwrap_or_default())
}

impl ReadArgs {
    /// The library's options, with the node list read in and no threshold.
    fn options(&self, context: &Context) -> Result<ReadOptions> {
        let mut declared = self.options.clone().without(&self.thresholds);
        match declared.take_node_list() {
            Some(table) => declared.options(context)?.with_node_table(&table, context),
            None => declared.options(context),
        }
    }

    pub fn thresholds(&self, context: &Context) -> Result<Thresholds> {
        self.thresholds.options(context)
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(&self, path: &Path, context: &Context) -> Result<Graph> {
        io::read(path, &self.at_one_threshold(context)?, context)
    }

    /// The library's options, with any threshold, which must be no sweep.
    pub fn at_one_threshold(&self, context: &Context) -> Result<ReadOptions> {
        let single = |sweep: &Option<Sweep>, name: &'static str| match sweep {
            Some(sweep) if sweep.single().is_none() => refuse!("{} takes a single value here", option(name)),
            _ => Ok(sweep.as_ref().and_then(Sweep::single)),
        };
        let Thresholds { min_weight, density, absolute, spanning_tree } = self.thresholds(context)?;
        let (min_weight, density) = (single(&min_weight, "min_weight")?, single(&density, "density")?);
        Ok(ReadOptions { min_weight, density, absolute, spanning_tree, ..self.options(context)? })
    }

    /// Reads every network in a file, with its weights and before any threshold.
    pub fn networks(&self, path: &Path, context: &Context) -> Result<Vec<Arc<Network>>> {
        io::read_networks(path, &self.options(context)?, context)
    }
}
