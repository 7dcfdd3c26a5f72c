//! Matrices in text: square or two-mode, with or without labels.

use std::collections::HashSet;

use crate::base::text::counted;
use crate::graph::Labels;
use crate::io::builder::Builder;
use crate::io::grid::Grid;
use crate::io::ids::Ids;
use crate::io::source::Source;
use crate::io::table::Table;
use crate::io::table::heading::is_numbered;
use crate::io::table::names::{end_columns, is_same, is_total, weight_column};
use crate::io::table::numbers::{is_missing, is_whole};
use crate::io::table::rows::Row;
use crate::io::{limits, malformed};
use crate::{Result, refuse};

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let table = Table::new(source)?;
    let layout = Layout::square(&table).or_else(|| Layout::other(&table)).unwrap_or_else(|| Layout::assumed(&table));
    Ok(vec![layout.read(&table)?])
}

/// Where a matrix's labels are.
pub struct Layout {
    titles: usize,
    /// The columns' labels, if a header gives them.
    header: Option<Vec<String>>,
    /// Whether each row starts with its label.
    labelled: bool,
}

/// A cell's value: NaN if missing, and none if it is other text.
fn value(table: &Table, cell: &str) -> Option<f64> {
    let among = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    match cell {
        "0" => Some(0.0),
        "" => Some(f64::NAN),
        _ => table.decimal.number(cell).or_else(|| match () {
            () if is_missing(cell) => Some(f64::NAN),
            () if among(&["true", "yes", "x"]) => Some(1.0),
            () => among(&["false", "no"]).then_some(0.0),
        }),
    }
}

/// Whether a row holds a fraction, as a row of labels would not.
fn has_fraction(table: &Table, row: &Row) -> bool {
    row.words().all(|cell| table.is_number(cell)) && row.words().any(|cell| table.is_fraction(cell))
}

impl Layout {
    fn new(table: &Table, header: bool, labelled: bool) -> Self {
        let is_title =
            |row: &&Row| row.words().nth(1).is_none() || row.cells.len() + 1 < table.width && row.cell(0).contains(' ');
        let titles = table.sample.iter().take_while(is_title).count() % table.sample.len().max(1);
        let header = table.sample.get(titles).filter(|_| header).map(|row| {
            // Without a corner cell, the header is one cell shorter than the rows.
            let widest = table.sample[titles + 1..].iter().map(|row| row.filled().len()).max().unwrap_or(0);
            let corner = labelled && (row.cell(0).is_empty() || row.filled().len() >= widest);
            row.filled()[usize::from(corner)..].iter().map(|cell| cell.to_string()).collect()
        });
        Self { titles, header, labelled }
    }

    fn first_row(&self) -> usize {
        self.titles + usize::from(self.header.is_some())
    }

