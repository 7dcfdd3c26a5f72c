//! Cells, core, degree tail and dimension.

pub mod cells;
pub mod core;
pub mod dimension;
pub mod tail;
