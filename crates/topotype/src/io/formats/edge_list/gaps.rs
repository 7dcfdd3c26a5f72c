//! Ends that are missing, as in R's `"Gus",NA` for a node without edges.

use crate::io::table::Table;
use crate::io::table::heading::Heading;
use crate::io::table::numbers::{is_missing, is_whole};
use crate::io::table::rows::Row;

/// How a table says that a row has no second node.
#[derive(Clone, Copy)]
pub struct Gaps {
    ends: [usize; 2],
    /// Whether a bare `NA`, `NULL` or `-` is no node.
    marked: bool,
    /// Whether one in quotes is no node either.
    even_quoted: bool,
    /// Whether the second end may be left empty. A first that is empty may mean "as above", and is a fault.
    empty: bool,
}

impl Gaps {
    pub fn of(table: &Table, heading: &Heading, ends: [usize; 2]) -> Self {
        let body = &table.sample[heading.body..];
        let stands_out = |row: &Row, at| is_missing(row.cell(at)) || row.is_quoted(at) || is_whole(row.cell(at));
        let among_unlike = body.iter().all(|row| ends.iter().all(|&at| stands_out(row, at)));
        // Or else the mark is only ever a second end, of nodes that have no other row.
        let is_only_row = |row: &Row| body.iter().filter(|other| other.cell(ends[0]) == row.cell(ends[0])).count() == 1;
        let marks = || body.iter().filter(|row| is_mark(row, ends[1]));
        let for_lone_nodes =
            marks().count() > 1 && marks().all(is_only_row) && !body.iter().any(|row| is_mark(row, ends[0]));
        let (is_literal, empty) = (super::is_snap(table), !heading.names.is_empty());
        let even_quoted = for_lone_nodes && marks().all(|row| row.is_quoted(ends[1]));
        Self { ends, marked: (among_unlike || for_lone_nodes) && !is_literal, even_quoted, empty }
    }

    /// Whether the first (0) or second (1) end of a row is no node.
    #[inline]
    pub fn is_gap(&self, row: &Row, end: usize) -> bool {
        let at = self.ends[end];
        match row.cells.get(at) {
            Some(cell) if cell.is_empty() => self.empty && end == 1 && !row.unfinished,
            _ => self.marked && is_mark(row, at) && (self.even_quoted || !row.is_quoted(at)),
        }
    }
}

#[inline]
fn is_mark(row: &Row, at: usize) -> bool {
    let cell = row.cell(at);
    !matches!(cell.as_bytes(), [] | [b'#' | b'0'..=b'9', ..]) && is_missing(cell)
}
