//! Adjacency lists: on each row, a node and then its neighbours.

use crate::Result;
use crate::io::builder::Builder;
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::heading::Heading;

/// The extension tells, unless a header shows an edge table.
pub fn recognise(source: &Source) -> bool {
    let is_list = |table: Table| Heading::named(&table).is_none() && super::matrix::Layout::square(&table).is_none();
    source.extension == "adjlist" && Table::new(source).is_ok_and(is_list)
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    Ok(vec![from_table(&Table::new(source)?)?])
}

pub fn from_table(table: &Table) -> Result<Builder> {
    let mut builder = Builder::new(table.source.options);
    builder.note(table.described("adjacency list"));
    let colons = table.sample.iter().all(|row| row.cell(0).contains(':') || row.cell(1) == ":");
    let colons =
        colons && !table.sample.iter().any(|row| row.words().skip(1).any(|cell| cell.len() > 1 && cell.contains(':')));
    let colons = colons
        && table
            .sample
            .iter()
            .any(|row| row.cell(0).ends_with(':') || row.cell(0).contains(": ") || row.cell(1) == ":");
    table.visit(usize::from(table.source.options.header == Some(true)), |row| {
        let mut cells = row.words();
        let first = cells.next().unwrap_or_default();
        let (id, rest) = first.split_once(':').filter(|_| colons).unwrap_or((first, ""));
        let node = builder.node(id.trim_end());
        for id in [rest.trim()].into_iter().chain(cells).filter(|&id| !(id.is_empty() || colons && id == ":")) {
            let neighbor = builder.node(id);
            builder.tie([node, neighbor], None);
        }
        Ok(())
    })?;
    builder.order_by_number();
    Ok(builder)
}
