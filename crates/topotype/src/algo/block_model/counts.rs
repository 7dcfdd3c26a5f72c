//! A table of counts: a plain matrix while that is small beside the graph, and a hash map for each row beyond.

use foldhash::fast::FixedState;

/// A matrix may have this many cells for each count that could be in use, and this many in all (64 MB).
const CELLS_PER_ENTRY: usize = 48;
const MOST_CELLS: usize = 1 << 24;

pub enum Counts {
    Dense {
        columns: usize,
        cells: Vec<u32>,
    },
    /// The hasher is fixed, so that sums over a row always run in the same order.
    Sparse(Vec<std::collections::HashMap<u32, u32, FixedState>>),
}

impl Counts {
    /// Zeros, of which at most `entries` will change.
    pub fn new(rows: usize, columns: usize, entries: usize) -> Self {
        match rows * columns <= (CELLS_PER_ENTRY * (entries + rows)).min(MOST_CELLS) {
            true => Self::Dense { columns, cells: vec![0; rows * columns] },
            false => Self::Sparse(vec![Default::default(); rows]),
        }
    }

    #[inline(always)]
    pub fn get(&self, row: u32, column: u32) -> u32 {
        match self {
            Self::Dense { columns, cells } => cells[row as usize * columns + column as usize],
            Self::Sparse(rows) => rows[row as usize].get(&column).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, row: u32, column: u32, change: i64) {
        match self {
            Self::Dense { columns, cells } => {
                let cell = &mut cells[row as usize * *columns + column as usize];
                *cell = (i64::from(*cell) + change) as u32;
            }
            Self::Sparse(rows) => {
                let cell = rows[row as usize].entry(column).or_insert(0);
                *cell = (i64::from(*cell) + change) as u32;
                if *cell == 0 {
                    rows[row as usize].remove(&column);
                }
            }
        }
    }

    /// Visits each column of a row that is not 0, with its count.
    #[inline(always)]
    pub fn for_each(&self, row: u32, mut visit: impl FnMut(u32, u32)) {
        match self {
            Self::Dense { columns, cells } => {
                let row = (0..).zip(&cells[row as usize * columns..][..*columns]);
                row.filter(|(_, count)| **count > 0).for_each(|(column, &count)| visit(column, count));
            }
            Self::Sparse(rows) => rows[row as usize].iter().for_each(|(&column, &count)| visit(column, count)),
        }
    }
}
