//! Null models, and how surprising a network is under them.

mod swap;

pub use swap::rewired;
