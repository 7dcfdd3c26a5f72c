//! Splitting text into rows of cells.
//!
//! The `csv` crate does not serve here: it knows no runs of blanks or padded quotes, and lets an unclosed quote
//! swallow the rest of a file without a word.

use std::borrow::Cow;
use std::collections::HashSet;

/// The delimiter that stands for any run of spaces and tabs.
pub const BLANKS: u8 = b' ';

/// The most bytes in a name that is a tuple.
const MAX_TUPLE: usize = 200;

/// One row, with its cells unquoted and trimmed.
#[derive(Clone, Default)]
pub struct Row<'a> {
    pub cells: Vec<Cow<'a, str>>,
    /// Where it starts in the text.
    pub place: usize,
    /// Whether it starts as a comment does.
    pub marked: bool,
    /// A bit for each of its first cells that is in quotes.
    quotes: u64,
    /// Whether it opens a quote that is never closed.
    pub unclosed: bool,
    /// Whether the text ends within it, with no line break.
    pub unfinished: bool,
}

impl Row<'_> {
    /// A cell, which is empty if the row is too short.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// Whether a cell is in quotes, and so is neither decoration nor a mark for a missing value.
    #[inline]
    pub fn is_quoted(&self, column: usize) -> bool {
        column < 64 && self.quotes >> column & 1 == 1
    }

    /// Drops up to so many empty cells from its start.
    pub fn unindent(&mut self, most: usize) {
        let count = self.cells.iter().take(most).take_while(|cell| cell.is_empty()).count();
        self.cells.drain(..count);
        self.quotes = self.quotes.unbounded_shr(count as u32);
    }

    /// The cells up to the last that is not empty.
    #[inline]
    pub fn filled(&self) -> &[Cow<'_, str>] {
        &self.cells[..self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
    }

    /// Whether it is a line drawn across a printed table, or a Markdown fence around one.
    #[inline]
    pub fn is_rule(&self) -> bool {
        let is_drawn = |cell: &str| cell.len() > 2 && cell.bytes().all(|byte| b"-=:+".contains(&byte));
        match self.cell(0).as_bytes() {
            _ if self.is_quoted(0) => false,
            [] | [b'-' | b'=' | b':' | b'+', ..] => self.words().all(is_drawn),
            first => matches!(first, [b'`', b'`', b'`', ..]),
        }
    }

    /// Strips what Python prints around a pair, as in `(1, 2)` or `[1, 2],`.
    #[inline]
    pub fn strip_brackets(&mut self) {
        if self.is_quoted(0) || !matches!(self.cell(0).as_bytes(), [b'(' | b'[', ..]) {
            return;
        }
        let (open, close, filled) = (['(', '['], [')', ']'], self.filled().len());
        if let [first, .., last] = &mut self.cells[..filled]
            && last.ends_with(close)
            && !first.contains(close)
            && !last.contains(open)
        {
            *first = first.trim_start_matches(open).to_owned().into();
            *last = last.trim_end_matches(close).to_owned().into();
            self.cells.truncate(filled);
        }
    }

    /// The cells that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }
}

/// Whether a line starts as a comment does.
#[inline]
pub fn is_marked(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..]) && !starts_with_error(line)
}

/// Whether text starts with what a spreadsheet shows for a formula that failed.
#[inline]
pub fn starts_with_error(text: &str) -> bool {
    let errors = ["N/A", "REF!", "VALUE!", "NAME?", "DIV/0!", "NUM!", "NULL!", "SPILL!", "CALC!"];
    matches!(text.as_bytes(), [b'#', rest @ ..] if errors.iter().any(|error| rest.starts_with(error.as_bytes())))
}

