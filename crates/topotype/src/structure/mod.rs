//! Cells, core, degree tail and dimension.

pub(crate) mod communities;
pub(crate) mod core;
pub(crate) mod detour;
pub mod dimension;
pub(crate) mod shortcuts;
pub mod tail;
