//! Several thresholds in place of one, as users write them.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, refuse};

/// One or more thresholds, ascending: `0.1`, `1,2,3`, or `0.05:0.30:0.05` with both ends included.
///
/// ```
/// let sweep: topotype::sweep::Sweep = "0.1:0.3:0.1".parse()?;
/// assert_eq!(sweep.values(), [0.1, 0.2, 0.3]);
/// # Ok::<(), topotype::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub struct Sweep(Vec<f64>);

impl Sweep {
    /// The most thresholds in a sweep.
    const MAX_STEPS: usize = 1000;

    /// A sweep over these values, in any order.
    pub fn new(mut values: Vec<f64>) -> Result<Self> {
        if let Some(value) = values.iter().find(|value| !value.is_finite()) {
            refuse!("a threshold must be a finite number, not {value}");
        }
        values.sort_by(f64::total_cmp);
        values.dedup();
        if !(1..=Self::MAX_STEPS).contains(&values.len()) {
            refuse!("a sweep takes from 1 to {} thresholds, not {}", Self::MAX_STEPS, values.len());
        }
        Ok(Self(values))
    }

    /// The thresholds, ascending.
    pub fn values(&self) -> &[f64] {
        &self.0
    }

    /// The threshold, if there is only one.
    pub fn single(&self) -> Option<f64> {
        (self.0.len() == 1).then(|| self.0[0])
    }

    /// The area under a curve with one height for each threshold, by trapezoids; at a single threshold, its height.
    pub(super) fn area(&self, heights: &[f64]) -> f64 {
        let trapezoids = self.0.windows(2).zip(heights.windows(2)).map(|(x, y)| (x[1] - x[0]) * (y[0] + y[1]) / 2.0);
        if self.single().is_some() { heights[0] } else { trapezoids.sum() }
    }
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            |separator| text.split(separator).map(|part| part.trim().parse().ok()).collect::<Option<Vec<f64>>>();
        match (numbers(','), numbers(':').as_deref()) {
            (Some(values), _) => Self::new(values),
            (_, Some(&[first, last, step])) if step > 0.0 && last >= first => {
                let steps = ((last - first) / step + 1e-9).floor();
                if steps >= Self::MAX_STEPS as f64 {
                    refuse!("{text:?} has more than {} thresholds; take a larger step", Self::MAX_STEPS);
                }
                // Rounded, so that 0.1 + 2 x 0.1 is the 0.3 that a user would type, and keeps a weight of 0.3.
                let decimals = (9.0 - step.log10().floor()).clamp(0.0, 330.0) as usize;
                let tidy = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
                Self::new((0..=steps as usize).map(|index| tidy(first + index as f64 * step)).collect())
            }
            _ => refuse!("{text:?} is not a number, a list such as 1,2,3, or a rising range such as 0.05:0.30:0.05"),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a threshold is a number, a list of numbers, or a range such as \"0.05:0.30:0.05\"")]
enum Written {
    One(f64),
    List(Vec<f64>),
    Text(String),
}

impl TryFrom<Written> for Sweep {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::One(value) => Self::new(vec![value]),
            Written::List(values) => Self::new(values),
            Written::Text(text) => text.parse(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<f64> {
        text.parse::<Sweep>().unwrap().0
    }

    #[test]
    fn ranges_give_the_numbers_that_people_would_type() {
        assert_eq!(values("0.05:0.30:0.05"), [0.05, 0.1, 0.15, 0.2, 0.25, 0.3]);
        assert_eq!(values("-0.3:0.15:0.1"), [-0.3, -0.2, -0.1, 0.0, 0.1]);
        assert_eq!(values("3, 1,2,1"), [1.0, 2.0, 3.0]);
        assert_eq!(serde_json::from_str::<[Sweep; 3]>(r#"[2, [2], "2"]"#).unwrap().map(|s| s.single()), [Some(2.0); 3]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "a", "1,", "1:2", "2:1:1", "0:1:0", "0:1e18:1", "nan", "0:inf:1", "0:1:inf", "inf:inf:1"] {
            assert!(text.parse::<Sweep>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_area_under_a_line_is_exact() {
        assert_eq!(Sweep::new(vec![0.0, 1.0, 4.0]).unwrap().area(&[0.0, 2.0, 8.0]), 16.0);
    }
}
