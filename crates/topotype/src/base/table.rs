//! Tables: aligned for people, CSV for spreadsheets, JSON for data frames.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::text::{printable, significant};

/// What every job returns: text for people (`Display`), JSON for programs (`Serialize`), and a table.
pub trait Outcome: Serialize + fmt::Display {
    /// The result as rows, for `csv` and data frames. The tables of several networks stack into one.
    fn table(&self) -> Table;

    /// What the table has no place to say: above all what the job ignored, such as `weights not used`.
    fn omissions(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One value in a [`Table`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Cell {
    /// No value.
    Empty,
    /// Yes or no.
    Flag(bool),
    /// A count.
    Count(u64),
    /// A measurement. NaN is undefined: people read that word, CSV has nothing and JSON `null`.
    Number(f64),
    /// A name or a sentence; it may be a user's.
    Text(String),
}

macro_rules! cell_from {
    ($($source:ty => $variant:ident($convert:expr)),*) => {$(
        impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                Self::$variant($convert(value))
            }
        }
    )*};
}

cell_from!(
    bool => Flag(bool::from), u32 => Count(u64::from), u64 => Count(u64::from), usize => Count(|count| count as u64),
    f64 => Number(f64::from),
    String => Text(String::from), &str => Text(String::from), Cow<'_, str> => Text(String::from)
);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Count(count) => write!(f, "{count}"),
            Self::Number(number) => f.write_str(&significant(*number, 4)),
            Self::Text(text) => f.write_str(&printable(text)),
        }
    }
}

/// A row of [`Cell`]s from values of mixed types.
#[doc(hidden)]
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::Cell::from($value)),*]
    };
}

/// Named columns and rows of cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    /// The columns' names.
    pub columns: Vec<String>,
    /// The rows, each as long as `columns`.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with these columns and rows.
    pub fn new<S: Into<String>>(
        columns: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() }
    }

    /// The table with a first column that holds one value throughout.
    pub fn prefixed(mut self, column: &str, value: impl Into<Cell>) -> Self {
        let value = value.into();
        self.columns.insert(0, column.to_owned());
        self.rows.iter_mut().for_each(|row| row.insert(0, value.clone()));
        self
    }

    /// Adds another table's rows, matching columns by name; a column that one lacks is empty there.
    ///
    /// A new column goes before the next of its table's that is known, so that it stays among its neighbours.
    pub fn append(&mut self, other: Self) {
        let find = |columns: &[String], name: &String| columns.iter().position(|known| known == name);
        let mut next = self.columns.len();
        for column in other.columns.iter().rev() {
            next = find(&self.columns, column).unwrap_or_else(|| {
                self.columns.insert(next, column.clone());
                self.rows.iter_mut().for_each(|row| row.insert(next, Cell::Empty));
                next
            });
        }
        let places: Vec<_> = other.columns.iter().filter_map(|column| find(&self.columns, column)).collect();
        for cells in other.rows {
            let mut row = vec![Cell::Empty; self.columns.len()];
            places.iter().zip(cells).for_each(|(&place, cell)| row[place] = cell);
            self.rows.push(row);
        }
    }

    /// The table turned over, so that its first column becomes the header.
    pub fn transposed(&self) -> Self {
        let header = self.columns.first().cloned().into_iter().chain(self.rows.iter().map(|row| row[0].to_string()));
        let lines = self.columns.iter().enumerate().skip(1).map(|(column, name)| {
            std::iter::once(name.as_str().into()).chain(self.rows.iter().map(|row| row[column].clone())).collect()
        });
        Self::new(header, lines)
    }

    /// Writes CSV, with numbers in full and text that no spreadsheet runs.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let unwrap = |failure: csv::Error| match failure.into_kind() {
            csv::ErrorKind::Io(source) => source,
            other => io::Error::other(format!("{other:?}")),
        };
        writer.write_record(self.columns.iter().map(|name| inert(name).into_owned())).map_err(unwrap)?;
        for row in &self.rows {
            let fields = row.iter().map(|cell| match cell {
                Cell::Flag(flag) => flag.to_string(),
                Cell::Number(number) if number.is_nan() => String::new(),
                Cell::Number(number) => format!("{number:?}"),
                Cell::Text(text) => inert(text).into_owned(),
                Cell::Empty | Cell::Count(_) => cell.to_string(),
            });
            writer.write_record(fields).map_err(unwrap)?;
        }
        writer.flush()
    }
}

/// Text for a CSV field: behind an apostrophe if a spreadsheet would run it as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    let risky = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if risky && !text.parse::<f64>().is_ok_and(f64::is_finite) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`inert`]: a field without the apostrophe that kept a spreadsheet from running it as a formula.
#[inline]
pub fn without_inert_mark(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| inert(rest) != *rest).unwrap_or(field)
}

/// Aligned columns, numbers to the right, with no final newline.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = self.columns.iter().map(|name| printable(name).into_owned()).collect();
        let body = self.rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
        let lines: Vec<Vec<String>> = std::iter::once(header).chain(body).collect();
        let layout: Vec<(usize, bool)> = (0..self.columns.len())
            .map(|column| {
                let width = lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
                (width, self.rows.iter().any(|row| matches!(row[column], Cell::Count(_) | Cell::Number(_))))
            })
            .collect();
        for (index, line) in lines.iter().enumerate() {
            let padded = line.iter().zip(&layout).map(|(text, &(width, numeric))| {
                let gap = " ".repeat(width - text.width());
                if numeric { gap + text } else { format!("{text}{gap}") }
            });
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, padded.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_keeps_numbers_and_disarms_formulas() {
        let table = Table::new(["node", "value"], [row!["=1+1", 0.1], row!["-3", -2.5e-9], row!["a,b", None::<f64>]]);
        let mut csv = Vec::new();
        table.write_csv(&mut csv).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), "node,value\n'=1+1,0.1\n-3,-2.5e-9\n\"a,b\",\n");
    }

    #[test]
    fn stacked_tables_match_columns_by_name() {
        let mut table = Table::new(["a", "b"], [row![1u32, "x"]]);
        table.append(Table::new(["a", "c", "b"], [row![20u32, true, None::<bool>]]));
        assert_eq!(table.to_string(), " a  c    b\n 1       x\n20  yes");
    }
}
