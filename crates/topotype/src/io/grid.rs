//! From a matrix's cells and labels to a network: one-mode or two-mode, directed or not.

use std::collections::HashSet;

use super::ReadOptions;
use super::builder::Builder;
use super::ids::{Ids, spelt};
use super::source::quoted;
use super::table::names::{is_same, squeezed};
use crate::base::text::counted;
use crate::graph::{Labels, Node};
use crate::{Error, Result, message, option, refuse};

/// Rows and columns are the same kind of node if they share at least one in so many of the fewer labels.
const LABELS_PER_SHARED: usize = 10;

/// A matrix in memory.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The cells, row by row. Zero is no edge, nor is NaN, which is a missing value.
    pub cells: Vec<f64>,
    /// How many rows there are.
    pub height: usize,
    /// How many columns there are.
    pub width: usize,
    /// The rows' labels.
    pub rows: Option<Labels>,
    /// The columns' labels.
    pub columns: Option<Labels>,
}

impl Grid {
    /// With `blanks`, missing values are how the matrix spells zero, and pass without remark.
    pub(super) fn build(self, options: &ReadOptions, blanks: bool) -> Result<Builder> {
        let (height, width) = (self.height, self.width);
        let fits = |labels: &Option<Labels>, count| labels.as_ref().is_none_or(|labels| labels.len() == count);
        if height.checked_mul(width) != Some(self.cells.len())
            || !fits(&self.rows, height)
            || !fits(&self.columns, width)
        {
            refuse!("the cells or labels do not fill a matrix of {height} by {width}");
        }
        if options.series {
            return super::series::from_grid(&self, options);
        }
        let two_mode = options.two_mode || options.two_mode_if_rectangular && height != width;
        let places = if two_mode { None } else { self.column_nodes(options)? };
        let mut builder = match (&places, self.rows.as_ref().or(self.columns.as_ref())) {
            (Some(places), labels) => {
                let further = self.columns.iter().flat_map(|labels| labels.iter()).zip(places);
                let further: Vec<&str> =
                    further.filter(|(_, node)| **node as usize >= height).map(|pair| pair.0).collect();
                let mut builder = Builder::counted(height + further.len(), 0, options);
                let labels = labels.iter().flat_map(|labels| labels.iter()).chain(further.iter().copied());
                (0..).zip(labels).for_each(|(node, label)| builder.label(node, label));
                if height != width || !further.is_empty() {
                    let shared = counted(width - further.len(), "label");
                    builder.note(format!(
                        "rows and columns share {shared}, so arcs run from rows to columns; {} parts them",
                        option("two_mode")
                    ));
                }
                (builder.symmetric, builder.directed) = (true, true);
                builder
            }
            (None, _) => {
                let labels = |given: &Option<Labels>, count| given.clone().unwrap_or_else(|| spelt(0..count as u64));
                Builder::two_mode(&labels(&self.rows, height), &labels(&self.columns, width), options)
            }
        };
        let half = places.is_some() && height == width && self.is_half_filled();
        if half {
            builder.directed = false;
            builder.note("one triangle is empty");
        }
        let places = places.unwrap_or_else(|| (height as Node..).take(width).collect());
        for (row, cells) in (0..).zip(self.cells.chunks(width.max(1))) {
            let given = places.iter().zip(cells).filter(|(_, cell)| !((blanks || half) && cell.is_nan()));
            given.for_each(|(&column, &cell)| builder.cell([row, column], cell));
        }
        Ok(builder)
    }

