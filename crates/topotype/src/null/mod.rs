//! Null models and significance.
