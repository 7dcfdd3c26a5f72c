//! Matrices in text: square or two-mode, with or without labels.

use crate::base::text::counted;
use crate::graph::Labels;
use crate::io::builder::Builder;
use crate::io::grid::Grid;
use crate::io::ids::Ids;
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::layout::Layout;
use crate::io::table::names::is_total;
use crate::io::{limits, malformed};
use crate::{Result, refuse};

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let table = Table::new(source)?;
    let layout = Layout::square(&table).or_else(|| Layout::other(&table)).unwrap_or_else(|| Layout::assumed(&table));
    Ok(vec![from_table(&table, layout)?])
}

pub fn from_table(table: &Table, layout: Layout) -> Result<Builder> {
    let (source, skip) = (table.source, usize::from(layout.labelled));
    let widest = layout.body(table).iter().map(|row| row.filled().len() - skip).max().unwrap_or(0);
    let width = layout.header.as_ref().map_or(widest, Vec::len);
    let summed = layout.header.as_ref().and_then(|header| header.last()).is_some_and(|label| is_total(label));
    let (kept, mut totals) = (width - usize::from(summed), summed);
    let (mut labels, mut cells, mut height, mut blanks) = (Ids::default(), Vec::new(), 0, 0);
    let mut triangular = true;
    table.visit(layout.first_row(), |row| {
        if layout.labelled && height > 1 && is_total(row.cell(0)) && table.is_last(row) {
            totals = true;
            return Ok(());
        }
        let given = row.cells.len() - skip;
        triangular &= given == height || given == height + 1;
        if row.filled().len() - skip > width || (given < width && !triangular) {
            malformed!(
                source,
                row.place,
                "the row has {}, but the matrix has {width} columns",
                counted(given, "value")
            );
        }
        if layout.labelled && labels.number(row.cell(0)) as usize != height {
            malformed!(source, row.place, "two rows are labelled {:?}", row.cell(0));
        }
        if cells.len() > limits::implied(source.text.len()) {
            malformed!(source, row.place, "the matrix has far more cells than the file spells out");
        }
        for cell in (skip..skip + kept).map(|column| row.cell(column)) {
            blanks += usize::from(cell.is_empty());
            cells.push(
                table.matrix_cell(cell).ok_or_else(|| source.fault(row.place, format!("{cell:?} is not a number")))?,
            );
        }
        height += 1;
        Ok(())
    })?;
    if cells.is_empty() {
        refuse!("it holds no matrix");
    }
    let rows = layout.labelled.then(|| labels.into_labels());
    let columns = layout.header.map(|header| Labels::from_iter(&header[..kept]));
    let grid = Grid { cells, height, width: kept, rows, columns };
    let mut builder = grid.build(source.options, blanks > 0)?;
    builder.note_first(table.described("matrix"));
    builder.note_titles(layout.titles);
    if totals {
        builder.note("skipped the totals");
    }
    Ok(builder)
}
