//! Which columns of a table of ties hold what.

use super::Table;
use super::ends::{ask_for_ends, unnamed_ends};
use super::heading::Heading;
use super::names::{end_columns, relation_columns, squeezed, weight_column};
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
}

impl Columns {
    pub fn find(table: &Table, heading: &Heading) -> Result<Self> {
        let (options, body) = (table.source.options, &table.sample[heading.body..]);
        let mut names = heading.names.clone();
        names.resize(names.len().max(table.width).max(2), String::new());
        // A weight that is chosen among attributes is no column.
        let unweighted =
            has_attributes(table).then(|| ReadOptions { weight: Some("none".to_owned()), ..options.clone() });
        let (ends, weight) = by_name(&names, unweighted.as_ref().unwrap_or(options), || unnamed_ends(table, heading))?;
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
            relations.next().or_else(|| (0..names.len()).filter(others).find(holds))
        });
        Ok(Self { ends, weight, direction, relation })
    }
}

/// Which of a data frame's columns hold a tie's two ends, and which its weight, going by the names that files use.
pub fn edge_columns(names: &[String], options: &ReadOptions) -> Result<([usize; 2], Option<usize>)> {
    by_name(names, options, || {
        let weight = weight_column(names);
        match (0..names.len()).filter(|&column| Some(column) != weight).collect::<Vec<_>>()[..] {
            [from, to] => Ok([from, to]),
            _ => Err(ask_for_ends(format!("the columns are {}", quoted(names)))),
        }
    })
}

/// The columns of the ends and of the weight: those chosen, or else those with telling names.
fn by_name(
    names: &[String],
    options: &ReadOptions,
    unnamed_ends: impl FnOnce() -> Result<[usize; 2]>,
) -> Result<([usize; 2], Option<usize>)> {
    let chosen = |name: Option<&str>| name.map(|name| pick("column", name, names)).transpose();
    let ends = match (chosen(options.source.as_deref())?, chosen(options.target.as_deref())?) {
        (Some(from), Some(to)) => [from, to],
        (from, to) => {
            let [first, second] = end_columns(names).map_or_else(unnamed_ends, Ok)?;
            [from.unwrap_or(first), to.unwrap_or(second)]
        }
    };
    if ends[0] == ends[1] {
        return Err(ask_for_ends(format!("both ends of a tie would be column {}", ends[0] + 1)));
    }
    let named = || weight_column(names).filter(|column| !ends.contains(column));
    Ok((ends, if options.weight.is_some() { chosen(options.chosen_weight())? } else { named() }))
}

/// Whether rows end in a dictionary of attributes, as those of networkx do.
pub fn has_attributes(table: &Table) -> bool {
    table.sample.last().is_some_and(|row| row.cells.len() == 3 && row.cell(2).starts_with('{'))
}

/// Whether a cell says that its tie is an arc. Under a heading such as `directed`, `flags` are understood too.
pub fn direction(cell: &str, flags: bool) -> Option<bool> {
    if is_among(cell, &["directed"]) || flags && is_among(cell, &["true", "yes", "1"]) {
        return Some(true);
    }
    (is_among(cell, &["undirected", "mutual"]) || flags && is_among(cell, &["false", "no", "0"])).then_some(false)
}
