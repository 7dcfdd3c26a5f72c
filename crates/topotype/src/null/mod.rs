//! Null models: networks that are like a given one in some respects, and random in all others.

mod choice;
pub(crate) mod correlation;
mod degree;
mod generated;
mod lattice;
mod model;
pub(crate) mod modes;
mod orient;
mod pairs;
mod prepared;
mod quick;
mod reconnect;
mod swap;

pub use choice::{Loader, Null};
pub(crate) use lattice::lattice_clustering;
pub(crate) use model::{NullModel, Sample, Sampler, Tuning};
pub(crate) use pairs::Pairs;
pub(crate) use prepared::Prepared;
pub(crate) use quick::{ConnectedRewiring, SameSize};
pub use swap::rewired;

use crate::graph::Origin;
use crate::{Graph, Result};

/// Refuses a correlation matrix or another nearly complete weighted network that was not cut: without its weights it
/// has no shape to judge.
pub fn require_threshold(graph: &Graph) -> Result<()> {
    graph.origin().filter(|origin| origin.network.needs_threshold()).map_or(Ok(()), Origin::require_threshold)
}
