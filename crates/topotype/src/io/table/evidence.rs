//! What rows from all over a table show of each column: whether it holds ids, measures, times or row numbers.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::Table;
use super::numbers::{is_date, is_missing};
use super::rows::Row;

/// The ends are looked for in so many columns.
const MAX_COLUMNS: usize = 24;
/// Fewer rows than this show a pattern too easily by chance.
pub const FEW_ROWS: usize = 8;
/// Seconds since 1970, from 1990 to 2040.
const UNIX_TIMES: [f64; 2] = [6.3e8, 2.2e9];
/// The least step between a clock's readings that ids would not keep by chance. Contact sensors tick every 20 s.
const CLOCK_STEP: u64 = 5;

/// What most of a column's cells are.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Names,
    Whole,
    /// Numbers, some of them fractions.
    Measures,
}

/// Some rows of a table, by column.
pub struct Evidence<'r> {
    pub columns: Vec<Column<'r>>,
    pub rows: usize,
    /// Whether these are all the table's rows.
    pub complete: bool,
}

impl<'r> Evidence<'r> {
    pub fn new(table: &Table, rows: &'r [Row], complete: bool) -> Self {
        let columns = (0..table.width.clamp(2, MAX_COLUMNS)).map(|at| Column::new(table, rows, at)).collect();
        Self { columns, rows: rows.len(), complete }
    }
}

/// One column's cells, and the signs that they give.
pub struct Column<'r> {
    /// None where a value is missing.
    pub cells: Vec<Option<&'r str>>,
    /// How often each value occurs.
    pub counts: HashMap<&'r str, usize, RandomState>,
    pub kind: Kind,
    /// The cells that are numbers, in order.
    pub numbers: Vec<f64>,
    /// The least and the greatest of those.
    pub range: [f64; 2],
}

impl<'r> Column<'r> {
    pub fn new(table: &Table, rows: &'r [Row], at: usize) -> Self {
        let cells: Vec<_> = rows.iter().map(|row| Some(row.cell(at)).filter(|cell| !is_missing(cell))).collect();
        let mut counts = HashMap::default();
        cells.iter().flatten().for_each(|&cell| *counts.entry(cell).or_default() += 1);
        let numbers: Vec<f64> = cells.iter().flatten().filter_map(|cell| table.decimal.number(cell)).collect();
        let kind = match numbers.iter().any(|number| number.fract() != 0.0) {
            _ if 2 * numbers.len() < cells.iter().flatten().count() => Kind::Names,
            true => Kind::Measures,
            false => Kind::Whole,
        };
        let widened = |[least, most]: [f64; 2], &number: &f64| [least.min(number), most.max(number)];
        let range = numbers.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widened);
        Self { cells, counts, kind, numbers, range }
    }

    /// How many distinct values there are.
    pub fn variety(&self) -> usize {
        self.counts.len()
    }

    pub fn zeros(&self) -> usize {
        self.numbers.iter().filter(|&&number| number == 0.0).count()
    }

    pub fn is_mostly_missing(&self) -> bool {
        2 * self.cells.iter().flatten().count() < self.cells.len()
    }

    /// Whether each row has a value of its own, as a record's id does.
    pub fn is_unique(&self) -> bool {
        self.cells.len() >= FEW_ROWS && self.variety() == self.cells.len()
    }

    /// Whether it may number the rows, perhaps with gaps.
    pub fn is_counter(&self) -> bool {
        self.kind == Kind::Whole && self.is_unique() && self.numbers.is_sorted()
    }

    /// Whether it holds nearly every number from 0 or 1 to its greatest.
    pub fn is_numbering(&self) -> bool {
        let [least, most] = self.range;
        self.kind == Kind::Whole && (0.0..=1.0).contains(&least) && self.variety() as f64 >= 0.9 * most
    }

    /// Whether all values could be dates, years, or seconds or milliseconds since 1970.
    pub fn holds_times(&self) -> bool {
        let spans = [[1900.0, 2100.0], UNIX_TIMES, UNIX_TIMES.map(|seconds| 1000.0 * seconds)];
        match self.kind {
            Kind::Names => self.counts.keys().all(|cell| is_date(cell)),
            _ => spans.iter().any(|span| span[0] <= self.range[0] && self.range[1] <= span[1]),
        }
    }

    /// Whether it holds dates, or numbers that never fall and are times or rise in even steps.
    pub fn is_clock(&self) -> bool {
        if self.kind == Kind::Names {
            return self.holds_times();
        }
        let step = self.numbers.windows(2).map(|pair| (pair[1] - pair[0]) as u64).fold(0, common_divisor);
        let ticks = self.variety() >= FEW_ROWS && step >= CLOCK_STEP;
        self.numbers.is_sorted() && (ticks || self.holds_times())
    }

    /// The share of its numbers that lie within the range of another column's.
    pub fn share_within(&self, other: &Self) -> f64 {
        let within = self.numbers.iter().filter(|number| (other.range[0]..=other.range[1]).contains(number));
        within.count() as f64 / self.numbers.len().max(1) as f64
    }
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
