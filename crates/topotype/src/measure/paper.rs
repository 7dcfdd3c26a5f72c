//! The 51 metrics of Airoldi and Carley, as a list that no new measure changes.

use std::sync::LazyLock;

use super::selection::Selection;
use crate::base::random::DEFAULT_SEED;
use crate::{Context, Graph, Result};

/// The paper's metrics, in its order. Study folders store values by their place here, so it must never change.
#[rustfmt::skip]
pub const PAPER: [&str; 51] = [
    "degree_min", "degree_max", "degree_mean", "degree_std",
    "betweenness_min", "betweenness_max", "betweenness_mean", "betweenness_std",
    "closeness_min", "closeness_max", "closeness_mean", "closeness_std",
    "inverse_closeness_min", "inverse_closeness_max", "inverse_closeness_mean", "inverse_closeness_std",
    "eigenvector_min", "eigenvector_max", "eigenvector_mean", "eigenvector_std",
    "clustering_min", "clustering_max", "clustering_mean", "clustering_std",
    "effective_size_min", "effective_size_max", "effective_size_mean", "effective_size_std",
    "constraint_min", "constraint_max", "constraint_mean", "constraint_std",
    "levels_min", "levels_max", "levels_mean", "levels_std",
    "triads_min", "triads_max", "triads_mean", "triads_std",
    "global_efficiency", "local_efficiency", "efficiency", "connectedness", "hierarchy", "upper_boundedness",
    "average_distance",
    "distance_min", "distance_max", "distance_mean", "distance_std",
];

impl Selection {
    /// The metrics of [`PAPER`].
    pub fn paper() -> &'static Self {
        static CHOSEN: LazyLock<Selection> = LazyLock::new(|| Selection::parse(&PAPER).expect("the table has all 51"));
        &CHOSEN
    }
}

/// The exact values of [`PAPER`]'s metrics. None is random, and none is NaN.
pub fn paper_values(graph: &Graph, context: &Context) -> Result<[f64; PAPER.len()]> {
    let values = Selection::paper().values(graph, DEFAULT_SEED, context)?;
    Ok(std::array::from_fn(|place| values[place]))
}
