//! High clustering with short paths, as one number.
//!
//! The random graph's values are closed forms, so a graph has one small-worldness whatever null it is tested against.

use std::f64::consts::EULER_GAMMA;

use super::paper::undirected_average_distance;
use super::transitivity::Transitivity;
use crate::Result;
use crate::base::stats::ratio;
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};
use crate::measure::value::Value;

pub const ROWS: &[Measure] = &[Measure {
    name: "small_worldness",
    definition: "Transitivity over average distance, each as a ratio to a random graph's, in the undirected view.",
    reference: "Humphries and Gurney 2008",
    needs: EDGES_ALONE,
    scope: Scope::Network,
    undefined: Some("without a path of two edges, or if no sampled source has an edge"),
    compute,
}];

fn compute(input: &Input<'_>) -> Result<Findings> {
    let adjacency = input.graph.adjacency();
    let nodes = adjacency.node_count() as f64;
    let degree = ratio(adjacency.entry_count() as f64, nodes);
    let density = ratio(degree, nodes - 1.0);
    // Fronczak, Fronczak and Hołyst's (2004) formula, but never less than if all pairs were within two steps.
    let random_distance = ((nodes.ln() - EULER_GAMMA) / degree.max(2.0).ln() + 0.5).max(2.0 - density);
    let distance = undirected_average_distance(input)?;
    // Sampled sources may all be isolated, and then tell nothing.
    if distance.number == 0.0 {
        return Ok(Findings::of_network(f64::NAN));
    }
    let number = input.shared::<Transitivity>()?.0 * random_distance / (density * distance.number);
    Ok(Findings::of_network(match distance.uncertainty {
        Some(_) => Value::estimate(number, distance.standard_error().map(|error| number * error / distance.number)),
        None => Value::exact(number),
    }))
}