/// The rows of a text that are not blank.
pub struct Rows<'a> {
    text: &'a str,
    at: usize,
    delimiter: u8,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, at: usize, delimiter: u8) -> Self {
        Self { text, at, delimiter }
    }

    /// Reads the next row into `row`, unless there is none.
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        while self.at < self.text.len() {
            let rest = &self.text[self.at..];
            (row.place, row.marked, row.unclosed) = (self.at, is_marked(rest.trim_start_matches(' ')), false);
            // A quote in a comment must not reach into the next line.
            let end = if row.marked { rest.find('\n').map_or(rest.len(), |end| end + 1) } else { rest.len() };
            row.quotes = 0;
            row.cells.clear();
            while self.cell(&self.text[..row.place + end], row) {}
            row.unfinished = self.at > self.text.len();
            if row.words().next().is_some() {
                return true;
            }
        }
        false
    }

    /// Reads a cell, and says whether the row goes on.
    #[inline]
    fn cell(&mut self, text: &'a str, row: &mut Row<'a>) -> bool {
        let (bytes, blanks) = (text.as_bytes(), self.delimiter == BLANKS);
        let start = self.after_padding(bytes, self.at);
        let quoted = (bytes.get(start) == Some(&b'"'))
            .then(|| self.closing_quote(bytes, start, false).or_else(|_| self.closing_quote(bytes, start, true)));
        let end = if let Some(Ok(close)) = quoted {
            row.quotes |= 1u64.unbounded_shl(row.cells.len() as u32);
            let inner = trimmed(&text[start + 1..close]);
            row.cells.push(if inner.contains('"') { inner.replace("\"\"", "\"").into() } else { inner.into() });
            self.after_padding(bytes, close + 1) - usize::from(blanks && self.is_gap(bytes, close + 1))
        } else {
            row.unclosed |= quoted == Some(Err(true));
            // networkx ends a row with a dictionary of attributes.
            let whole = bytes.get(start) == Some(&b'{')
                && matches!((row.cells.len(), blanks, bytes.get(start + 1)), (2, true, _) | (1 | 2, _, Some(b'\'')));
            let from = if bytes.get(start) == Some(&b'(') { self.after_tuple(bytes, start, row) } else { start };
            let ends = |&byte: &u8| byte == b'\n' || !whole && (byte == self.delimiter || blanks && byte == b'\t');
            let end = bytes[from..].iter().position(ends).map_or(bytes.len(), |length| from + length);
            let cell = trimmed(&text[start..end]);
            if !(blanks && cell.is_empty()) {
                row.cells.push(cell.into());
            }
            end
        };
        self.at = end + 1;
        bytes.get(end).is_some_and(|&byte| byte != b'\n')
    }

    /// The end of a name such as `(0, 1)`, as networkx calls a grid's nodes; or else `start`.
    ///
    /// A tuple that is alone on its line is an edge, and no name.
    #[cold]
    fn after_tuple(&self, bytes: &[u8], start: usize, row: &Row) -> usize {
        let mut line = bytes[start..].iter().take(MAX_TUPLE).take_while(|byte| !b"\n\t".contains(byte));
        let mut depth = 0;
        let Some(close) = line.position(|&byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        }) else {
            return start;
        };
        let mut rest = bytes[start + close..].iter().take(MAX_TUPLE).take_while(|&&byte| byte != b'\n');
        let is_alone = row.cells.is_empty() && !rest.any(|byte| byte.is_ascii_alphanumeric());
        if is_alone { start } else { start + close }
    }

    #[inline]
    fn is_gap(&self, bytes: &[u8], at: usize) -> bool {
        matches!(bytes.get(at), Some(b' ' | b'\r')) || (bytes.get(at) == Some(&b'\t') && self.delimiter != b'\t')
    }

    #[inline]
    fn after_padding(&self, bytes: &[u8], mut at: usize) -> usize {
        while self.is_gap(bytes, at) {
            at += 1;
        }
        at
    }

    /// The quote that ends the cell. Without one, whether the line leaves its quote open, as `"Big" Joe` does not.
    ///
    /// An inner quote is doubled, or with `backslashes` escaped as R does it.
    fn closing_quote(&self, bytes: &[u8], open: usize, backslashes: bool) -> Result<usize, bool> {
        let mut from = open + 1;
        while let Some(at) = memchr::memchr(b'"', &bytes[from..]).map(|length| from + length) {
            if backslashes && bytes[at - 1] == b'\\' {
                from = at + 1;
                continue;
            }
            let next = self.after_padding(bytes, at + 1);
            let parted = self.delimiter == BLANKS && next > at + 1;
            if parted || bytes.get(next).is_none_or(|&byte| byte == b'\n' || byte == self.delimiter) {
                return Ok(at);
            }
            if bytes[at + 1] != b'"' {
                return Err(bytes[open..at].contains(&b'\n'));
            }
            from = at + 2;
        }
        Err(true)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut row = Row::default();
        self.read(&mut row).then_some(row)
    }
}

/// A cell without its padding.
#[inline]
pub fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')),
    }
}

/// A column's distinct cells, but for the empty one.
pub fn distinct<'r>(rows: &'r [Row], column: usize) -> HashSet<&'r str> {
    rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect()
}

/// The share of the less varied column's values that the other column holds too.
pub fn overlap(rows: &[Row], first: usize, second: usize) -> f64 {
    let (first, second) = (distinct(rows, first), distinct(rows, second));
    first.intersection(&second).count() as f64 / first.len().min(second.len()).max(1) as f64
}
