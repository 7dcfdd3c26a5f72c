//! A table's column of warnings, by which they reach CSV files and data frames.

use crate::base::table::{Cell, Table};

pub(crate) const COLUMN: &str = "warning";

/// A row's warnings, as one cell.
pub fn cell(warnings: &[String]) -> Cell {
    (!warnings.is_empty()).then(|| warnings.join(" ")).into()
}

/// Removes the column, which is too wide for a screen, and returns each of its texts once.
pub fn take(table: &mut Table) -> Vec<String> {
    let Some(column) = table.columns.iter().position(|name| name == COLUMN) else { return Vec::new() };
    table.columns.remove(column);
    let mut texts = Vec::new();
    for text in table.rows.iter_mut().map(|row| row.remove(column).to_string()) {
        if !text.is_empty() && !texts.contains(&text) {
            texts.push(text);
        }
    }
    texts
}
