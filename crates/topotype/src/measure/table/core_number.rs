//! How deep in the network each node lies.

use crate::Result;
use crate::algo::k_core::core_numbers;
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

pub const ROWS: &[Measure] = &[Measure {
    name: "core_number",
    definition: "The largest k such that a node is in a subgraph where all have k neighbours or more, in the undirected view.",
    reference: "Seidman 1983",
    needs: EDGES_ALONE,
    scope: Scope::Node,
    undefined: None,
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    Ok(Findings::of_nodes(core_numbers(input.graph.adjacency()).into_iter().map(f64::from)).counted())
}
