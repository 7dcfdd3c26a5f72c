//! Null models: networks that are like a given one in some respects, and random in all others.

mod blocks;
mod choice;
pub(crate) mod correlation;
mod degree;
mod directed;
mod generated;
mod lattice;
mod model;
pub(crate) mod modes;
mod orient;
mod pairs;
mod prepared;
mod propensity;
mod quick;
mod reciprocity;
mod reconnect;
mod series;
mod swap;
mod two_mode;
mod weighted;

pub use choice::{Loader, Null};
pub(crate) use directed::RandomArcs;
pub(crate) use lattice::lattice_clustering;
pub(crate) use model::{NullModel, Sample, Sampler, Tuning};
pub(crate) use pairs::Pairs;
pub(crate) use prepared::Prepared;
pub use propensity::Propensity;
pub(crate) use quick::{ConnectedRewiring, SameSize};
pub use swap::rewired;
