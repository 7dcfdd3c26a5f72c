//! Random graph models: one file a family, one table of them all, and a [`Spec`] that names one with its parameters.
//!
//! ```
//! use topotype::{Context, generate::Spec};
//!
//! let graph = Spec::new("random-gnm").with("nodes", 250.0).with("edges", 500.0).sample(1, &Context::default())?;
//! assert_eq!(graph.edge_count(), 500);
//! # Ok::<(), topotype::Error>(())
//! ```

pub(crate) mod block_model;
mod catalog;
mod cellular;
mod contacts;
mod core;
mod draw;
mod duplication;
mod files;
mod girg;
mod growth;
pub(crate) mod likeness;
mod lists;
pub(crate) mod mixture;
mod model;
mod numbers;
mod parameter;
mod power;
mod prior;
mod random;
mod ring;
mod room;
mod shells;
mod spatial;
mod spec;
#[cfg(test)]
mod tests;
mod urn;

pub use catalog::MODELS;
pub(crate) use files::Series;
pub use files::{Draw, MAX_COUNT, Samples, Written, numbered};
pub use likeness::{ArcPattern, WeightPattern};
pub use model::Model;
pub use numbers::logarithmic;
pub use parameter::{Fallback, NODES, Parameter};
pub use spec::Spec;
