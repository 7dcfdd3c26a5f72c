//! The two papers' experiments.

pub mod types;
pub mod walks;
