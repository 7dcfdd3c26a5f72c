//! How well the network divides into communities.

use crate::Result;
use crate::algo::communities::louvain_on_threads;
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};
use crate::measure::value::Uncertainty;

pub const ROWS: &[Measure] = &[Measure {
    name: "modularity",
    definition: "The highest modularity that the Louvain method finds, in the undirected view.",
    reference: "Newman and Girvan 2004; Blondel et al. 2008",
    needs: EDGES_ALONE,
    scope: Scope::Network,
    undefined: Some("without edges"),
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    if input.graph.edge_count() == 0 {
        return Ok(Findings::of_network(f64::NAN));
    }
    let partition = louvain_on_threads(input.graph.adjacency(), &mut input.rng(), input.context)?;
    Ok(Findings::of_random_run(partition.modularity, Uncertainty::LowerBound))
}
