//! A column of the subjects' table, as numbers or as categories.

use foldhash::HashMap;

use super::model::indicator;
use super::{Options, Subject, composed};
use crate::base::text::{counted, listed_briefly};
use crate::io::lists::numbers;
use crate::{Result, option, refuse};

/// A column with one of these words in its name holds categories, even if they are coded as numbers.
const CATEGORY_WORDS: [&str; 7] = ["site", "scanner", "batch", "centre", "center", "cohort", "family"];

/// Each distinct value with its subjects, in the order in which they first come.
pub type Levels = Vec<(String, Vec<usize>)>;

/// The levels of a value for each subject. A subject without one is in none.
pub fn levels<'a>(values: impl IntoIterator<Item = Option<&'a str>>) -> Levels {
    let (mut levels, mut places) = (Levels::new(), HashMap::default());
    for (subject, value) in values.into_iter().enumerate() {
        let Some(value) = value else { continue };
        let place = *places.entry(value).or_insert(levels.len());
        if place == levels.len() {
            levels.push((value.to_owned(), Vec::new()));
        }
        levels[place].1.push(subject);
    }
    levels
}

/// Whether two spellings name one column.
pub fn is_same(one: &str, other: &str) -> bool {
    composed(one.trim()).eq_ignore_ascii_case(&composed(other.trim()))
}

/// What a column holds.
pub enum Values {
    /// A number for each subject; NaN where it is missing.
    Numbers(Vec<f64>),
    Categories(Levels),
}

impl Values {
    /// The columns that stand for it in a linear model.
    pub fn terms(&self, subjects: usize) -> Vec<Vec<f64>> {
        match self {
            Self::Numbers(numbers) => vec![numbers.clone()],
            Self::Categories(levels) => levels[1..].iter().map(|(_, members)| indicator(members, subjects)).collect(),
        }
    }
}

/// One column's cells.
pub struct Column<'a> {
    /// Its name, as the table spells it.
    pub name: &'a str,
    subjects: &'a [Subject],
    cells: Vec<Option<&'a str>>,
}

impl<'a> Column<'a> {
    /// The column of this name, which the option `asked_by` gave.
    pub fn named(subjects: &'a [Subject], name: &str, asked_by: &'static str) -> Result<Self> {
        let known = || subjects[0].columns.iter().map(|(name, _)| name.as_str());
        let Some(name) = known().find(|known| *known == name).or_else(|| known().find(|known| is_same(known, name)))
        else {
            let others = match listed_briefly(known().map(|name| format!("{name:?}")), 20) {
                none if none.is_empty() => "there are none beside the groups".to_owned(),
                others => format!("beside the groups there are {others}"),
            };
            refuse!("{} names the column {name:?}, but {others}", option(asked_by))
        };
        let cell = |subject: &'a Subject| subject.columns.iter().find(|cell| cell.0 == name)?.1.as_deref();
        Ok(Self { name, subjects, cells: subjects.iter().map(cell).collect() })
    }

    /// The column, if every subject has a value in it.
    pub fn complete(self) -> Result<Self> {
        let lacking: Vec<_> = self.subjects.iter().zip(&self.cells).filter(|(_, cell)| cell.is_none()).collect();
        if !lacking.is_empty() {
            let (count, names) =
                (counted(lacking.len(), "network"), listed_briefly(lacking.iter().map(|(one, _)| &one.name), 5));
            refuse!("{:?} has a missing value for {count} ({names}); fill it in, or leave those out", self.name);
        }
        Ok(self)
    }

    pub fn levels(&self) -> Levels {
        levels(self.cells.iter().copied())
    }

    /// Its numbers, or else its categories. Numbers with a few words among them are refused.
    pub fn values(&self, options: &Options) -> Result<Values> {
        let lowered = self.name.to_lowercase();
        let is_coded = lowered.split(|letter: char| !letter.is_alphabetic()).any(|word| CATEGORY_WORDS.contains(&word));
        let is_declared = options.categorical.iter().any(|name| is_same(name, self.name));
        let numeric = self.parsed().iter().flatten().count();
        if is_coded || is_declared || 2 * numeric <= self.cells.iter().flatten().count() {
            return Ok(Values::Categories(self.levels()));
        }
        match self.numbers() {
            Ok(numbers) => Ok(Values::Numbers(numbers)),
            Err(error) => refuse!("{error}, or name the column in {}", option("categorical")),
        }
    }

    /// A number for each subject; NaN where it is missing.
    pub fn numbers(&self) -> Result<Vec<f64>> {
        let number = |((cell, number), subject): ((&Option<&str>, Option<f64>), &Subject)| match (cell, number) {
            (Some(cell), None) => {
                refuse!("{:?} is {cell:?} for {}, which is not a number; mend the value", self.name, subject.name)
            }
            _ => Ok(number.unwrap_or(f64::NAN)),
        };
        self.cells.iter().zip(self.parsed()).zip(self.subjects).map(number).collect()
    }

    fn parsed(&self) -> Vec<Option<f64>> {
        numbers(&self.cells.iter().map(|cell| cell.unwrap_or_default()).collect::<Vec<_>>())
    }
}
