//! Clustering over the whole network.

use crate::Result;
use crate::algo::triangles;
use crate::measure::findings::Findings;
use crate::measure::input::{Input, Shared};
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

pub const ROWS: &[Measure] = &[Measure {
    name: "transitivity",
    definition: "The share of paths of two edges that a third edge closes, in the undirected view.",
    reference: "Newman, Strogatz and Watts 2001",
    needs: EDGES_ALONE,
    scope: Scope::Network,
    undefined: Some("without a path of two edges"),
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    Ok(Findings::of_network(input.shared::<Transitivity>()?.0))
}

/// Small-worldness reads it too.
pub struct Transitivity(pub f64);

impl Shared for Transitivity {
    fn compute(input: &Input<'_>) -> Result<Self> {
        let adjacency = input.graph.adjacency();
        if adjacency.degrees().all(|degree| degree < 2) {
            return Ok(Self(f64::NAN));
        }
        Ok(Self(triangles::count(adjacency, input.context)?.transitivity()))
    }
}
