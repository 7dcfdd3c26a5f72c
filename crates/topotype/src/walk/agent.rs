//! The choice of agent.

use crate::Result;
use crate::base::text::known_by_name;

/// Who walks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Agent {
    /// Uses all that the answers reveal, and is told nothing.
    #[default]
    Ours,
    /// Silva and Costa's: tells random from scale free by the degrees, given the size and the mean degree.
    Paper,
}

impl Agent {
    /// Both agents, the default first.
    pub const ALL: [Self; 2] = [Self::Ours, Self::Paper];

    /// The public name.
    pub fn name(self) -> &'static str {
        ["ours", "paper"][self as usize]
    }
}

known_by_name!(Agent, "agent");
