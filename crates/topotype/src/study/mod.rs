//! The two papers' experiments.

mod folder;
pub mod types;
pub mod walks;

pub use folder::REPORT;
