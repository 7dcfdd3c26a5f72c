//! Which nulls a test gets, and which it cannot have.

use super::WEIGHTED_NULLS;
use crate::graph::{Loss, Need};
use crate::measure::Selection;
use crate::null::Null;
use crate::{Graph, Result, option, refuse};

/// The nulls for a user who names none, less any that has no network of this size.
pub fn usual(graph: &Graph) -> Vec<Null> {
    if let Some(null) = Null::for_correlations(graph) {
        return vec![null];
    }
    // The graph still has its weights only if a measure requires them.
    if graph.sides().is_some() {
        return vec![Null::from(if graph.is_weighted() { "two-mode-counts" } else { "degree" })];
    }
    let names = ["degree", "random-gnm", "scale-free", "small-world"];
    names.iter().map(|&name| Null::from(name)).filter(|null| null.view(graph).is_ok()).collect()
}

/// The nulls for a user who names none, and tests a metric of a one-mode network's weights.
pub fn usual_for_weights(graph: &Graph) -> Result<Vec<Null>> {
    match (Null::for_correlations(graph), graph.origin().and_then(|origin| origin.network.correlation())) {
        (Some(null), _) => Ok(vec![null]),
        (None, Some(form)) => refuse!(
            "this is {form}, and the null that allows for noise in correlations needs it cut; keep its strongest \
             edges with {}, say, or {}",
            option("density").set_to(0.1),
            option("min_weight")
        ),
        (None, None) => Ok(WEIGHTED_NULLS.map(Null::from).into()),
    }
}

/// Refuses to set a value that rests on the network's weights against samples that have none.
pub fn check_weights(nulls: &[Null], measures: &Selection, has_functions: bool) -> Result<()> {
    let Some(bare) = nulls.iter().find(|null| !null.keeps_weights()) else { return Ok(()) };
    if measures.needs().weights == Need::Required || (has_functions && nulls.iter().any(Null::keeps_weights)) {
        refuse!(
            "in the {} null's samples there are no weights for a metric to use; name only nulls that keep them, \
             as with {}",
            bare.name(),
            option("null").set_to(WEIGHTED_NULLS[0])
        );
    }
    Ok(())
}

/// Refuses the correlation null for a matrix that has lost its signs.
///
/// How clustered noise is depends on the signs. Estimated ones are good enough for `identify`, which also asks for a
/// large effect, but they made a finding of pure noise up to 22% of the time.
pub fn check_signs(nulls: &[Null], graph: &Graph) -> Result<()> {
    let form = graph.origin().and_then(|origin| origin.network.correlation());
    if form.is_some_and(|form| form.loss == Some(Loss::Signs)) && nulls.iter().any(|null| null.name() == "correlation")
    {
        refuse!(
            "these are the absolute values of correlations, and without their signs a test cannot tell structure from \
             noise; give the signed correlations with {}, or the time series with {}; or, if they are no \
             correlations, name a {}",
            option("absolute"),
            option("series"),
            option("null")
        );
    }
    Ok(())
}
