//! Which columns of a table of edges hold what.

use super::Table;
use super::candidate::{Candidate, Flaw};
use super::ends::{Ends, ask_for_ends, tested_ends};
use super::evidence::Evidence;
use super::heading::Heading;
use super::names::{end_columns, is_positional, names_correlations, relation_columns, squeezed, weight_column};
use super::rows::Row;
use crate::Result;
use crate::io::source::{is_among, quoted};
use crate::io::{ReadOptions, pick};

/// The columns that are read.
pub struct Columns {
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    /// Where each row says `Directed` or `Undirected`, as Gephi's do.
    pub direction: Option<usize>,
    pub relation: Option<usize>,
    /// Why these are the ends, if that needs saying.
    pub note: Option<String>,
}

impl Columns {
    /// With `declared`, the file's format puts the ends first.
    pub fn find(table: &Table, heading: &Heading, declared: bool) -> Result<Self> {
        let (options, body) = (table.source.options, &table.sample[heading.body..]);
        let mut names = heading.names.clone();
        names.resize(names.len().max(table.width).max(2), String::new());
        // A weight that is chosen among attributes is no column.
        let unweighted =
            has_attributes(table).then(|| ReadOptions { weight: Some("none".to_owned()), ..options.clone() });
        let found = || match named_ends(table, heading) {
            Some(ends) => Ok(ends.into()),
            None if declared => Ok([0, 1].into()),
            None => tested_ends(table, heading),
        };
        let within_one = |column| may_be_correlations(&numbers_in(table, body, column));
        let (Ends { columns: ends, layer, note }, weight) =
            chosen_columns(&names, unweighted.as_ref().unwrap_or(options), found, within_one)?;
        let others = |column: &usize| !ends.contains(column);
        let numeric =
            |&column: &usize| 2 * body.iter().filter(|row| table.is_text(row.cell(column))).count() < body.len();
        let weight = weight.filter(|column| options.weight.is_some() || numeric(column));
        let is_direction = |&column: &usize| {
            let flags = squeezed(&names[column]) == "directed";
            !body.is_empty() && body.iter().all(|row| direction(row.cell(column), flags).is_some())
        };
        let direction = (0..heading.names.len()).filter(others).find(is_direction);
        let mut relations = relation_columns(&names).filter(others).filter(|&column| Some(column) != direction);
        let relation = options.relation.as_ref().and_then(|wanted| {
            let holds = |&column: &usize| body.iter().any(|row| row.cell(column).eq_ignore_ascii_case(wanted));
            relations.next().or(layer).or_else(|| (0..names.len()).filter(others).find(holds))
        });
        Ok(Self { ends, weight, direction, relation: relation.or(layer), note })
    }
}

/// Whether numbers lie from -1 to 1 and are not all whole, as correlations do and radii or ratings do not.
pub fn may_be_correlations(numbers: &[f64]) -> bool {
    /// Rounding may leave a series' correlation with itself just over 1.
    const LARGEST: f64 = 1.001;
    !numbers.iter().any(|number| number.abs() > LARGEST) && numbers.iter().any(|number| number.fract().abs() > 0.0)
}

/// The numbers in a column of these rows.
pub fn numbers_in(table: &Table, rows: &[Row], column: usize) -> Vec<f64> {
    rows.iter().filter_map(|row| table.decimal.number(row.cell(column))).collect()
}

/// The ends that a header names, unless the rows belie it, as two dates called `from` and `to` do.
fn named_ends(table: &Table, heading: &Heading) -> Option<[usize; 2]> {
    let ends = end_columns(&heading.names).filter(|_| !is_positional(&heading.names))?;
    if table.width <= 2 || squeezed(&heading.names[ends[0]]) == "source" {
        return Some(ends);
    }
    let evidence = Evidence::new(table, &table.sample[heading.body..], false);
    let is_belied = ends.iter().all(|&end| end < evidence.columns.len()) && {
        let candidate = Candidate::new(&evidence, ends, false);
        candidate.holds_times() || candidate.flaw(true) == Some(Flaw::Measures)
    };
    (!is_belied).then_some(ends)
}

/// Which of a data frame's columns hold an edge's two ends, and which its weight, going by the names that files use.
///
/// `heads` are the numbers at the top of each column, which show whether one named for correlations holds any.
pub fn edge_columns(
    names: &[String],
    heads: &[Vec<f64>],
    options: &ReadOptions,
) -> Result<([usize; 2], Option<usize>)> {
    let within_one = |column: usize| heads.get(column).is_some_and(|head| may_be_correlations(head));
    let found = || {
        let weight = named_weight(names, &[], within_one);
        match (end_columns(names), &(0..names.len()).filter(|&at| Some(at) != weight).collect::<Vec<_>>()[..]) {
            (Some([from, to]), _) | (None, &[from, to]) => Ok([from, to].into()),
            _ => Err(ask_for_ends(&format!("the columns are {};", quoted(names)))),
        }
    };
    chosen_columns(names, options, found, within_one).map(|(ends, weight)| (ends.columns, weight))
}

/// The column beside the `ends` that is named for weights, or else for the correlations that it holds.
fn named_weight(names: &[String], ends: &[usize], within_one: impl Fn(usize) -> bool) -> Option<usize> {
    let holds_correlations = |&at: &usize| !ends.contains(&at) && names_correlations(&names[at]) && within_one(at);
    weight_column(names).filter(|column| !ends.contains(column)).or_else(|| (0..names.len()).find(holds_correlations))
}

/// The columns of the ends and of the weight: those that the user chose, or else those that are `found`.
fn chosen_columns(
    names: &[String],
    options: &ReadOptions,
    found: impl FnOnce() -> Result<Ends>,
    within_one: impl Fn(usize) -> bool,
) -> Result<(Ends, Option<usize>)> {
    let chosen = |name: Option<&str>| name.map(|name| pick("column", name, names)).transpose();
    let found = match (chosen(options.source.as_deref())?, chosen(options.target.as_deref())?) {
        (Some(from), Some(to)) => [from, to].into(),
        (None, None) => found()?,
        (from, to) => {
            let [first, second] = found()?.columns;
            [from.unwrap_or(first), to.unwrap_or(second)].into()
        }
    };
    let ends = found.columns;
    if ends[0] == ends[1] {
        return Err(ask_for_ends(&format!("both ends of an edge would be column {};", ends[0] + 1)));
    }
    let named = || named_weight(names, &ends, within_one);
    Ok((found, if options.weight.is_some() { chosen(options.chosen_weight())? } else { named() }))
}

/// Whether rows end in a dictionary of attributes, as those of networkx do.
pub fn has_attributes(table: &Table) -> bool {
    table.sample.last().is_some_and(|row| row.cells.len() == 3 && row.cell(2).starts_with('{'))
}

/// Whether a cell says that its edge is an arc. Under a heading such as `directed`, `flags` are understood too.
pub fn direction(cell: &str, flags: bool) -> Option<bool> {
    if is_among(cell, &["directed"]) || flags && is_among(cell, &["true", "yes", "1"]) {
        return Some(true);
    }
    (is_among(cell, &["undirected", "mutual"]) || flags && is_among(cell, &["false", "no", "0"])).then_some(false)
}
