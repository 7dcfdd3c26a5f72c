//! Adjusted mutual information: how well two divisions of the same nodes match (Vinh, Epps and Bailey 2010).

use std::collections::BTreeMap;

use super::block_model::combinatorics::LOGARITHMS;
use crate::base::stats::tally;

/// Overlaps further than this many standard deviations from their mean add nothing to an expectation.
const REACH: f64 = 12.0;

/// 1 where two labellings make the same groups, and 0 on average where one is shuffled. The mutual information is
/// scaled by the mean of the two entropies, as in scikit-learn. Labels are small whole numbers.
///
/// It takes time n log n, and a little more for each pair of distinct group sizes.
///
/// ```
/// use topotype::algo::mutual_information::adjusted_mutual_information;
///
/// assert!((adjusted_mutual_information(&[0, 0, 1, 1], &[1, 1, 0, 0]) - 1.0).abs() < 1e-12);
/// assert!((adjusted_mutual_information(&[0, 0, 1, 1], &[0, 1, 0, 1]) + 0.5).abs() < 1e-12);
/// ```
pub fn adjusted_mutual_information(first: &[u32], second: &[u32]) -> f64 {
    let mut pairs: Vec<_> = first.iter().zip(second).collect();
    pairs.sort_unstable();
    let nodes = pairs.len();
    let entropy = |sizes: &mut dyn Iterator<Item = usize>| {
        -sizes.map(|size| size as f64 / nodes as f64).map(|share| share * share.ln()).sum::<f64>()
    };
    let sizes = [first, second].map(|labels| tally(labels[..nodes].iter().map(|&label| label as usize)));
    let [one, other] = [0, 1].map(|which| entropy(&mut sizes[which].iter().copied().filter(|&size| size > 0)));
    let mutual = one + other - entropy(&mut pairs.chunk_by(|a, b| a == b).map(<[_]>::len));

    let [rows, columns] = sizes.map(|sizes| {
        let mut repeats = BTreeMap::new();
        sizes.into_iter().filter(|&size| size > 0).for_each(|size| *repeats.entry(size).or_insert(0.0) += 1.0);
        repeats
    });
    let each_pair = rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)));
    let expected: f64 = each_pair.map(|((&a, times), (&b, more))| times * more * expected_term(a, b, nodes)).sum();
    let room = one.midpoint(other) - expected;
    if room < 1e-12 { 0.0 } else { (mutual - expected) / room }
}

/// What the overlap of a group of `a` and a group of `b` adds to the mutual information, on average over shuffles.
fn expected_term(a: usize, b: usize, nodes: usize) -> f64 {
    let (ln, mean) = (&*LOGARITHMS, a as f64 * b as f64 / nodes as f64);
    let reach = REACH * (mean.sqrt() + 1.0);
    let least = (a + b).saturating_sub(nodes).max(1).max((mean - reach) as usize);
    let terms = (least..=a.min(b).min((mean + reach) as usize)).map(|shared| {
        let probability = (ln.binomial(a, shared) + ln.binomial(nodes - a, b - shared) - ln.binomial(nodes, b)).exp();
        probability * shared as f64 / nodes as f64 * (shared as f64 / mean).ln()
    });
    terms.sum()
}
