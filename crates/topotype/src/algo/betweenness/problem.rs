//! What the searches are given.

use crate::algo::layout::Steps;

/// A graph to search, and how many nodes each of its nodes stands for.
pub(super) struct Problem<'a> {
    pub steps: Steps<'a>,
    pub weights: Vec<f64>,
}
