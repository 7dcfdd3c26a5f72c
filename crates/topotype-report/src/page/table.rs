//! A table as a page shows it.

use askama::Template;
use topotype::{Cell, Table};

use super::Prose;

/// A column with a longer text than this holds sentences, and a text that is a number is no longer than that.
const LONGEST_NAME: usize = 40;
const LONGEST_NUMBER: usize = 23;
/// How many rows are searched for terms to gloss. Longer tables repeat themselves.
const ROWS_GLOSSED: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Names,
    Numbers,
    Sentences,
}

/// A table with its caption.
#[derive(Template)]
#[template(path = "table.html")]
pub(super) struct Shown {
    pub caption: String,
    table: Table,
    kinds: Vec<Column>,
}

impl Shown {
    pub fn new(caption: String, table: Table) -> Self {
        let is_number = |cell: &Cell| match cell {
            Cell::Text(text) => {
                text.len() <= LONGEST_NUMBER && text.starts_with(|c: char| c.is_ascii_digit() || "<+-".contains(c))
            }
            other => !matches!(other, Cell::Flag(_)),
        };
        let is_sentence =
            |cell: &Cell| matches!(cell, Cell::Text(text) if text.len() > LONGEST_NAME && text.contains(' '));
        let kind = |at: usize| match table.rows.iter().map(|row| &row[at]) {
            _ if at == 0 => Column::Names,
            cells if cells.clone().all(is_number) => Column::Numbers,
            cells if cells.clone().any(is_sentence) => Column::Sentences,
            _ => Column::Names,
        };
        Self { caption, kinds: (0..table.columns.len()).map(kind).collect(), table }
    }

    /// Whether each row becomes a card on a phone, where sentences have no room side by side.
    fn stacks(&self) -> bool {
        self.kinds.contains(&Column::Sentences)
    }

    pub fn words(&self) -> String {
        let cells = self.table.rows.iter().take(ROWS_GLOSSED).flatten();
        let texts = cells.filter_map(|cell| if let Cell::Text(text) = cell { Some(text.as_str()) } else { None });
        let columns = self.table.columns.iter().map(String::as_str);
        Vec::from_iter([self.caption.as_str()].into_iter().chain(columns).chain(texts)).join("\n")
    }
}
