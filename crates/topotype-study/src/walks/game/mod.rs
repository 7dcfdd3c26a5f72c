//! The experiment for people: the networks that they walk, and how the agents do in their place.

mod accuracy;
mod design;
mod judges;

pub use accuracy::{Accuracy, Mark, Score};
pub use design::{Design, LIMITS, Limit, Round, playable_models};
pub use judges::{AGENTS, Judges};
