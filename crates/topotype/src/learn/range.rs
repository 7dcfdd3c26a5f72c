//! Whether a row lies outside what a class was trained on.

use super::examples::Examples;
use crate::base::stats::quantile;

/// The share of a class's own rows that are to pass.
const PASSING: f64 = 0.99;
/// No row is refused for less than this many widths of range, over all its features.
const LEAST_REFUSED: f64 = 0.25;

/// A feature that lies outside a class's range.
#[derive(Clone, Debug, PartialEq)]
pub struct Excess {
    /// Which feature.
    pub feature: usize,
    /// Its least and greatest value in the class.
    pub range: [f64; 2],
    /// How far outside it lies, in widths of that range.
    pub widths: f64,
}

/// The features that put `row` outside a class, the furthest first; none if it lies within.
///
/// With many features, a true member often just exceeds the range of one. So the excesses are summed, and the row
/// is outside only if it exceeds the class by more than 99% of the members exceed their fellows.
pub fn out_of_range(examples: &Examples, class: usize, row: &[f32]) -> Vec<Excess> {
    let (labels, mut excesses) = (examples.labels(), Vec::new());
    let mut own = vec![0.0; labels.len()];
    for (feature, &value) in row.iter().enumerate() {
        let all = examples.sorted_by(feature);
        let members: Vec<_> = all.iter().filter(|&&(_, row)| labels[row as usize] == class).copied().collect();
        let Some(last) = members.len().checked_sub(1) else { return excesses };
        let at = |place: usize| f64::from(members[place.min(last)].0);
        // A range of next to nothing, as a lattice has, borrows a little from the whole table's.
        let whole = f64::from(all[all.len() - 1].0) - f64::from(all[0].0);
        let least_width = (0.01 * whole).max(0.01 * at(0).abs()).max(1e-6);
        let widths = |x: f64, [low, high]: [f64; 2]| (low - x).max(x - high).max(0.0) / (high - low).max(least_width);
        own[members[0].1 as usize] += widths(at(0), [at(1), at(last)]);
        own[members[last].1 as usize] += widths(at(last), [at(0), at(last.saturating_sub(1))]);
        let range = [at(0), at(last)];
        excesses.push(Excess { feature, range, widths: widths(f64::from(value), range) });
    }
    let mut own: Vec<f64> = own.into_iter().zip(labels).filter(|&(_, &l)| l == class).map(|(sum, _)| sum).collect();
    own.sort_by(f64::total_cmp);
    let outside = excesses.iter().map(|excess| excess.widths).sum::<f64>() > quantile(&own, PASSING).max(LEAST_REFUSED);
    excesses.retain(|excess| outside && excess.widths > 1e-3);
    excesses.sort_by(|a, b| b.widths.total_cmp(&a.widths));
    excesses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_pass_and_a_stranger_is_told_why_not() {
        let examples = Examples::clouds(&[100, 100], 47, 10.0, 1);
        let fresh = Examples::clouds(&[200], 47, 10.0, 2);
        assert!(fresh.rows().filter(|row| !out_of_range(&examples, 0, row).is_empty()).count() <= 8);
        let excesses = out_of_range(&examples, 1, fresh.row(0));
        let mut worst = [excesses[0].feature, excesses[1].feature];
        worst.sort_unstable();
        assert_eq!(worst, [0, 1]);
    }
}