    fn body<'t, 'a>(&self, table: &'t Table<'a>) -> &'t [Row<'a>] {
        table.sample.get(self.first_row()..).unwrap_or_default()
    }

    /// The sample's values, if all its cells are such and its rows' labels are distinct.
    fn values(&self, table: &Table) -> Option<Vec<Vec<f64>>> {
        let (mut labels, skip) = (HashSet::new(), usize::from(self.labelled));
        let values = |row: &Row| row.filled().iter().skip(skip).map(|cell| value(table, cell)).collect();
        let rows =
            self.body(table).iter().map(|row| (!self.labelled || labels.insert(row.cell(0))).then(|| values(row))?);
        rows.collect::<Option<Vec<Vec<f64>>>>().filter(|rows| !rows.is_empty())
    }

    /// A matrix whose rows bear the labels of its columns.
    pub fn square(table: &Table) -> Option<Self> {
        let layout = Self::new(table, true, true);
        let (header, body) = (layout.header.as_ref()?, layout.body(table));
        let known: HashSet<&str> = header.iter().map(String::as_str).collect();
        let in_order = body.iter().zip(header).all(|(row, column)| is_same(row.cell(0), column));
        let matching = body.len() <= header.len() && (in_order || body.iter().all(|row| known.contains(row.cell(0))));
        // Numbers in a first row without an empty corner are data, unless they count the columns.
        let first = &table.sample[layout.titles];
        let numeric =
            !first.cell(0).is_empty() && first.words().all(|cell| !table.is_text(cell)) || has_fraction(table, first);
        let short = first.filled().len() + 1 == table.width && header.len() > 2 && in_order && body.len() > 2;
        let wanted = table.source.options.header != Some(false) && header.len() > 1 && known.len() == header.len();
        let widest = body.iter().map(|row| row.cells.len()).max()?;
        let full = widest > header.len().min(body.len()) && (body.len() > 1 || first.cell(0).is_empty());
        let even = body.iter().all(|row| row.cells.len() == widest) || first.cell(0).is_empty() || in_order;
        // With labels as plain as these, a cell that is no number is a fault to report.
        let evident = in_order && body.len() > 2 && first.cell(0).is_empty();
        (wanted && matching && full && even && (!numeric || short) && (evident || layout.values(table).is_some()))
            .then_some(layout)
    }

    /// A matrix with other labels on its rows than on its columns, or with some or all labels left out.
    pub fn other(table: &Table) -> Option<Self> {
        let konect = table.preamble.first().is_some_and(|line| line.contains("weighted"));
        let ways = [(true, true), (false, false), (true, false), (false, true)].into_iter();
        let ways = ways.filter(|way| {
            !konect && table.width > 2 && table.source.options.header.is_none_or(|header| header == way.0)
        });
        ways.map(|(header, labelled)| Self::new(table, header, labelled)).find(|layout| layout.is_plausible(table))
    }

    fn is_plausible(&self, table: &Table) -> bool {
        let Some(rows) = self.values(table) else { return false };
        let (first, body) = (&table.sample[self.titles], self.body(table));
        let columns = self.header.as_ref().map_or(rows[0].len(), Vec::len);
        let cells = || rows.iter().flatten().copied();
        let binary = cells().all(|cell| cell == 0.0 || cell == 1.0 || cell.is_nan());
        let sparse = 4 * cells().filter(|&cell| cell != 0.0 && !cell.is_nan()).count() <= 3 * rows.len() * columns;
        // As ids, the first cells of each row would be fractions, or mostly loops.
        let leading = || rows.iter().flat_map(|row| row.iter().take(2 - usize::from(self.labelled)));
        let no_ids = binary
            || leading().any(|cell| cell.fract() != 0.0 && !cell.is_nan())
            || 2 * leading().filter(|&&cell| cell == 0.0).count() > leading().count() + 1;
        let diagonal = rows
            .iter()
            .enumerate()
            .all(|(index, row)| row.get(index).is_some_and(|cell| cell.total_cmp(&rows[0][0]).is_eq()));
        let square = table.count_rows(self.first_row(), columns + 1) == columns && columns > 2;
        let square = square && (columns > 5 || binary || no_ids && columns > 3 || diagonal && (columns > 3 || no_ids));
        let even = body.iter().rev().skip(1).all(|row| row.cells.len() == body[0].cells.len());
        let wordy = |row: &Row| table.is_text(row.cell(0));
        match (&self.header, self.labelled) {
            (Some(header), true) => {
                let cornerless =
                    first.cell(0).is_empty() || first.filled().len() + 1 == body[0].cells.len() && wordy(first) && even;
                let edge_table = weight_column(header).is_some() || end_columns(header).is_some();
                let indexed = is_numbered(table, self.first_row()) && !no_ids && !square && (columns < 5 || !sparse);
                let named =
                    wordy(first) && even && (body.iter().all(wordy) && columns > 2 || binary) && (sparse || no_ids);
                let has_words = header.iter().any(|name| table.is_text(name))
                    || header.iter().collect::<HashSet<_>>().len() == columns && columns > 3;
                columns > 1
                    && !edge_table
                    && !has_fraction(table, first)
                    && (cornerless && !indexed || named && has_words)
            }
            (Some(header), false) => {
                let counts = header
                    .iter()
                    .enumerate()
                    .all(|(index, name)| is_whole(name) && name.parse() == Ok(index + usize::from(header[0] == "1")));
                even && square && (counts || header.iter().all(|name| table.is_text(name)))
            }
            (None, true) => even && square && body.iter().all(wordy),
            (None, false) => {
                let headed =
                    rows[0].iter().zip(0..).all(|(&cell, index)| cell == f64::from(index) + rows[0][0]) && !square;
                let headed = headed && table.count_rows(self.first_row(), columns + 2) == columns + 1;
                even && !headed
                    && (square
                        || columns > 3 && no_ids && rows.len() > 2 && (binary || columns > 5)
                        || table.source.options.two_mode && binary)
            }
        }
    }

    /// The labels are wherever there is text.
    fn assumed(table: &Table) -> Self {
        let is_label = |cell: &str| cell.is_empty() || value(table, cell).is_none();
        let first = table.sample.get(Self::new(table, false, false).titles);
        let cornered = first.is_some_and(|row| row.cell(0).is_empty());
        let header = cornered || first.is_some_and(|row| row.words().skip(1).any(is_label));
        let labelled = cornered || table.sample.last().is_some_and(|row| is_label(row.cell(0)));
        Self::new(table, table.source.options.header.unwrap_or(header), labelled)
    }

    pub fn read(self, table: &Table) -> Result<Builder> {
        let (source, skip) = (table.source, usize::from(self.labelled));
        let widest = self.body(table).iter().map(|row| row.filled().len() - skip).max().unwrap_or(0);
        let width = self.header.as_ref().map_or(widest, Vec::len);
        let summed = self.header.as_ref().and_then(|header| header.last()).is_some_and(|label| is_total(label));
        let (kept, mut totals) = (width - usize::from(summed), summed);
        let (mut labels, mut cells, mut height, mut blanks) = (Ids::default(), Vec::new(), 0, 0);
        let mut triangular = true;
        table.visit(self.first_row(), |row| {
            if self.labelled && height > 1 && is_total(row.cell(0)) && table.is_last(row) {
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
            if self.labelled && labels.number(row.cell(0)) as usize != height {
                malformed!(source, row.place, "two rows are labelled {:?}", row.cell(0));
            }
            if cells.len() > limits::implied(source.text.len()) {
                malformed!(source, row.place, "the matrix has far more cells than the file spells out");
            }
            for cell in (skip..skip + kept).map(|column| row.cell(column)) {
                blanks += usize::from(cell.is_empty());
                cells.push(
                    value(table, cell).ok_or_else(|| source.fault(row.place, format!("{cell:?} is not a number")))?,
                );
            }
            height += 1;
            Ok(())
        })?;
        if cells.is_empty() {
            refuse!("it holds no matrix");
        }
        let rows = self.labelled.then(|| labels.into_labels());
        let columns = self.header.map(|header| Labels::from_iter(&header[..kept]));
        let grid = Grid { cells, height, width: kept, rows, columns };
        let mut builder = grid.build(source.options, blanks > 0)?;
        builder.note_first(table.described("matrix"));
        builder.note_titles(self.titles);
        if totals {
            builder.note("skipped the totals");
        }
        Ok(builder)
    }
}
