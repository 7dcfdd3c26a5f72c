//! From a file's bytes to its networks: unpacked, recognised, read, and one chosen if that was asked.

use super::builder::Builder;
use super::content::{Budget, decoded};
use super::formats::{self, Format, Reader};
use super::parts::choose_graph;
use super::source::Source;
use super::{ReadOptions, archive, limits};
use crate::base::text::{counted, grouped};
use crate::{Context, Result, refuse};

/// The networks in a file or an archive, at least one. Its content is freed before any graph is built.
pub fn parse(bytes: Vec<u8>, name: &str, options: &ReadOptions, context: &Context) -> Result<Vec<Builder>> {
    options.format.as_deref().map(Format::named).transpose()?;
    let budget = &Budget::new(bytes.len(), context);
    let bytes = budget.unpacked(bytes)?;
    let builders = if archive::holds_files(&bytes, name)? {
        archive::read(&bytes, options, budget)?
    } else {
        parse_file(bytes, name, options.graph.as_deref(), options, budget)?
    };
    let nodes = builders.iter().fold(0, |sum: usize, builder| sum.saturating_add(builder.node_count()));
    let most = limits::implied(budget.size());
    if nodes > most {
        refuse!("it declares {}; a file of its size may hold {}", counted(nodes, "node"), grouped(most));
    }
    Ok(builders)
}

/// The networks in one unpacked file, or the `wanted` one.
pub fn parse_file(
    mut bytes: Vec<u8>,
    name: &str,
    wanted: Option<&str>,
    options: &ReadOptions,
    budget: &Budget,
) -> Result<Vec<Builder>> {
    let chosen = options.format.as_deref().map(Format::named).transpose()?;
    let (binary, extension) = (Format::of_binary(&bytes), formats::extension(name.trim_end_matches(".bz2")));
    let (text, encoding) = match binary {
        Some(_) => (String::new(), None),
        None => decoded(std::mem::take(&mut bytes), options.encoding.as_deref())?,
    };
    let source = Source { text: &text, bytes: &bytes, extension: &extension, options, context: budget.context };
    let format = binary.or(chosen).map_or_else(|| Format::of_text(&source), Ok)?;
    let mut builders = match format.read {
        Reader::Graphs(read) => {
            archive::check_inner_zip(&bytes, budget)?;
            choose_graph(read(&source)?, wanted)?
        }
        Reader::Variables(read) => read(&bytes, wanted, options, budget)?,
    };
    for builder in &mut builders {
        encoding.into_iter().for_each(|name| builder.note_first(format!("{name} text")));
        format.title.into_iter().for_each(|title| builder.note_first(title.to_owned()));
    }
    Ok(builders)
}
