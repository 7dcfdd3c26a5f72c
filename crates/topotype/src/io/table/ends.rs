//! Finding a tie's two ends in a table whose header does not name them.

use super::Table;
use super::heading::Heading;
use super::names::{is_index, squeezed, weight_column};
use super::rows::{Row, distinct, overlap};
use crate::io::source::quoted;
use crate::{Error, Result};

/// The first two columns after any index, unless others could as well be the ends.
pub fn unnamed_ends(table: &Table, heading: &Heading) -> Result<[usize; 2]> {
    let (names, body) = (&heading.names[..], &table.sample[heading.body..]);
    let sample = Sample { table, names, body };
    let used: Vec<usize> = (0..table.width).filter(|&at| body.iter().any(|row| !row.cell(at).is_empty())).collect();
    let indexes = used.windows(3).take_while(|columns| sample.is_index(columns[0], [columns[1], columns[2]])).count();
    let [from, to, ref rest @ ..] = used[indexes..] else { return Ok([0, 1]) };
    let weight = weight_column(names);
    let others: Vec<usize> = rest.iter().copied().filter(|&column| Some(column) != weight).collect();
    let ends = [from, to];
    let doubtful = Some(to) == weight
        || !rest.is_empty() && sample.holds_matrix_cells(ends)
        || sample.lists_nodes(ends)
        || sample.lies_on_its_side()
        || others.first().is_some_and(|&next| sample.comes_before_ends(from, [to, next]))
        || others.iter().take(100).any(|&column| sample.rivals(column, ends))
        || !names.is_empty() && !others.is_empty() && !sample.stand_out(ends, &others);
    if !doubtful {
        return Ok(ends);
    }
    Err(ask_for_ends(match body.first().filter(|_| names.is_empty()) {
        Some(row) => {
            let (line, cells) = (table.source.line(row.place), quoted(row.words()));
            format!("each row should hold one tie, and several columns of line {line} ({cells}) could be its ends")
        }
        None => {
            let names = quoted(names);
            format!("the columns are {names}, and none is clearly a tie's end (a matrix needs `--format matrix`)")
        }
    }))
}

/// The error for a table in which this was seen, and no two ends.
pub fn ask_for_ends(seen: String) -> Error {
    let message = format!("{seen}; name the two ends with `--source` and `--target`");
    Error::Ambiguous { message, options: vec!["source", "target"] }
}

/// A table's names and first rows of data.
struct Sample<'t> {
    table: &'t Table<'t>,
    names: &'t [String],
    body: &'t [Row<'t>],
}

impl Sample<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.body.iter().map(move |row| row.cell(column))
    }

    fn has_words(&self, column: usize) -> bool {
        self.cells(column).any(|cell| self.table.is_text(cell))
    }

    fn overlap(&self, [first, second]: [usize; 2]) -> f64 {
        overlap(self.body, first, second)
    }

    fn numbers(&self, column: usize) -> Option<Vec<u64>> {
        self.cells(column).map(|cell| cell.parse().ok()).collect()
    }

    /// Whether a column only tells the rows apart, given the `next` two.
    fn is_index(&self, column: usize, next: [usize; 2]) -> bool {
        let ascends = || self.numbers(column).is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b));
        match self.names.get(column).map(|name| squeezed(name)) {
            Some(name) if name.is_empty() || name.starts_with("unnamed") => true,
            Some(name) if is_index(&name) => ascends(),
            Some(name) if name != "id" && name != "x" => false,
            _ => ascends() && next.iter().all(|&column| self.has_words(column)) && self.overlap(next) > 0.0,
        }
    }

    /// Ids are not mostly zeros, nor a mixture of zeros and fractions; a matrix's cells are.
    fn holds_matrix_cells(&self, [from, to]: [usize; 2]) -> bool {
        let cells = || self.cells(from).chain(self.cells(to));
        let zeros = cells().filter(|&cell| self.table.decimal.number(cell) == Some(0.0)).count();
        zeros > self.body.len() + 1 || zeros > 0 && cells().any(|cell| self.table.is_fraction(cell))
    }

    /// Whether this is Gephi's table of nodes.
    fn lists_nodes(&self, ends: [usize; 2]) -> bool {
        self.names.iter().take(2).map(|name| squeezed(name)).eq(["id", "label"]) && self.overlap(ends) == 0.0
    }

    /// Whether a few long rows hold all the ties, as when an array is saved with a column for each.
    fn lies_on_its_side(&self) -> bool {
        self.names.is_empty() && self.body.len() <= 3 && self.table.width > 6
    }

    /// Whether a column may be a time, a tag or a row's number, with the ends in the `next` two.
    fn comes_before_ends(&self, column: usize, next: [usize; 2]) -> bool {
        let (rows, sizes) = (self.body.len(), |column| self.cells(column).map(str::len));
        let variety = |column| distinct(self.body, column).len();
        let is_time = !self.has_words(column) && sizes(column).min() > sizes(next[0]).max().map(|digits| digits + 2);
        let is_tag = rows > 5 && variety(column) == 1 && self.has_words(column) && !self.has_words(next[0]);
        let counts_rows = self
            .numbers(column)
            .is_some_and(|numbers| rows > 9 && numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)));
        // A tree lists each node once too, but the weight beside its parent is less varied than that.
        let is_row_number = counts_rows
            && next.iter().all(|&column| self.numbers(column).is_some() && variety(column) < rows)
            && variety(next[1]) > 3
            && 2 * variety(next[1]) > variety(next[0]);
        let stands_apart = (is_time || is_tag) && self.overlap([column, next[0]]) == 0.0;
        (stands_apart || is_row_number) && self.overlap(next) >= 0.5
    }

    /// Whether a column shares more names with one of the ends than they share with each other.
    fn rivals(&self, column: usize, ends: [usize; 2]) -> bool {
        self.has_words(column) && ends.iter().any(|&end| self.overlap([end, column]) > self.overlap(ends))
    }

    /// Whether two columns are full, and either share nodes or alone hold names.
    fn stand_out(&self, ends: [usize; 2], others: &[usize]) -> bool {
        let alone_hold_names =
            ends.iter().all(|&end| self.has_words(end)) && !others.iter().any(|&column| self.has_words(column));
        ends.iter().all(|&end| self.cells(end).all(|cell| !cell.is_empty()))
            && (self.overlap(ends) >= 0.2 || alone_hold_names)
    }
}
