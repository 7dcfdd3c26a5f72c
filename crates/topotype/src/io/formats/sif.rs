//! Cytoscape's simple interaction format: a node, a relation, and any number of targets.

use crate::Result;
use crate::io::builder::Builder;
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::heading::Heading;
use crate::io::table::rows::{BLANKS, Row, Rows, distinct, overlap};
use crate::io::{ReadOptions, malformed};

pub fn recognise(source: &Source) -> bool {
    source.extension == "sif"
        && source.text.lines().take(300).any(|line| line.split_ascii_whitespace().nth(2).is_some())
}

/// Whether the second column holds arrows, or a few words that are no nodes between two columns that share nodes.
pub fn fits(table: &Table) -> bool {
    let rows = &table.sample;
    let shaped = |row: &Row| row.filled().len() == 1 || (row.filled().len() > 2 && table.is_text(row.cell(1)));
    let between = || overlap(rows, 0, 2) > 0.0 && overlap(rows, 0, 1) + overlap(rows, 1, 2) == 0.0;
    let is_drawn = |row: &Row| row.cells.len() == 3 && ["-", "--", "->", "<->"].contains(&row.cell(1));
    let names_relations = || 2 * distinct(rows, 1).len() <= rows.len() && rows.iter().all(shaped) && between();
    [BLANKS, b'\t'].contains(&table.delimiter) && !rows.is_empty() && (rows.iter().all(is_drawn) || names_relations())
}

/// If there is any tab, only tabs part the names. SIF has no comments, so a name may start with `#` or `%`.
pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let delimiter = if source.text.contains('\t') { "tab" } else { "space" };
    let delimiter = source.options.delimiter.clone().or(Some(delimiter.to_owned()));
    let options = &ReadOptions { delimiter, ..source.options.clone() };
    let source = &Source { options, ..*source };
    let table = &Table::new(source)?;
    let body = Heading::named(table).map(|heading| table.sample.get(heading.body));
    let start = body.map_or(0, |first| first.map_or(source.text.len(), |row| row.place));
    let mut builder = Builder::new(options);
    for (index, row) in Rows::new(source.text, start, table.delimiter).enumerate() {
        source.check_now_and_then(index)?;
        if row.unclosed {
            malformed!(source, row.place, "a quote is never closed");
        }
        add(&row, source, &mut builder)?;
    }
    Ok(vec![noted(builder)])
}

pub fn from_table(table: &Table) -> Result<Builder> {
    let mut builder = Builder::new(table.source.options);
    table.visit(Heading::named(table).map_or(0, |heading| heading.body), |row| add(row, table.source, &mut builder))?;
    Ok(noted(builder))
}

fn noted(mut builder: Builder) -> Builder {
    builder.note("SIF");
    builder.note_lookalikes();
    builder
}

fn add(row: &Row, source: &Source, builder: &mut Builder) -> Result<()> {
    // People do add remarks, and a `#` that stands alone is no name.
    let is_remark =
        |cell: &str| cell.starts_with('#') && matches!(cell.trim_start_matches('#').as_bytes(), [] | [b' ', ..]);
    let mut cells = row.words().take_while(|cell| row.is_quoted(0) || !is_remark(cell)).peekable();
    let Some(node) = cells.next().map(|id| builder.node(id)) else { return Ok(()) };
    let Some(relation) = cells.next() else { return Ok(()) };
    if cells.peek().is_none() {
        malformed!(source, row.place, "the relation {relation:?} has no target");
    }
    builder.relation(relation, None);
    builder.directed |= relation == "->";
    for id in cells {
        let target = builder.node(id);
        builder.edge([node, target], None);
    }
    Ok(())
}
