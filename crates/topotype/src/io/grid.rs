//! From a matrix's cells and labels to a network: one-mode or two-mode, directed or not.

use std::collections::HashSet;

use super::ReadOptions;
use super::builder::Builder;
use super::ids::{Ids, spelt};
use super::table::names::is_same;
use crate::base::text::counted;
use crate::graph::{Labels, Node};
use crate::{Error, Result, refuse};

/// A matrix in memory.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The cells, row by row. Zero is no tie, nor is NaN, which is a missing value.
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
        let two_mode = options.two_mode || options.two_mode_if_rectangular && height != width;
        let places = if two_mode { None } else { self.column_nodes()? };
        let mut builder = match (&places, self.rows.as_ref().or(self.columns.as_ref())) {
            (Some(_), labels) => {
                let mut builder = Builder::counted(height, 0, options);
                (0..)
                    .zip(labels.iter().flat_map(|labels| labels.iter()))
                    .for_each(|(node, label)| builder.label(node, label));
                (builder.symmetric, builder.directed) = (true, true);
                builder
            }
            (None, _) => {
                let labels = |given: &Option<Labels>, count| given.clone().unwrap_or_else(|| spelt(0..count as u64));
                Builder::two_mode(&labels(&self.rows, height), &labels(&self.columns, width), options)
            }
        };
        let half = places.is_some() && self.is_half_filled();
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

    /// The row that each column stands for, unless rows and columns are two modes.
    fn column_nodes(&self) -> Result<Option<Vec<Node>>> {
        let (square, in_order) = (self.height == self.width, (0..self.width as Node).collect());
        let (Some(rows), Some(columns)) = (&self.rows, &self.columns) else {
            return if square { Ok(Some(in_order)) } else { Err(self.ask_for_modes("")) };
        };
        let ids: Ids = rows.iter().collect();
        let found: Vec<Node> = columns.iter().filter_map(|label| ids.find(label)).collect();
        let shared = found.iter().collect::<HashSet<_>>().len();
        let alike_in_order = || rows.iter().zip(columns.iter()).all(|(row, column)| is_same(row, column));
        if square && shared == self.width {
            Ok(Some(found))
        } else if square && (alike_in_order() || self.is_symmetric()) {
            Ok(Some(in_order))
        } else if 2 * shared < self.height.min(self.width) {
            Ok(None)
        } else {
            let stray = columns.iter().find(|label| ids.find(label).is_none());
            let stray = stray.map(|label| format!(", but no row is labelled {label:?}")).unwrap_or_default();
            Err(self.ask_for_modes(&format!(", which share labels{stray}")))
        }
    }

    fn ask_for_modes(&self, remark: &str) -> Error {
        let (rows, columns) = (counted(self.height, "row"), counted(self.width, "column"));
        let message = format!(
            "the matrix has {rows} and {columns}{remark}; it may be cut short, or else give `--two-mode` if they are \
             different kinds of node (`--two-mode-if-rectangular` spares the square matrices in a folder)"
        );
        Error::Ambiguous { message, options: vec!["two_mode"] }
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
