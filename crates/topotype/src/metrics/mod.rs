//! The 51 metrics.
