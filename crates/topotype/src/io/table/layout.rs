//! Telling a matrix from a table of edges, and finding its labels.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::Table;
use super::heading::is_numbered;
use super::names::{end_columns, is_positional, is_same, is_total, weight_column};
use super::numbers::is_whole;
use super::rows::{Row, overlap, starts_with_error};
use crate::io::ids::Ids;

/// The most columns of labels, such as a number, a genus and a species.
const MAX_LABELS: usize = 3;
/// A block of numbers may hold so many cells of text and still be a matrix, in which they are faults to report.
const MAX_STRAYS: usize = 2;

/// Where a matrix's labels are.
pub struct Layout {
    /// How many rows of title stand above it.
    pub titles: usize,
    /// The columns' labels, if a header gives them.
    pub header: Option<Vec<String>>,
    /// How many columns of labels there are. They come first, unless there is just one.
    pub labels: usize,
    /// Those of them that name a row.
    key: Range<usize>,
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
        Self { titles, header, labels: usize::from(labelled), key: 0..usize::from(labelled) }
    }

    /// A row's label.
    pub fn label<'r>(&self, row: &'r Row) -> Cow<'r, str> {
        match self.key.len() {
            1 => row.cell(self.key.start).into(),
            _ => self.key.clone().map(|column| row.cell(column)).collect::<Vec<_>>().join(" ").into(),
        }
    }

    /// The table's column that holds this column of the matrix.
    pub fn place(&self, column: usize) -> usize {
        if self.labels == 1 && column < self.key.start { column } else { column + self.labels }
    }

    /// The first row of cells in the sample.
    pub fn first_row(&self) -> usize {
        self.titles + usize::from(self.header.is_some())
    }

    /// The sample's rows of cells.
    pub fn body<'t, 'a>(&self, table: &'t Table<'a>) -> &'t [Row<'a>] {
        table.sample.get(self.first_row()..).unwrap_or_default()
    }

    /// A matrix whose header shows it to be square, which is surer than any sign of a table of edges.
    pub fn square(table: &Table) -> Option<Self> {
        if table.source.options.header == Some(false) {
            return None;
        }
        let labelled = Some(Self::new(table, true, true)).filter(|layout| layout.repeats_its_header(table));
        labelled
            .or_else(|| Self::with_moved_labels(table))
            .or_else(|| Self::with_label_rows(table))
            .or_else(|| Self::with_label_columns(table, false))
    }

    /// A square matrix whose rows' labels are in a later column, where pandas and R put one that is added.
    fn with_moved_labels(table: &Table) -> Option<Self> {
        let unlabelled = Self::new(table, true, false);
        let (mut header, body) = (unlabelled.header.clone()?, unlabelled.body(table));
        let known: Ids = header.iter().collect();
        let names_the_others = |&column: &usize| {
            let mut named = HashSet::from([known.find(&header[column])]);
            body.iter().map(|row| known.find(row.cell(column))).all(|node| node.is_some() && named.insert(node))
        };
        let column = (1..header.len()).filter(|&column| !table.is_number(&header[column])).find(names_the_others)?;
        header.remove(column);
        let is_square = body.len() > 2 && table.count_rows(unlabelled.first_row(), header.len() + 1) == header.len();
        let holds_values =
            |row: &Row| (0..=header.len()).all(|at| at == column || table.matrix_cell(row.cell(at)).is_some());
        (is_square && holds_values(&body[0])).then_some(Self {
            header: Some(header),
            labels: 1,
            key: column..column + 1,
            ..unlabelled
        })
    }

    /// A matrix whose columns have rows of names above a row of numbers, as in the Interaction Web DataBase.
    fn with_label_rows(table: &Table) -> Option<Self> {
        let titles =
            table.sample.iter().take(MAX_LABELS).position(|row| !row.cell(0).is_empty()).filter(|&rows| rows > 0)?;
        let (above, numbers) = (&table.sample[..titles], table.sample[titles].filled());
        let labels = numbers.iter().position(|cell| cell == "1").filter(|at| (2..=MAX_LABELS).contains(at))?;
        let counts = numbers[labels..].iter().zip(1..).all(|(cell, number)| cell.parse() == Ok(number));
        let name = |column| above.iter().map(|row| row.cell(column)).collect::<Vec<_>>().join(" ");
        let header: Vec<String> = (labels..numbers.len()).map(name).collect();
        let key = 0..labels - usize::from(is_whole(table.sample.get(titles + 1)?.cell(labels - 1)));
        let layout = Self { titles, header: Some(header), labels, key };
        (counts && numbers.len() > labels + 3 && Cells::of(table, &layout).is_some()).then_some(layout)
    }

    /// A matrix whose rows have several labels, such as an id and a name. With `assumed` it needs no further signs.
    fn with_label_columns(table: &Table, assumed: bool) -> Option<Self> {
        let titles = Self::new(table, false, false).titles;
        let (top, body) = table.sample.get(titles..)?.split_first()?;
        let is_label =
            |column| 2 * body.iter().filter(|row| table.matrix_cell(row.cell(column)).is_none()).count() > body.len();
        let corner = top.cells.iter().take_while(|cell| cell.is_empty()).count();
        let labels = corner.max((0..MAX_LABELS).rposition(is_label)? + 1);
        let header: Vec<String> = top.filled().get(labels..)?.iter().map(|cell| cell.to_string()).collect();
        if !(2..=MAX_LABELS).contains(&labels) || header.len() < 3 || body.len() < 3 {
            return None;
        }
        let known: Ids = header.iter().collect();
        let is_distinct =
            |&column: &usize| body.iter().map(|row| row.cell(column)).collect::<HashSet<_>>().len() == body.len();
        let repeats = |&column: &usize| {
            // A label that is misspelt is a fault to report, and must not make two modes.
            let alike = body.iter().zip(&header).filter(|(row, name)| is_same(row.cell(column), name)).count();
            let in_order = 4 * alike >= 3 * body.len();
            body.len() <= header.len() && (in_order || body.iter().all(|row| known.find(row.cell(column)).is_some()))
        };
        let repeated = (0..labels).filter(is_distinct).find(repeats);
        let named = || (0..labels).rev().filter(is_distinct).find(|&column| is_label(column));
        let key = repeated.or_else(named).map_or(0..labels, |column| column..column + 1);
        let layout = Self { titles, header: Some(header), labels, key };
        let is_evident = |cells: Cells| {
            let labels_nodes = cells.columns > 5
                && cells.are_sparse()
                && layout.key.len() == 1
                && known.len() == cells.columns
                && overlap(body, labels - 2, labels - 1) == 0.0;
            repeated.is_some() || corner == labels || labels_nodes && end_columns(&top.cells).is_none()
        };
        (assumed || Cells::of(table, &layout).is_some_and(is_evident)).then_some(layout)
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
        if let Some(layout) =
            Self::with_label_columns(table, true).filter(|_| table.source.options.header != Some(false))
        {
            return layout;
        }
        let is_label = |cell: &str| cell.is_empty() || table.matrix_cell(cell).is_none() && !starts_with_error(cell);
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

    /// Whether this reading gives a matrix, and not a table of edges that happens to hold numbers.
    fn is_plausible(&self, table: &Table) -> bool {
        let Some(cells) = Cells::of(table, self) else { return false };
        match (&self.header, self.labels > 0) {
            (Some(header), true) => cells.fit_two_modes(header),
            (Some(header), false) => {
                cells.are_even() && (cells.are_square() || cells.are_oblong()) && names_nodes(table, header)
            }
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
        if layout.labels > 0 && !body.iter().all(|row| labels.insert(layout.label(row))) {
            return None;
        }
        // Text in the first row or column may be labels that this layout overlooks.
        let mut strays = if body.len() > 4 && table.width > 5 { MAX_STRAYS } else { 0 };
        let mut value = |cell: &str, is_inner: bool| {
            table.matrix_cell(cell).or_else(|| {
                strays = if starts_with_error(cell) { strays } else { strays.checked_sub(1).filter(|_| is_inner)? };
                Some(f64::NAN)
            })
        };
        let values = |(index, row): (usize, &Row)| {
            let cells = row.filled().iter().enumerate().skip(layout.labels);
            cells.map(|(column, cell)| value(cell, column > 0 && layout.first_row() + index > layout.titles)).collect()
        };
        let rows: Vec<Vec<f64>> = body.iter().enumerate().map(values).collect::<Option<_>>()?;
        let columns = layout.header.as_ref().map_or(rows.first()?.len(), Vec::len);
        Some(Self { table, layout, body, rows, columns })
    }

    /// The values that are neither zero nor missing.
    fn edges(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().flatten().copied().filter(|&cell| cell != 0.0 && !cell.is_nan())
    }

    fn are_binary(&self) -> bool {
        self.edges().all(|cell| cell == 1.0)
    }

    /// Whether a quarter or more are no edge.
    fn are_sparse(&self) -> bool {
        4 * self.edges().count() <= 3 * self.rows.len() * self.columns
    }

    /// Whether the rows are of one length, but for the last, which may be cut short.
    fn are_even(&self) -> bool {
        self.body.iter().rev().skip(1).all(|row| row.cells.len() == self.body[0].cells.len())
    }

    fn have_named_rows(&self) -> bool {
        self.body.iter().all(|row| self.table.is_text(row.cell(0)))
    }

    /// Whether the first two columns, taken for an edge's ends, would be fractions or mostly loops.
    fn cannot_be_ids(&self) -> bool {
        let ends = || self.rows.iter().flat_map(|row| row.iter().take(2usize.saturating_sub(self.layout.labels)));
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
        let of_edges = weight_column(header).is_some() || end_columns(header).is_some() && !is_positional(header);
        if self.columns < 2 || of_edges || has_fraction(table, top) {
            return false;
        }
        let starts_with_name = table.is_text(top.cell(0)) && self.are_even();
        let no_corner =
            top.cell(0).is_empty() || starts_with_name && top.filled().len() + 1 == self.body[0].cells.len();
        let named_cells = (self.have_named_rows() && self.columns > 2 || self.are_binary())
            && (self.are_sparse() || self.cannot_be_ids());
        let named_columns = header.iter().any(|name| table.is_text(name))
            || self.columns > 3 && header.iter().collect::<HashSet<_>>().len() == self.columns;
        let is_summed = [header.last().map(String::as_str), self.body.last().map(|row| row.cell(0))]
            .into_iter()
            .all(|label| label.is_some_and(|label| label == "All" || is_total(label)));
        no_corner && !self.follow_an_index() || starts_with_name && (named_cells || is_summed) && named_columns
    }

    /// Whether the rows' labels only number the rows of a table of edges, as those of pandas and R do.
    fn follow_an_index(&self) -> bool {
        let like_index = match self.columns {
            ..5 => self.body.iter().all(|row| is_whole(row.cell(0))),
            _ => is_numbered(self.table, self.layout.first_row()) && !self.are_sparse(),
        };
        like_index && !self.cannot_be_ids() && !self.are_square()
    }

    /// Whether cells without labels on their rows are a matrix, although it is not square.
    fn are_oblong(&self) -> bool {
        let wide = self.columns > 5 || self.columns > 3 && self.are_binary();
        wide && self.rows.len() > 2 && self.cannot_be_ids() && !self.start_with_a_clock()
    }

    /// Whether fractions in the first column are rising times, before two columns of ids.
    fn start_with_a_clock(&self) -> bool {
        let are_ids = |row: &Vec<f64>| row.iter().skip(1).take(2).all(|cell| cell.fract() == 0.0);
        let starts = || self.rows.iter().filter_map(|row| row.first());
        starts().is_sorted() && starts().any(|time| time.fract() > 0.0) && self.rows.iter().all(are_ids)
    }

    fn fit_without_labels(&self) -> bool {
        let counts_up = self.rows[0].iter().zip(0..).all(|(&cell, index)| cell == f64::from(index) + self.rows[0][0]);
        let first_is_header = counts_up && self.have_height(self.columns + 1);
        !first_is_header
            && (self.are_square() || self.are_oblong() || self.table.source.options.two_mode && self.are_binary())
    }
}
