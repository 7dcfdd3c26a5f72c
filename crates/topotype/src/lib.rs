//! What kind of network is this?
//!
//! Every job is one function that takes its input, an options struct and a [`Context`], and returns a result that
//! prints for people and serialises for programs. The library neither prints nor exits.
//!
//! ```
//! use topotype::generate::Spec;
//! use topotype::{Context, Topology, identify};
//!
//! let context = Context::default();
//! let model = Spec::new("small-world-rewire").with("nodes", 500.0).with("neighbors", 10.0).with("p", 0.05);
//! let graph = model.sample(1, &context)?;
//! let verdict = identify::identify(&graph, &identify::Options::default(), &context)?;
//! assert_eq!(verdict.closest, Topology::SmallWorld);
//! println!("{verdict}");
//! # Ok::<(), topotype::Error>(())
//! ```
//!
//! [`io::read`] gives the graph in a file, and [`Graph::from_edges`] makes one from pairs of numbers.

pub mod algo;
pub mod attributes;
mod base;
pub mod blocks;
pub mod compare;
pub mod convert;
pub mod fit;
pub mod generate;
pub mod glossary;
pub mod graph;
pub mod identify;
#[doc(hidden)]
pub mod internal;
pub mod io;
pub mod measure;
pub mod metrics;
pub mod null;
pub mod randomize;
pub mod significance;
pub mod sweep;
pub mod walk;

pub use base::context::{Context, Observer, Stage};
pub use base::error::{Error, Result};
pub use base::message::{Message, OptionRef, Spelling, option};
pub use base::table::{Cell, Outcome, Table};
pub use base::topology::{PerType, Topology};
pub use graph::Graph;
