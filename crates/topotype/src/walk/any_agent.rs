//! The two agents, behind one way to put them to work.

use super::neural::Net;
use super::paper_agent::PaperAgent;
use super::view::View;
use super::walker::Walker;
use super::{Agent, Options};
use crate::base::random::stream;
use crate::base::topology::PerType;
use crate::graph::Node;
use crate::{Context, Result};

/// Either agent at work.
pub(super) enum AnyAgent {
    Ours(Box<Walker>),
    Paper(Box<PaperAgent>),
}

impl AnyAgent {
    pub fn new(options: &Options, context: &Context) -> Result<Self> {
        let rng = stream(options.seed, 0);
        Ok(match options.agent {
            Agent::Ours => Self::Ours(Box::new(Walker::new(rng))),
            Agent::Paper => Self::Paper(Box::new(PaperAgent::taught(options, rng, context)?)),
        })
    }

    /// The node to ask about next, in a view that is not complete.
    pub fn choose(&mut self, view: &View, context: &Context) -> Result<Node> {
        match self {
            Self::Ours(walker) => Ok(walker.choose(view)),
            Self::Paper(paper_agent) => paper_agent.choose(view, context),
        }
    }

    /// Takes in the answer about the chosen node.
    pub fn observe(&mut self, view: &View, node: Node) -> PerType {
        match self {
            Self::Ours(walker) => {
                walker.observe(view, node);
                Net::learnt().beliefs(&walker.features(view))
            }
            Self::Paper(paper_agent) => paper_agent.observe(view),
        }
    }
}
