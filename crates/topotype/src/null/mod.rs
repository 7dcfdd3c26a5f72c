//! Null models, and how surprising a network is under them.

pub(crate) mod correlation;
mod lattice;
pub(crate) mod models;
pub(crate) mod modes;
mod orient;
mod reconnect;
pub(crate) mod swap;

pub(crate) use lattice::lattice_clustering;
pub use models::{Loader, Null};
pub(crate) use reconnect::reconnected;
pub use swap::rewired;
pub(crate) use swap::scrambled;

use crate::graph::Origin;
use crate::{Graph, Result};

/// Refuses a correlation matrix or another nearly complete weighted network that was not cut: without its weights it
/// has no shape to judge.
pub fn require_threshold(graph: &Graph) -> Result<()> {
    graph.origin().filter(|origin| origin.network.needs_threshold()).map_or(Ok(()), Origin::require_threshold)
}
