//! What a local view cannot tell.

use super::neural::surest_among;
use super::view::View;
use super::{Agent, Probabilities, Stop, Walk};
use crate::base::text::{counted, grouped};
use crate::base::topology::PerType;
use crate::graph::{Components, Node};
use crate::{Graph, Topology, option};

/// A component smaller than this shows no type.
const TINY: usize = 20;
/// A type that `among` leaves out is mentioned if it is more probable than this. Both are conventions of ours.
const WORTH_MENTIONING: f64 = 0.9;

/// The limits of a walk, given what the agent believes of all types.
pub(super) fn of_walk(walk: &Walk, view: &View, beliefs: &PerType) -> Vec<String> {
    let mut caveats = Vec::new();
    if walk.stopped == Stop::Exhausted {
        let size = counted(view.named(), "node");
        caveats.push(if view.named() < TINY {
            format!(
                "The start's component has only {size}, too few to show a type; choose another {}.",
                option("start")
            )
        } else {
            format!("The start's component has {size}, and all were seen; no walk reaches any other.")
        });
    } else if walk.agent == Agent::Ours {
        let unseen = match walk.closest {
            Topology::RingLattice | Topology::Spatial => "shortcuts elsewhere would make it a small world",
            Topology::Random => "communities larger than the part seen, or rare hubs, would look the same",
            Topology::SmallWorld | Topology::Cellular => "unseen parts may be arranged otherwise",
            Topology::ScaleFree | Topology::CorePeriphery => "hubs can hide communities, and no power law was tested",
        };
        caveats.push(format!("A walk sees only one part: {unseen}."));
        caveats.push(match walk.estimates.as_ref().and_then(|estimates| estimates.size_if_well_mixed.interval.1) {
            Some(_) => {
                "\"Well mixed\" means that no community hides behind a few edges, which no walk can check.".into()
            }
            None => "The walk's returns set no upper bound on the size.".into(),
        });
        let surest = surest_among(walk.probabilities.iter().count());
        if walk.confidence.is_some_and(|enough| enough > surest) {
            caveats.push(format!(
                "The agent is never surer than {surest:.4}, so {} could not stop it.",
                option("confidence")
            ));
        }
    }
    let (favourite, belief) = Probabilities::among(beliefs, &Topology::ALL).closest();
    if walk.probabilities.of(favourite) == 0.0 && belief > WORTH_MENTIONING {
        caveats.push(format!("It looks more like a type that {} leaves out: {}.", option("among"), favourite.words()));
    }
    if view.one_way() > 0 {
        caveats.push(format!(
            "Only one end listed {}, taken as edges. Links from unseen nodes are missed, so the degrees may be too low \
             and the intervals too narrow.",
            counted(view.one_way(), "link")
        ));
    }
    caveats
}

/// What became of a program that printed more lines than it was asked for.
pub(super) fn of_strays(strays: usize) -> Option<String> {
    let times = counted(strays, "time");
    (strays > 0)
        .then(|| format!("The program printed a line too many {times}. It was restarted, and its answers checked."))
}

/// What a walk from `start` leaves out of a network that is known whole.
pub(super) fn of_graph(graph: &Graph, components: &Components, start: Node) -> impl Iterator<Item = String> {
    let reached = components.members(components.holding(start)).len();
    let part = (reached < graph.node_count())
        .then(|| format!("The start can reach {} of the {} nodes.", grouped(reached), grouped(graph.node_count())));
    part.into_iter().chain(graph.is_directed().then(|| "Arcs were walked in both directions.".into()))
}
