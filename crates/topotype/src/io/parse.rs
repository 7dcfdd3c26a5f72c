//! From a file's bytes to its networks: unpacked, recognised, read, and one chosen if that was asked.

use super::builder::Builder;
use super::content::Budget;
use super::formats::Format;
use super::single_file::parse_file;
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
