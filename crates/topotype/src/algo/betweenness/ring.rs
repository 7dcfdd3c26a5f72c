//! Betweenness round a ring, where every search would be as deep as the ring is long and none could share a level.

/// Each node's score over ordered pairs, from the weights of a ring's nodes in their order round it.
pub(super) fn scores(weights: &[f64]) -> impl Iterator<Item = f64> {
    let (length, half) = (weights.len(), weights.len() / 2);
    let weight = |place: usize| weights[place % length];
    let before = running_sums((0..3 * length).map(weight));
    // All weight up to a source's farthest target clockwise. A target straight across has a second path.
    let split = if length % 2 == 0 { 0.5 } else { 0.0 };
    let horizon = |source: usize| before[source + half + 1] - split * weight(source + half);
    let weighted_horizons = running_sums((0..2 * length).map(|source| weight(source) * horizon(source)));
    (length..2 * length).map(move |node| {
        let first = node + 1 - half;
        let beyond =
            weighted_horizons[node] - weighted_horizons[first] - (before[node] - before[first]) * before[node + 1];
        2.0 * beyond
    })
}

fn running_sums(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sums = vec![0.0];
    values.for_each(|value| sums.push(sums[sums.len() - 1] + value));
    sums
}
