//! Mixtures that the statistics are known not to tell from a fitted one, whether or not a search has ended there.

use super::part::Part::{self, Anywhere, Communities, Plane, Ring, Teams};
use super::recipe::SPARSE;
use crate::generate::Spec;

// Set by hand. `benches/recovery.py shares` measures what they recover.

/// A ring or a plane makes as many short cycles as faint communities do with this share of their edges.
const NEAR_PER_FAINT: f64 = 0.7;
/// A plane whose edges reach further than this may hide a ring, of up to this share of its edges.
const LOOSE_REACH: f64 = 1.05;
const RING_IN_PLANE: f64 = 0.4;
/// Both hold only where edges anywhere, or the plane, have more than this share.
const MOSTLY_ANYWHERE: f64 = 0.5;
const MOSTLY_PLANE: f64 = 0.75;
/// A smaller share is little of a plane.
const LITTLE_PLANE: f64 = 0.1;

/// The shares of the mixtures that this one may stand for.
pub fn disguises(spec: &Spec, shares: &[f64; 7]) -> Vec<[f64; 7]> {
    let (degree, share) = (spec.get("degree").unwrap_or(0.0), |part: Part| shares[part as usize]);
    let moved = |from: Part, to: Part, amount: f64, mut shares: [f64; 7]| {
        shares[from as usize] -= amount;
        shares[to as usize] += amount;
        shares
    };
    // No search can find communities with a smaller share than this (Decelle et al. 2011).
    let (faint, mut all) = (degree.max(1.0).sqrt().recip(), Vec::new());
    if share(Anywhere) == 1.0 {
        all.push(moved(Anywhere, Communities, faint, *shares));
    }
    if share(Anywhere) > MOSTLY_ANYWHERE && share(Communities) > 0.0 && share(Communities) < faint {
        let without = moved(Communities, Anywhere, share(Communities), *shares);
        all.extend([Ring, Plane].map(|near| moved(Anywhere, near, NEAR_PER_FAINT * share(Communities), without)));
    }
    if share(Plane) > MOSTLY_PLANE && degree >= SPARSE && spec.get("reach").is_some_and(|reach| reach > LOOSE_REACH) {
        all.push(moved(Plane, Ring, RING_IN_PLANE * share(Plane), *shares));
    }
    all
}

/// What a mixture may stand for in a network that is known to be a map, if it has little of a plane.
///
/// The mixture's plane is evenly filled. One with holes and crowded patches has longer paths and more triangles than
/// that, and can come closer to a ring with a few shortcuts.
pub fn as_a_map(shares: &[f64; 7]) -> Option<[f64; 7]> {
    let mut map = *shares;
    let others: f64 =
        [Anywhere, Ring, Communities, Teams].map(|part| std::mem::take(&mut map[part as usize])).iter().sum();
    map[Plane as usize] += others;
    (shares[Plane as usize] < LITTLE_PLANE).then_some(map)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_communities_too_faint_to_find_can_hide_or_be_mistaken() {
        let of = |communities: f64| {
            let shares = [1.0 - communities, 0.0, 0.0, communities, 0.0, 0.0, 0.0];
            disguises(&Spec::new("mixture").with("degree", 16.0), &shares)
        };
        assert_eq!(of(0.0), [[0.75, 0.0, 0.0, 0.25, 0.0, 0.0, 0.0]]);
        assert!(of(0.2).len() == 2 && of(0.2).iter().all(|shares| (shares.iter().sum::<f64>() - 1.0).abs() < 1e-12));
        assert!(of(0.3).is_empty());
    }
}
