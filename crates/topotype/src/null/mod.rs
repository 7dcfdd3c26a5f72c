//! Null models, and how surprising a network is under them.

mod correction;
pub(crate) mod correlation;
mod largest;
mod lattice;
mod measures;
mod models;
pub(crate) mod modes;
mod orient;
mod reconnect;
pub mod significance;
mod swap;
pub mod warnings;

pub use correction::Correction;
pub(crate) use largest::Largest;
pub(crate) use lattice::lattice_clustering;
pub use measures::Measures;
pub use models::{Loader, Null};
pub(crate) use reconnect::reconnected;
pub use significance::significance;
pub use swap::rewired;
pub(crate) use swap::scrambled;

use crate::graph::Origin;
use crate::{Graph, Result};

/// Refuses a correlation matrix or another nearly complete weighted network that was not cut: without its weights it
/// has no shape to judge.
pub(crate) fn require_threshold(graph: &Graph) -> Result<()> {
    graph.origin().filter(|origin| origin.network.needs_threshold()).map_or(Ok(()), Origin::require_threshold)
}
