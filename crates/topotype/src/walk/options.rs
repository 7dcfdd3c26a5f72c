//! What a walk may be told.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Agent, paper};
use crate::base::random::DEFAULT_SEED;
use crate::{Result, Topology, option, refuse};

/// How to walk.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The most nodes to ask about, counting answers from the log.
    pub budget: usize,
    /// Stop once a type is this probable, such as 0.95.
    #[schemars(extend("placeholder" = "P"))]
    pub confidence: Option<f64>,
    /// The types to choose among; by default all that the agent knows.
    #[schemars(extend("placeholder" = "TYPES"))]
    pub among: Vec<Topology>,
    /// Who walks: our agent, or that of Silva and Costa's paper.
    pub agent: Agent,
    /// The size that the paper's agent is told; by default the network's own, unless it is crawled.
    pub nodes: Option<usize>,
    /// The mean degree that the paper's agent is told; likewise.
    #[schemars(extend("placeholder" = "K"))]
    pub mean_degree: Option<f64>,
    /// The seed of the agent's choices.
    pub seed: u64,
    /// A file that keeps each answer as it arrives, and from which a crawl resumes.
    #[schemars(extend("format" = "path", "group" = "Crawling"))]
    pub log: Option<PathBuf>,
    /// How often to try a failed query again.
    #[schemars(extend("group" = "Crawling"))]
    pub retries: usize,
    /// The most queries a second.
    #[schemars(extend("group" = "Crawling"))]
    pub rate: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            budget: 250,
            confidence: None,
            among: Vec::new(),
            agent: Agent::Ours,
            nodes: None,
            mean_degree: None,
            seed: DEFAULT_SEED,
            log: None,
            retries: 3,
            rate: None,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<()> {
        if self.budget == 0 {
            refuse!("{} must be at least 1, not 0", option("budget"));
        }
        if let Some(confidence) = self.confidence.filter(|&share| !(share > 0.0 && share < 1.0)) {
            refuse!("{} must lie between 0 and 1, such as 0.95, not {confidence}", option("confidence"));
        }
        if let Some(rate) = self.rate.filter(|rate| !(1e-6..).contains(rate)) {
            refuse!("{} must be at least 0.000001 queries a second, not {rate}", option("rate"));
        }
        if self.retries > 100 {
            refuse!("{} must be at most 100, not {}", option("retries"), self.retries);
        }
        if self.agent == Agent::Ours && (self.nodes.is_some() || self.mean_degree.is_some()) {
            refuse!(
                "only the paper's agent is told {} and {}; leave them out, or choose it",
                option("nodes"),
                option("mean_degree")
            );
        }
        Ok(())
    }

    /// The types to choose among.
    pub(super) fn candidates(&self) -> Result<Vec<Topology>> {
        let known = if self.agent == Agent::Paper { &paper::TYPES[..] } else { &Topology::ALL };
        if let Some(unknown) = self.among.iter().find(|topology| !known.contains(topology)) {
            refuse!("the paper's agent knows only random and scale-free, not {unknown}; leave out {}", option("agent"));
        }
        let among = known.iter().copied().filter(|topology| self.among.is_empty() || self.among.contains(topology));
        match among.collect::<Vec<_>>() {
            among if among.len() > 1 => Ok(among),
            among => refuse!("{} needs at least two types, not {} alone", option("among"), among[0]),
        }
    }
}
