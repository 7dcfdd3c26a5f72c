//! Corrections for making many tests at once.

use crate::base::text::known_by_name;
use crate::{Result, option, refuse};

/// How p-values are adjusted for their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Correction {
    /// Westfall and Young's, by the most extreme test of each sample: bounds the probability of any false finding.
    #[default]
    Max,
    /// Holm's: bounds the same probability from the p-values alone, so it needs more samples the more tests there are.
    Holm,
    /// Benjamini and Hochberg's: bounds the expected share of findings that are false.
    Fdr,
    /// No adjustment.
    None,
}

impl Correction {
    /// Every correction, the default first.
    pub const ALL: [Self; 4] = [Self::Max, Self::Holm, Self::Fdr, Self::None];
    /// The level below which an adjusted p-value is a finding, unless a user gives another.
    pub const DEFAULT_ALPHA: f64 = 0.05;

    /// The public name, such as `fdr`.
    pub fn name(self) -> &'static str {
        ["max", "holm", "fdr", "none"][self as usize]
    }

    /// The adjusted p-values, in the same order. [`Max`](Self::Max) needs the samples, so the caller works it out.
    pub fn adjust(self, p_values: &[f64], by_largest: impl FnOnce() -> Vec<f64>) -> Vec<f64> {
        let (count, mut adjusted) = (p_values.len() as f64, p_values.to_vec());
        let mut order: Vec<usize> = (0..p_values.len()).collect();
        order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
        let ranked = order.into_iter().enumerate();
        match self {
            Self::Max => return by_largest().into_iter().zip(p_values).map(|(adjusted, &p)| adjusted.max(p)).collect(),
            Self::Holm => ranked.fold(0.0, |least: f64, (rank, test)| {
                adjusted[test] = (p_values[test] * (count - rank as f64)).clamp(least, 1.0);
                adjusted[test]
            }),
            Self::Fdr => ranked.rfold(1.0, |most: f64, (rank, test)| {
                adjusted[test] = (p_values[test] * count / (rank + 1) as f64).min(most);
                adjusted[test]
            }),
            Self::None => return adjusted,
        };
        adjusted
    }

    /// How many times smaller than the level a lone p-value must be, among this many tests, to be a finding.
    pub fn stringency(self, tests: usize) -> f64 {
        if matches!(self, Self::Holm | Self::Fdr) { tests.max(1) as f64 } else { 1.0 }
    }

    /// What was done to the p-values of this many tests, in words.
    pub fn described(self, tests: usize) -> String {
        match self {
            Self::Max if tests > 1 => format!("correction by the most extreme of {tests} tests"),
            Self::Holm if tests > 1 => format!("Holm's correction for {tests} tests"),
            Self::Fdr if tests > 1 => format!("false discovery rate over {tests} tests"),
            _ => "no correction".to_owned(),
        }
    }

    /// Refuses a level that is no probability.
    pub fn check_alpha(alpha: f64) -> Result<()> {
        if alpha > 0.0 && alpha < 1.0 {
            Ok(())
        } else {
            refuse!("{} must lie between 0 and 1, not {alpha}", option("alpha"))
        }
    }
}

known_by_name!(Correction, "correction");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjustments_match_those_worked_by_hand() {
        let sixty_fourths = |correction: Correction| {
            correction
                .adjust(&[12.0, 1.0, 48.0, 9.0].map(|p| p / 64.0), Vec::new)
                .iter()
                .map(|p| p * 64.0)
                .collect::<Vec<_>>()
        };
        assert_eq!(sixty_fourths(Correction::Holm), [27.0, 4.0, 48.0, 27.0]);
        assert_eq!(sixty_fourths(Correction::Fdr), [16.0, 4.0, 48.0, 16.0]);
    }
}
