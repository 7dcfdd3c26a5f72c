//! Null models, and how surprising a network is under them.

mod correction;
pub(crate) mod correlation;
mod measures;
mod models;
pub mod significance;
mod swap;

pub use correction::Correction;
pub use measures::Measures;
pub use models::{Loader, Null};
pub use significance::significance;
pub use swap::rewired;
pub(crate) use swap::scrambled;

use crate::{Error, Graph, Result};

/// Refuses a nearly complete weighted network that was not cut: without its weights it has no shape to judge.
pub(crate) fn require_threshold(graph: &Graph) -> Result<()> {
    if graph.origin().is_none_or(|origin| origin.threshold.is_set()) {
        return Ok(());
    }
    let message = "nearly every pair has a weight, so the network's shape lies in the weights; keep its strongest ties \
                   with `--density 0.1`, say, or `--min-weight`";
    Err(Error::Ambiguous { message: message.to_owned(), options: vec!["density", "min_weight"] })
}
