//! The two agents, behind one way to put them to work.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::neural::Net;
use super::pupil::Pupil;
use super::scout::Scout;
use super::view::View;
use super::{Beliefs, Options};
use crate::base::random::stream;
use crate::base::text::choose;
use crate::graph::Node;
use crate::{Context, Error, Result};

/// Who walks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    /// Uses all that the answers reveal, and is told nothing.
    #[default]
    Ours,
    /// Silva and Costa's: tells random from scale free by the degrees, given the size and the mean degree.
    Paper,
}

impl FromStr for Agent {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("agent", name, [Self::Ours, Self::Paper], |&agent| ["ours", "paper"][agent as usize])
    }
}

/// Either agent at work.
pub(super) enum Walker {
    Ours(Box<Scout>),
    Paper(Box<Pupil>),
}

impl Walker {
    pub fn new(options: &Options, context: &Context) -> Result<Self> {
        let rng = stream(options.seed, 0);
        Ok(match options.agent {
            Agent::Ours => Self::Ours(Box::new(Scout::new(rng))),
            Agent::Paper => Self::Paper(Box::new(Pupil::taught(options, rng, context)?)),
        })
    }

    /// The node to ask about next, in a view that is not complete.
    pub fn choose(&mut self, view: &View, context: &Context) -> Result<Node> {
        match self {
            Self::Ours(scout) => Ok(scout.choose(view)),
            Self::Paper(pupil) => pupil.choose(view, context),
        }
    }

    /// Takes in the answer about the chosen node.
    pub fn observe(&mut self, view: &View, node: Node) -> Beliefs {
        match self {
            Self::Ours(scout) => {
                scout.observe(view, node);
                Net::learnt().beliefs(&scout.features(view))
            }
            Self::Paper(pupil) => pupil.observe(view),
        }
    }
}
