//! Correlation matrices, in the forms that people store them in.

mod recognise;
mod sample;
mod square;
#[cfg(test)]
mod tests;

use std::fmt;

use super::Node;
use crate::base::text::counted;
pub(super) use square::Square;

/// How the stored numbers follow from the correlations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// They are the correlations.
    Plain,
    /// They are Fisher's z times this factor, which is an estimate unless it is 1.
    Fisher(f64),
    /// They were covariances. The network's weights are their correlations.
    Covariance,
}

impl Scale {
    /// The correlation that a weight of the network stands for.
    pub fn correlation(self, weight: f64) -> f64 {
        match self {
            Self::Fisher(factor) => (weight / factor).tanh(),
            Self::Plain | Self::Covariance => weight,
        }
    }
}

/// What the stored numbers no longer say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The signs: they are absolute values.
    Signs,
    /// The negative correlations, and perhaps the weak ones, which were set to zero.
    Negatives,
    /// The weak correlations of both signs, which were set to zero.
    Weak,
}

/// The form in which a correlation matrix was stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Correlation {
    /// How its numbers follow from the correlations.
    pub scale: Scale,
    /// What they no longer say.
    pub loss: Option<Loss>,
    /// The nodes that have correlations. A flat series has none.
    pub members: Vec<Node>,
    /// The members' diagonal, as it was stored.
    pub(super) diagonal: Vec<f64>,
    empty_rows: usize,
    one_triangle: bool,
    evened_out: bool,
}

/// `a correlation matrix (Fisher's z, one triangle)`.
impl fmt::Display for Correlation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = match self.scale {
            Scale::Plain => None,
            Scale::Fisher(1.0) => Some("Fisher's z"),
            Scale::Fisher(_) => Some("Fisher's z, scaled"),
            Scale::Covariance => Some("from covariances"),
        };
        let loss = self.loss.map(|loss| match loss {
            Loss::Signs => "absolute values",
            Loss::Negatives => "negatives set to zero",
            Loss::Weak => "weak values set to zero",
        });
        let empty_rows = counted(self.empty_rows, "empty row");
        let remarks = [
            scale,
            loss,
            self.one_triangle.then_some("one triangle"),
            self.evened_out.then_some("made symmetric"),
            (self.empty_rows > 0).then_some(&empty_rows),
        ];
        match remarks.into_iter().flatten().collect::<Vec<_>>().join(", ").as_str() {
            "" => write!(f, "a correlation matrix"),
            remarks => write!(f, "a correlation matrix ({remarks})"),
        }
    }
}
