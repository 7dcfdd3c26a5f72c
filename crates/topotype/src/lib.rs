//! What kind of network is this?
//!
//! Every job is one function that takes its input, an options struct and a [`Context`], and returns a result that
//! prints for people and serialises for programs. The library neither prints nor exits.

pub mod base;
pub mod compare;
pub mod fit;
pub mod generate;
pub mod graph;
pub mod identify;
pub mod io;
pub mod learn;
pub mod metrics;
pub mod null;
pub mod structure;
pub mod study;
pub mod walk;

pub use base::context::Context;
pub use base::error::{Error, Result};
pub use base::topology::Topology;
pub use graph::Graph;
