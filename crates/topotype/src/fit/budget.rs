//! How many simulations each step of a fit gets.

use crate::generate::Model;
use crate::graph::Adjacency;

// Set by hand, as a trade of time against what `benches/recovery.py` measures.

/// The mixture's simulations together make about this many edges, counting a node as two, within these bounds.
const WORK: usize = 35_000_000;
const FEWEST_SIMULATIONS: usize = 300;
const MOST_SIMULATIONS: usize = 2800;
/// A pure type gets one simulation for so many of the mixture's, and at least a few.
const MIXTURE_PER_TYPE: usize = 30;
const FEWEST_PER_TYPE: usize = 8;
/// The same for a test, which has an upper limit too.
const MIXTURE_PER_TEST: usize = 25;
const MOST_RANKED: usize = 200;
/// A test can have exactly the 5% level if it ranks a multiple of this many networks, the observed one among them.
const RANKED_STEP: usize = 20;

/// The numbers of simulations.
pub struct Budget {
    pub mixture: usize,
    pub per_type: usize,
    pub per_test: usize,
}

impl Budget {
    /// Larger networks get fewer simulations, each of which says more.
    pub fn new(adjacency: &Adjacency, effort: f64) -> Self {
        let size = adjacency.edge_count() + 2 * adjacency.node_count();
        let mixture = ((WORK / size).clamp(FEWEST_SIMULATIONS, MOST_SIMULATIONS) as f64 * effort) as usize;
        let ranked = (mixture / MIXTURE_PER_TEST).clamp(RANKED_STEP, MOST_RANKED) / RANKED_STEP * RANKED_STEP;
        Self { mixture, per_type: (mixture / MIXTURE_PER_TYPE).max(FEWEST_PER_TYPE), per_test: ranked - 1 }
    }

    /// Roughly how many there will be, for the progress shown.
    pub fn total(&self, only: Option<&Model>) -> usize {
        match only.map(|model| model.topology) {
            Some(Some(_)) => self.mixture / 2 + self.per_test,
            Some(None) => self.mixture + self.per_test,
            // About four types are searched and two models tested in full; the rest get a first look.
            None => self.mixture + 4 * self.per_type + 2 * self.per_test + 30,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;

    #[test]
    fn every_effort_gives_a_test_with_exactly_the_five_percent_level() {
        for nodes in [4, 5000, 100_000] {
            let adjacency = Adjacency::undirected(nodes, &[[0, 1]], &Context::default()).unwrap();
            for effort in [0.1, 0.37, 1.0, 100.0] {
                let budget = Budget::new(&adjacency, effort);
                assert!((budget.per_test + 1).is_multiple_of(20) && budget.per_test >= 19, "{nodes} nodes at {effort}");
            }
        }
    }
}
