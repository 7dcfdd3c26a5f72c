//! Finding a table's header, and any title above it.

use std::collections::HashMap;

use super::Table;
use super::evidence::FEW_ROWS;
use super::names::{are_two_kinds, end_columns, is_node_column, names_no_end, weight_column};
use super::numbers::{is_date, is_whole, pattern};
use super::rows::{BLANKS, Row, Rows, distinct, is_marked, overlap};
use crate::io::source::quoted;
use crate::{Error, Result, message, option};

/// How many rows a title and a header may take.
const MAX_HEADING: usize = 20;

/// What stands above a table's data.
pub struct Heading {
    /// The columns' names; none without a header.
    pub names: Vec<String>,
    /// How many rows of title were skipped.
    pub titles: usize,
    /// The first row of data in the sample.
    pub body: usize,
}

impl Heading {
    fn at(table: &Table, index: usize) -> Self {
        let mut names: Vec<_> = table.sample[index].cells.iter().map(|cell| cell.to_string()).collect();
        let below = &table.sample[index + 1..];
        let is_indented =
            |row: &Row| row.cell(0).is_empty() && row.filled().len() == table.sample[index].filled().len() + 1;
        if has_row_names(table, index) || !below.is_empty() && below.iter().all(is_indented) {
            names.insert(0, String::new());
        }
        Self { names, titles: index, body: index + 1 }
    }

    /// What messages call a column.
    pub fn column_name(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => quoted([name]),
            None => format!("column {}", column + 1),
        }
    }

    /// What to give an option so that it picks a column: its number, unless another column has that for a name.
    pub fn column_option(&self, column: usize) -> String {
        let number = (column + 1).to_string();
        self.names
            .get(column)
            .filter(|name| !name.is_empty() && self.names.contains(&number))
            .cloned()
            .unwrap_or(number)
    }

    /// No header, and so many rows of title.
    pub fn bare(titles: usize) -> Self {
        Self { names: Vec::new(), titles, body: titles }
    }

    /// A header that names the two ends, in words that are usual or that the user gave.
    pub fn named(table: &Table) -> Option<Self> {
        let options = table.source.options;
        let chosen = [&options.source, &options.target].into_iter().flatten().find(|name| !is_whole(name));
        let mut like_data = 0;
        for (index, row) in table.sample.iter().enumerate().take(MAX_HEADING).filter(|_| options.header != Some(false))
        {
            let is_header = match chosen {
                Some(name) => row.words().any(|cell| cell.to_lowercase() == name.to_lowercase()),
                None => end_columns(&row.cells).is_some_and(|ends| !resembles_data(table, index, ends)),
            };
            if is_header && row.words().nth(1).is_some() {
                return Some(Self::at(table, index));
            }
            like_data += usize::from(row.words().count() == table.width);
            if like_data > 2 || (row.words().nth(1).is_some() && row.words().all(is_whole)) {
                break;
            }
        }
        None
    }

    /// The heading of a table of edges.
    pub fn find(table: &Table) -> Result<Self> {
        if let Some(heading) = Self::named(table) {
            return Ok(heading);
        }
        let titles = titles(table);
        let bare = Self::bare(titles);
        match table.source.options.header {
            _ if titles == table.sample.len() => return Ok(bare),
            Some(true) => return Ok(Self::at(table, titles)),
            Some(false) => return Ok(bare),
            None => {}
        }
        if let Some(names) = commented(table, titles) {
            return Ok(Self { names, ..bare });
        }
        if let Some(index) = above_numbers(table, titles) {
            let heading = Self::at(table, index);
            let fits = heading.names.len() == table.width || table.delimiter != BLANKS && heading.names.len() > 1;
            return Ok(if fits { heading } else { Self::bare(index + 1) });
        }
        let indexed = table.sample[titles].cell(0).is_empty()
            && table.sample[titles + 1..].iter().all(|row| !row.cell(0).is_empty());
        let is_header = indexed || counts_columns(table, titles)? || stands_apart(table, titles)?;
        Ok(if is_header { Self::at(table, titles) } else { bare })
    }
}

/// How many rows at the top hold a single cell each.
pub fn titles(table: &Table) -> usize {
    table.sample.iter().take(MAX_HEADING).position(|row| row.words().nth(1).is_some()).unwrap_or(0)
}

/// Whether the first column only numbers the rows from `body` on, perhaps with gaps.
pub fn is_numbered(table: &Table, body: usize) -> bool {
    let numbers: Option<Vec<u64>> = table.sample.iter().skip(body).map(|row| row.cell(0).parse().ok()).collect();
    numbers.is_some_and(|numbers| !numbers.is_empty() && numbers.is_sorted_by(|a, b| a < b))
}

