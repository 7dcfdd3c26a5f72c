//! Whether hubs are joined to hubs.

use crate::Result;
use crate::algo::assortativity::assortativity;
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

pub const ROWS: &[Measure] = &[Measure {
    name: "assortativity",
    definition: "The correlation of the degrees at the two ends of an edge, in the undirected view.",
    reference: "Newman 2002",
    needs: EDGES_ALONE,
    scope: Scope::Network,
    undefined: Some("where the ends of all edges have one degree"),
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    let adjacency = input.graph.adjacency();
    let mut degrees = adjacency.degrees().filter(|&degree| degree > 0);
    let varies = degrees.next().is_some_and(|first| degrees.any(|degree| degree != first));
    Ok(Findings::of_network(if varies { assortativity(adjacency) } else { f64::NAN }))
}
