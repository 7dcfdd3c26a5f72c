//! The degree tail.