/// Whether the rows below a header start with names of their own, for which R's `write.table` leaves no cell in it.
pub fn has_row_names(table: &Table, header: usize) -> bool {
    let below = table.sample.get(header + 1..).unwrap_or_default();
    let is_header = table.sample.get(header).is_some_and(|row| !row.words().any(|cell| table.is_number(cell)));
    let is_one_longer = |row: &Row| row.cells.len() == table.sample[header].cells.len() + 1;
    let Some(first) = below.first().filter(|row| row.filled().len() == row.cells.len()) else { return false };
    // Or else the header lacks a name for the last column, which holds weights.
    let ends_in_weights = below.iter().any(|row| table.is_fraction(row.cell(2))) && !table.is_fraction(first.cell(1));
    let numbers_rows = below.iter().all(|row| is_whole(row.cell(0))) && distinct(below, 0).len() == below.len();
    let shifted = || {
        first.is_quoted(0) || is_numbered(table, header + 1) || overlap(below, 1, 2) >= overlap(below, 0, 1).min(0.5)
    };
    is_header && below.iter().all(is_one_longer) && numbers_rows && !ends_in_weights && shifted()
}

/// Whether a row is the `0`, `1`, `2` that pandas calls unnamed columns, as it is if it does not fit the rows below.
fn counts_columns(table: &Table, index: usize) -> Result<bool> {
    let (first, below) = (&table.sample[index], &table.sample[index + 1..]);
    if below.len() < 2 || [first.cell(0), first.cell(1)] != ["0", "1"] {
        return Ok(false);
    }
    let above_names = |column| below.iter().all(|row| table.is_text(row.cell(column)));
    let counts = first.cells.iter().zip(0..).all(|(cell, number)| cell.parse() == Ok(number));
    let above_points = |column| {
        below.iter().all(|row| row.cell(column).contains('.'))
            && distinct(below, column).iter().any(|cell| cell.ends_with(".0"))
    };
    let width = first.cells.len();
    if above_names(0) && above_names(1) || counts && (0..width).any(|at| above_points(at) || above_names(at)) {
        return Ok(true);
    }
    let is_delimited = table.delimiter != BLANKS || table.source.text[first.place..].starts_with("0\t");
    if !(counts && is_delimited && table.preamble.is_empty()) || width > 3 {
        return Ok(counts && is_delimited && width > 3);
    }
    // Sorted rows start with the edge 0,1 as a matter of course, unless their ids begin far above it.
    let ends = |row: &Row| [0, 1].map(|end| row.cell(end).parse::<u64>().ok());
    let is_sorted = below.iter().map(|row| ends(row)[0]).is_sorted()
        || below.iter().map(|row| ends(row).into_iter().max()).is_sorted();
    let may_start_with_edge = width == 2 && is_sorted;
    let (mut seen, telling) = ([false; 3], if may_start_with_edge { 3 } else { 1 });
    table.visit_while(index + 1, |row| {
        let ends = [row.cell(0), row.cell(1)];
        seen.iter_mut().zip(["0", "1", "2"]).for_each(|(seen, id)| *seen |= ends.contains(&id));
        Ok(!seen[..telling].contains(&true))
    })?;
    match (seen[..telling].contains(&true), seen[1] || width == 2 && seen[2]) {
        (false, false) => Ok(true),
        (false, true) if below.len() >= FEW_ROWS => Err(ask_about_header(table, first)),
        _ => Ok(false),
    }
}

/// Names in the comment just above the data, as in `# source target weight`.
fn commented(table: &Table, body: usize) -> Option<Vec<String>> {
    let first = table.sample.get(body).filter(|row| !row.marked)?;
    let line = table.source.text[..first.place].lines().rfind(|line| !line.trim().is_empty())?.trim_start();
    let rest = Some(line).filter(|line| is_marked(line))?.trim_start_matches(['#', '%', '/']);
    // Marks such as `~` or `;` at either end of the comment or the rows name no column, and hold none.
    let has_letters = |cell: &str| cell.contains(char::is_alphanumeric);
    let filled = first.cells.iter().rposition(|cell| has_letters(cell))? + 1;
    let split = |delimiter| {
        let row = Rows::new(rest, 0, delimiter).next()?;
        let names: Vec<_> = row.words().filter(|name| has_letters(name)).map(String::from).collect();
        [table.width, filled].contains(&names.len()).then_some(names)
    };
    let (names, is_delimited) = match split(table.delimiter) {
        Some(names) => (names, table.delimiter != BLANKS || rest.trim().contains('\t')),
        None => (split(BLANKS)?, false),
    };
    let is_wide = names.len() > 2 && names.iter().all(|name| table.is_text(name));
    let telling = end_columns(&names).is_some()
        || weight_column(&names).is_some_and(|column| column > 1)
        || is_wide && (is_delimited || names_no_end(&names, 0))
        || names.len() == 2 && are_two_kinds(&names[0], &names[1]);
    telling.then_some(names)
}

