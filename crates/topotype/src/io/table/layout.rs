//! Telling a matrix from a table of ties, and finding its labels.

use std::collections::HashSet;

use super::Table;
use super::heading::is_numbered;
use super::names::{end_columns, is_same, weight_column};
use super::numbers::is_whole;
use super::rows::Row;
use crate::io::ids::Ids;

/// Where a matrix's labels are.
pub struct Layout {
    /// How many rows of title stand above it.
    pub titles: usize,
    /// The columns' labels, if a header gives them.
    pub header: Option<Vec<String>>,
    /// Whether each row starts with its label.
    pub labelled: bool,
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

    /// The first row of cells in the sample.
    pub fn first_row(&self) -> usize {
        self.titles + usize::from(self.header.is_some())
    }

    /// The sample's rows of cells.
    pub fn body<'t, 'a>(&self, table: &'t Table<'a>) -> &'t [Row<'a>] {
        table.sample.get(self.first_row()..).unwrap_or_default()
    }

    /// A matrix whose header shows it to be square, which is surer than any sign of a table of ties.
    pub fn square(table: &Table) -> Option<Self> {
        if table.source.options.header == Some(false) {
            return None;
        }
        let labelled = Some(Self::new(table, true, true)).filter(|layout| layout.repeats_its_header(table));
        labelled.or_else(|| {
            // R calls the columns of a matrix and of a table of ties alike `V1`, `V2` and so on.
            let layout = Self::new(table, true, false);
            let by_r = layout.header.as_ref()?.iter().zip(1..).all(|(name, number)| *name == format!("V{number}"));
            (by_r && layout.is_plausible(table)).then_some(layout)
        })
    }

    /// A matrix with other labels on its rows than on its columns, or with some or all labels left out.
    pub fn other(table: &Table) -> Option<Self> {
        let konect = table.preamble.first().is_some_and(|line| line.contains("weighted"));
        if konect || table.width <= 2 {
            return None;
        }
        [(true, true), (false, false), (true, false), (false, true)]
            .into_iter()
            .filter(|&(header, _)| table.source.options.header.is_none_or(|asked| asked == header))
            .map(|(header, labelled)| Self::new(table, header, labelled))
            .find(|layout| layout.is_plausible(table))
    }

    /// For a table that the user says is a matrix: the labels are wherever there is text.
    pub fn assumed(table: &Table) -> Self {
        let is_label = |cell: &str| cell.is_empty() || table.matrix_cell(cell).is_none();
        let first = table.sample.get(Self::new(table, false, false).titles);
        let cornered = first.is_some_and(|row| row.cell(0).is_empty());
        let header = cornered || first.is_some_and(|row| row.words().skip(1).any(is_label));
        let labelled = cornered || table.sample.last().is_some_and(|row| is_label(row.cell(0)));
        Self::new(table, table.source.options.header.unwrap_or(header), labelled)
    }

    /// Whether the rows bear the labels of the columns.
    fn repeats_its_header(&self, table: &Table) -> bool {
        let body = self.body(table);
        let (Some(header), Some(widest)) = (&self.header, body.iter().map(|row| row.cells.len()).max()) else {
            return false;
        };
        let known: Ids = header.iter().collect();
        let in_order = body.iter().zip(header).all(|(row, column)| is_same(row.cell(0), column));
        let same_labels =
            body.len() <= header.len() && (in_order || body.iter().all(|row| known.find(row.cell(0)).is_some()));
        if !same_labels || header.len() < 2 || known.len() < header.len() {
            return false;
        }
        let top = &table.sample[self.titles];
        let (empty_corner, many_in_order) = (top.cell(0).is_empty(), in_order && body.len() > 2);
        let top_is_numbers = !empty_corner && top.words().all(|cell| !table.is_text(cell)) || has_fraction(table, top);
        let lacks_corner = many_in_order && top.filled().len() + 1 == table.width;
        let wide_enough = widest > body.len() && (body.len() > 1 || empty_corner);
        let regular = empty_corner || in_order || body.iter().all(|row| row.cells.len() == widest);
        // With labels as plain as these, a cell that is no number is a fault to report.
        let evident = many_in_order && empty_corner;
        wide_enough && regular && (!top_is_numbers || lacks_corner) && (evident || Cells::of(table, self).is_some())
    }

    /// Whether this reading gives a matrix, and not a table of ties that happens to hold numbers.
    fn is_plausible(&self, table: &Table) -> bool {
        let Some(cells) = Cells::of(table, self) else { return false };
        match (&self.header, self.labelled) {
            (Some(header), true) => cells.fit_two_modes(header),
            (Some(header), false) => cells.are_even() && cells.are_square() && names_nodes(table, header),
            (None, true) => cells.are_even() && cells.are_square() && cells.have_named_rows(),
            (None, false) => cells.are_even() && cells.fit_without_labels(),
        }
    }
}

/// Whether a row holds a fraction, as a row of labels would not.
fn has_fraction(table: &Table, row: &Row) -> bool {
    row.words().all(|cell| table.is_number(cell)) && row.words().any(|cell| table.is_fraction(cell))
}

/// Whether a header is all names, or counts from 0 or 1.
fn names_nodes(table: &Table, header: &[String]) -> bool {
    let counts = |first: usize| header.iter().zip(first..).all(|(name, number)| *name == number.to_string());
    let is_named = header.iter().any(|name| table.is_text(name)) && !header.iter().any(|name| table.is_number(name));
    counts(0) || counts(1) || is_named && !header.contains(&String::new())
}

