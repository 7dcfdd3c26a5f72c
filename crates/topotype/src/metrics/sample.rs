//! Sampled sources, and what can be said of a value that comes from them.

use serde::Serialize;

/// How a value that is not exact stands to the exact one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Doubt {
    /// It may be too high or too low.
    Estimate {
        /// Its standard error, where one exists.
        standard_error: Option<f64>,
    },
    /// The exact value is this or more: the largest in a sample.
    LowerBound,
    /// The exact value is this or less: the smallest in a sample.
    UpperBound,
}

impl Doubt {
    pub(super) fn standard_error(self) -> Option<f64> {
        if let Self::Estimate { standard_error } = self { standard_error } else { None }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Estimate { .. } => "estimate",
            Self::LowerBound => "lower bound",
            Self::UpperBound => "upper bound",
        }
    }
}