/// Whether a row's ends come again below, or are spelt like those below, as `node1` and `node2` may be.
fn resembles_data(table: &Table, index: usize, ends: [usize; 2]) -> bool {
    let row = &table.sample[index];
    let own = ends.map(|end| row.cell(end));
    let below = table.sample[index + 1..].iter().filter(|other| other.cells != row.cells);
    let mut below = below.flat_map(|other| ends.map(|end| other.cell(end)));
    // A network may well have a node called `source`, but hardly one that is joined first of all to `target`.
    let usual =
        [["source", "target"], ["from", "to"]].contains(&own.map(str::to_lowercase).each_ref().map(String::as_str));
    let (patterns, letters) = (own.map(pattern), own.iter().all(|id| id.len() == 1));
    let is_letter = |id: &str| id.len() == 1 && !is_whole(id);
    !usual && below.any(|id| !id.is_empty() && patterns.contains(&pattern(id)) || letters && is_letter(id))
}

/// The last of the top rows with words in a column that holds numbers from there on.
fn above_numbers(table: &Table, start: usize) -> Option<usize> {
    let rows = &table.sample;
    let wordy = |&(index, row): &(usize, &Row)| {
        !table.is_number(row.cell(0))
            && (index == start || row.cells.len() != table.width || !resembles_data(table, index, [0, 1]))
    };
    let mut top = rows.iter().enumerate().skip(start).take(5).take_while(wordy);
    let heads_numbers = |&(index, row): &(usize, &Row)| {
        let heads = |column: usize| {
            let below = || rows[index + 1..].iter().map(|row| row.cell(column));
            let is_word = |cell: &str| table.is_text(cell) && !is_date(cell);
            is_word(row.cell(column))
                && below().any(|cell| table.is_number(cell) || is_date(cell))
                && !below().any(is_word)
        };
        let is_edge =
            row.cells.len() == table.width && (table.is_number(row.cell(1)) || resembles_data(table, index, [0, 1]));
        !is_edge && (0..row.cells.len().min(100)).any(heads)
    };
    top.find(heads_numbers).map(|(index, _)| index)
}

/// Whether a row of unfamiliar words is a header, as it is if they name no node where nearly all other rows do.
fn stands_apart(table: &Table, index: usize) -> Result<bool> {
    let first = &table.sample[index];
    if resembles_data(table, index, [0, 1]) || first.cell(1).is_empty() {
        return Ok(false);
    }
    if is_node_column(first.cell(0)) || is_node_column(first.cell(1)) || weight_column(&first.cells).is_some() {
        return Ok(true);
    }
    let numbered = |cell: &str| cell.bytes().any(|byte| byte.is_ascii_digit());
    let ends_numbered = |row: &Row| numbered(row.cell(0)) && numbered(row.cell(1));
    let short = first.words().all(|cell| cell.chars().count() == 1 && !is_whole(cell));
    if table.delimiter == BLANKS
        || short
        || (ends_numbered(first) && table.sample[index + 1..].iter().any(ends_numbered))
    {
        return Ok(false);
    }
    let mut uses: HashMap<&str, usize> = HashMap::new();
    table.sample[index..].iter().for_each(|row| (0..2).for_each(|end| *uses.entry(row.cell(end)).or_default() += 1));
    let mut recurs = false;
    table.visit_while(index + 1, |row| {
        let ends = [row.cell(0), row.cell(1)];
        recurs = row.cells != first.cells && ends.iter().any(|&id| id == first.cell(0) || id == first.cell(1));
        Ok(!recurs)
    })?;
    let others = &table.sample[index + 1..];
    let alone = others.iter().filter(|row| uses[row.cell(0)] + uses[row.cell(1)] == 2).count();
    if recurs || 2 * alone >= others.len() {
        return Ok(false);
    }
    if others.len() >= 20 && 50 * alone <= others.len() {
        return Ok(true);
    }
    Err(ask_about_header(table, first))
}

fn ask_about_header(table: &Table, row: &Row) -> Error {
    let (line, cells) = (table.source.line(row.place), quoted(row.words()));
    let message = message!(
        "line {line} ({cells}) may be a header or an edge; say which with {} or {}",
        option("header").set_to(true),
        option("header").set_to(false)
    );
    Error::Ambiguous { message, options: vec!["header"] }
}