    /// The node that each column stands for, unless rows and columns are two modes. Those that are no row come last.
    fn column_nodes(&self, options: &ReadOptions) -> Result<Option<Vec<Node>>> {
        let (square, in_order) = (self.height == self.width, (0..self.width as Node).collect());
        let (Some(rows), Some(columns)) = (&self.rows, &self.columns) else {
            return if square { Ok(Some(in_order)) } else { Err(self.ask_for_modes(None)) };
        };
        let (ids, loosely): (Ids, Ids) = (rows.iter().collect(), rows.iter().map(loose).collect());
        let find = |label| {
            ids.find(label)
                .or_else(|| loosely.find(&loose(label)).filter(|_| loosely.len() == self.height && !is_generic(label)))
        };
        let found: Vec<Option<Node>> = columns.iter().map(find).collect();
        let shared = found.iter().flatten().collect::<HashSet<_>>().len();
        let alike_in_order = || rows.iter().zip(columns.iter()).all(|(row, column)| is_same(row, column));
        if square && shared < self.width && (alike_in_order() || self.is_symmetric()) {
            return Ok(Some(in_order));
        }
        let labels: Vec<&str> = columns.iter().zip(&found).filter(|pair| pair.1.is_some()).map(|pair| pair.0).collect();
        let (fewer, are_generic) = (self.height.min(self.width), labels.iter().all(|label| is_generic(label)));
        let is_asked = options.directed == Some(true) && shared > 0;
        if are_generic && 2 * shared < fewer && !is_asked {
            return Ok(None);
        }
        // A square matrix that lost its last rows, or has a misspelt label, keeps the others in their places.
        let in_place = (0..).zip(&found).all(|(place, node)| node.is_none_or(|node| node == place));
        let may_be_damaged = in_place && self.height <= self.width && 2 * shared >= self.height;
        let is_clear = !are_generic && !may_be_damaged && LABELS_PER_SHARED * shared >= fewer;
        let is_whole = square && shared == self.width;
        if shared < labels.len() || ids.len() < self.height && !is_whole || !(is_whole || is_clear || is_asked) {
            let stray = columns.iter().zip(&found).find(|pair| pair.1.is_none()).filter(|_| may_be_damaged);
            let stray = stray.map(|(label, _)| format!(", but no row is labelled {label:?}")).unwrap_or_default();
            return Err(self.ask_for_modes(Some(format!(", which share {}{stray}", quoted(labels)))));
        }
        let mut further = self.height as Node..;
        Ok(found.into_iter().map(|node| node.or_else(|| further.next())).collect())
    }

    /// `sharing` tells of any labels that rows and columns share.
    fn ask_for_modes(&self, sharing: Option<String>) -> Error {
        let (rows, columns) = (counted(self.height, "row"), counted(self.width, "column"));
        let mut message = message!(
            "the matrix has {rows} and {columns}{}; it may be cut short, or else give {} if they are \
             different kinds of node",
            sharing.as_deref().unwrap_or_default(),
            option("two_mode")
        );
        let mut options = vec!["two_mode"];
        if sharing.is_some() {
            message = message!("{message}, or {} if a label is the same node in both", option("directed"));
            options.push("directed");
        }
        Error::Ambiguous { message, options }
    }

    /// Each cell below the diagonal of a square matrix, with its mirror image.
    fn mirrored(&self) -> impl Iterator<Item = (f64, f64)> {
        let cell = |row, column| self.cells[row * self.width + column];
        (0..self.height).flat_map(move |row| (0..row).map(move |column| (cell(row, column), cell(column, row))))
    }

    /// Whether it is symmetric beyond what chance gives a two-mode matrix.
    fn is_symmetric(&self) -> bool {
        self.mirrored().all(|(lower, upper)| lower.total_cmp(&upper).is_eq())
            && self.mirrored().filter(|(lower, _)| *lower != 0.0 && !lower.is_nan()).count() > 5
    }

    fn is_half_filled(&self) -> bool {
        let all = |missing| self.mirrored().all(|(lower, upper)| (lower.is_nan(), upper.is_nan()) == missing);
        self.height > 2 && (all((true, false)) || all((false, true)))
    }
}

/// A label without what a header often changes: its case, and the marks that R's `read.csv` turns into points.
fn loose(label: &str) -> String {
    label.to_lowercase().replace(|letter: char| !letter.is_alphanumeric() && letter != '_', ".")
}

/// Whether two kinds of node may well both use this label: `7`, `B`, `sp2`, `Other` or `Unidentified sp1`.
fn is_generic(label: &str) -> bool {
    let label = squeezed(label);
    let stem = label.trim_end_matches(char::is_numeric);
    stem.len() < 2
        || ["sp", "species", "other", "others", "na"].contains(&stem)
        || ["unidentified", "unknown", "undetermined", "undefined"].iter().any(|word| stem.starts_with(word))
}
