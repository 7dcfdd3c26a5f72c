//! Adding up repeated edges, for lists in which each row is one contact or message.

use super::{Direction, Parts, WeightKind, check_count};
use crate::base::text::counted;
use crate::{Result, option, refuse};

impl Parts {
    /// The parts with each edge once, and the sum of its weights. Without weights, each row weighs 1.
    ///
    /// Without direction, a pair's two orders are one edge. One unknown weight makes the sum unknown.
    pub fn with_repeats_summed(mut self, direction: Direction) -> Result<Self> {
        if self.weight_kind == WeightKind::Length {
            refuse!(
                "{} adds up strengths, but these weights are lengths, of which the shortest stands",
                option("sum_repeats")
            );
        }
        let weights = self.weights.unwrap_or_else(|| vec![1.0; self.pairs.len()]);
        check_count(weights.len(), "weight", self.pairs.len(), "edge")?;
        let ordered = |[u, v]: [_; 2]| if direction == Direction::Undirected && v < u { [v, u] } else { [u, v] };
        let mut rows: Vec<_> = self.pairs.into_iter().map(ordered).zip(weights).collect();
        // By weight too, so that the rounding of a sum does not depend on the order of the rows.
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let edges = rows.chunk_by(|a, b| a.0 == b.0 && a.0[0] != a.0[1]);
        let (pairs, sums): (Vec<_>, _) =
            edges.map(|rows| (rows[0].0, rows.iter().map(|row| row.1).sum::<f64>())).unzip();
        let repeats = rows.len() - pairs.len();
        self.notes.extend((repeats > 0).then(|| format!("summed {}", counted(repeats, "repeated edge"))));
        Ok(Self { pairs, weights: Some(sums), ..self })
    }
}
