//! Any readable file as any writable one.

use std::io::Write;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::algo::projection::{Mode, Projector};
use crate::base::file::is_same_file;
use crate::graph::Summary;
use crate::io::{self, Format, ReadOptions, WriteOptions};
use crate::{Context, Graph, Result, option, refuse};

/// How to write the network.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The format to write; by default that of the output's extension, or an edge list if it has none.
    pub to: Option<String>,
    /// A CSV file to list every node in, with its attributes, for formats that hold only edges.
    #[schemars(extend("format" = "path"))]
    pub to_node_list: Option<PathBuf>,
    /// Write a two-mode network's projection onto its first mode (rows) or its second (columns); by default the network.
    #[schemars(extend("placeholder" = "MODE"))]
    pub project: Option<Mode>,
}

/// What was converted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The network, and how its file was understood.
    pub graph: Summary,
    /// Notes on what the new format could not hold, and on what a projection is.
    pub losses: Vec<String>,
}

/// Reads a network file and writes it to another, whole or not at all, with all that the new format can hold.
pub fn convert(
    input: &Path,
    output: &Path,
    reading: &ReadOptions,
    options: &Options,
    context: &Context,
) -> Result<Conversion> {
    let name = output.to_string_lossy();
    Format::for_writing(options.to.as_deref(), &name)?;
    if options.to.is_none() && Format::is_unknown_extension(&name) {
        refuse!("the extension of {name} is that of no known format; choose one with {}", option("to"));
    }
    check_apart(input, output)?;
    if options.to_node_list.as_ref().is_some_and(|list| is_same_file(list, output)) {
        refuse!("{} is {name}, and so is the output; give each a file of its own", option("to_node_list"));
    }
    rewrite(input, reading, options, context, |graph, writing| io::write(graph, output, writing, context))
}

/// Like [`convert`], to a stream.
pub fn convert_to(
    input: &Path,
    out: &mut (dyn Write + Send),
    reading: &ReadOptions,
    options: &Options,
    context: &Context,
) -> Result<Conversion> {
    Format::for_writing(options.to.as_deref(), "")?;
    rewrite(input, reading, options, context, |graph, writing| io::write_to(graph, out, writing, context))
}

fn rewrite(
    input: &Path,
    reading: &ReadOptions,
    options: &Options,
    context: &Context,
    write: impl FnOnce(&Graph, &WriteOptions) -> Result<Vec<String>>,
) -> Result<Conversion> {
    options.to_node_list.iter().try_for_each(|list| check_apart(input, list))?;
    let (mut graph, mut caution) = (io::read(input, reading, context)?, None);
    if let Some(mode) = options.project {
        let projector = Projector::new(&graph, mode, context)?;
        let unused = if graph.is_weighted() { "; the network's own weights are not used" } else { "" };
        let test = option("project").set_to(mode.name());
        caution = Some(format!(
            "{}{unused}; to test it, give significance the two-mode file and {test}",
            projector.caution()
        ));
        graph = projector.project(graph.adjacency(), context)?.with_notes(graph.notes().to_vec());
    }
    let losses = write(&graph, &WriteOptions { format: options.to.clone(), node_list: options.to_node_list.clone() })?;
    // Here the option that writers advise names a file to read.
    let [advised, own] = ["node_list", "to_node_list"].map(|name| option(name).to_string());
    let losses = losses.iter().map(|note| note.replace(&advised, &own)).chain(caution).collect();
    Ok(Conversion { graph: graph.summary(), losses })
}

/// Refuses an output that is the input.
fn check_apart(input: &Path, output: &Path) -> Result<()> {
    if is_same_file(input, output) {
        refuse!("writing {} would replace the input; give it a file of its own", output.display());
    }
    Ok(())
}
