//! Reading and writing network files.
//!
//! [`read`] goes from a file to a [`Graph`]. To threshold one file many times, take its two steps apart:
//! [`read_networks`], and then [`Network::graph`].
//!
//! ```
//! use topotype::{Context, io};
//!
//! let table = b"from,to,weight\nann,bo,3\nbo,cy,1\n".to_vec();
//! let options = io::ReadOptions { min_weight: Some(2.0), ..Default::default() };
//! let graph = io::read_bytes(table, "edges.csv", &options, &Context::default())?;
//! assert_eq!((graph.node_count(), graph.edge_count()), (3, 1));
//! # Ok::<(), topotype::Error>(())
//! ```

// Helpers that only some readers use are idle when those are off.
#![cfg_attr(
    not(all(feature = "matlab", feature = "numpy", feature = "spreadsheets")),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "archives")]
mod archive;
#[cfg(any(feature = "matlab", feature = "numpy"))]
mod arrays;
mod attributes;
mod binary;
mod blocks;
mod builder;
pub(crate) mod content;
#[cfg(not(all(feature = "matlab", feature = "numpy", feature = "spreadsheets")))]
mod disabled;
mod formats;
mod grid;
pub(crate) mod ids;
mod json;
mod limits;
pub(crate) mod lists;
mod options;
mod parse;
mod parts;
pub(crate) mod preview;
mod series;
mod single_file;
mod sink;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod xml;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

pub use formats::{FORMATS, Format};
pub use grid::Grid;
use lists::visit_table;
pub use lists::{read_node_list, read_table, read_table_bytes};
pub use options::{ReadOptions, WriteOptions};
pub use table::columns::edge_columns;

use crate::base::file::write_whole;
use crate::base::text::printable;
use crate::graph::Network;
use crate::{Context, Error, Graph, Result, message, option};
use builder::Builder;
pub(crate) use content::load;
#[cfg(not(feature = "archives"))]
use disabled::archive;
use parse::parse;
use sink::Sink;
use source::quoted;

/// Returns early with an error that names the line of a place in a [`Source`](source::Source).
macro_rules! malformed {
    ($source:expr, $place:expr, $($message:tt)*) => {
        return Err($source.fault($place, format_args!($($message)*)))
    };
}
use malformed;

/// Reads a network file, or standard input for `-`. The graph's notes say how it was understood.
pub fn read(path: &Path, options: &ReadOptions, context: &Context) -> Result<Graph> {
    read_bytes(load(path, context)?, &path.to_string_lossy(), options, context)
}

/// Reads the content of a file. Its name goes into messages, and its extension is a hint.
pub fn read_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions, context: &Context) -> Result<Graph> {
    options.threshold().check()?;
    let read = || {
        let network = the_only_network(parse(bytes, name, options, context)?, options, context)?;
        network.graph(&options.threshold(), context)
    };
    read().map_err(|error| error.within(printable(name)))
}

fn the_only_network(mut builders: Vec<Builder>, options: &ReadOptions, context: &Context) -> Result<Arc<Network>> {
    if builders.len() > 1 {
        let names = quoted(builders.iter().filter_map(|builder| builder.name.as_deref()));
        let (count, names) = (builders.len(), if names.is_empty() { names } else { format!(" ({names})") });
        // Within one part of a file, a bare number may stand for another part.
        let how = match &builders[0].name {
            Some(name) if name.contains('/') => message!("by one of these names"),
            _ => message!("such as {}", option("graph").set_to(1)),
        };
        let message = message!("it holds {count} graphs{names}; choose one with {}, {how}", option("graph"));
        return Err(Error::Ambiguous { message, options: vec!["graph"] });
    }
    builders.remove(0).finish(Vec::new(), options, context).map(Arc::new)
}

/// Reads every network in a file, or the one chosen, with its weights and before any threshold.
pub fn read_networks(path: &Path, options: &ReadOptions, context: &Context) -> Result<Vec<Arc<Network>>> {
    let (bytes, name) = (load(path, context)?, path.to_string_lossy());
    let read = || {
        let builders = parse(bytes, &name, options, context)?;
        context.map(builders, |builder| builder.finish(Vec::new(), options, context).map(Arc::new))
    };
    read().map_err(|error| error.within(printable(&name)))
}

/// Reads a matrix in memory as it would be read from a file.
pub fn read_grid(grid: Grid, options: &ReadOptions, context: &Context) -> Result<Network> {
    grid.build(options, false)?.finish(vec!["matrix".to_owned()], options, context)
}

/// Which of these names is wanted: by name, or else by number from 1.
fn pick(kind: &str, wanted: &str, names: &[impl AsRef<str>]) -> Result<usize> {
    let names = || names.iter().map(AsRef::as_ref);
    let named = names().position(|name| name == wanted);
    let named = named.or_else(|| names().position(|name| name.to_lowercase() == wanted.trim().to_lowercase()));
    let numbered = wanted.parse::<usize>().ok().filter(|number| (1..=names().len()).contains(number));
    named.or(numbered.map(|number| number - 1)).ok_or_else(|| {
        let known = quoted(names().filter(|name| !name.is_empty()));
        let known = if known.is_empty() { known } else { format!(", or one of {known}") };
        Error::Input(message!("there is no {kind} {wanted:?}; give a number from 1 to {}{known}", names().len()))
    })
}

/// Writes a graph to a file, whole or not at all, and gzipped if its name ends in `.gz`.
///
/// Returns notes on what the format could not hold.
pub fn write(graph: &Graph, path: &Path, options: &WriteOptions, context: &Context) -> Result<Vec<String>> {
    let name = path.to_string_lossy();
    let format = Format::for_writing(options.format.as_deref(), &name)?;
    let mut notes = Vec::new();
    write_whole(path, |out| {
        let sink = Sink::new(graph, out, name.to_lowercase().ends_with(".gz"), context);
        fill(sink, format, options).map(|said| notes = said).map_err(|error| match error {
            Error::Io { path, source } if path == Path::new(sink::STREAM) => source,
            other => std::io::Error::other(other),
        })
    })?;
    Ok(notes)
}

/// Writes a graph to a stream, by default as an edge list. Returns notes on what the format could not hold.
pub fn write_to(
    graph: &Graph,
    out: &mut (dyn Write + Send),
    options: &WriteOptions,
    context: &Context,
) -> Result<Vec<String>> {
    let format = Format::for_writing(options.format.as_deref(), "")?;
    fill(Sink::new(graph, out, false, context), format, options)
}

/// Writes the graph and any node list, and returns the notes.
fn fill(mut sink: Sink, format: &Format, options: &WriteOptions) -> Result<Vec<String>> {
    format.write.map_or(Ok(()), |write| write(&mut sink))?;
    sink.flush()?;
    if let Some(path) = &options.node_list {
        formats::csv::write_node_list(&mut sink, path)?;
        (sink.holds.isolated_nodes, sink.holds.attributes) = (true, true);
    }
    sink.note_losses();
    Ok(sink.notes)
}
