//! CSV and other delimited text, which may hold edges, a matrix or adjacency lists.

use std::borrow::Cow;
use std::path::Path;

use super::pair_rows::PairRows;
use super::{adjacency_list, cytoscape, edge_list, matrix, sif};
use crate::base::file::write_whole;
use crate::base::table::{inert, without_inert_mark};
use crate::graph::{Labels, Value};
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::sink::{Sink, push_node};
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::heading::Heading;
use crate::io::table::layout::Layout;
use crate::io::table::names::is_positional;
use crate::io::table::numbers::is_missing;
use crate::io::table::rows::trimmed;
use crate::{Result, refuse};

/// How many lines of comment are searched for the one in which SNAP's files name their columns.
const MOST_COMMENTS: usize = 20;
/// What a reader might take for a delimiter, a quote, the end of a row, a comment or the syntax of another format.
const NEEDS_QUOTES: [char; 14] = [',', ';', '|', '"', '\t', '\n', '\r', '#', '%', '/', '{', '(', '[', '`'];

/// Whether a header says outright that this is a table of edges.
///
/// No other format is then tried, so a node named `graph` is not mistaken for a keyword of GML or DOT.
pub fn is_declared(text: &str) -> bool {
    let mut comments = text.lines().take(MOST_COMMENTS).take_while(|line| line.starts_with('#'));
    text.starts_with("source,target")
        || text.starts_with("source\ttarget")
        || comments.any(|line| line.starts_with(edge_list::SNAP_COLUMNS))
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let table = Table::new(source)?;
    // MovieLens separates its columns with two colons.
    if table.width == 1 && table.sample.iter().all(|row| row.cell(0).contains("::")) && source.text.contains("::") {
        let text = &source.text.replace("::", "\t");
        return Ok(vec![from_table(&Table::new(&Source { text, ..*source })?)?]);
    }
    Ok(vec![from_table(&table)?])
}

/// Reads a table as a matrix, a Cytoscape export, SIF, adjacency lists or, failing those, one edge on each row.
///
/// The layouts that are hardest to mistake are tried first. If the user named a column of ends, it holds edges.
pub fn from_table(table: &Table) -> Result<Builder> {
    let options = table.source.options;
    if options.series {
        return crate::io::series::from_table(table);
    }
    if options.source.is_none() && options.target.is_none() && !edge_list::is_snap(table) {
        if let Some(layout) = Layout::square(table) {
            return matrix::from_table(table, layout);
        }
        let edge_header = Heading::named(table);
        if let Some(columns) = cytoscape::Columns::find(table).filter(|_| edge_header.is_none()) {
            return columns.read(table);
        }
        // R calls the columns of a matrix and of a table of edges alike `V1`, `V2` and so on.
        if edge_header.as_ref().is_none_or(|heading| is_positional(&heading.names))
            && let Some(layout) = Layout::other(table)
        {
            return matrix::from_table(table, layout);
        }
        if edge_header.is_none() {
            if sif::fits(table) {
                return sif::from_table(table);
            }
            if adjacency_list::fits(table)? {
                return adjacency_list::from_table(table);
            }
        }
    }
    edge_list::from_table(table)
}

pub fn write(sink: &mut Sink) -> Result<()> {
    write_delimited(sink, ',')
}

pub fn write_tabs(sink: &mut Sink) -> Result<()> {
    write_delimited(sink, '\t')
}

/// Arcs are marked in a `type` column, as Gephi expects.
fn write_delimited(sink: &mut Sink, delimiter: char) -> Result<()> {
    let cells = sink.graph.labels().map(label_cells).transpose()?;
    let line_end = |cell: &str| if sink.graph.is_directed() { format!("{delimiter}{cell}\n") } else { "\n".to_owned() };
    let weight = if sink.graph.is_weighted() { format!("{delimiter}weight") } else { String::new() };
    let header = format!("source{delimiter}target{weight}{}", line_end("type"));
    let end = line_end("Directed");
    PairRows { top: &header, cells: cells.as_ref(), gap: delimiter, weights: true, end: &end }.write_checked(sink)
}

/// Writes every node's label under the heading `id`, and then its attributes.
pub fn write_node_list(sink: &mut Sink, path: &Path) -> Result<()> {
    let (graph, mut text) = (sink.graph, "id".to_owned());
    let cells = graph.labels().map(label_cells).transpose()?;
    for name in sink.attribute_names(&["id"], str::to_owned) {
        text.push(',');
        text.push_str(&cell(&name));
    }
    text.push('\n');
    for node in graph.adjacency().nodes() {
        push_node(&mut text, cells.as_ref(), node);
        for attribute in graph.attributes() {
            text.push(',');
            match attribute.get(node) {
                Some(Value::Text(value)) => text.push_str(&cell(value)),
                value => text.extend(value.map(Value::to_string)),
            }
        }
        text.push('\n');
    }
    write_whole(path, |out| out.write_all(text.as_bytes()))
}

/// Each label as a [`cell`]. Refuses labels that would not be read back as the same, distinct nodes.
fn label_cells(labels: &Labels) -> Result<Labels> {
    let (mut seen, mut cells) = (Ids::default(), Labels::default());
    for label in labels.iter() {
        let is_altered =
            trimmed(label) != label || without_inert_mark(&inert(label)) != label || label.contains(['\0', '\r']);
        // Labels are numbered as they are first seen, so a repeat has an earlier number.
        let is_repeat = seen.number(label) as usize != cells.len();
        if label.is_empty() || is_altered || is_repeat {
            refuse!("in a table the label {label:?} would be lost or taken for another; write GraphML or GML instead");
        }
        cells.push(&cell(label));
    }
    Ok(cells)
}

/// Text as a cell that no spreadsheet runs as a formula. It is quoted if it could be split, or taken as missing (`NA`).
fn cell(text: &str) -> Cow<'_, str> {
    let cell = inert(text);
    if is_missing(text) || cell.contains(NEEDS_QUOTES) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell
    }
}
