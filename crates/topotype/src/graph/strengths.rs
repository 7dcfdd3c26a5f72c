//! The edges' strengths without their unit.

use super::Graph;

impl Graph {
    /// Each edge's strength over the largest in size, in the order of [`edges`](Self::edges); none without weights.
    pub(crate) fn edge_strengths(&self) -> Vec<f64> {
        let (mut strengths, kind) = (self.weights().unwrap_or_default(), self.weight_kind());
        let largest = strengths.iter().map(|&weight| kind.strength(weight).abs()).fold(0.0, f64::max);
        strengths.iter_mut().for_each(|weight| *weight = kind.strength(*weight) / largest);
        strengths
    }
}
