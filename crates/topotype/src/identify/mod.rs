//! Traits, and the verdict.
