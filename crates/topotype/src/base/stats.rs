//! Descriptive statistics of a list of numbers. An empty list never gives NaN.

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64 + 0.0
}

/// The standard deviation of the values themselves: divided by their count.
pub fn std(values: &[f64]) -> f64 {
    (squared_deviations(values) / values.len().max(1) as f64).sqrt()
}

/// The standard deviation of the population that the values were drawn from: divided by one less than their count.
pub fn sample_std(values: &[f64]) -> f64 {
    (squared_deviations(values) / (values.len().max(2) - 1) as f64).sqrt()
}

/// The coefficient of variation: the standard deviation over the mean, or 0 if that is 0.
pub fn variation(values: &[f64]) -> f64 {
    ratio(std(values), mean(values))
}

/// The value below which a `share` of the ascending `sorted` lies, interpolated as NumPy does.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return 0.0 };
    let position = share.clamp(0.0, 1.0) * last as f64;
    let below = position as usize;
    sorted[below] + (sorted[(below + 1).min(last)] - sorted[below]) * (position - below as f64)
}

/// For each value, the share of the values below it, with half of those equal to it. Their mean is a half.
pub fn rank_shares(values: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut shares, mut below) = (vec![0.0; values.len()], 0);
    for equal in sorted.chunk_by(|a, b| a.0 == b.0) {
        let share = (below as f64 + equal.len() as f64 / 2.0) / values.len() as f64;
        equal.iter().for_each(|&(_, place)| shares[place] = share);
        below += equal.len();
    }
    shares
}

/// The values that are not NaN.
pub fn defined(values: &[f64]) -> Vec<f64> {
    values.iter().copied().filter(|value| !value.is_nan()).collect()
}

/// The least and the greatest value; the first is the greater if there is none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// How often each whole number occurs, from 0 up to the greatest.
pub fn tally(values: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut counts = Vec::new();
    for value in values {
        if value >= counts.len() {
            counts.resize(value + 1, 0);
        }
        counts[value] += 1;
    }
    counts
}

/// `part / whole`, or 0 where there is no whole.
#[inline]
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

fn squared_deviations(values: &[f64]) -> f64 {
    // Measured from the first value, equal values give exactly 0.
    let Some(&origin) = values.first() else { return 0.0 };
    let shift = values.iter().map(|value| value - origin).sum::<f64>() / values.len() as f64;
    values.iter().map(|value| (value - origin - shift).powi(2)).sum()
}
