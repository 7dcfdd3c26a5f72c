//! Null models, and how surprising a network is under them.

mod correction;
pub mod correlation;
mod measures;
mod models;
pub mod significance;
mod swap;

pub use correction::Correction;
pub use measures::Measures;
pub use models::{Loader, Null};
pub use significance::significance;
pub use swap::{rewired, sufficient_trials};
