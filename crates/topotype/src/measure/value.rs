//! A value, and how it stands to the exact one.

use schemars::JsonSchema;
use serde::Serialize;

/// A metric's value, and how far to trust it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Value {
    pub number: f64,
    pub uncertainty: Option<Uncertainty>,
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::exact(number)
    }
}

impl Value {
    pub fn exact(number: f64) -> Self {
        Self { number, uncertainty: None }
    }

    pub fn estimate(number: f64, standard_error: Option<f64>) -> Self {
        Self { number, uncertainty: Some(Uncertainty::Estimate { standard_error }) }
    }

    pub fn standard_error(self) -> Option<f64> {
        self.uncertainty.and_then(Uncertainty::standard_error)
    }
}

/// How a value that is not exact stands to the exact one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Uncertainty {
    /// It may be too high or too low.
    Estimate {
        /// Its standard error, where one exists.
        standard_error: Option<f64>,
    },
    /// The exact value is this or more: the largest in a sample, or the best that a search found.
    LowerBound,
    /// The exact value is this or less: the smallest in a sample.
    UpperBound,
}

impl Uncertainty {
    pub(crate) fn standard_error(self) -> Option<f64> {
        if let Self::Estimate { standard_error } = self { standard_error } else { None }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Estimate { .. } => "estimate",
            Self::LowerBound => "lower bound",
            Self::UpperBound => "upper bound",
        }
    }
}
