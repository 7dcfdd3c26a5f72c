//! Files that go with a network: a list of nodes, or any table with a header.

use std::fmt::Display;
use std::path::Path;

use super::attributes::NodeColumns;
use super::content::{decoded, load, unpacked};
use super::formats::xlsx;
use super::source::{Source, quoted};
use super::table::Table;
use super::table::heading::titles;
use super::table::names::{is_index, is_node_column, is_total, squeezed};
use super::table::numbers::Decimal;
use super::table::rows::{BLANKS, Row, Rows};
use super::{ReadOptions, malformed};
use crate::base::table::without_inert_mark;
use crate::graph::{Attribute, Node};
use crate::{Context, Error, Result};

/// Reads the nodes' ids from a list with one on each line, or from a table of nodes.
pub fn read_node_list(path: &Path, context: &Context) -> Result<Vec<String>> {
    read_node_table(path, context).map(|table| table.ids)
}

/// A table of nodes.
#[derive(Default)]
pub struct NodeTable {
    /// Each row's node.
    pub ids: Vec<String>,
    /// The other columns under a header, with the rows numbered from 0.
    pub attributes: Vec<Attribute>,
}

impl NodeTable {
    /// Reads the content of a list or table of nodes.
    pub fn from_bytes(bytes: Vec<u8>, context: &Context) -> Result<Self> {
        with_table(bytes, context, node_table)
    }
}

impl ReadOptions {
    /// These options with the `node_list` in a file, and that table's other columns as the nodes' attributes.
    pub fn with_node_table(self, path: &Path, context: &Context) -> Result<Self> {
        let NodeTable { ids, attributes } = read_node_table(path, context)?;
        Ok(Self { node_list: ids, node_attributes: attributes, ..self })
    }
}

fn read_node_table(path: &Path, context: &Context) -> Result<NodeTable> {
    NodeTable::from_bytes(load(path, context)?, context).map_err(|error| error.within(path.display()))
}

/// Reads a table as people save it, in text or on a workbook's first sheet: its header, and then rows as long as that.
pub fn read_table(path: &Path, context: &Context) -> Result<Vec<Vec<String>>> {
    read_table_bytes(load(path, context)?, context).map_err(|error| error.within(path.display()))
}

/// Like [`read_table`], for the content of a file.
pub fn read_table_bytes(bytes: Vec<u8>, context: &Context) -> Result<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    visit_table(bytes, context, |record| {
        rows.push((0..record.width).map(|column| record.cell(column).to_owned()).collect());
        Ok(())
    })?;
    Ok(rows)
}

/// The finite number in each cell of one column, as that column spells numbers.
pub fn numbers(cells: &[&str]) -> Vec<Option<f64>> {
    let decimal = Decimal::of(cells.iter().copied());
    cells.iter().map(|cell| decimal.number(cell).filter(|number| number.is_finite())).collect()
}

/// One row of a table with a header.
pub struct Record<'a> {
    table: &'a Table<'a>,
    row: &'a Row<'a>,
    /// How many columns the header has.
    pub width: usize,
}

impl Record<'_> {
    /// The text in a column.
    pub fn cell(&self, column: usize) -> &str {
        self.row.cell(column)
    }

    /// The number in a cell, as this table spells numbers.
    pub fn number(&self, column: usize) -> Option<f64> {
        self.table.decimal.number(self.cell(column))
    }

    /// How this table writes fractions.
    pub(super) fn decimal(&self) -> Decimal {
        self.table.decimal
    }

    /// Whether this is a last row of totals, named in the first column or in this one.
    pub fn is_total(&self, column: usize) -> bool {
        [0, column].into_iter().any(|column| is_total(self.cell(column))) && self.table.is_last(self.row)
    }

    /// An error that names this row's line.
    pub fn fault(&self, message: impl Display) -> Error {
        self.table.source.fault(self.row.place, message)
    }
}

/// Visits a table's header and then each of its rows, for a table too large to hold as text.
pub fn visit_table(bytes: Vec<u8>, context: &Context, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
    with_table(bytes, context, |table| {
        if table.delimiter == BLANKS && table.sample.first().is_none_or(|first| first.cells.len() == 1) {
            return lines(table).try_for_each(|row| visit(Record { table, row: &row, width: 1 }));
        }
        let width = table.sample.get(titles(table)).map_or(0, |header| header.cells.len());
        table.visit(titles(table), |row| {
            if row.filled().len() > width {
                let cells = quoted(row.filled());
                malformed!(table.source, row.place, "the header has {width} cells, but the row has {cells}");
            }
            visit(Record { table, row, width })
        })
    })
}

fn with_table<T>(bytes: Vec<u8>, context: &Context, read: impl FnOnce(&Table) -> Result<T>) -> Result<T> {
    let (bytes, mut options) = (unpacked(bytes, context)?, ReadOptions::default());
    let text = if bytes.starts_with(xlsx::MAGIC) {
        options.delimiter = Some("tab".to_owned());
        xlsx::first_sheet(&bytes, context)?
    } else {
        decoded(bytes, None)?.0
    };
    read(&Table::new(&Source { text: &text, bytes: &[], extension: "", options: &options, context })?)
}

/// Each line as one cell, which may hold spaces or commas.
fn lines<'a>(table: &Table<'a>) -> impl Iterator<Item = Row<'a>> {
    let start = table.sample.first().map_or(table.source.text.len(), |first| first.place);
    Rows::new(table.source.text, start, 0).filter(|line| !line.marked || !line.cell(0).contains(' '))
}

/// The column called `id`, or else the first that is named for nodes, or else the first.
fn node_table(table: &Table) -> Result<NodeTable> {
    let Some(first) = table.sample.first() else { return Ok(NodeTable::default()) };
    let column = |is_wanted: fn(&str) -> bool| first.cells.iter().position(|name| is_wanted(name));
    let named = column(|name| squeezed(name) == "id").or_else(|| column(is_node_column));
    let one_column = if named.is_some() { first.cells.len() == 1 } else { table.delimiter == BLANKS };
    if one_column {
        let names = lines(table).skip(usize::from(named.is_some()));
        return Ok(NodeTable {
            ids: names.map(|line| without_inert_mark(line.cell(0)).to_owned()).collect(),
            attributes: Vec::new(),
        });
    }
    let indexed = first.cells.len() > 1 && is_index(first.cell(0));
    let (column, mut ids) = (named.unwrap_or(usize::from(indexed)), Vec::new());
    let (has_header, mut columns) = (named.is_some() || indexed, NodeColumns::default());
    let others = (usize::from(indexed)..first.cells.len()).filter(|&other| has_header && other != column);
    table.visit(usize::from(has_header), |row| {
        if !row.cell(column).is_empty() {
            for other in others.clone().take(row.cells.len()) {
                columns.set(
                    ids.len() as Node,
                    without_inert_mark(first.cell(other)),
                    without_inert_mark(row.cell(other)),
                    None,
                );
            }
            ids.push(without_inert_mark(row.cell(column)).to_owned());
        }
        Ok(())
    })?;
    let mut losses = Vec::new();
    let attributes = columns.finish(ids.len(), table.decimal, &mut losses);
    if !losses.is_empty() {
        malformed!(table.source, first.place, "the table has too many columns; keep those that you need");
    }
    Ok(NodeTable { ids, attributes })
}
