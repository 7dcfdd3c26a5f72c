//! Permutation tests between two groups of subjects, paired or not.
//!
//! The statistic is Welch's t, or the paired t, which keeps the level near its mark when the groups' spreads differ.
//! A subject whose value is undefined is left out of that test, along with any partner.

use super::difference::{Difference, Estimate, Finding, LEAST_VARIANCE, ROUNDING, Response, Tally, hedges_g};
use super::two_groups::TwoGroups;
use crate::base::stats::{defined, mean, ratio, sample_std};
use crate::{Context, Result};

/// How many permutations are drawn in order, and then shared among the threads.
const BATCH: usize = 256;

impl TwoGroups {
    /// Tests each response on the same `total` arrangements, of which the first is the one given.
    pub fn test(&self, responses: &[Response], total: usize, seed: u64, context: &Context) -> Result<Vec<Finding>> {
        let columns: Vec<_> = responses.iter().map(|response| Column::of(self, &response.values)).collect();
        let as_given: Vec<usize> = (0..if self.paired { 0 } else { self.groups[0].len() }).collect();
        let observe = |column: &Column| match column.groups.iter().all(|values| values.len() >= 2) {
            true => self.statistic(column, &as_given),
            false => f64::NAN,
        };
        let families: Vec<_> = responses.iter().map(|response| response.family).collect();
        let mut tally = Tally::new(&columns.iter().map(observe).collect::<Vec<_>>(), &families);
        let stage = context.stage("permutations", total);
        let context = context.sized_for(columns.len() * self.groups[0].len());
        let mut shuffles = self.shuffles(as_given, self.arrangements() <= total as f64, seed).take(total).skip(1);
        let statistics =
            |chosen: Vec<usize>| Ok(columns.iter().map(|column| self.statistic(column, &chosen)).collect::<Vec<_>>());
        for _ in (1..total).step_by(BATCH) {
            let rows = context.map(Vec::from_iter(shuffles.by_ref().take(BATCH)), statistics)?;
            rows.iter().for_each(|row| tally.add(row));
            stage.advance(rows.len());
        }
        let finding = |(column, p): (&Column, [f64; 2])| Finding {
            overall: Difference::of(&column.groups, self.estimate(column).with_p(p)),
            contrasts: Vec::new(),
        };
        Ok(columns.iter().zip(tally.p_values()).map(finding).collect())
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
        difference.powi(2) / variance.max(LEAST_VARIANCE)
    }

    fn estimate(&self, column: &Column) -> Estimate {
        let Difference { means, stds, .. } = Difference::of(&column.groups, Estimate::UNDEFINED);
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
        if !varies {
            return Estimate { difference, ..Estimate::UNDEFINED };
        }
        let estimate = if self.paired {
            Estimate::with_error(difference, spread * variance.sqrt(), freedom)
        } else {
            // Welch and Satterthwaite's degrees of freedom.
            let [one, other] = [stds[0].powi(2) / first, stds[1].powi(2) / second];
            let freedom = (one + other).powi(2) / (one * one / (first - 1.0) + other * other / (second - 1.0));
            Estimate::with_error(difference, (one + other).sqrt(), freedom)
        };
        let effect = hedges_g(difference, spread, freedom);
        estimate.with_effect(effect, (variance + effect * effect / (2.0 * units)).sqrt())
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
    fn of(design: &TwoGroups, values: &[f64]) -> Self {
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
