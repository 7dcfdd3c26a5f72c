//! Tables and arrays of time series: a row for each step, and a column for each node.

use std::sync::Arc;

use super::builder::Builder;
use super::grid::Grid;
use super::table::Table;
use super::table::heading::titles;
use super::table::names::{is_index, squeezed};
use super::table::numbers::{is_missing, is_whole};
use super::table::rows::Row;
use super::{ReadOptions, malformed};
use crate::base::text::{counted, grouped};
use crate::graph::{Association, Labels, Series};
use crate::{Result, option, refuse};

/// The names of a first column that says when each step was.
const TIME_COLUMNS: [&str; 8] = ["time", "t", "date", "datetime", "timestamp", "step", "frame", "year"];
/// A column counts the steps if its increments differ by no more than this share, as rounded seconds do.
const EVEN_STEPS: f64 = 1e-3;

/// Reads the series in a text or a sheet.
pub fn from_table(table: &Table) -> Result<Builder> {
    let (source, top) = (table.source, titles(table));
    let [first, second, ..] = &table.sample[top.min(table.sample.len())..] else { refuse!("it holds no series") };
    let is_text = |cell: &str| !is_missing(cell) && table.decimal.number(cell).is_none();
    // An atlas, or pandas, may number the columns.
    let are_whole = |row: &Row| row.words().all(is_whole);
    let rises = first.words().map(|cell| cell.parse::<u64>().ok()).is_sorted_by(|a, b| a < b);
    let is_numbered = are_whole(first) && (rises || !table.sample[top..].iter().skip(1).any(are_whole));
    let has_header = source.options.header.unwrap_or(is_numbered || first.words().skip(1).any(is_text));
    let body = if has_header { second } else { first };
    // R leaves no cell in the header for the rows' names.
    let unnamed = usize::from(has_header && body.filled().len() == first.cells.len() + 1);
    let is_indexed = has_header && is_index(first.cell(0)) || is_text(body.cell(0));
    let skipped = unnamed.max(usize::from(is_indexed));
    let width = first.filled().len().max(body.filled().len() - unnamed) + unnamed;
    let mut grid = Grid { width: width.saturating_sub(skipped), ..Grid::default() };
    grid.columns = has_header.then(|| (skipped..width).map(|column| first.cell(column - unnamed)).collect());
    table.visit(top + usize::from(has_header), |row| {
        if row.filled().len() > width || row.cells.len() < width {
            malformed!(
                source,
                row.place,
                "the row has {}, but the first has {width}",
                counted(row.cells.len(), "cell")
            );
        }
        for column in skipped..width {
            let cell = row.cell(column);
            let Some(value) = table.decimal.number(cell).or(is_missing(cell).then_some(f64::NAN)) else {
                malformed!(
                    source,
                    row.place,
                    "{cell:?} is not a number, in column {}; a series holds numbers",
                    column + 1
                )
            };
            grid.cells.push(value);
        }
        grid.height += 1;
        Ok(())
    })?;
    let mut builder = from_grid(&grid, source.options)?;
    if has_header && is_numbered && source.options.header.is_none() {
        builder.note(format!("the first row was taken for a header; {} overrules that", option("header")));
    }
    Ok(builder)
}

/// The network of the correlations among a matrix's columns.
pub fn from_grid(grid: &Grid, options: &ReadOptions) -> Result<Builder> {
    let column = |column: usize| grid.cells.iter().skip(column).step_by(grid.width.max(1)).copied().collect::<Vec<_>>();
    let label = |column: usize| grid.columns.as_ref().map(|labels: &Labels| labels.get(column as u32));
    let is_time = label(0).is_some_and(|name| TIME_COLUMNS.contains(&&*squeezed(name)));
    let first = usize::from(counts_steps(&column(0)) || is_time && column(0).is_sorted());
    let mut values = Vec::with_capacity(grid.cells.len());
    for place in first..grid.width {
        let series = column(place);
        let gap = series.iter().position(|value| !value.is_finite());
        // A region outside the scan has no values at all. It is kept, as a node without correlations.
        if let Some(step) = gap.filter(|_| !series.iter().all(|value| value.is_nan())) {
            let named = label(place).map(|name| format!(" ({name:?})")).unwrap_or_default();
            refuse!(
                "the series in column {}{named} has no finite value at step {}; fill it in, or drop that step",
                place + 1,
                step + 1
            );
        }
        values.extend(series);
    }
    let series = Series::new(values, grid.height, options.association())?;
    let mut builder = Builder::counted(series.count(), 0, options);
    (0..).zip((first..grid.width).filter_map(label)).for_each(|(node, label)| builder.label(node, label));
    series.correlations()?.into_iter().for_each(|(ends, weight)| builder.cell(ends, weight));
    let (count, steps) = (grouped(series.count()), counted(series.steps(), "step"));
    builder.note(format!("{} of {count} series of {steps}", series.method()));
    if first > 0 {
        builder.note("skipped the first column, which gives the time");
    }
    builder.series = Some(Arc::new(series));
    Ok(builder)
}

/// Whether the values rise in equal steps.
fn counts_steps(values: &[f64]) -> bool {
    let [first, second, ..] = *values else { return false };
    let step = second - first;
    step > 0.0 && values.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() <= EVEN_STEPS * step)
}

impl ReadOptions {
    fn association(&self) -> Association {
        match self.partial {
            true => Association::Partial { shrinkage: self.shrinkage.unwrap_or_default() },
            false => Association::Pearson,
        }
    }

    /// Refuses options for series that would be ignored, or that contradict `series`.
    pub(super) fn check_series(&self) -> Result<()> {
        match self {
            Self { series: false, partial: true, .. } => refuse!("{} needs {}", option("partial"), option("series")),
            Self { partial: false, shrinkage: Some(_), .. } => {
                refuse!("{} needs {}", option("shrinkage"), option("partial"))
            }
            Self { series: true, lengths: true, .. } => {
                refuse!("{} gives correlations, which are no lengths", option("series"))
            }
            _ if self.series && (self.two_mode || self.directed == Some(true) || self.correlation == Some(false)) => {
                refuse!("{} gives correlations, which are undirected and of one mode", option("series"))
            }
            _ => Ok(()),
        }
    }
}
