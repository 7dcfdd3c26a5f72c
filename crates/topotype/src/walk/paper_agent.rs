//! Silva and Costa's agent on a crawl.

use super::Options;
use super::paper::{BANDWIDTH, LESSONS, Lesson, Regions, Straightness, TYPES, models, step};
use super::view::View;
use crate::base::random::{Rng, derive};
use crate::base::text::grouped;
use crate::base::topology::PerType;
use crate::graph::Node;
use crate::{Context, Result, option, refuse};

/// The most edges in the networks that it learns from, since it walks thousands of them.
const MOST_EDGES: usize = 250_000;
/// Added to each density, since a value that no lesson showed is no proof of either type. A flat density is 1.
const LEAST_DENSITY: f64 = 1e-3;

pub(super) struct PaperAgent {
    regions: Regions,
    rng: Rng,
    here: Node,
    straightness: Straightness,
}

impl PaperAgent {
    /// An agent that has learnt from networks of the size and mean degree in the options.
    pub fn taught(options: &Options, rng: Rng, context: &Context) -> Result<Self> {
        let (Some(nodes), Some(mean_degree)) = (options.nodes, options.mean_degree) else {
            refuse!("the paper's agent must be told the network's {} and {}", option("nodes"), option("mean_degree"));
        };
        if !(2.0..=nodes as f64 / 2.0).contains(&mean_degree) || nodes as f64 * mean_degree / 2.0 > MOST_EDGES as f64 {
            refuse!(
                "the paper's agent needs a mean degree from 2 to half the nodes, and at most {} edges, not a mean \
                 degree of {mean_degree} on {nodes} nodes; leave out {}",
                grouped(MOST_EDGES),
                option("agent")
            );
        }
        let (steps, seed) = (options.budget.min(nodes), derive(options.seed, 2));
        let lesson = Lesson { classes: TYPES.len(), networks: LESSONS, steps, bandwidth: BANDWIDTH, seed };
        let (models, serial) = (models(nodes, mean_degree), context.serial());
        let regions = Regions::learn(lesson, |class, seed| models[class].sample(seed, &serial), context)?;
        Ok(Self { regions, rng, here: 0, straightness: Straightness::default() })
    }

    /// The node to ask about next, in a view that is not complete.
    pub fn choose(&mut self, view: &View, context: &Context) -> Result<Node> {
        while view.is_asked(self.here) {
            context.check()?;
            self.here = step(view.neighbors(self.here), |node| view.is_asked(node), &mut self.rng);
        }
        Ok(self.here)
    }

    /// Takes in the answer, and returns a weight for each type.
    pub fn observe(&mut self, view: &View) -> PerType {
        let statistic = self.straightness.add(view.degree(self.here)).value();
        let mut beliefs = PerType::default();
        for (topology, density) in TYPES.into_iter().zip(self.regions.densities(view.queries(), statistic)) {
            beliefs[topology as usize] = density + LEAST_DENSITY;
        }
        beliefs
    }
}
