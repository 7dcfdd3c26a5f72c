//! The one table of measures, which `metrics`, `significance`, `compare` and Python's transformer all read.
//!
//! A [`Measure`] is a row of the table. It gives one *metric* if it describes the whole network (`modularity`), and four
//! if it has a value for each node or pair (`degree_min`, `_max`, `_mean` and `_std`). A [`Selection`] is some metrics.
//!
//! ```
//! use topotype::measure::Selection;
//! use topotype::{Context, Graph};
//!
//! let context = Context::default();
//! let kite = Graph::from_edges(4, &[[0, 1], [1, 2], [0, 2], [2, 3]], false, &context)?;
//! let selection = Selection::parse(&["transitivity", "degree_max"])?;
//! assert_eq!(selection.values(&kite, 1, &context)?, [0.6, 1.0]);
//! # Ok::<(), topotype::Error>(())
//! ```

mod findings;
mod input;
mod paper;
mod row;
mod selection;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use findings::Findings;
pub(crate) use input::Settings;
pub use paper::{PAPER, paper_values};
pub use row::{Measure, Scope};
pub use selection::{Selection, USUAL};
pub use table::measures;
pub use value::Uncertainty;
