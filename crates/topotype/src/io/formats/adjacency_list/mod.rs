//! Adjacency lists: on each row, a node and then its neighbours.

mod headed;
mod multiline;

use std::collections::BTreeSet;

use crate::io::builder::Builder;
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::heading::{Heading, has_row_names, titles};
use crate::io::table::layout::Layout;
use crate::io::table::numbers::is_whole;
use crate::io::table::rows::{BLANKS, Row, distinct, overlap};
use crate::{Error, Result, message, option};
use headed::Headed;

/// The extension tells, unless a header shows an edge table.
pub fn recognise(source: &Source) -> bool {
    let is_list = |table: Table| Heading::named(&table).is_none() && Layout::square(&table).is_none();
    source.extension == "adjlist" && Table::new(source).is_ok_and(is_list)
}

/// Whether each row lists a node's neighbours. Rows that could as well be edges with further columns are refused.
pub fn fits(table: &Table) -> Result<bool> {
    let (rows, options) = (&table.sample, table.source.options);
    if multiline::fits(table) || Headed::find(table).is_some() || has_survey_header(table) {
        return Ok(true);
    }
    let signs = Signs::of(table);
    if signs.show_lists() {
        return Ok(true);
    }
    let settled = options.weight.is_some() || options.header.is_some() || has_row_names(table, titles(table));
    let Some(row) = rows.iter().max_by_key(|row| row.filled().len()).filter(|_| !settled && signs.leave_doubt()) else {
        return Ok(false);
    };
    let (line, count) = (table.source.line(row.place), row.filled().len());
    let message = message!(
        "line {line} has {count} cells, which may be a node and its neighbours ({}), or an edge and \
         further columns ({} and {}); names that hold the delimiter need quotes",
        option("format").set_to("adjlist"),
        option("source").set_to(1),
        option("target").set_to(2)
    );
    Err(Error::Ambiguous { message, options: vec!["format", "source", "target"] })
}

/// Whether the first row is like `name`, `friend1`, `friend2`, above a row for each of those who are named.
fn has_survey_header(table: &Table) -> bool {
    let Some((top, body)) = table.sample.split_first() else { return false };
    let Some(stem) = top.cell(1).strip_suffix('1').filter(|stem| table.is_text(stem)) else { return false };
    top.filled().len() > 2
        && top.words().skip(1).zip(1..).all(|(name, number)| name == format!("{stem}{number}"))
        && !body.iter().flat_map(Row::words).any(|cell| cell.starts_with(stem))
        && distinct(body, 0).len() == body.len()
        && overlap(body, 0, 1) >= 0.5
}

/// What tells lists of neighbours from edges with further columns.
struct Signs<'t> {
    table: &'t Table<'t>,
    /// The rows but for a title or header, which may have any width, and the last, which may be cut short.
    inner: &'t [Row<'t>],
    /// The lengths of those rows.
    widths: BTreeSet<usize>,
    /// Whether no node starts two rows, and no cell is a fraction.
    possible: bool,
    /// Whether some cells after the second name a node that starts a row.
    some_known: bool,
    /// Whether there are such cells, and all do.
    all_known: bool,
}

impl<'t> Signs<'t> {
    fn of(table: &'t Table<'t>) -> Self {
        let (rows, firsts) = (&table.sample, distinct(&table.sample, 0));
        let inner = rows.get(titles(table) + 1..rows.len().saturating_sub(1)).unwrap_or_default();
        let known = || rows.iter().flat_map(|row| row.words().skip(2)).map(|cell| firsts.contains(cell));
        let some_known = known().any(|known| known);
        Self {
            table,
            inner,
            widths: inner.iter().map(|row| row.filled().len()).collect(),
            possible: firsts.len() == rows.len()
                && !rows.iter().flat_map(Row::words).any(|cell| table.is_fraction(cell)),
            some_known,
            all_known: some_known && known().all(|known| known),
        }
    }

    fn lengths_vary(&self) -> bool {
        self.table.sample.iter().any(|row| row.filled().len() != self.table.width)
    }

    fn show_lists(&self) -> bool {
        let gapless = self.table.sample.iter().all(|row| row.words().count() == row.filled().len());
        let has_lone_node = self.widths.contains(&1) && self.lengths_vary();
        self.possible && gapless && (self.widths.len() > 2 && self.some_known || has_lone_node && self.all_known)
    }

    fn leave_doubt(&self) -> bool {
        let (table, rows, blanks) = (self.table, &self.table.sample, self.table.delimiter == BLANKS);
        let has_more_names = |row: &Row| row.words().skip(2).any(|cell| table.is_text(cell) && !cell.starts_with('{'));
        if self.possible && self.all_known {
            return self.lengths_vary() || table.width > 3 && rows.len() > 3;
        }
        if blanks && rows.len() < 6 && rows.iter().filter(|row| has_more_names(row)).count() > 1 {
            return self.lengths_vary();
        }
        // Empty cells at the ends of rows do not make a delimited table ragged.
        let ragged = self.widths.len() > 1 && (blanks || self.inner.iter().any(|row| row.cells.len() != table.width));
        ragged && (self.widths.len() > 3 || (self.possible || blanks) && self.inner.iter().any(has_more_names))
    }
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    Ok(vec![from_table(&Table::new(source)?)?])
}

pub fn from_table(table: &Table) -> Result<Builder> {
    let mut builder = match multiline::fits(table) {
        true => multiline::read(table)?,
        false => Headed::find(table).map_or_else(|| read_rows(table), |list| list.read())?,
    };
    builder.order_by_number();
    builder.note_lookalikes();
    Ok(builder)
}

/// A list in which one delimiter parts all the nodes of a row.
fn read_rows(table: &Table) -> Result<Builder> {
    let mut builder = Builder::new(table.source.options);
    builder.note(table.described("adjacency list"));
    let header = table.source.options.header.unwrap_or_else(|| has_survey_header(table));
    if header {
        builder.note("the first row is a header");
    }
    table.visit(usize::from(header), |row| {
        let mut cells = row.words();
        let node = builder.node(cells.next().unwrap_or_default());
        // R fills short rows with `NA`, which it leaves bare among quoted names or numbers.
        let fills = header && (row.is_quoted(0) || is_whole(row.cell(0)));
        for id in cells.filter(|&id| !(fills && id == "NA")) {
            let neighbor = builder.node(id);
            builder.edge([node, neighbor], None);
        }
        Ok(())
    })?;
    Ok(builder)
}
