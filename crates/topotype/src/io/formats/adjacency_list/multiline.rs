//! networkx's multiline adjacency lists: a node and its degree, and then a row for each neighbour.

use crate::Result;
use crate::base::text::counted;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::table::Table;
use crate::io::table::numbers::is_whole;

/// Whether rows of a node and a count lead to rows of a node and a dictionary of attributes.
pub fn fits(table: &Table) -> bool {
    let mut rows = table.sample.iter().skip_while(|row| row.cells.len() == 2 && row.cell(1) == "0");
    let starts_list = rows.next().is_some_and(|row| row.cells.len() == 2 && is_whole(row.cell(1)));
    starts_list && rows.next().is_some_and(|row| row.cell(1) == "{}" || row.cell(1).starts_with("{'"))
}

pub fn read(table: &Table) -> Result<Builder> {
    let (source, mut builder) = (table.source, Builder::new(table.source.options));
    builder.note(table.described("multiline adjacency list"));
    let (mut owner, mut due) = (0, 0);
    table.visit(0, |row| {
        let node = builder.node(row.cell(0));
        if due == 0 {
            (owner, due) = (node, source.count(row.cell(1), "neighbours", row.place)?);
        } else if row.cell(1).starts_with('{') {
            builder.edge([owner, node], table.attribute_weight(row.cell(1), row)?);
            due -= 1;
        } else {
            malformed!(source, row.place, "expected a neighbour and its attributes, such as {{}}");
        }
        Ok(())
    })?;
    if due > 0 {
        malformed!(source, usize::MAX, "the last node lacks {}; the file may be cut short", counted(due, "neighbour"));
    }
    Ok(builder)
}
