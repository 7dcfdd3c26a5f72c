//! The table itself. To add a measure, write its file here, as `core_fit.rs` does, and list the file's rows in `TABLE`.
//!
//! Measures that share their work go in one file, and read it through `Input::shared`, as those in `traits.rs` do.

mod assortativity;
mod core_fit;
mod core_number;
mod directed;
mod modularity;
mod paper;
mod propensity;
mod rich_club;
mod small_worldness;
mod square_clustering;
mod traits;
mod transitivity;
mod triad_census;
mod two_mode;
mod weighted;

use super::row::Measure;
pub(super) use traits::{is_trait, is_usual_trait};

/// `metrics` shows its results in this order.
const TABLE: &[&[Measure]] = &[
    // Airoldi and Carley's
    paper::ROWS,
    // Others that any network has
    transitivity::ROWS,
    assortativity::ROWS,
    modularity::ROWS,
    core_fit::ROWS,
    small_worldness::ROWS,
    core_number::ROWS,
    square_clustering::ROWS,
    rich_club::ROWS,
    propensity::ROWS,
    // With weights
    weighted::ROWS,
    // Of two-mode networks
    two_mode::ROWS,
    // Those of arcs
    directed::ROWS,
    triad_census::ROWS,
    // How strongly `identify` finds each trait
    traits::ROWS,
];

/// Every measure, the paper's first.
pub fn measures() -> impl Iterator<Item = &'static Measure> + Clone {
    TABLE.iter().copied().flatten()
}
