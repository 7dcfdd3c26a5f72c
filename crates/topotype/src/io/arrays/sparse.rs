//! A sparse matrix. One that is not square is a two-mode network.

use super::Naming;
use crate::base::text::grouped;
use crate::graph::{MAX_NODES, Node};
use crate::io::ReadOptions;
use crate::io::builder::Builder;
use crate::{Context, Result, refuse};

pub struct Sparse {
    height: usize,
    width: usize,
    entries: Vec<([Node; 2], f64)>,
}

impl Sparse {
    pub fn new(height: usize, width: usize) -> Result<Self> {
        if height.saturating_add(width) > MAX_NODES {
            refuse!("a matrix of {} by {} has too many nodes", grouped(height), grouped(width));
        }
        Ok(Self { height, width, entries: Vec::new() })
    }

    /// Adds an entry at a place as the file gives it, counting from 0.
    #[inline]
    pub fn push(&mut self, [row, column]: [f64; 2], value: f64) -> Result<()> {
        if !((0.0..self.height as f64).contains(&row) && (0.0..self.width as f64).contains(&column)) {
            refuse!("the entry ({row}, {column}) is outside the matrix of {} by {}", self.height, self.width);
        }
        self.entries.push(([row as Node, column as Node], value));
        Ok(())
    }

    /// Adds up entries that share a place, as SciPy does.
    pub fn sum_repeats(&mut self) {
        self.entries.sort_by_key(|entry| entry.0);
        self.entries.dedup_by(|next, kept| {
            let is_repeat = next.0 == kept.0;
            if is_repeat {
                kept.1 += next.1;
            }
            is_repeat
        });
    }

    pub fn build(self, naming: &Naming, options: &ReadOptions, context: &Context) -> Result<Builder> {
        let Self { height, width, entries } = self;
        let two_mode = height != width || options.two_mode;
        let first_column = if two_mode { height } else { 0 };
        let mut builder = Builder::counted(first_column + width, naming.first, options);
        (builder.directed, builder.symmetric) = (!two_mode, !two_mode);
        if two_mode {
            builder.second_mode_from(height);
        }
        let lists = naming.lists(height, width, two_mode);
        for (list, first) in lists.into_iter().zip([0, first_column as Node]) {
            let labels = list.iter().flat_map(|list| list.1.iter());
            labels.zip(first..).for_each(|(label, node)| builder.label(node, label));
        }
        Naming::note(lists, &mut builder);
        for (index, ([row, column], value)) in entries.into_iter().enumerate() {
            context.check_now_and_then(index, 1 << 16)?;
            builder.cell([row, first_column as Node + column], value);
        }
        Ok(builder)
    }
}

/// Visits each entry of compressed rows or columns, with its line and its number.
///
/// `starts` must rise from 0 to at most `entries`, which bounds the work.
pub fn each_compressed(
    starts: impl Iterator<Item = f64>,
    entries: usize,
    mut visit: impl FnMut(usize, usize) -> Result<()>,
) -> Result<()> {
    let mut done = 0;
    for (after, start) in starts.enumerate() {
        let most = if after == 0 { 0 } else { entries };
        if !(done as f64..=most as f64).contains(&start) {
            refuse!("the sparse matrix is damaged: its offset {start} is not from {done} to {most}");
        }
        (done..start as usize).try_for_each(|entry| visit(after - 1, entry))?;
        done = start as usize;
    }
    Ok(())
}
