//! Matrices in text: square or two-mode, with or without labels.

use crate::base::text::counted;
use crate::graph::Labels;
use crate::io::builder::Builder;
use crate::io::grid::Grid;
use crate::io::ids::Ids;
use crate::io::source::{Source, quoted};
use crate::io::table::Table;
use crate::io::table::layout::Layout;
use crate::io::table::names::is_margin;
use crate::io::table::numbers::is_missing;
use crate::io::{limits, malformed};
use crate::{Result, refuse};

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let table = Table::new(source)?;
    let layout = Layout::square(&table).or_else(|| Layout::other(&table)).unwrap_or_else(|| Layout::assumed(&table));
    Ok(vec![from_table(&table, layout)?])
}

pub fn from_table(table: &Table, layout: Layout) -> Result<Builder> {
    let (source, skip) = (table.source, layout.labels);
    let widest = layout.body(table).iter().map(|row| row.filled().len().saturating_sub(skip)).max().unwrap_or(0);
    let width = layout.header.as_ref().map_or(widest, Vec::len);
    let name = |column: usize| layout.header.as_ref().map(|header| header[column].as_str());
    // pandas calls both totals of a cross-table `All`.
    let by_pandas = width.checked_sub(1).and_then(name) == Some("All")
        && layout.body(table).iter().all(|row| row.cell(0) != "All" || table.is_last(row));
    let is_margin = |label: &str| is_margin(label) || by_pandas && label == "All";
    let is_kept = |&column: &usize| !((column == 0 || column + 1 == width) && name(column).is_some_and(is_margin));
    let kept: Vec<usize> = (0..width).filter(is_kept).collect();
    let mut margins: Vec<String> = (0..width).filter(|at| !is_kept(at)).filter_map(name).map(String::from).collect();
    let (mut labels, mut cells, mut height, mut blanks) = (Ids::default(), Vec::new(), 0, 0);
    let mut triangular = true;
    table.visit(layout.first_row(), |row| {
        let label = layout.label(row);
        if is_margin(&label) && (height == 0 || height > 1 && table.is_last(row)) {
            margins.push(label.into_owned());
            return Ok(());
        }
        if skip > 0 && row.cells.iter().all(|cell| is_missing(cell)) && label.trim().is_empty() {
            return Ok(());
        }
        let given = row.cells.len().saturating_sub(skip);
        triangular &= given == height || given == height + 1;
        if row.filled().len() > skip + width || (given < width && !triangular) {
            malformed!(
                source,
                row.place,
                "the row has {}, but the matrix has {width} columns",
                counted(given, "value")
            );
        }
        if skip > 0 && labels.number(&label) as usize != height {
            malformed!(source, row.place, "two rows are labelled {label:?}");
        }
        if cells.len() > limits::implied(source.text.len()) {
            malformed!(source, row.place, "the matrix has far more cells than the file spells out");
        }
        for &column in &kept {
            let cell = row.cell(layout.place(column));
            blanks += usize::from(cell.is_empty());
            let Some(value) = table.matrix_cell(cell) else {
                let named = name(column).map(|name| format!(" ({name:?})")).unwrap_or_default();
                let column = layout.place(column) + 1;
                malformed!(
                    source,
                    row.place,
                    "{cell:?} is not a number, in column {column}{named}; mend or empty the cell"
                )
            };
            cells.push(value);
        }
        height += 1;
        Ok(())
    })?;
    if cells.is_empty() {
        refuse!("it holds no matrix");
    }
    let rows = (skip > 0).then(|| labels.into_labels());
    let columns = layout.header.as_ref().map(|header| Labels::from_iter(kept.iter().map(|&column| &header[column])));
    let grid = Grid { cells, height, width: kept.len(), rows, columns };
    let mut builder = grid.build(source.options, blanks > 0)?;
    builder.note_first(table.described("matrix"));
    builder.note_titles(layout.titles);
    if skip > 1 {
        builder.note(format!("{skip} columns of labels"));
    }
    margins.dedup();
    if !margins.is_empty() {
        builder.note(format!("skipped the totals ({})", quoted(margins)));
    }
    Ok(builder)
}
