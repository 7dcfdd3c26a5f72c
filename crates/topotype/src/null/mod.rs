//! Null models, and how surprising a network is under them.

pub mod correlation;
mod swap;

pub use swap::rewired;
