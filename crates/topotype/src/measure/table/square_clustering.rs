//! Clustering by squares, which a two-mode network can have.

use crate::algo::squares;
use crate::measure::findings::Findings;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

pub const ROWS: &[Measure] = &[Measure {
    name: "square_clustering",
    definition: "The squares at a node, over those that its neighbours' degrees would allow, in the undirected view.",
    reference: "Lind, González and Herrmann 2005; Zhang et al. 2008",
    needs: EDGES_ALONE,
    scope: Scope::Node,
    undefined: None,
    compute: |input| Ok(Findings::of_nodes(squares::clustering(input.graph.adjacency(), input.context)?)),
}];
