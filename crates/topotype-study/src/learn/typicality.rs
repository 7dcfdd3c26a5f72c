//! Whether a row is like the rows of a class, on all features together.
//!
//! A row can lie within the range of every feature and still be unlike every member. Members lie along thin, curved
//! sheets, so the distance is Mahalanobis's, from a row's nearest members and in their covariance.
//! A row midway between members, with fellows on both sides, counts as near.

use super::examples::Examples;
use topotype::internal::algebra::{Cholesky, add_scaled, dot};
use topotype::internal::stats::{extent, mean, quantile, std};
use topotype::{Context, Result};

/// How many of the nearest members a row is measured against.
pub const FELLOWS: usize = 30;
/// The variance, in the class's own, that is allowed in directions in which the fellows do not vary.
const RIDGE: f64 = 0.01;
/// A feature that hardly varies in the class, as in a lattice, is taken to vary by this share of its range or size.
const LEAST_SPREAD: f64 = 0.003;
/// All distances up to this count as the same, so that a class of identical rows admits their near twins.
const NEAR: f64 = 3.0;
/// The share of a class's own rows that are to pass.
const PASSING: f64 = 0.99;
/// The most members that are searched, and the most whose own distances are measured.
const MOST_SEARCHED: usize = 2000;
const MOST_MEASURED: usize = 500;

/// How a row's distance from a class compares with the members' distances from each other.
#[derive(Clone, Copy, Debug)]
pub struct Typicality {
    /// The share of the members, with the row counted as one, that lie at least as far out.
    pub p: f64,
    /// Whether it lies further out than 99% of the members.
    pub is_outside: bool,
}

/// How typical `row` is of a class that has members.
pub fn typicality(examples: &Examples, class: usize, row: &[f32], context: &Context) -> Result<Typicality> {
    let members = examples.rows_of(class).collect::<Vec<_>>();
    let members: Vec<_> = members.iter().copied().step_by(members.len().div_ceil(MOST_SEARCHED)).collect();
    let spreads: Vec<f64> = (0..examples.width()).map(|feature| spread(examples, &members, feature)).collect();
    let scaled = |row: &[f32]| row.iter().zip(&spreads).map(|(&x, spread)| f64::from(x) / spread).collect::<Vec<_>>();
    let members: Vec<_> = members.into_iter().map(scaled).collect();

    let measured = (0..members.len()).step_by(members.len().div_ceil(MOST_MEASURED));
    let mut own =
        context.map(measured, |at| Ok(distance(&members[at], members[..at].iter().chain(&members[at + 1..]))))?;
    own.sort_by(f64::total_cmp);
    let found = distance(&scaled(row), members.iter());
    let as_far = own.iter().filter(|&&distance| distance >= found).count();
    Ok(Typicality { p: (as_far + 1) as f64 / (own.len() + 1) as f64, is_outside: found > quantile(&own, PASSING) })
}

fn spread(examples: &Examples, members: &[&[f32]], feature: usize) -> f64 {
    let values: Vec<f64> = members.iter().map(|row| f64::from(row[feature])).collect();
    let [low, high] = extent(examples.rows().map(|row| f64::from(row[feature])));
    std(&values).max(LEAST_SPREAD * (high - low).max(mean(&values).abs())).max(1e-6)
}

fn distance<'a>(row: &[f64], members: impl Iterator<Item = &'a Vec<f64>>) -> f64 {
    let squared = |member: &[f64]| member.iter().zip(row).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
    let mut fellows: Vec<_> = members.map(|member| (squared(member), member)).collect();
    if fellows.is_empty() {
        return NEAR;
    }
    fellows.sort_by(|a, b| a.0.total_cmp(&b.0));
    fellows.truncate(FELLOWS);

    let (width, share) = (row.len(), 1.0 / fellows.len() as f64);
    let mut centre = vec![0.0; width];
    fellows.iter().for_each(|(_, fellow)| add_scaled(&mut centre, share, fellow));
    let offset = |row: &[f64]| row.iter().zip(&centre).map(|(x, centre)| x - centre).collect::<Vec<_>>();
    let mut covariance = vec![vec![0.0; width]; width];
    for offset in fellows.iter().map(|(_, fellow)| offset(fellow)) {
        covariance.iter_mut().zip(&offset).for_each(|(line, x)| add_scaled(line, share * x, &offset));
    }
    (0..width).for_each(|i| covariance[i][i] += RIDGE);
    dot(&offset(row), &Cholesky::new(covariance).solve(offset(row))).sqrt().max(NEAR)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(examples: &Examples, class: usize, row: &[f32]) -> Typicality {
        typicality(examples, class, row, &Context::default()).unwrap()
    }

    #[test]
    fn fresh_members_pass_with_an_even_spread_of_p_values() {
        let (examples, fresh) = (Examples::blobs(&[200, 200], 10, 10.0, 1), Examples::blobs(&[100], 10, 10.0, 2));
        let found: Vec<_> = fresh.rows().map(|row| of(&examples, 0, row)).collect();
        assert!(found.iter().filter(|one| one.is_outside).count() <= 4);
        assert!((mean(&found.iter().map(|one| one.p).collect::<Vec<_>>()) - 0.5).abs() < 0.1);
        assert!(of(&examples, 1, fresh.row(0)).is_outside);
    }

    #[test]
    fn a_row_inside_a_circle_is_within_every_range_and_outside_the_class() {
        let mut circle = Examples::new(2, 1);
        (0..300u16).map(f32::from).for_each(|angle| circle.push(&[angle.cos(), angle.sin()], 0));
        assert_eq!([[0.3, 0.2], [0.6, 0.8]].map(|row| of(&circle, 0, &row).is_outside), [true, false]);
    }

    #[test]
    fn one_row_or_identical_ones_admit_only_their_twins() {
        for count in [1, 50] {
            let mut examples = Examples::new(2, 1);
            (0..count).for_each(|_| examples.push(&[4.0, 0.0], 0));
            let (twin, stranger) = (of(&examples, 0, &[4.0001, 0.0]), of(&examples, 0, &[f32::MAX, 1.0]));
            assert!(twin.p == 1.0 && !twin.is_outside && stranger.is_outside);
        }
    }
}
