//! Values sorted into bins, for a histogram.

/// Bins of equal width, and the height of each.
#[derive(Clone, Debug, PartialEq)]
pub struct Bins {
    /// Where the first bin begins and the last one ends.
    pub range: [f64; 2],
    /// Each bin's height.
    pub heights: Vec<f64>,
}

impl Bins {
    /// The share of the values in each of `count` bins over their own range.
    pub fn of(values: &[f64], count: usize) -> Self {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        Self::within([low, values.iter().copied().fold(low, f64::max)], values, count)
    }

    /// The share of the values in each of `count` bins over a range; the end bins take what lies beyond it.
    pub fn within([low, high]: [f64; 2], values: &[f64], count: usize) -> Self {
        let room = if high > low { 0.0 } else { (0.01 * low.abs()).max(1e-3) };
        let (low, high) = (low - room, high + room);
        let mut heights = vec![0.0; count.max(1)];
        for value in values {
            let bin = (((value - low) / (high - low) * count as f64) as usize).min(heights.len() - 1);
            heights[bin] += 1.0 / values.len() as f64;
        }
        Self { range: [low, high], heights }
    }

    /// The corners of the histogram's outline, from left to right.
    pub(super) fn outline(&self) -> Vec<[f64; 2]> {
        let [low, high] = self.range;
        let edge = |bin: usize| low + (high - low) * bin as f64 / self.heights.len() as f64;
        let mut corners = vec![[low, 0.0]];
        let mut bin = 0;
        for run in self.heights.chunk_by(|a, b| a == b) {
            corners.extend([[edge(bin), run[0]], [edge(bin + run.len()), run[0]]]);
            bin += run.len();
        }
        corners.push([high, 0.0]);
        corners
    }
}
