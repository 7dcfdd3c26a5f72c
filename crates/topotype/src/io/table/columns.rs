//! Which columns of a table of ties hold what.

use std::collections::HashSet;

use super::Table;
use super::heading::{Heading, is_numbered};
use super::names::{end_columns, is_index, relation_columns, squeezed, weight_column};
use super::rows::Row;
use crate::io::source::listed;
use crate::io::{ReadOptions, pick};
use crate::{Error, Result};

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

/// The columns of the ends and of the weight: those chosen, or else those with telling names.
pub fn by_name(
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
    let among = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    match () {
        () if among(&["directed"]) || flags && among(&["true", "yes", "1"]) => Some(true),
        () if among(&["undirected", "mutual"]) || flags && among(&["false", "no", "0"]) => Some(false),
        () => None,
    }
}

/// The share of the less varied column's values that the other column holds too.
pub fn overlap(rows: &[Row], first: usize, second: usize) -> f64 {
    let values =
        |column| rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect::<HashSet<_>>();
    let (first, second) = (values(first), values(second));
    first.intersection(&second).count() as f64 / first.len().min(second.len()).max(1) as f64
}

/// The first two columns after any index, unless others could as well be the ends.
fn unnamed_ends(table: &Table, heading: &Heading) -> Result<[usize; 2]> {
    let (names, body) = (&heading.names, &table.sample[heading.body..]);
    let mut used: Vec<usize> = (0..table.width).filter(|&at| body.iter().any(|row| !row.cell(at).is_empty())).collect();
    let wordy = |column: usize| body.iter().any(|row| table.is_text(row.cell(column)));
    let indexed = used.len() > 2
        && match names.first() {
            Some(name) if is_index(name) => name.is_empty() || is_numbered(table, heading.body),
            Some(name) if squeezed(name) != "id" => false,
            _ => {
                is_numbered(table, heading.body)
                    && wordy(used[1])
                    && wordy(used[2])
                    && overlap(body, used[1], used[2]) > 0.0
            }
        };
    used.drain(..usize::from(indexed));
    let [from, to, ref rest @ ..] = used[..] else { return Ok([0, 1]) };
    let weight = weight_column(names);
    let rest: Vec<usize> = rest.iter().copied().filter(|&column| Some(column) != weight).collect();
    let shared = overlap(body, from, to);
    let rival = |&column: &usize| wordy(column) && overlap(body, from, column).max(overlap(body, to, column)) > shared;
    let full = body.iter().all(|row| !row.cell(from).is_empty() && !row.cell(to).is_empty());
    let only_names = wordy(from) && wordy(to) && !rest.iter().any(|&column| wordy(column));
    let has_rival = rest.iter().take(100).any(rival);
    // Ids are not mostly zeros, nor a mixture of zeros and fractions; a matrix's cells are.
    let cells = || body.iter().flat_map(|row| [row.cell(from), row.cell(to)]);
    let zeros = cells().filter(|&cell| table.decimal.number(cell) == Some(0.0)).count();
    let like_cells =
        used.len() > 2 && (zeros > body.len() + 1 || zeros > 0 && cells().any(|cell| table.is_fraction(cell)));
    // A time or a tag may come before the ends, and a table of nodes has no ends at all.
    let sizes = |column: usize| body.iter().map(move |row| row.cell(column).len());
    let is_time = sizes(from).min() > sizes(to).max().map(|digits| digits + 2);
    let is_tag =
        body.len() > 5 && wordy(from) && !wordy(to) && body.iter().all(|row| row.cell(from) == body[0].cell(from));
    let prefixed = shared == 0.0
        && (is_time && !wordy(from) || is_tag)
        && rest.first().is_some_and(|&next| overlap(body, to, next) >= 0.5);
    let of_nodes = shared == 0.0 && names.iter().take(2).map(|name| squeezed(name)).eq(["id", "label"]);
    let plausible = !(like_cells || prefixed || of_nodes)
        && (names.is_empty() || rest.is_empty() || full && (shared >= 0.2 || only_names));
    if plausible && !has_rival && Some(to) != weight {
        return Ok([from, to]);
    }
    Err(ask_for_ends(match body.first().filter(|_| names.is_empty()) {
        Some(row) => format!(
            "several columns of line {} ({}) could hold a tie's ends",
            table.source.line(row.place),
            listed(row.words())
        ),
        None => format!(
            "the columns are {}, and none is clearly a tie's end (a matrix needs `--format matrix`)",
            listed(names)
        ),
    }))
}

/// The error for a table in which this was seen, and no two ends.
pub fn ask_for_ends(seen: String) -> Error {
    let message = format!("{seen}; name the two ends with `--source` and `--target`");
    Error::Ambiguous { message, options: vec!["source", "target"] }
}
