//! Whether a row is like the rows of a class, on all features together.
//!
//! A row can lie within the range of every feature and still be unlike every member of the class, as the centre of a
//! circle is unlike the points on it. The features are strongly related, and not linearly, so no one covariance suits
//! a whole class. The distance is therefore a local Mahalanobis distance: from the mean of the row's nearest members,
//! in their covariance. A row that lies in a gap, with members on both sides, counts as near.

use super::examples::Examples;
use topotype::internal::algebra::{Cholesky, add_scaled, dot};
use topotype::internal::stats::{extent, mean, quantile, std};
use topotype::{Context, Result};

/// How many of the nearest members a row is measured against.
pub const NEIGHBORS: usize = 30;
/// Added to each variance among the neighbours, so that their covariance has an inverse. The class's variance is 1.
const RIDGE: f64 = 0.01;
/// A feature that hardly varies in the class, as in a lattice, is taken to vary by this share of its range or size.
const LEAST_SPREAD: f64 = 0.003;
/// Keeps a feature that is zero in every row from causing a division by zero.
const SPREAD_FLOOR: f64 = 1e-6;
/// Smaller distances are raised to this, so that a class of identical rows accepts a row that is almost the same.
const LEAST_DISTANCE: f64 = 3.0;
/// The share of a class's own rows that count as inside it.
const SHARE_INSIDE: f64 = 0.99;
/// To bound the time, a larger class is thinned evenly to this many members.
const MOST_SEARCHED: usize = 2000;
/// The most members whose own distances are measured, for the row's to be compared with.
const MOST_MEASURED: usize = 500;

/// How a row's distance from a class compares with the members' distances from each other.
#[derive(Clone, Copy, Debug)]
pub struct Typicality {
    /// An empirical p-value: the share of the members, with the row counted as one, that lie at least as far out.
    pub p: f64,
    /// Whether it lies further out than 99% of the members.
    pub is_outside: bool,
}

/// How typical `row` is of a class, which must not be empty.
pub fn typicality(examples: &Examples, class: usize, row: &[f32], context: &Context) -> Result<Typicality> {
    let members = examples.rows_of(class).collect::<Vec<_>>();
    let members: Vec<_> = members.iter().copied().step_by(members.len().div_ceil(MOST_SEARCHED)).collect();
    let spreads: Vec<f64> = (0..examples.width()).map(|feature| spread(examples, &members, feature)).collect();
    let scaled = |row: &[f32]| row.iter().zip(&spreads).map(|(&x, spread)| f64::from(x) / spread).collect::<Vec<_>>();
    let members: Vec<_> = members.into_iter().map(scaled).collect();

    // Each measured member's distance from the class without it.
    let measured = (0..members.len()).step_by(members.len().div_ceil(MOST_MEASURED));
    let mut usual =
        context.map(measured, |at| Ok(distance(&members[at], members[..at].iter().chain(&members[at + 1..]))))?;
    usual.sort_by(f64::total_cmp);
    let found = distance(&scaled(row), members.iter());
    let as_far = usual.iter().filter(|&&distance| distance >= found).count();
    Ok(Typicality {
        p: (as_far + 1) as f64 / (usual.len() + 1) as f64,
        is_outside: found > quantile(&usual, SHARE_INSIDE),
    })
}

/// The unit that a feature is measured in: its standard deviation in the class, unless that is next to nothing.
fn spread(examples: &Examples, members: &[&[f32]], feature: usize) -> f64 {
    let values: Vec<f64> = members.iter().map(|row| f64::from(row[feature])).collect();
    let [low, high] = extent(examples.rows().map(|row| f64::from(row[feature])));
    std(&values).max(LEAST_SPREAD * (high - low).max(mean(&values).abs())).max(SPREAD_FLOOR)
}

/// The Mahalanobis distance of a row from its nearest members, or [`LEAST_DISTANCE`] if that is more.
fn distance<'a>(row: &[f64], members: impl Iterator<Item = &'a Vec<f64>>) -> f64 {
    let squared = |member: &[f64]| member.iter().zip(row).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
    let mut neighbors: Vec<_> = members.map(|member| (squared(member), member)).collect();
    if neighbors.is_empty() {
        return LEAST_DISTANCE;
    }
    neighbors.sort_by(|a, b| a.0.total_cmp(&b.0));
    neighbors.truncate(NEIGHBORS);

    let (width, share) = (row.len(), 1.0 / neighbors.len() as f64);
    let mut centre = vec![0.0; width];
    neighbors.iter().for_each(|(_, neighbor)| add_scaled(&mut centre, share, neighbor));
    let offset = |row: &[f64]| row.iter().zip(&centre).map(|(x, centre)| x - centre).collect::<Vec<_>>();
    let mut covariance = vec![vec![0.0; width]; width];
    for offset in neighbors.iter().map(|(_, neighbor)| offset(neighbor)) {
        covariance.iter_mut().zip(&offset).for_each(|(line, x)| add_scaled(line, share * x, &offset));
    }
    (0..width).for_each(|i| covariance[i][i] += RIDGE);
    let squared_distance = dot(&offset(row), &Cholesky::new(covariance).solve(offset(row)));
    squared_distance.sqrt().max(LEAST_DISTANCE)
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
