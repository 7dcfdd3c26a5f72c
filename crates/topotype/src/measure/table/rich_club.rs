//! One point of the rich-club curve, to test and compare. `identify` gives the whole curve.

use crate::Result;
use crate::algo::rich_club::{Clubs, clubs, totals};
use crate::graph::{Need, Needs};
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

/// The club is the largest that holds at most one node in so many.
const NODES_PER_MEMBER: usize = 10;

pub const ROWS: &[Measure] = &[
    Measure {
        name: "rich_club",
        definition: "The density among the tenth of the nodes that have the highest degrees, in the undirected view.",
        reference: "Zhou and Mondragón 2004",
        needs: EDGES_ALONE,
        scope: Scope::Network,
        undefined: Some("unless some degree sets apart two or more nodes, and at most a tenth"),
        compute: density,
    },
    Measure {
        name: "weighted_rich_club",
        definition: "The weight among the tenth of the nodes that have the highest degrees, over that of as many of the \
                     strongest edges, in the undirected view.",
        reference: "Opsahl, Colizza, Panzarasa and Ramasco 2008",
        needs: Needs { weights: Need::Required, ..EDGES_ALONE },
        scope: Scope::Network,
        undefined: Some("unless some degree sets apart at most a tenth of the nodes, with an edge among them"),
        compute: share_of_weight,
    },
];

fn club(clubs: &Clubs, input: &Input<'_>) -> Option<usize> {
    clubs.nodes.iter().position(|&nodes| (2..=input.graph.node_count() / NODES_PER_MEMBER).contains(&nodes))
}

fn density(input: &Input<'_>) -> Result<Findings> {
    let clubs = clubs(input.graph.adjacency());
    Ok(Findings::of_network(club(&clubs, input).map_or(f64::NAN, |k| clubs.density(k))))
}

fn share_of_weight(input: &Input<'_>) -> Result<Findings> {
    let (graph, clubs) = (input.graph.undirected(), clubs(input.graph.adjacency()));
    graph.require_positive_weights()?;
    let weights = graph.edge_strengths();
    let share = |k: usize| totals(graph.adjacency(), weights.iter().copied())[k] / clubs.greatest_weights(&weights)[k];
    Ok(Findings::of_network(club(&clubs, input).map_or(f64::NAN, share)))
}
