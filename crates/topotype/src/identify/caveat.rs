//! Reasons to treat a verdict, the result of `identify`, with caution. `headline.rs` decides which of them apply.
//!
//! A *pure type* is one of the topologies, such as small world. Its *trait* is the structure that defines it, such as
//! high clustering with short paths. A network may have several traits, or none.

use schemars::JsonSchema;
use serde::Serialize;

/// A reason to treat a verdict with caution. The headline puts it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Caveat {
    /// Too few nodes to tell.
    TooSmall,
    /// So many of the pairs are joined that every type looks alike.
    TooDense,
    /// Another type is nearly as likely.
    CloseCall,
    /// It has traits that no pure type has together.
    Mixture,
    /// It has no cycles, and most traits need cycles in order to show.
    Tree,
    /// A few nodes touch every edge, as they would if only their edges had been recorded.
    PartlyObserved,
    /// It has no type's trait, and is not shown to be random either.
    NoTrait,
    /// It has too few cycles to show that it is random.
    FewCycles,
    /// It differs from its rewirings, but no more than correlated noise does.
    WithinNoise,
    /// Its edges alone say nothing, so the type comes from its weights, for which no probability is calibrated.
    FromWeights,
}

impl From<Caveat> for &'static str {
    fn from(caveat: Caveat) -> Self {
        match caveat {
            Caveat::TooSmall => "too-small",
            Caveat::TooDense => "too-dense",
            Caveat::CloseCall => "close-call",
            Caveat::Mixture => "mixture",
            Caveat::Tree => "tree",
            Caveat::PartlyObserved => "partly-observed",
            Caveat::NoTrait => "no-trait",
            Caveat::FewCycles => "few-cycles",
            Caveat::WithinNoise => "within-noise",
            Caveat::FromWeights => "from-weights",
        }
    }
}
