//! The experiments of the two papers that topotype implements, and the classifiers that they use.
//!
//! The papers are Airoldi and Carley's *Sampling Algorithms for Pure Network Topologies*, and Silva and Costa's
//! *Identifying Complex Networks by Random Walks*. A *type* is a [`Topology`](topotype::Topology), such as small world.
//!
//! - [`classify`] finds one network's type as Airoldi and Carley do, by a classifier trained on generated networks.
//! - [`types`] is their study of whether different generators of one type give similar networks (stability), and
//!   whether different types can be told apart (separability).
//! - [`walks`] is Silva and Costa's study of how soon a walk tells a random network from a scale-free one, with a game
//!   in which people make the same guess.
//! - [`learn`] holds the classifiers and cross-validation. It works on tables of numbers, and never on graphs.

pub mod classify;
mod folder;
pub mod learn;
pub mod types;
pub mod walks;

pub use folder::REPORT;
