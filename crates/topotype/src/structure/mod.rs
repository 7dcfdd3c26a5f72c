//! Cells, core, degree tail and dimension.

pub mod cells;
pub mod core;
pub mod detour;
pub mod dimension;
pub mod skeleton;
pub mod tail;
