//! The measures of a two-mode network, whether its modes were declared or detected.

use rand::Rng as _;

use crate::algo::communities::barber;
use crate::algo::nestedness::{nodf, weighted_nodf};
use crate::graph::{Need, Needs};
use crate::measure::findings::Findings;
use crate::measure::input::Input;
use crate::measure::row::{EDGES_ALONE, Measure, Scope};
use crate::measure::value::Uncertainty;
use crate::{Graph, Result};

const TWO_MODES: Needs = Needs { modes: Need::Required, ..EDGES_ALONE };
const WITHOUT_PAIRS: Option<&str> = Some("unless one of the modes has two nodes");

pub const ROWS: &[Measure] = &[
    Measure {
        name: "nestedness",
        definition: "NODF, from 0 to 100: over pairs of one mode, the share of the lesser node's partners that the \
                     greater has too; 0 for a pair of equal degrees.",
        reference: "Almeida-Neto et al. 2008",
        needs: TWO_MODES,
        scope: Scope::Network,
        undefined: WITHOUT_PAIRS,
        compute: |input| Ok(Findings::of_network(nodf(input.graph.adjacency(), sides(input)))),
    },
    Measure {
        name: "weighted_nestedness",
        definition: "NODF, where a shared partner counts only if its edge to the lesser node is the weaker.",
        reference: "Almeida-Neto and Ulrich 2011",
        needs: Needs { weights: Need::Required, ..TWO_MODES },
        scope: Scope::Network,
        undefined: WITHOUT_PAIRS,
        compute: weighted_nestedness,
    },
    Measure {
        name: "bipartite_modularity",
        definition: "The highest two-mode modularity that the Louvain method finds, with any weights.",
        reference: "Barber 2007; Beckett 2016",
        needs: Needs { weights: Need::IfPresent, ..TWO_MODES },
        scope: Scope::Network,
        undefined: Some("without edges"),
        compute: |input| modularity(input, strengths(input.graph)?.as_deref()),
    },
    Measure {
        name: "unweighted_bipartite_modularity",
        definition: "The highest two-mode modularity that the Louvain method finds, whatever the weights.",
        reference: "Barber 2007",
        needs: TWO_MODES,
        scope: Scope::Network,
        undefined: Some("without edges"),
        compute: |input| modularity(input, None),
    },
];

fn sides<'a>(input: &Input<'a>) -> &'a [bool] {
    input.graph.sides().expect("these measures require modes")
}

fn weighted_nestedness(input: &Input<'_>) -> Result<Findings> {
    let strengths = strengths(input.graph)?.expect("this measure requires weights");
    Ok(Findings::of_network(weighted_nodf(input.graph.adjacency(), &strengths, sides(input), input.context)?))
}

fn modularity(input: &Input<'_>, strengths: Option<&[f64]>) -> Result<Findings> {
    if input.graph.edge_count() == 0 {
        return Ok(Findings::of_network(f64::NAN));
    }
    let found = barber(input.graph.adjacency(), sides(input), strengths, input.rng().next_u64(), input.context)?;
    Ok(Findings::of_random_run(found.modularity, Uncertainty::LowerBound))
}

/// A strength for each entry of the adjacency, if the graph has weights.
fn strengths(graph: &Graph) -> Result<Option<Vec<f64>>> {
    graph.require_positive_weights()?;
    let strength = |&weight: &f64| graph.weight_kind().strength(weight);
    Ok(graph.neighbor_weights().map(|weights| weights.iter().map(strength).collect()))
}
