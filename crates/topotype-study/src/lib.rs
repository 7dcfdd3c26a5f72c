//! The two papers' experiments, and the classifiers that they use.
//!
//! - [`classify`] types one network as Airoldi and Carley do, by a classifier trained on labelled networks.
//! - [`types`] is their study of how stable and how separable the types are.
//! - [`walks`] is the study of what a short walk reveals, with its game for people.
//! - [`learn`] holds the classifiers and cross-validation. It knows no graphs.

pub mod classify;
mod folder;
pub mod learn;
pub mod types;
pub mod walks;

pub use folder::REPORT;
