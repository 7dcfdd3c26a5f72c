//! How much of a small world a network is, whatever its density.

use rand::RngExt;

use crate::Result;
use crate::graph::{Need, Needs};
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};
use crate::measure::value::Uncertainty;
use crate::null::Propensity;

pub const ROWS: &[Measure] = &[Measure {
    name: "small_world_propensity",
    definition: "How near the clustering is to a lattice's and the average distance to a random graph's, from 0 to 1, \
                 in the undirected view with any weights.",
    reference: "Muldoon, Bridgeford and Bassett 2016",
    needs: Needs { weights: Need::IfPresent, ..EDGES_ALONE },
    scope: Scope::Network,
    undefined: Some("where so sparse or so dense that a lattice is like a random graph"),
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    let sources = input.sample.map(|sample| sample.size);
    Ok(match Propensity::of(input.graph, sources, input.rng().random(), input.context)? {
        Some(found) => Findings::of_random_run(found.value, Uncertainty::Estimate { standard_error: None }),
        None => Findings::of_network(f64::NAN),
    })
}
