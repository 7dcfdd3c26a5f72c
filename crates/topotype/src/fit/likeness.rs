//! What a look-alike keeps of the network beyond a model's parameters: its modes, direction, weights and targets.

use super::file::MOST_NUMBERS;
use crate::base::random::derive;
use crate::generate::likeness::modes::{is_two_mode, sides_of};
use crate::generate::likeness::steer::targets_of;
use crate::generate::{ArcPattern, Spec, WeightPattern};
use crate::graph::{Adjacency, Components};
use crate::{Context, Graph, Result};

/// A network that was not declared two-mode is fitted as one if it has this many independent cycles, all even. By
/// chance each is odd about half the time.
const CYCLES_FOR_MODES: usize = 12;

/// A network's largest component.
pub struct Main {
    pub adjacency: Adjacency,
    /// Whether each node is of the second mode, if all its edges join two modes.
    pub sides: Option<Vec<bool>>,
}

impl Main {
    pub fn of(graph: &Graph, components: &Components) -> Self {
        let adjacency = graph.adjacency().induced(components.largest());
        let has_cycles = adjacency.edge_count() + 1 >= adjacency.node_count() + CYCLES_FOR_MODES;
        let sides = match graph.sides() {
            Some(sides) => Some(components.largest().iter().map(|&node| sides[node as usize]).collect()),
            None => has_cycles.then(|| sides_of(&adjacency, 0.0)),
        };
        Self { sides: sides.filter(|sides: &Vec<bool>| is_two_mode(&adjacency, sides)), adjacency }
    }
}

/// The model with the network's direction and weights, and with as many targets of `steered_to` as its file has room for.
pub fn look_alike(
    model: &Spec,
    graph: &Graph,
    steered_to: Option<&Main>,
    seed: u64,
    context: &Context,
) -> Result<Spec> {
    let mut spec = Spec {
        direction: ArcPattern::of(graph, context)?,
        weights: WeightPattern::of(graph, derive(seed, 0), context)?,
        hide_modes: model.second_mode().is_some() && graph.sides().is_none(),
        ..model.clone()
    };
    if let Some(main) = steered_to {
        let used = 1
            + spec.parameters.len()
            + spec.direction.map_or(0, |_| ArcPattern::NUMBERS)
            + spec.weights.as_ref().map_or(0, |_| WeightPattern::NUMBERS);
        let sides = spec.second_mode().and(main.sides.as_deref());
        spec.targets = targets_of(&main.adjacency, sides, MOST_NUMBERS - used, derive(seed, 1), context)?;
    }
    Ok(spec)
}
