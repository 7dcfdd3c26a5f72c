//! Adjacency lists that set each node off from its neighbours by a mark of its own: `a: b c`, `a|b,c` or `a,"b;c"`.

use std::collections::{BTreeSet, HashSet};

use crate::Result;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::table::SAMPLE_ROWS;
use crate::io::table::Table;
use crate::io::table::names::is_node_column;
use crate::io::table::numbers::is_whole;
use crate::io::table::rows::{Row, Rows, distinct};

/// How a text parts a node from its list, and the neighbours from each other.
pub struct Headed<'t> {
    table: &'t Table<'t>,
    mark: u8,
    /// None for blanks.
    separator: Option<char>,
    header: bool,
}

impl<'t> Headed<'t> {
    pub fn find(table: &'t Table<'t>) -> Option<Self> {
        b":|\t;,".iter().find_map(|&mark| Self::with_mark(table, mark))
    }

    fn with_mark(table: &'t Table<'t>, mark: u8) -> Option<Self> {
        let mut list = Self { table, mark, separator: None, header: false };
        let first = list.rows().next()?;
        list.header = table.source.options.header.unwrap_or_else(|| is_node_column(first.cell(0)));
        let (mut rows, mut heads) = (Vec::new(), HashSet::new());
        for row in list.rows().take(SAMPLE_ROWS) {
            let is_new = heads.insert(row.cell(0).to_owned());
            (is_new && row.cells.len() <= 2 && !row.cell(0).contains(['{', '\t'])).then(|| rows.push(row))?;
        }
        list.separator = [',', ';', '|'].into_iter().find(|&mark| rows.iter().any(|row| row.cell(1).contains(mark)));
        let marked = rows.iter().filter(|row| row.cells.len() == 2).count();
        ((rows.len() > 1 || table.source.extension == "adjlist") && 2 * marked > rows.len() && list.holds_lists(&rows))
            .then_some(list)
    }

    fn rows(&self) -> impl Iterator<Item = Row<'t>> + use<'t> {
        let text = self.table.source.text;
        let rows = Rows::new(text, self.table.sample.first().map_or(text.len(), |row| row.place), self.mark);
        rows.filter(|row| !row.marked).skip(usize::from(self.header))
    }

    fn neighbors<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> + use<'r> {
        let (separator, cell) = (self.separator, row.cell(1).trim_end_matches(','));
        let within = |[open, close]: [char; 2]| cell.strip_prefix(open)?.strip_suffix(close);
        let list = [['[', ']'], ['{', '}']].into_iter().find_map(within).unwrap_or(cell);
        let parts = list.split(move |letter: char| separator.map_or(letter.is_whitespace(), |mark| mark == letter));
        parts.map(|id| unquoted(id.trim())).filter(|id| !id.is_empty())
    }

    /// Whether what follows the mark is lists of nodes, and not single names or numbers that hold a separator.
    fn holds_lists(&self, rows: &[Row]) -> bool {
        let ids: Vec<&str> = rows.iter().flat_map(|row| self.neighbors(row)).collect();
        let lengths: BTreeSet<usize> = rows.iter().map(|row| self.neighbors(row).count()).collect();
        let is_set_off = |row: &Row| {
            let line = self.table.source.text[row.place..].lines().next().unwrap_or_default();
            line.split_once(':').is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with([' ', '\t', '[']))
        };
        if self.mark == b':' && (rows.iter().all(is_set_off) || self.table.width == 1) {
            return true;
        }
        if lengths.len() < 2 || lengths.last() < Some(&2) {
            return false;
        }
        let variety = ids.iter().collect::<HashSet<_>>().len();
        let are_numbers = ids.iter().all(|id| is_whole(id));
        let are_reused = self.separator.is_some() && 4 * variety < 3 * ids.len();
        let starts_rows = || {
            let heads: HashSet<String> = self.rows().map(|row| unquoted(row.cell(0)).to_owned()).collect();
            let long = rows.iter().filter(|row| self.neighbors(row).nth(1).is_some());
            let known: Vec<bool> = long.flat_map(|row| self.neighbors(row)).map(|id| heads.contains(id)).collect();
            2 * known.iter().filter(|&&known| known).count() > known.len()
        };
        let are_names = distinct(rows, 1).iter().any(|cell| self.table.is_text(cell));
        are_numbers && self.mark == b':'
            || lengths.range(1..).count() > 2 && (are_numbers || are_reused)
            || (are_names || self.mark == b'|') && starts_rows()
    }

    pub fn read(&self) -> Result<Builder> {
        let (source, mut builder) = (self.table.source, Builder::new(self.table.source.options));
        builder.note(format!("adjacency list with {:?} after each node", char::from(self.mark)));
        if self.header {
            builder.note("the first row is a header");
        }
        for (step, row) in self.rows().enumerate() {
            source.check_now_and_then(step)?;
            if row.filled().len() > 2 || row.cell(0).is_empty() || row.unclosed {
                malformed!(source, row.place, "expected a node, one {:?} and its neighbours", char::from(self.mark));
            }
            let node = builder.node(unquoted(row.cell(0)));
            for id in self.neighbors(&row) {
                let neighbor = builder.node(id);
                builder.edge([node, neighbor], None);
            }
        }
        Ok(builder)
    }
}

/// A name without the quotes that Python prints around it.
fn unquoted(id: &str) -> &str {
    ['\'', '"'].into_iter().find_map(|quote| id.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(id)
}
