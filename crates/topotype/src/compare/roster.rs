//! The table that says which network is in which group.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Subject, composed};
use crate::base::text::counted;
use crate::graph::Network;
use crate::{Context, Error, Result, io, message, option, refuse};

const GROUP_COLUMNS: [&str; 4] = ["group", "condition", "diagnosis", "session"];
pub(super) const SUBJECT_COLUMNS: [&str; 5] = ["subject", "subject_id", "participant", "participant_id", "id"];
/// How R, pandas, BIDS, spreadsheets and databases spell a missing value. `None` may well be a treatment.
const MISSING: [&str; 7] = ["", "NA", "NaN", "<NA>", "n/a", "#N/A", "null"];

/// A file and the networks in it.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file.
    pub path: PathBuf,
    /// Its networks, before any threshold.
    pub networks: Vec<Arc<Network>>,
}

/// Which of a table's columns hold the groups and the pairs. By default they are found by their usual names.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roles<'a> {
    /// The column of groups.
    pub group: Option<&'a str>,
    /// The column of pairs.
    pub pair: Option<&'a str>,
    /// Whether a predictor takes the place of groups. Any column of them is then one like the others.
    pub ungrouped: bool,
}

/// A table with a header and a row for each network.
#[derive(Clone, Debug)]
pub struct Roster {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    group: Option<usize>,
    pair: Option<usize>,
}

impl Roster {
    /// Reads a table from a file.
    pub fn read(path: &Path, roles: Roles<'_>) -> Result<Self> {
        Self::new(io::read_table(path, &Context::default())?, roles).map_err(|error| error.within(path.display()))
    }

