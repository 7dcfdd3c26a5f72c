//! Reading one unpacked file, which may have come from an archive: decoded, recognised, and given to its reader.

use super::ReadOptions;
use super::archive::check_inner_zip;
use super::builder::Builder;
use super::content::{Budget, decoded};
use super::formats::{self, Format, Reader};
use super::parts::choose_graph;
use super::source::Source;
use crate::Result;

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
    let table = options.series.then(|| Format::named("csv")).transpose()?;
    let format = binary.or(table).or(chosen).map_or_else(|| Format::of_text(&source), Ok)?;
    let mut builders = match format.read {
        Reader::Graphs(read) => {
            check_inner_zip(&bytes, budget)?;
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
