//! dimension
