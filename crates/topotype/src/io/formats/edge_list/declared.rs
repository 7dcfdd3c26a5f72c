//! What an edge list declares above its edges, in SNAP's or KONECT's comments or in a row of counts.

use crate::base::text::{counted, grouped};
use crate::io::malformed;
use crate::io::source::{Source, quoted};
use crate::io::table::Table;
use crate::io::table::rows::Row;
use crate::{Error, Result, message, option};

/// SNAP's last comment, after which every row is an edge.
pub const SNAP_COLUMNS: &str = "# FromNodeId\tToNodeId";

/// The same, above edges with weights.
pub const WEIGHTED_COLUMNS: &str = "# FromNodeId\tToNodeId\tWeight";

/// KONECT's words for a network whose third column holds weights.
const WEIGHTED: &[&str] =
    &["weighted", "posweighted", "signed", "multisigned", "multiweighted", "multiposweighted", "positive"];

/// Whether SNAP's comment says that the table is a list of edges with no header.
pub fn is_snap(table: &Table) -> bool {
    match (table.width, table.preamble.last().map(|line| line.trim())) {
        (2, Some(SNAP_COLUMNS)) => true,
        // A weight that is chosen by name needs the comment as a header.
        (3, Some(WEIGHTED_COLUMNS)) => table.source.options.chosen_weight().is_none_or(|column| column == "3"),
        _ => false,
    }
}

/// What the comments declare.
#[derive(Default)]
pub struct Declared {
    pub directed: bool,
    pub two_mode: bool,
    pub weighted: bool,
    /// Whether the format is one that puts the ends in the first two columns.
    pub ends_first: bool,
    /// How many rows there are: the first of these, unless the counts come in another order.
    rows: Vec<usize>,
}

impl Declared {
    pub fn of(table: &Table) -> Self {
        let (mut declared, mut konect) = (Self::default(), false);
        for line in &table.preamble {
            let line = line.to_lowercase();
            let words: Vec<_> = line.split([' ', '\t', ',', ':', '#', '%']).filter(|word| !word.is_empty()).collect();
            match words[..] {
                ["matrixmarket", ref kind @ ..] => {
                    (declared.directed, declared.weighted) = (kind.contains(&"general"), !kind.contains(&"pattern"));
                    declared.ends_first = true;
                }
                ["directed", "false" | "no" | "0", ..] => {}
                [kind @ ("sym" | "asym" | "bip" | "directed" | "undirected" | "bipartite"), ref rest @ ..] => {
                    konect = line.starts_with('%');
                    declared.ends_first |= konect;
                    declared.directed |= matches!(kind, "asym" | "directed");
                    declared.two_mode |= konect && kind.starts_with("bip");
                    declared.weighted |= konect && rest.first().is_some_and(|word| WEIGHTED.contains(word));
                }
                ["nodes", _, "edges", rows, ..] if !line.contains(',') => declared.rows = Vec::from_iter(rows.parse()),
                [_, _, _] if konect => declared.rows = words.iter().map_while(|word| word.parse().ok()).collect(),
                _ => {}
            }
        }
        declared.weighted |= is_snap(table) && table.width == 3;
        declared
    }

    /// Refuses a file with fewer rows than it declares.
    pub fn check_rows(&self, rows: usize, source: &Source) -> Result<()> {
        match self.rows.first() {
            Some(&promised) if rows < promised && !self.rows.contains(&rows) => {
                let share = format!("{} of the {}", grouped(rows), counted(promised, "edge"));
                malformed!(
                    source,
                    usize::MAX,
                    "the file ends after {share} that its top comments declare; it may be cut short"
                )
            }
            _ => Ok(()),
        }
    }
}

/// Whether the first row only counts the nodes and the rows below, as in `379 914` or `379 379 914`.
pub fn is_count_line(table: &Table, body: usize) -> Result<bool> {
    let Some(first) = table.sample.get(body).filter(|_| table.source.options.header.is_none()) else {
        return Ok(false);
    };
    let numbers: Option<Vec<usize>> = first.words().map(|cell| cell.parse().ok()).collect();
    let (nodes, rows) = match numbers.as_deref() {
        Some(&[nodes, rows]) => (nodes, rows),
        Some(&[nodes, columns, rows]) if nodes == columns => (nodes, rows),
        _ => return Ok(false),
    };
    let fits = |row: &Row| (0..2).all(|end| row.cell(end).parse().is_ok_and(|id: usize| id <= nodes));
    if !table.sample[body + 1..].iter().all(fits) || table.count_rows(body + 1, rows.saturating_add(1)) != rows {
        return Ok(false);
    }
    let mut all_fit = true;
    table.visit_while(body + 1, |row| {
        all_fit = fits(row);
        Ok(all_fit)
    })?;
    let sure = first.cells.len() != table.width || (rows >= 20 && rows > nodes);
    if all_fit && !sure && (rows >= 20 || rows > nodes) {
        let (line, cells) = (table.source.line(first.place), quoted(first.words()));
        let message = message!(
            "line {line} ({cells}) may count the nodes and edges, or be an edge; skip it with {}, \
             or keep it with {}",
            option("header").set_to(true),
            option("header").set_to(false)
        );
        return Err(Error::Ambiguous { message, options: vec!["header"] });
    }
    Ok(all_fit && sure && rows > 0)
}
