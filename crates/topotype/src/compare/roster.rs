//! The table that says which network is in which group.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Subject;
use crate::base::text::counted;
use crate::graph::Network;
use crate::{Error, Result, refuse};

const GROUP_COLUMNS: [&str; 4] = ["group", "condition", "diagnosis", "session"];
const SUBJECT_COLUMNS: [&str; 5] = ["subject", "subject_id", "participant", "participant_id", "id"];

/// A file and the networks in it.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file.
    pub path: PathBuf,
    /// Its networks, before any threshold.
    pub networks: Vec<Arc<Network>>,
}

/// A table with a header and a row for each network.
#[derive(Clone, Debug)]
pub struct Roster {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    group: usize,
    pair: Option<usize>,
}

impl Roster {
    /// Reads a CSV or TSV file. The columns of groups and of pairs are found by their usual names, unless given.
    pub fn read(path: &Path, group: Option<&str>, pair: Option<&str>) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(Error::io(path))?;
        let encoding = if str::from_utf8(&bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
        Self::parse(&encoding.decode(&bytes).0, group, pair).map_err(|error| error.within(path.display()))
    }

    /// Reads the text of such a file.
    pub fn parse(text: &str, group: Option<&str>, pair: Option<&str>) -> Result<Self> {
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let delimiter = [b'\t', b';'].into_iter().find(|&mark| first_line.contains(char::from(mark))).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).trim(csv::Trim::All).from_reader(text.as_bytes());
        let rows = reader.into_records().map(|row| row.map(|cells| cells.iter().map(String::from).collect()));
        let mut rows: Vec<Vec<String>> = rows.collect::<Result<_, _>>().map_err(|why| Error::Input(why.to_string()))?;
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let header = if rows.is_empty() { Vec::new() } else { rows.remove(0) };
        let mut roster = Self { header, rows, group: 0, pair: None };
        roster.group = roster
            .column(group.as_ref().map_or(&GROUP_COLUMNS[..], std::slice::from_ref))
            .ok_or_else(|| roster.lacks(group, "group"))?;
        roster.pair = roster.column(&[pair.unwrap_or("pair")]);
        if pair.is_some() && roster.pair.is_none() {
            return Err(roster.lacks(pair, "pair"));
        }
        Ok(roster)
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.header.iter().position(|known| known.eq_ignore_ascii_case(name)))
    }

    fn lacks(&self, name: Option<&str>, role: &str) -> Error {
        let (name, header) = (name.unwrap_or(role), &self.header[..self.header.len().min(20)]);
        Error::Input(format!("the header {header:?} has no column {name:?}; choose one with `--{role}-column`"))
    }

    /// The networks with their groups, in the table's order. Rows for networks that were not given are left out.
    ///
    /// Some column must name each network. Only the layers of one stack may instead follow the rows in order.
    pub fn subjects(&self, sources: &[Source]) -> Result<Vec<Subject>> {
        let networks: Vec<_> = sources.iter().flat_map(Named::all).collect();
        let (naming, rows) = match (self.rows_by_name(&networks), sources) {
            (Ok((column, rows)), _) => (Some(column), rows),
            (Err(_), [_]) if networks.len() == self.rows.len() => (None, (0..networks.len()).collect()),
            (Err(_), [stack]) if networks.len() > 1 => {
                let (path, rows) = (stack.path.display(), counted(self.rows.len(), "row"));
                refuse!("{path} holds {} networks, but the table of groups has {rows}", networks.len())
            }
            (Err(error), _) => return Err(error),
        };
        // A subject who is named in a column of its own, and comes twice, is a pair.
        let subject = self.column(&SUBJECT_COLUMNS).filter(|&column| Some(column) != naming);
        let repeats = |&column: &usize| self.rows.iter().skip(1).any(|row| row[column] == self.rows[0][column]);
        let pair = self.pair.or(subject.filter(repeats));
        let mut matched: Vec<_> = rows.into_iter().zip(networks).collect();
        matched.sort_by_key(|(row, _)| *row);
        let subject = |(row, Named { name, network, .. }): (usize, Named)| {
            let row = &self.rows[row];
            let cell = |column: Option<usize>| column.map(|column| row[column].clone()).filter(|cell| !cell.is_empty());
            let Some(group) = cell(Some(self.group)) else { refuse!("{name} has an empty cell for its group") };
            let name = cell(subject.filter(|_| naming.is_none() && pair != subject)).unwrap_or(name);
            Ok(Subject { name, group, pair: cell(pair), network })
        };
        matched.into_iter().map(subject).collect()
    }

    /// The first column that gives each network a row of its own, and those rows.
    fn rows_by_name(&self, networks: &[Named]) -> Result<(usize, Vec<usize>)> {
        let mut nearest = (0, "the table of groups has no column of file names".to_owned());
        for column in (0..self.header.len()).filter(|&column| column != self.group) {
            let mut rows_of = HashMap::<&str, Vec<usize>>::new();
            self.rows.iter().enumerate().for_each(|(place, row)| rows_of.entry(&row[column]).or_default().push(place));
            let (mut rows, mut owners, mut fault) = (Vec::new(), HashMap::new(), None);
            for Named { name, spellings, .. } in networks {
                match spellings.iter().find_map(|spelling| rows_of.get(spelling.as_str())).map(Vec::as_slice) {
                    Some(&[row]) => match owners.insert(row, name) {
                        None => rows.push(row),
                        Some(other) => {
                            fault = fault.or(Some(format!("{other} and {name} share a row of the table of groups")))
                        }
                    },
                    Some(_) => fault = fault.or(Some(format!("{name} has several rows in the table of groups"))),
                    None => fault = fault.or(Some(format!("{name} has no row in the table of groups"))),
                }
            }
            match fault {
                None => return Ok((column, rows)),
                Some(fault) if rows.len() >= nearest.0 => nearest = (rows.len(), fault),
                Some(_) => {}
            }
        }
        refuse!("{}; give each network one row, with its file's path or name", nearest.1)
    }
}

/// A network, and what a table may call it, the most exact first.
struct Named {
    name: String,
    spellings: Vec<String>,
    network: Arc<Network>,
}

impl Named {
    fn all(Source { path, networks }: &Source) -> impl Iterator<Item = Self> {
        networks.iter().enumerate().map(move |(layer, network)| {
            let mut spellings = Vec::new();
            if networks.len() == 1 {
                // Each tail of the path, whole and cut at each dot or underscore: `sub-01` names `sub-01_rest.csv`.
                let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
                spellings.push(path.display().to_string());
                for tail in (0..parts.len()).map(|start| parts[start..].join("/")) {
                    let folder = tail.rfind('/').map_or(0, |slash| slash + 1);
                    let cuts = tail.rmatch_indices(['.', '_']).map(|(end, _)| end).filter(|&end| end > folder);
                    spellings.extend(std::iter::once(tail.len()).chain(cuts).map(|end| tail[..end].to_owned()));
                }
            } else {
                spellings.extend(network.name().map(String::from));
            }
            let number = if networks.len() == 1 { String::new() } else { format!("#{}", layer + 1) };
            Self { name: format!("{}{number}", path.display()), spellings, network: Arc::clone(network) }
        })
    }
}
