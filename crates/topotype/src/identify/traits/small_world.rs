//! Small world: far more clustering than chance gives, with paths that stay short (Watts and Strogatz 1998).

use super::{Effect, Evidence, Trait, against, at_least, at_most, significant, unless};

/// `lattice` is the larger of the margins of the ring and spatial traits.
pub fn judge(evidence: &Evidence, lattice: f64) -> Trait {
    let (clustering, pace) = (&evidence.clustering, &evidence.pace);
    let (name, paths) = (if evidence.two_mode { "square clustering" } else { "clustering" }, pace.times_chance());
    let facts = format!("{name} {}; paths {paths:.1}x as long", against(clustering));
    let needed = (0.3 * clustering.chance).max(0.05);
    // On a large ring, a handful of shortcuts leaves paths many times those of chance, yet a fraction of the ring's.
    let longest = if evidence.ring_share >= 0.5 { (0.5 * paths / evidence.ring_distance).max(3.0) } else { 3.0 };
    let tests = vec![
        (at_least("clustering above chance", clustering.gap(), needed, 0.01 + clustering.uncertainty() / 2.0), ""),
        significant(clustering),
        (at_most("paths over chance's", paths, longest, 0.2), ""),
        (unless("margin of the ring and spatial traits", lattice), "no shortcuts"),
    ];
    Trait::new(Effect::of(name, clustering), facts, tests)
}
