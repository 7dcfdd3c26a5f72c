//! Tables as people save them: what edge lists, adjacency lists and matrices have in common.
//!
//! The first rows decide the delimiter, the comments, the header and the columns. Every row is then held to that.

mod candidate;
pub mod columns;
mod delimiter;
mod ends;
mod evidence;
pub mod heading;
pub mod layout;
pub mod names;
pub mod numbers;
pub mod plain;
pub mod rows;

use std::collections::BTreeMap;

use super::malformed;
use super::source::{Source, is_among};
use crate::Result;
use numbers::{Decimal, is_missing, is_whole};
use rows::{BLANKS, Row, Rows, is_marked, starts_with_error};

/// How many rows decide how a table is read.
pub const SAMPLE_ROWS: usize = 300;
/// A table of up to so many bytes is judged by all its rows.
const WHOLE_BYTES: usize = 1 << 17;
/// A longer one is judged by its first rows and so many more, evenly spread, since most are sorted.
const SPREAD_ROWS: usize = 2000;
/// The most cells in a row.
const MAX_COLUMNS: usize = 1 << 20;

/// A text, and what its first rows show.
pub struct Table<'a> {
    pub source: &'a Source<'a>,
    pub delimiter: u8,
    /// The first rows that are not comments.
    pub sample: Vec<Row<'a>>,
    /// The comment lines above them.
    pub preamble: Vec<&'a str>,
    /// How many cells most rows have.
    pub width: usize,
    pub decimal: Decimal,
    /// Whether a row that starts with `#` may be one of names.
    marked_names: bool,
    /// Whether names that start with `#` are seen in later columns.
    hashtags: bool,
    /// How many columns on the left are empty.
    indent: usize,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source<'a>) -> Result<Self> {
        // Excel names its delimiter in a first line.
        let (start, declared) = match source.text.lines().next().map(str::as_bytes) {
            Some(&[b's', b'e', b'p', b'=', delimiter]) if delimiter.is_ascii() => (5, Some(delimiter)),
            _ => (0, None),
        };
        let lines = || source.text[start..].lines().filter(|line| !line.trim().is_empty());
        if let Some(line) = lines().take(2 * SAMPLE_ROWS).find(|line| line.len() > 32 * MAX_COLUMNS) {
            malformed!(source, source.place(line), "a row is over {} bytes long", 32 * MAX_COLUMNS);
        }
        let preamble: Vec<_> = lines().take_while(|line| is_marked(line.trim_start())).take(SAMPLE_ROWS).collect();
        let unmarked = lines().find(|line| !is_marked(line.trim_start())).map(|line| source.place(line));
        let first_rows = |delimiter| {
            let rows = Rows::new(source.text, unmarked.unwrap_or(start), delimiter);
            bounded(rows.filter(|row| unmarked.is_none() || !row.marked))
        };
        let delimiter = match source.options.delimiter.as_deref() {
            Some(name) => delimiter::named(name)?,
            None => declared.unwrap_or_else(|| delimiter::likeliest(first_rows)),
        };
        let first = first_rows(delimiter);
        let later = first.iter().filter(|row| !row.marked).skip(1);
        let marked_names = later.clone().next().is_none() || later.clone().any(|row| !is_whole(row.cell(0)));
        let is_tag =
            |cell: &str| cell.len() > 1 && cell.starts_with('#') && !cell.starts_with("##") && !starts_with_error(cell);
        let hashtags = first.iter().any(|row| is_tag(row.cell(1)));
        let indent = first.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min();
        let (width, indent) = (usual_width(&first).0, indent.unwrap_or(0));
        let (sample, decimal) = (Vec::new(), Decimal::Unknown);
        let mut table = Self { source, delimiter, sample, preamble, width, decimal, marked_names, hashtags, indent };
        table.sample =
            bounded(Rows::new(source.text, start, delimiter).filter_map(|mut row| table.tidy(&mut row).then_some(row)));
        table.width = usual_width(&table.sample).0;
        table.decimal = Decimal::of(table.sample.iter().flat_map(|row| &row.cells).map(|cell| &**cell));
        Ok(table)
    }

    /// Strips a row of its indent, brackets and any remark at its end, and says whether it is more than decoration.
    #[inline]
    fn tidy(&self, row: &mut Row) -> bool {
        if row.marked {
            let word =
                row.cell(0).chars().nth(1).is_some_and(|letter| !letter.is_whitespace() && !"#%/".contains(letter));
            let fits = self.hashtags || (self.delimiter != BLANKS && row.cells.len() == self.width);
            if !(self.marked_names && word && fits && row.words().nth(1).is_some()) {
                return false;
            }
        } else if self.delimiter == BLANKS {
            let remark = |(column, cell): (usize, &str)| {
                cell.starts_with('#') && !starts_with_error(cell) && (cell == "#" || column > 1 && !self.hashtags)
            };
            let remark = row.cells.iter().map(|cell| &**cell).enumerate().skip(1).position(remark);
            remark.into_iter().for_each(|before| row.cells.truncate(before + 1));
        }
        row.strip_brackets();
        if self.indent > 0 {
            row.unindent(self.indent);
        }
        !row.filled().is_empty() && !row.is_rule()
    }

    /// Visits every row from one of the sample on, until `visit` says to stop.
    pub fn visit_while(&self, first: usize, mut visit: impl FnMut(&Row<'a>) -> Result<bool>) -> Result<()> {
        let Some(first) = self.sample.get(first) else { return Ok(()) };
        let (text, context) = (self.source.text, self.source.context);
        let (mut rows, mut row) = (Rows::new(text, first.place, self.delimiter), Row::default());
        let (stage, mut reported) = (context.stage("reading", text.len()), 0);
        while rows.read(&mut row) {
            if row.place - reported > 1 << 20 {
                context.check()?;
                stage.advance(row.place - std::mem::replace(&mut reported, row.place));
            }
            if !self.tidy(&mut row) {
                continue;
            }
            if row.unclosed {
                malformed!(self.source, row.place, "a quote is never closed");
            }
            if !visit(&row)? {
                break;
            }
        }
        Ok(())
    }

    /// Visits every row from one of the sample on.
    pub fn visit(&self, first: usize, mut visit: impl FnMut(&Row<'a>) -> Result<()>) -> Result<()> {
        self.visit_while(first, |row| visit(row).map(|()| true))
    }

    /// Rows from one of the sample on and from all over the table, in order, and whether they are all that it has.
    pub fn spread(&self, first: usize) -> Result<(Vec<Row<'a>>, bool)> {
        let (text, head) = (self.source.text, &self.sample[first..]);
        let (Some(top), Some(last)) = (head.first(), head.last()) else { return Ok((Vec::new(), true)) };
        let mut rows = Vec::new();
        if text.len() - top.place <= WHOLE_BYTES {
            self.visit(first, |row| {
                rows.push(row.clone());
                Ok(())
            })?;
            return Ok((rows, true));
        }
        rows.extend_from_slice(head);
        let line_end = |at: usize| Some(at + memchr::memchr(b'\n', text.as_bytes().get(at..)?)? + 1);
        let step = (text.len() - last.place) / (SPREAD_ROWS / self.width.div_ceil(50).max(1)).max(1);
        let mut at = last.place;
        while let Some(start) = line_end(at) {
            let row = Rows::new(&text[..line_end(start).unwrap_or(text.len())], start, self.delimiter).next();
            // A line of another width may be part of a quoted cell.
            rows.extend(row.and_then(|mut row| (self.tidy(&mut row) && row.cells.len() == self.width).then_some(row)));
            at = start + step;
        }
        Ok((rows, false))
    }

    /// How many rows there are from one of the sample on, counting no further than `most`.
    pub fn count_rows(&self, first: usize, most: usize) -> usize {
        let rest = self.sample.get(first).map_or("", |row| &self.source.text[row.place..]);
        let holds_data =
            |line: &&str| line.bytes().any(|byte| byte > b' ' && byte != self.delimiter) && !is_marked(line);
        rest.lines().filter(holds_data).take(most).count()
    }

    /// Whether a cell holds a number.
    pub fn is_number(&self, cell: &str) -> bool {
        self.decimal.number(cell).is_some()
    }

    /// Whether a cell holds a number that is not whole.
    pub fn is_fraction(&self, cell: &str) -> bool {
        self.decimal.number(cell).is_some_and(|number| number.fract().abs() > 0.0)
    }

    /// Whether no other row follows this one.
    pub fn is_last(&self, row: &Row) -> bool {
        Rows::new(self.source.text, row.place, self.delimiter).nth(1).is_none()
    }

    /// Whether a cell holds something other than a number, or a formula that failed to give one.
    pub fn is_text(&self, cell: &str) -> bool {
        !is_missing(cell) && !starts_with_error(cell) && !self.is_number(cell)
    }

    /// The value in a matrix's cell: NaN if missing, and none if it is other text.
    pub fn matrix_cell(&self, cell: &str) -> Option<f64> {
        let spelt_out = || match cell {
            _ if is_missing(cell) => Some(f64::NAN),
            _ if is_among(cell, &["true", "yes", "x"]) => Some(1.0),
            _ => is_among(cell, &["false", "no"]).then_some(0.0),
        };
        match cell {
            "0" => Some(0.0),
            "" => Some(f64::NAN),
            _ => self.decimal.number(cell).or_else(spelt_out),
        }
    }

    /// The weight in a cell, which is NaN if missing. So is text, unless the user counts on the weights.
    pub fn weight(&self, cell: &str, row: &Row) -> Result<f64> {
        let options = self.source.options;
        if self.decimal.leaves_open(cell) && self.delimiter != b';' && options.threshold().is_set() {
            malformed!(
                self.source,
                row.place,
                "the comma in {cell:?} may mark thousands or a fraction; save plain numbers"
            );
        }
        match self.decimal.number(cell) {
            Some(number) => Ok(number),
            None if is_missing(cell) || !(options.threshold().is_set() || options.weight.is_some()) => Ok(f64::NAN),
            None => self.source.weight(cell, row.place),
        }
    }

    /// The weight in a dictionary such as `{'weight': 4}`.
    pub fn attribute_weight(&self, cell: &str, row: &Row) -> Result<Option<f64>> {
        let source = self.source;
        if !cell.is_empty() && !cell.ends_with('}') {
            malformed!(source, row.place, "the attributes {cell:?} are never closed");
        }
        let entries = cell.trim_matches(['{', '}']).split(',').filter_map(|entry| entry.split_once(':'));
        let mut weights = entries.filter(|(key, _)| source.options.is_weight(key.trim_matches([' ', '\'', '"'])));
        // NumPy spells its numbers as `np.float64(0.5)`.
        let bare = |value| str::rsplit(value, '(').next().unwrap_or(value).trim_end_matches(')');
        weights.next().map_or(Ok(None), |(_, value)| source.attribute_weight(bare(value), row.place))
    }

    /// What notes call a table of this kind.
    pub fn described(&self, kind: &str) -> String {
        match self.delimiter {
            _ if self.source.extension == "xlsx" => kind.to_owned(),
            BLANKS => kind.to_owned(),
            b',' => format!("comma-separated {kind}"),
            b';' => format!("semicolon-separated {kind}"),
            b'\t' => format!("tab-separated {kind}"),
            other => format!("{kind} separated by {:?}", char::from(other)),
        }
    }
}

/// The first rows: fewer of them if they are very wide.
fn bounded<'a>(rows: impl Iterator<Item = Row<'a>>) -> Vec<Row<'a>> {
    let mut cells = 0;
    let within = |(index, row): &(usize, Row)| {
        cells += row.cells.len();
        cells < 50_000 || (*index < 8 && cells < 4 * MAX_COLUMNS)
    };
    rows.take(SAMPLE_ROWS).enumerate().take_while(within).map(|(_, row)| row).collect()
}

/// The commonest number of cells, and how many rows have it. A lone cell counts only if all are.
fn usual_width(rows: &[Row]) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    rows.iter().for_each(|row| *counts.entry(row.cells.len()).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(width, count)| (width > 1, count)).unwrap_or_default()
}