    /// From the header, and then rows as long as that.
    pub fn new(mut rows: Vec<Vec<String>>, Roles { group, pair, ungrouped }: Roles<'_>) -> Result<Self> {
        rows.iter_mut().flatten().for_each(|cell| *cell = composed(cell));
        let header = if rows.is_empty() { Vec::new() } else { rows.remove(0) };
        rows.iter_mut().for_each(|row| row.resize(header.len(), String::new()));
        let mut roster = Self { header, rows, group: None, pair: None };
        if ungrouped && group.is_some() {
            refuse!("give {} or {}, not both; a group can be a covariate", option("predictor"), option("group_column"));
        } else if !ungrouped {
            let found = roster.column(group.as_ref().map_or(&GROUP_COLUMNS[..], std::slice::from_ref));
            roster.group = Some(found.ok_or_else(|| roster.lacks(group, "group"))?);
        }
        roster.pair = roster.column(&[pair.unwrap_or("pair")]);
        if pair.is_some() && roster.pair.is_none() {
            return Err(roster.lacks(pair, "pair"));
        }
        Ok(roster)
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.header.iter().position(|known| known.eq_ignore_ascii_case(&composed(name))))
    }

    fn lacks(&self, name: Option<&str>, role: &str) -> Error {
        let (name, header) = (name.unwrap_or(role), &self.header[..self.header.len().min(20)]);
        Error::Input(message!(
            "the header {header:?} has no column {name:?}; choose one with {}",
            option(format!("{role}_column"))
        ))
    }

    /// The networks with their groups, in the table's order. Rows for networks that were not given are left out.
    ///
    /// Some column must name each network. Only the layers of one stack may instead follow the rows in order.
    pub fn subjects(&self, sources: &[Source]) -> Result<Vec<Subject>> {
        let networks: Vec<_> = sources.iter().flat_map(Named::all).collect();
        let (naming, rows) = self.rows_for(&networks, sources)?;
        // A subject who is named in a column of its own, and comes twice, is a pair.
        let subject = self.column(&SUBJECT_COLUMNS).filter(|&column| Some(column) != naming);
        let repeats = |&column: &usize| self.rows.iter().skip(1).any(|row| row[column] == self.rows[0][column]);
        let pair = self.pair.or(subject.filter(repeats));
        let mut matched: Vec<_> = rows.into_iter().zip(networks).collect();
        matched.sort_by_key(|(row, _)| *row);
        let subject = |(row, Named { name, network, .. }): (usize, Named)| {
            let row = &self.rows[row];
            let cell =
                |column: Option<usize>| column.map(|column| row[column].clone()).filter(|cell| !is_missing(cell));
            if let Some(found) = self.group.map(|group| &row[group]).filter(|group| is_missing(group)) {
                let found =
                    if found.is_empty() { "an empty cell".into() } else { format!("the missing value {found:?}") };
                refuse!("{name} has {found} for its group; name its group, or leave the network out")
            }
            let others = (0..self.header.len()).filter(|&column| ![self.group, naming].contains(&Some(column)));
            let columns = others.map(|column| (self.header[column].clone(), cell(Some(column)))).collect();
            let name = cell(subject.filter(|_| naming.is_none() && pair != subject)).unwrap_or(name);
            Ok(Subject { name, group: cell(self.group), pair: cell(pair), columns, network })
        };
        matched.into_iter().map(subject).collect()
    }

    /// The column that names the networks, unless they follow the rows in order, and each network's row.
    fn rows_for(&self, networks: &[Named], sources: &[Source]) -> Result<(Option<usize>, Vec<usize>)> {
        let (mut most_named, mut complaint) = (0, "the table of groups has no column of file names".to_owned());
        for column in (0..self.header.len()).filter(|&column| Some(column) != self.group) {
            match self.rows_named_in(column, networks) {
                (rows, None) => return Ok((Some(column), rows)),
                (rows, Some(fault)) if rows.len() >= most_named => (most_named, complaint) = (rows.len(), fault),
                _ => {}
            }
        }
        // Where most layers are named, the rest are slips, and the order of the rows may be any.
        match sources {
            [_] if 2 * most_named <= networks.len() && networks.len() == self.rows.len() => {
                Ok((None, (0..networks.len()).collect()))
            }
            [stack] if most_named == 0 && networks.len() > 1 => {
                let (path, rows) = (stack.path.display(), counted(self.rows.len(), "row"));
                refuse!("{path} holds {} networks, but the table of groups has {rows}", networks.len())
            }
            _ => refuse!("{complaint}; give each network one row, with its file's path or name"),
        }
    }

    /// The rows of the networks that have one of their own by this column, and what is wrong with the first other.
    fn rows_named_in(&self, column: usize, networks: &[Named]) -> (Vec<usize>, Option<String>) {
        let mut rows_of = HashMap::<&str, Vec<usize>>::new();
        self.rows.iter().enumerate().for_each(|(place, row)| rows_of.entry(&row[column]).or_default().push(place));
        let (mut rows, mut owners, mut faults) = (Vec::new(), HashMap::new(), Vec::new());
        for Named { name, spellings, .. } in networks {
            match spellings.iter().find_map(|spelling| rows_of.get(composed(spelling).as_str())).map(Vec::as_slice) {
                Some(&[row]) => match owners.insert(row, name) {
                    None => rows.push(row),
                    Some(other) => faults.push(format!("{other} and {name} share a row of the table of groups")),
                },
                Some(_) => faults.push(format!("{name} has several rows in the table of groups")),
                None => faults.push(format!("{name} has no row in the table of groups")),
            }
        }
        (rows, faults.into_iter().next())
    }
}

fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|spelling| spelling.eq_ignore_ascii_case(cell))
}

/// A network, and what a table may call it, the most exact first.
struct Named {
    name: String,
    spellings: Vec<String>,
    network: Arc<Network>,
}

impl Named {
    fn all(Source { path, networks }: &Source) -> impl Iterator<Item = Self> {
        // A file in an archive is named as it would be in a folder. `sc/2` is only a stack's second layer.
        let of_layer = |name: &str| {
            if Path::new(name).extension().is_some() { spellings(Path::new(name)) } else { vec![name.to_owned()] }
        };
        networks.iter().enumerate().map(move |(layer, network)| {
            let (name, spellings) = match networks.len() {
                1 => (path.display().to_string(), spellings(path)),
                _ => (format!("{}#{}", path.display(), layer + 1), network.name().map_or_else(Vec::new, of_layer)),
            };
            Self { name, spellings, network: Arc::clone(network) }
        })
    }
}

/// Each tail of a path, whole and cut at each dot or underscore: `sub-01` names `scans/sub-01_rest.csv`.
fn spellings(path: &Path) -> Vec<String> {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let mut spellings = vec![path.display().to_string()];
    for tail in (0..parts.len()).map(|start| parts[start..].join("/")) {
        let folder = tail.rfind('/').map_or(0, |slash| slash + 1);
        let cuts = tail.rmatch_indices(['.', '_']).map(|(end, _)| end).filter(|&end| end > folder);
        spellings.extend(std::iter::once(tail.len()).chain(cuts).map(|end| tail[..end].to_owned()));
    }
    spellings
}
