//! How well the network divides into a core and a periphery.

use crate::Result;
use crate::algo::core_periphery::best_split;
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

pub const ROWS: &[Measure] = &[Measure {
    name: "core_fit",
    definition: "The best correlation with an ideal core and periphery over splits by degree, in the undirected view.",
    reference: "Borgatti and Everett 2000",
    needs: EDGES_ALONE,
    scope: Scope::Network,
    undefined: Some("where no split by degree gives a core, as in a star or a regular graph"),
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    let split = best_split(input.graph.adjacency());
    Ok(Findings::of_network(if split.core.is_empty() { f64::NAN } else { split.fit }))
}
