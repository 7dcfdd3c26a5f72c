//! What a test of a two-mode network, or of its projection, needs beyond any other.

use super::Options;
use crate::algo::projection::Projector;
use crate::base::text::{grouped, sentence};
use crate::graph::{Need, Needs};
use crate::measure::Selection;
use crate::null::Null;
use crate::{Graph, Result, option, refuse};

/// Refuses a null whose samples have no modes to project.
pub fn check_projectable(null: &Null) -> Result<()> {
    if null.needs().modes == Need::Ignored {
        refuse!(
            "{} needs a null that keeps the two modes, and {} does not; take degree or two-mode-average",
            option("project"),
            null.name()
        );
    }
    Ok(())
}

/// What the measures need of the network, where those that can do without weights use them only if the nulls keep them.
///
/// A weighted value says nothing against samples that have no weights.
pub fn needs_against(measures: &Selection, nulls: &[Null]) -> Result<Needs> {
    let needs = measures.needs();
    let Some(either) = measures.measures().iter().find(|measure| measure.needs.weights == Need::IfPresent) else {
        return Ok(needs);
    };
    let keeps = |null: &&Null| null.keeps_weights();
    match (nulls.iter().find(keeps), nulls.iter().find(|null| !keeps(null))) {
        (Some(with), Some(without)) => refuse!(
            "{} would use the weights against the {} null, and not against {}; test against each in a run of its own",
            either.name,
            with.name(),
            without.name()
        ),
        (None, _) if needs.weights == Need::IfPresent => Ok(Needs { weights: Need::Ignored, ..needs }),
        _ => Ok(needs),
    }
}

/// How a two-mode network was taken; nothing for any other.
pub fn notes(graph: &Graph, projector: Option<&Projector>, options: &Options) -> Vec<String> {
    let Some(sides) = graph.sides() else { return Vec::new() };
    let second = sides.iter().filter(|&&side| side).count();
    let (first, second) = (grouped(sides.len() - second), grouped(second));
    let mut notes =
        vec![format!("The network has two modes, of {first} and {second} nodes, which the degree null keeps.")];
    if let Some(projector) = projector {
        notes.push(sentence(&projector.caution()) + " Each null sample was projected in the same way.");
    } else if options.metric.iter().any(|metric| metric.ends_with("modularity")) {
        let why = "A test finds any excess of modularity, however small. `identify` calls a network cellular only if \
                   the excess is large and every search finds the same communities.";
        notes.push(why.to_owned());
    }
    notes
}
