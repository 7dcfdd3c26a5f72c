//! What a file offers to choose among, for a front end that shows it beside the network.

use std::sync::Arc;

use serde::Serialize;

use super::builder::Builder;
use super::content::{Budget, decoded};
use super::formats::{self, Format, xlsx};
use super::source::Source;
use super::table::Table;
use super::table::heading::Heading;
use super::{ReadOptions, archive, parse, the_only_network};
use crate::base::text::printable;
use crate::graph::Network;
use crate::{Context, Result};

/// How many of a table's first rows are shown, and how many of its columns and of any other names.
const ROWS: usize = 5;
const NAMES: usize = 1000;

/// The names that reading options can take in one file. A list is empty if the file has no such parts.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Outline {
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// An archive's files, or else a file's graphs, which are listed only while none is chosen. A name may be empty.
    pub graphs: Vec<String>,
    /// The network's relations.
    pub relations: Vec<String>,
    /// A table's header, with an empty name for a column that has none.
    pub columns: Vec<String>,
    /// The first rows below it.
    pub rows: Vec<Vec<String>>,
}

/// A file's one network, before any threshold, and its outline, as far as that goes even if it cannot be read.
pub fn preview(bytes: &[u8], name: &str, options: &ReadOptions, context: &Context) -> (Outline, Result<Arc<Network>>) {
    let mut outline = Outline::default();
    // Whatever stops the outline also stops the reading, which says so.
    drop(outline.add_file(bytes, name, options, context));
    let network = parse(bytes.to_vec(), name, options, context).and_then(|builders| {
        outline.add_networks(&builders);
        the_only_network(builders, options, context)
    });
    for names in [&mut outline.sheets, &mut outline.graphs, &mut outline.relations] {
        names.truncate(NAMES);
    }
    (outline, network.map_err(|error| error.within(printable(name))))
}

impl Outline {
    fn add_file(&mut self, bytes: &[u8], name: &str, options: &ReadOptions, context: &Context) -> Result<()> {
        let budget = Budget::new(bytes.len(), context);
        let (mut bytes, mut extension) = (budget.unpacked(bytes.to_vec())?, formats::extension(name));
        if archive::holds_files(&bytes, name)? {
            let (files, chosen) = archive::chosen_file(&bytes, options.graph.as_deref(), &budget)?;
            self.graphs = files;
            let Some((name, content)) = chosen else { return Ok(()) };
            (bytes, extension) = (content, formats::extension(&name));
        }
        let (text, options) = match Format::of_binary(&bytes) {
            None => (decoded(bytes, options.encoding.as_deref())?.0, options.clone()),
            Some(format) if format.name == "xlsx" => {
                self.sheets = xlsx::sheet_names(&bytes, context)?;
                let options = ReadOptions { delimiter: Some("tab".to_owned()), ..options.clone() };
                (xlsx::chosen_sheet(&bytes, &options, context)?, options)
            }
            Some(_) => return Ok(()),
        };
        let source = Source { text: &text, bytes: &[], extension: &extension, options: &options, context };
        let format = options.format.as_deref().map_or_else(|| Format::of_text(&source), Format::named)?;
        // Only the formats that are tables have no title.
        if format.title.is_none() || !self.sheets.is_empty() {
            self.add_table(&Table::new(&source)?);
        }
        Ok(())
    }

    fn add_table(&mut self, table: &Table) {
        let heading = Heading::find(table).unwrap_or_else(|_| Heading::bare(0));
        let cells = table.sample.iter().skip(heading.body).take(ROWS).map(|row| row.cells.iter().take(NAMES));
        self.rows = cells.map(|row| row.map(ToString::to_string).collect()).collect();
        self.columns = heading.names;
        self.columns.resize(self.columns.len().max(table.width).min(NAMES), String::new());
    }

    fn add_networks(&mut self, builders: &[Builder]) {
        match builders {
            [only] => self.relations = only.relation_names().take(NAMES).map(String::from).collect(),
            several => self.graphs = several.iter().map(|builder| builder.name.clone().unwrap_or_default()).collect(),
        }
    }
}
