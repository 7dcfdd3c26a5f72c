//! Groups of networks, and sweeps over thresholds.

mod sweep;

pub use sweep::{Sweep, Swept};
