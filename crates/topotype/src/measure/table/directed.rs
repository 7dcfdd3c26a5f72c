//! What only arcs have: reciprocity, trophic levels and the bow-tie.

use crate::Result;
use crate::algo::bow_tie::{self, Part};
use crate::algo::reciprocity::reciprocity;
use crate::algo::trophic::{self, Levels};
use crate::graph::{Need, Needs};
use crate::measure::findings::Findings;
use crate::measure::input::{Input, Shared};
use crate::measure::row::{EDGES_ALONE, Measure, Scope};

pub(super) const ARCS: Needs = Needs { direction: Need::Required, ..EDGES_ALONE };
const MACKAY: &str = "MacKay, Johnson and Sansom 2020";

pub const ROWS: &[Measure] = &[
    Measure {
        name: "reciprocity",
        definition: "The share of arcs that are returned.",
        reference: "Newman, Forrest and Balthrop 2002",
        needs: ARCS,
        scope: Scope::Network,
        undefined: Some("without arcs"),
        compute: |input| Ok(Findings::of_network(reciprocity(input.graph))),
    },
    Measure {
        name: "trophic_level",
        definition: "The levels, from 0 in each weak component, that bring the arcs nearest to climbing one level each.",
        reference: MACKAY,
        needs: ARCS,
        scope: Scope::Node,
        undefined: None,
        compute: |input| Ok(Findings::of_nodes(input.shared::<Levels>()?.of_node.iter().copied())),
    },
    Measure {
        name: "trophic_incoherence",
        definition: "F0, the mean of (an arc's climb in trophic level - 1)²: 0 in perfect layers, and 1 without any.",
        reference: MACKAY,
        needs: ARCS,
        scope: Scope::Network,
        undefined: Some("without arcs"),
        compute: incoherence,
    },
    Measure {
        undefined: None,
        ..part::<0>("bow_tie_core", "The share of nodes in the largest strong component; 0 without a cycle of arcs.")
    },
    part::<1>("bow_tie_in", "The share of nodes that reach the core, and are not in it."),
    part::<2>("bow_tie_out", "The share of nodes that the core reaches, and that are not in it."),
    part::<3>("bow_tie_tubes", "The share of nodes on paths from the in part to the out part that miss the core."),
    part::<4>("bow_tie_tendrils", "The share of nodes in the core's weak component, and in no other part."),
    part::<5>("bow_tie_disconnected", "The share of nodes outside the core's weak component."),
];

fn incoherence(input: &Input<'_>) -> Result<Findings> {
    let has_arcs = input.graph.edge_count() > 0;
    Ok(Findings::of_network(if has_arcs { input.shared::<Levels>()?.incoherence } else { f64::NAN }))
}

/// The row of the part at this place in [`Part::ALL`].
const fn part<const PLACE: usize>(name: &'static str, definition: &'static str) -> Measure {
    Measure {
        name,
        definition,
        reference: "Broder et al. 2000",
        needs: ARCS,
        scope: Scope::Share,
        undefined: Some("without a cycle of arcs"),
        compute: |input| members(input, Part::ALL[PLACE]),
    }
}

fn members(input: &Input<'_>, part: Part) -> Result<Findings> {
    let marks = match &input.shared::<BowTie>()?.0 {
        Some(parts) => parts.iter().map(|&own| f64::from(own == part)).collect(),
        None => vec![if part == Part::Core { 0.0 } else { f64::NAN }; input.graph.node_count()],
    };
    Ok(Findings::of_members(marks))
}

impl Shared for Levels {
    fn compute(input: &Input<'_>) -> Result<Self> {
        trophic::levels(input.graph, input.context)
    }
}

struct BowTie(Option<Vec<Part>>);

impl Shared for BowTie {
    fn compute(input: &Input<'_>) -> Result<Self> {
        bow_tie::parts(input.graph, input.context).map(Self)
    }
}