/// The sample's values under one layout, and the signs that they give.
struct Cells<'t> {
    table: &'t Table<'t>,
    layout: &'t Layout,
    body: &'t [Row<'t>],
    rows: Vec<Vec<f64>>,
    columns: usize,
}

impl<'t> Cells<'t> {
    /// None unless there are cells, all hold values, and the rows' labels are distinct.
    fn of(table: &'t Table<'t>, layout: &'t Layout) -> Option<Self> {
        let (body, mut labels) = (layout.body(table), HashSet::new());
        if layout.labelled && !body.iter().all(|row| labels.insert(row.cell(0))) {
            return None;
        }
        let skip = usize::from(layout.labelled);
        let values = |row: &Row| row.filled().iter().skip(skip).map(|cell| table.matrix_cell(cell)).collect();
        let rows: Vec<Vec<f64>> = body.iter().map(values).collect::<Option<_>>()?;
        let columns = layout.header.as_ref().map_or(rows.first()?.len(), Vec::len);
        Some(Self { table, layout, body, rows, columns })
    }

    /// The values that are neither zero nor missing.
    fn ties(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().flatten().copied().filter(|&cell| cell != 0.0 && !cell.is_nan())
    }

    fn are_binary(&self) -> bool {
        self.ties().all(|cell| cell == 1.0)
    }

    /// Whether a quarter or more are no tie.
    fn are_sparse(&self) -> bool {
        4 * self.ties().count() <= 3 * self.rows.len() * self.columns
    }

    /// Whether the rows are of one length, but for the last, which may be cut short.
    fn are_even(&self) -> bool {
        self.body.iter().rev().skip(1).all(|row| row.cells.len() == self.body[0].cells.len())
    }

    fn have_named_rows(&self) -> bool {
        self.body.iter().all(|row| self.table.is_text(row.cell(0)))
    }

    /// Whether the first two columns, taken for a tie's ends, would be fractions or mostly loops.
    fn cannot_be_ids(&self) -> bool {
        let ends = || self.rows.iter().flat_map(|row| row.iter().take(2 - usize::from(self.layout.labelled)));
        self.are_binary()
            || ends().any(|cell| cell.fract() != 0.0 && !cell.is_nan())
            || 2 * ends().filter(|&&cell| cell == 0.0).count() > ends().count() + 1
    }

    fn have_constant_diagonal(&self) -> bool {
        let is_as_first = |cell: &f64| cell.total_cmp(&self.rows[0][0]).is_eq();
        self.rows.iter().enumerate().all(|(index, row)| row.get(index).is_some_and(is_as_first))
    }

    fn have_height(&self, rows: usize) -> bool {
        self.table.count_rows(self.layout.first_row(), rows + 1) == rows
    }

    /// Whether there are as many rows as columns. The fewer they are, the likelier by chance, and the more must agree.
    fn are_square(&self) -> bool {
        self.have_height(self.columns)
            && match self.columns {
                ..=2 => false,
                3 => self.are_binary() || self.cannot_be_ids() && self.have_constant_diagonal(),
                4 | 5 => self.cannot_be_ids() || self.have_constant_diagonal(),
                _ => true,
            }
    }

    /// Whether labels on both sides, which differ, belong to a matrix.
    fn fit_two_modes(&self, header: &[String]) -> bool {
        let (table, top) = (self.table, &self.table.sample[self.layout.titles]);
        let of_ties = weight_column(header).is_some() || end_columns(header).is_some();
        if self.columns < 2 || of_ties || has_fraction(table, top) {
            return false;
        }
        let starts_with_name = table.is_text(top.cell(0)) && self.are_even();
        let no_corner =
            top.cell(0).is_empty() || starts_with_name && top.filled().len() + 1 == self.body[0].cells.len();
        let named_cells = (self.have_named_rows() && self.columns > 2 || self.are_binary())
            && (self.are_sparse() || self.cannot_be_ids());
        let named_columns = header.iter().any(|name| table.is_text(name))
            || self.columns > 3 && header.iter().collect::<HashSet<_>>().len() == self.columns;
        no_corner && !self.follow_an_index() || starts_with_name && named_cells && named_columns
    }

    /// Whether the rows' labels only number the rows of a table of ties, as those of pandas and R do.
    fn follow_an_index(&self) -> bool {
        let like_index = match self.columns {
            ..5 => self.body.iter().all(|row| is_whole(row.cell(0))),
            _ => is_numbered(self.table, self.layout.first_row()) && !self.are_sparse(),
        };
        like_index && !self.cannot_be_ids() && !self.are_square()
    }

    fn fit_without_labels(&self) -> bool {
        let counts_up = self.rows[0].iter().zip(0..).all(|(&cell, index)| cell == f64::from(index) + self.rows[0][0]);
        let first_is_header = counts_up && self.have_height(self.columns + 1);
        let wide = self.columns > 5 || self.columns > 3 && self.are_binary();
        let oblong = wide && self.rows.len() > 2 && self.cannot_be_ids();
        !first_is_header && (self.are_square() || oblong || self.table.source.options.two_mode && self.are_binary())
    }
}
