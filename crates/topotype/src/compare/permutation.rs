//! Permutation tests between two groups of subjects, paired or not.
//!
//! The statistic is Welch's t, or the paired t, which keeps the level near its mark when the groups' spreads differ.
//! A subject whose value is undefined is left out of that test, along with any partner.

use schemars::JsonSchema;
use serde::Serialize;

use super::design::Design;
use crate::base::stats::{defined, mean, ratio, sample_std};
use crate::significance::Largest;
use crate::{Context, Result};

/// Values this close, relative to their size, differ only by the order of their sums.
const ROUNDING: f64 = 1e-9;

/// One quantity in the two groups. A number that is undefined is NaN, which JSON spells `null`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = crate::base::schema::may_be_undefined)]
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
    /// The two-sided p-value, not corrected; never 0. Undefined unless each group has two values.
    pub p: f64,
    /// The p-value, corrected by the largest statistic among the quantities that were tested with it.
    #[serde(skip)]
    pub(super) p_by_largest: f64,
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
        let observe = |column: &Column| match column.groups.iter().all(|values| values.len() >= 2) {
            true => self.statistic(column, &as_given) * (1.0 - ROUNDING) - 1e-18,
            false => f64::NAN,
        };
        let observed: Vec<f64> = columns.iter().map(observe).collect();
        let total = if self.is_exact(permutations) { self.arrangements() as usize } else { permutations + 1 };
        let stage = context.stage("permutations", total);
        let (mut as_far, mut statistics) = (vec![0.0; columns.len()], vec![0.0; columns.len()]);
        let mut largest = Largest::new(&observed);
        for chosen in self.shuffles(as_given, self.is_exact(permutations), seed).take(total) {
            context.check()?;
            stage.advance(1);
            for (place, column) in columns.iter().enumerate() {
                statistics[place] = self.statistic(column, &chosen);
                as_far[place] += f64::from(statistics[place] >= observed[place]);
            }
            largest.add(|place| statistics[place]);
        }
        let p = |place: usize| if observed[place].is_nan() { f64::NAN } else { as_far[place] / total as f64 };
        let corrected = largest.p_values().into_iter().enumerate();
        Ok(corrected.map(|(place, corrected)| self.difference(&columns[place], p(place), corrected)).collect())
    }

    /// The square of t; 0 where a group has under two values.
    fn statistic(&self, column: &Column, chosen: &[usize]) -> f64 {
        let all = column.sums;
        let some = Sums::of(chosen.iter().map(|&unit| column.units[unit]));
        let (difference, variance) = if self.paired {
            let swapped = Sums { sum: all.sum - 2.0 * some.sum, ..all };
            (swapped.mean(), swapped.variance_of_mean())
        } else {
            let rest =
                Sums { count: all.count - some.count, sum: all.sum - some.sum, squares: all.squares - some.squares };
            if some.count.min(rest.count) < 2.0 {
                return 0.0;
            }
            (some.mean() - rest.mean(), some.variance_of_mean() + rest.variance_of_mean())
        };
        difference.powi(2) / variance.max(1e-12)
    }

    fn difference(&self, column: &Column, p: f64, p_by_largest: f64) -> Difference {
        let each = |least: usize, statistic: fn(&[f64]) -> f64| {
            column.groups.each_ref().map(|values| if values.len() < least { f64::NAN } else { statistic(values) })
        };
        let (means, stds) = (each(1, mean), each(2, sample_std));
        let [first, second] = column.groups.each_ref().map(|group| group.len() as f64);
        let (spread, freedom, variance, units) = if self.paired {
            (sample_std(&defined(&column.units)) * column.scale, first - 1.0, 1.0 / first, first)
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
        Difference { means, stds, difference, effect, effect_interval: effect.map(interval), p, p_by_largest }
    }
}

/// The count, sum and summed squares of the values that are defined.
#[derive(Clone, Copy, Default)]
struct Sums {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Sums {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        values.filter(|value| !value.is_nan()).fold(Self::default(), |Self { count, sum, squares }, value| Self {
            count: count + 1.0,
            sum: sum + value,
            squares: squares + value * value,
        })
    }

    fn mean(self) -> f64 {
        self.sum / self.count
    }

    fn variance_of_mean(self) -> f64 {
        (self.squares - self.sum * self.mean()) / (self.count * (self.count - 1.0))
    }
}

/// One quantity, ready to permute.
struct Column {
    /// The values that count.
    groups: [Vec<f64>; 2],
    /// The pairs' differences, or else the first group and then the second, about their mean. At most 1 in size.
    units: Vec<f64>,
    /// What the units were divided by; 0 if they were only rounding.
    scale: f64,
    sums: Sums,
}

impl Column {
    fn of(design: &Design, values: &[f64]) -> Self {
        let groups = design.groups.each_ref().map(|group| group.iter().map(|&place| values[place]).collect::<Vec<_>>());
        let centre = mean(&defined(values));
        let mut units: Vec<f64> = match design.paired {
            true => groups[0].iter().zip(&groups[1]).map(|(first, second)| first - second).collect(),
            false => groups.iter().flatten().map(|value| value - centre).collect(),
        };
        let largest = units.iter().fold(0.0, |largest, unit| unit.abs().max(largest));
        let scale = if largest > ROUNDING * centre.abs() + 1e-15 { largest } else { 0.0 };
        units.iter_mut().filter(|unit| !unit.is_nan()).for_each(|unit| *unit = ratio(*unit, scale));
        let counted = |group: Vec<f64>| match design.paired {
            true => group.into_iter().zip(&units).filter(|(_, unit)| !unit.is_nan()).map(|(value, _)| value).collect(),
            false => defined(&group),
        };
        Self { groups: groups.map(counted), scale, sums: Sums::of(units.iter().copied()), units }
    }
}
