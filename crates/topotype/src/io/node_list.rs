//! Lists of nodes: a name on each line, or a table with a column of ids.

use super::source::Source;
use super::table::Table;
use super::table::names::{is_index, is_node_column, squeezed};
use super::table::rows::{BLANKS, Rows};
use crate::Result;

/// The column called `id`, or else the first that is named for nodes, or else the first.
pub fn read(source: &Source) -> Result<Vec<String>> {
    let table = Table::new(source)?;
    let Some(first) = table.sample.first() else { return Ok(Vec::new()) };
    let named = first
        .cells
        .iter()
        .position(|name| squeezed(name) == "id")
        .or_else(|| first.cells.iter().position(|name| is_node_column(name)));
    let indexed = first.cells.len() > 1 && is_index(first.cell(0));
    let mut ids = Vec::new();
    if table.delimiter == BLANKS && (named.is_none() || first.cells.len() == 1)
        || first.cells.len() == 1 && named.is_some()
    {
        // Each line is one name, which may hold spaces or commas.
        let rows = Rows::new(source.text, first.place, 0).skip(usize::from(named.is_some()));
        ids.extend(rows.filter(|row| !row.marked || !row.cell(0).contains(' ')).map(|row| row.cell(0).to_owned()));
    } else {
        let column = named.unwrap_or(usize::from(indexed));
        table.visit(usize::from(named.is_some() || indexed), |row| {
            ids.extend(Some(row.cell(column)).filter(|id| !id.is_empty()).map(String::from));
            Ok(())
        })?;
    }
    Ok(ids)
}
