//! Writing a network with each node's results as its attributes.

use std::path::PathBuf;

use topotype::attributes::annotated;
use topotype::io::{self, WriteOptions};
use topotype::{Context, Graph, Outcome, Result, refuse};

use crate::batch::Batch;
use crate::output;

/// The extensions of the formats that hold any attribute.
const EXTENSIONS: [&str; 3] = ["graphml", "gexf", "gml"];

#[derive(clap::Args)]
pub struct Annotating {
    /// Also write the network with each node's results as attributes: a .graphml, .gexf or .gml file, for Gephi
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    annotate: Option<PathBuf>,
}

impl Annotating {
    pub fn is_wanted(&self) -> bool {
        self.annotate.is_some()
    }

    /// Refuses what cannot be written, and turns `per_node` on if it is needed. Returns whether the user asked for that.
    pub fn prepare(&self, batch: &Batch, per_node: &mut bool, context: &Context) -> Result<bool> {
        let Some(path) = &self.annotate else { return Ok(*per_node) };
        if batch.only_file().is_none() || batch.is_sweep(context)? {
            refuse!("`--annotate` holds one network; give one file, and at most one threshold");
        }
        let name = path.to_string_lossy().to_lowercase();
        if !name.trim_end_matches(".gz").rsplit('.').next().is_some_and(|extension| EXTENSIONS.contains(&extension)) {
            refuse!("`--annotate` is {}, but must end in .graphml, .gexf or .gml", path.display());
        }
        Ok(std::mem::replace(per_node, true))
    }

    /// Writes the file, if one was asked for, from a result that has a row for each node.
    pub fn write(&self, graph: &Graph, outcome: &impl Outcome, context: &Context) -> Result<()> {
        let Some(path) = &self.annotate else { return Ok(()) };
        let notes = io::write(&annotated(graph, &outcome.table())?, path, &WriteOptions::default(), context)?;
        notes.iter().for_each(output::note);
        output::note(format!("wrote {}", path.display()));
        Ok(())
    }
}
