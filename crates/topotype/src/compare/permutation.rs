//! Permutation tests between two groups of subjects, paired or not.
//!
//! The statistic is Welch's t, or the paired t, which keeps the level near its mark when the groups' spreads differ.

use serde::Serialize;

use super::design::Design;
use crate::base::stats::{mean, ratio, sample_std};
use crate::{Context, Result};

/// Values this close, relative to their size, differ only by the order of their sums.
const ROUNDING: f64 = 1e-9;

/// One quantity in the two groups.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// Each group's mean.
    pub means: [f64; 2],
    /// Each group's standard deviation.
    pub stds: [f64; 2],
    /// The first group's mean less the second's.
    pub difference: f64,
    /// Hedges' g: that over the pooled standard deviation, or over that of the pairs' differences. None if that is 0.
    pub effect: Option<f64>,
    /// An approximate 95% interval for the effect.
    pub effect_interval: Option<[f64; 2]>,
    /// The two-sided p-value, not corrected; never 0.
    pub p: f64,
}

impl Design {
    /// Tests each column, which has a value for each subject, on the same permutations.
    pub fn test(
        &self,
        columns: &[Vec<f64>],
        permutations: usize,
        seed: u64,
        context: &Context,
    ) -> Result<Vec<Difference>> {
        let columns: Vec<_> = columns.iter().map(|values| Column::of(self, values)).collect();
        let as_given: Vec<usize> = (0..if self.paired { 0 } else { self.groups[0].len() }).collect();
        let observed: Vec<f64> =
            columns.iter().map(|column| self.statistic(column, &as_given) * (1.0 - ROUNDING) - 1e-18).collect();
        let total = if self.is_exact(permutations) { self.arrangements() as usize } else { permutations + 1 };
        let stage = context.stage("permutations", total);
        let mut as_far = vec![0.0; columns.len()];
        for chosen in self.shuffles(as_given, self.is_exact(permutations), seed).take(total) {
            context.check()?;
            stage.advance(1);
            for ((column, &observed), count) in columns.iter().zip(&observed).zip(&mut as_far) {
                *count += f64::from(self.statistic(column, &chosen) >= observed);
            }
        }
        Ok(columns.iter().zip(as_far).map(|(column, count)| self.difference(column, count / total as f64)).collect())
    }

    /// A number that grows with |t|.
    fn statistic(&self, column: &Column, chosen: &[usize]) -> f64 {
        let add = |(sum, squares), &unit: &usize| (sum + column.units[unit], squares + column.units[unit].powi(2));
        let (sum, squares) = chosen.iter().fold((0.0, 0.0), add);
        if self.paired {
            return (column.sum - 2.0 * sum).powi(2);
        }
        let [first, second] = self.groups.each_ref().map(|group| group.len() as f64);
        let error = |count: f64, sum: f64, squares: f64| (squares - sum * sum / count) / (count * (count - 1.0));
        let error = error(first, sum, squares) + error(second, column.sum - sum, column.squares - squares);
        (sum / first - (column.sum - sum) / second).powi(2) / error.max(1e-12)
    }

    fn difference(&self, column: &Column, p: f64) -> Difference {
        let (means, stds) =
            (column.groups.each_ref().map(|of| mean(of)), column.groups.each_ref().map(|of| sample_std(of)));
        let [first, second] = self.groups.each_ref().map(|group| group.len() as f64);
        let (spread, freedom, variance, units) = if self.paired {
            (sample_std(&column.units) * column.scale, first - 1.0, 1.0 / first, first)
        } else {
            let freedom = first + second - 2.0;
            let pooled = ((first - 1.0) * stds[0].powi(2) + (second - 1.0) * stds[1].powi(2)) / freedom;
            (pooled.sqrt(), freedom, 1.0 / first + 1.0 / second, first + second)
        };
        let difference = means[0] - means[1];
        let varies = column.scale > 0.0 && spread > ROUNDING * column.scale && freedom > 1.0;
        let effect = varies.then(|| difference / spread * (1.0 - 3.0 / (4.0 * freedom - 1.0)));
        let interval =
            |effect: f64| [-1.96, 1.96].map(|z| effect + z * (variance + effect * effect / (2.0 * units)).sqrt());
        Difference { means, stds, difference, effect, effect_interval: effect.map(interval), p }
    }
}

/// One quantity, ready to permute.
struct Column {
    groups: [Vec<f64>; 2],
    /// The pairs' differences, or else the first group and then the second, about their mean. At most 1 in size.
    units: Vec<f64>,
    /// What the units were divided by; 0 if they were only rounding.
    scale: f64,
    sum: f64,
    squares: f64,
}

impl Column {
    fn of(design: &Design, values: &[f64]) -> Self {
        let groups = design.groups.each_ref().map(|group| group.iter().map(|&place| values[place]).collect::<Vec<_>>());
        let centre = mean(values);
        let mut units: Vec<f64> = match design.paired {
            true => groups[0].iter().zip(&groups[1]).map(|(first, second)| first - second).collect(),
            false => groups.iter().flatten().map(|value| value - centre).collect(),
        };
        let largest = units.iter().fold(0.0, |largest, unit| unit.abs().max(largest));
        let scale = if largest > ROUNDING * centre.abs() + 1e-15 { largest } else { 0.0 };
        units.iter_mut().for_each(|unit| *unit = ratio(*unit, scale));
        Self { groups, scale, sum: units.iter().sum(), squares: units.iter().map(|unit| unit * unit).sum(), units }
    }
}
