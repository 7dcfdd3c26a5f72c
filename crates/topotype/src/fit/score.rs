//! What mixtures are ranked by: their loss, and a penalty for all that they assume.

use super::part::Part;
use super::recipe::{Recipe, parts, stretch};
use super::search::Search;
use super::target::Target;

// Set by hand. `benches/recovery.py shares` measures what they recover.

/// Each part adds this share to a mixture's loss, and then this much.
const RELATIVE_PENALTY: f64 = 0.02;
const FIXED_PENALTY: f64 = 1.5;
/// A part counts as this many where it is likely to imitate another. Any network that is nearly a tree falls into
/// communities, and its ring is only a way through its plane. Near edges within tight communities pass for theirs.
const IMITATION_PENALTY: f64 = 4.0;
/// A part that is stretched can pass for almost any other, so a full [`stretch`] costs this much.
const STRETCH_PENALTY: f64 = 4.0;
/// Edges anywhere assume the least, so they count as this much of a part.
const ANYWHERE_PENALTY: f64 = 0.4;

/// The lower, the better.
pub fn score(search: &Search, recipe: &Recipe, target: &Target) -> f64 {
    let (parts, is_sparse) = (parts(&search.point), recipe.is_sparse());
    let has_tight_communities = search.spec.get("cell_count").is_some_and(|count| recipe.are_tight(count));
    let charge = |part: &Part| match part {
        Part::Anywhere => ANYWHERE_PENALTY,
        Part::Communities if is_sparse => IMITATION_PENALTY,
        Part::Ring if is_sparse && parts.contains(&Part::Plane) => IMITATION_PENALTY,
        Part::Ring | Part::Plane | Part::Teams if has_tight_communities => IMITATION_PENALTY,
        _ => 1.0,
    };
    let charges: f64 = parts.iter().map(charge).sum();
    let loss = target.loss(&search.signature);
    loss * (1.0 + RELATIVE_PENALTY * charges) + FIXED_PENALTY * charges + STRETCH_PENALTY * stretch(&search.point)
}
