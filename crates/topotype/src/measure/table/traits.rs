//! How strongly a network has each of `identify`'s traits. One verdict serves them all.

use crate::graph::{Need, Needs};
use crate::identify::{self, Verdict};
use crate::measure::findings::Findings;
use crate::measure::input::{Input, Shared};
use crate::measure::row::{Measure, Scope};
use crate::measure::value::Uncertainty;
use crate::{Graph, Result, Topology};

/// The null samples behind a strength. Their noise is alike in groups that are compared, so it costs only a little power.
const NULL_SAMPLES: usize = 4;
/// What the name `traits` stands for.
const USUAL: [Topology; 5] =
    [Topology::SmallWorld, Topology::ScaleFree, Topology::CorePeriphery, Topology::Cellular, Topology::Spatial];

pub const ROWS: &[Measure] = &[
    row("ring-lattice", |input| strength(input, Topology::RingLattice)),
    row("small-world", |input| strength(input, Topology::SmallWorld)),
    row("random", |input| strength(input, Topology::Random)),
    row("scale-free", |input| strength(input, Topology::ScaleFree)),
    row("core-periphery", |input| strength(input, Topology::CorePeriphery)),
    row("cellular", |input| strength(input, Topology::Cellular)),
    row("spatial", |input| strength(input, Topology::Spatial)),
];

const fn row(name: &'static str, compute: fn(&Input<'_>) -> Result<Findings>) -> Measure {
    Measure {
        name,
        definition: "The strength of the evidence for this trait, as `identify` judges it.",
        reference: "topotype's manual",
        needs: Needs { modes: Need::IfPresent, ..Needs::EDGES },
        scope: Scope::Network,
        undefined: Some("without edges"),
        compute,
    }
}

/// Whether a measure is the strength of a trait.
pub fn is_trait(measure: &Measure) -> bool {
    ROWS.iter().any(|row| row.name == measure.name)
}

/// Whether the name `traits` chooses a measure.
pub fn is_usual_trait(measure: &Measure) -> bool {
    USUAL.iter().any(|topology| topology.name() == measure.name)
}

fn strength(input: &Input<'_>, topology: Topology) -> Result<Findings> {
    if input.graph.edge_count() == 0 {
        return Ok(Findings::of_network(f64::NAN));
    }
    let strength = input.shared::<Verdict>()?.strength(topology);
    Ok(Findings::of_random_run(strength, Uncertainty::Estimate { standard_error: None }))
}

impl Shared for Verdict {
    fn compute(input: &Input<'_>) -> Result<Self> {
        // Strengths are read against rewirings, so the matrix behind the graph is left out.
        let mut bare = Graph::from(input.graph.adjacency().clone());
        if let Some(sides) = input.graph.sides() {
            bare = bare.with_sides(sides.into())?;
        }
        let options = identify::Options { samples: Some(NULL_SAMPLES), seed: input.seed, ..Default::default() };
        identify::identify_edges(&bare, &options, identify::FEWEST_RUNS, input.context)
    }
}
