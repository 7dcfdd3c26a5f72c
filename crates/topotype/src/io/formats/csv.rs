//! CSV and other delimited text, which may hold ties, a matrix or adjacency lists.

use std::collections::{BTreeSet, HashSet};

use super::{adjacency_list, edge_list, matrix, sif};
use crate::base::table::inert;
use crate::graph::Labels;
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::sink::{Sink, push_node};
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::heading::{Heading, titles};
use crate::io::table::rows::{BLANKS, Row};
use crate::{Error, Result, refuse};

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    Ok(vec![from_table(&Table::new(source)?)?])
}

/// Tries the readings in the order of how sure their signs are.
pub fn from_table(table: &Table) -> Result<Builder> {
    let options = table.source.options;
    if options.source.is_none() && options.target.is_none() {
        if let Some(layout) = matrix::Layout::square(table) {
            return layout.read(table);
        }
        if Heading::named(table).is_none() {
            if let Some(layout) = matrix::Layout::other(table) {
                return layout.read(table);
            }
            if sif::fits(table) {
                return sif::from_table(table);
            }
            if holds_lists(table)? {
                return adjacency_list::from_table(table);
            }
        }
    }
    edge_list::from_table(table, Heading::find(table)?)
}

/// Whether each row lists a node's neighbours. Rows that could as well be ties with further columns are refused.
fn holds_lists(table: &Table) -> Result<bool> {
    let rows = &table.sample[..];
    if rows.len() > 1 && rows.iter().all(|row| row.cell(0).ends_with(':')) {
        return Ok(true);
    }
    let (mut firsts, source) = (HashSet::new(), table.source);

    let may_be_lists =
        rows.iter().all(|row| firsts.insert(row.cell(0)) && !row.words().any(|cell| table.is_fraction(cell)));
    // A title or a header may have any width, and the last row may be cut short.
    let inner = rows.get(titles(table) + 1..rows.len().saturating_sub(1)).unwrap_or_default();
    let widths: BTreeSet<usize> = inner.iter().map(|row| row.filled().len()).collect();
    let further = || rows.iter().flat_map(|row| row.words().skip(2));
    let known = further().filter(|cell| firsts.contains(cell)).count();
    let all_known = known > 0 && known == further().count();
    let is_gapless = |row: &Row| row.words().count() == row.filled().len();
    let varied = widths.len() > 2
        || (widths.len() == 2 && widths.contains(&1))
        || rows.iter().any(|row| row.filled().len() != table.width);
    if may_be_lists
        && rows.iter().all(is_gapless)
        && (widths.len() > 2 && known > 0 || varied && all_known && widths.contains(&1))
    {
        return Ok(true);
    }
    let wordy = |row: &Row| row.words().skip(2).any(|cell| table.is_text(cell) && !cell.starts_with('{'));
    let uneven =
        widths.len() > 1 && (table.delimiter == BLANKS || inner.iter().any(|row| row.cells.len() != table.width));
    let doubtful = match () {
        () if source.options.weight.is_some() || source.options.header.is_some() => false,
        () if may_be_lists && all_known => varied || table.width > 3 && rows.len() > 3,
        () if rows.len() < 6 && table.delimiter == BLANKS && rows.iter().filter(|row| wordy(row)).count() > 1 => varied,
        () if uneven => widths.len() > 3 || inner.iter().any(wordy) && (may_be_lists || table.delimiter == BLANKS),
        () => false,
    };
    if doubtful {
        let row = rows.iter().max_by_key(|row| row.filled().len()).unwrap_or(&rows[0]);
        let (line, count) = (source.line(row.place), row.filled().len());
        let message = format!(
            "line {line} has {count} cells, which may be a node and its neighbours (`--format adjlist`), or a tie and \
             further columns (`--source 1` and `--target 2`); names that hold the delimiter need quotes"
        );
        return Err(Error::Ambiguous { message, options: vec!["format", "source", "target"] });
    }
    Ok(false)
}

pub fn write(sink: &mut Sink) -> Result<()> {
    write_delimited(sink, ',')
}

pub fn write_tabs(sink: &mut Sink) -> Result<()> {
    write_delimited(sink, '\t')
}

/// Arcs are marked in a `type` column, as Gephi expects.
fn write_delimited(sink: &mut Sink, delimiter: char) -> Result<()> {
    let cells = sink.graph.labels().map(cells).transpose()?;
    let last = |cell: &str| if sink.graph.is_directed() { format!("{delimiter}{cell}\n") } else { "\n".to_owned() };
    let (header, end) = (format!("source{delimiter}target{}", last("type")), last("Directed"));
    sink.loses_isolated = true;
    sink.text(&header)?;
    sink.edges(|out, [u, v]| {
        push_node(out, cells.as_ref(), u);
        out.push(delimiter);
        push_node(out, cells.as_ref(), v);
        out.push_str(&end);
    })
}

/// Each label as a cell that no spreadsheet runs.
fn cells(labels: &Labels) -> Result<Labels> {
    let (mut seen, mut cells) = (Ids::default(), Labels::default());
    for label in labels.iter() {
        let cell = inert(label);
        if label.trim().is_empty() || seen.number(cell.trim()) as usize != cells.len() {
            refuse!("in a table the label {label:?} would be lost or taken for another; write GraphML or GML instead");
        }
        let quoted = cell.contains([',', ';', '|', '"', '\t', '\r', '\n', '#', '%', '/', '{']);
        cells.push(&if quoted { format!("\"{}\"", cell.replace('"', "\"\"")).into() } else { cell });
    }
    Ok(cells)
}
