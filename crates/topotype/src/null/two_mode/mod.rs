//! Nulls for two-mode networks alone. The one that fixes both margins is `degree`.

mod average;
mod counts;
mod random;

pub use average::AverageMargins;
pub use counts::FixedTotals;
pub use random::RandomPairs;

use crate::graph::{Need, Needs};
use crate::{Graph, Result, option, refuse};

/// They are shown any direction, so that they can refuse it.
const NEEDS: Needs = Needs { modes: Need::Required, direction: Need::IfPresent, ..Needs::EDGES };

fn check_undirected(graph: &Graph) -> Result<()> {
    if graph.is_directed() {
        refuse!("the two-mode nulls have no direction; give {}, or take the degree null", option("undirected"));
    }
    Ok(())
}

fn sides(graph: &Graph) -> &[bool] {
    graph.sides().expect("these nulls require modes")
}
