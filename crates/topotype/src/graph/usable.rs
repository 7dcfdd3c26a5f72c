//! Refusing the weights that a measure or null model can make nothing of.

use super::{Graph, Threshold, WeightKind};
use crate::base::text::{grouped, significant};
use crate::{Result, message, option, refuse};

impl Graph {
    /// Refuses a missing, infinite or negative weight, naming an edge and the way out. A graph without weights passes.
    pub fn require_positive_weights(&self) -> Result<()> {
        self.require_weights(true)
    }

    /// The same, but a strength may be negative.
    pub fn require_finite_weights(&self) -> Result<()> {
        self.require_weights(self.weight_kind() == WeightKind::Length)
    }

    fn require_weights(&self, positive: bool) -> Result<()> {
        let is_usable = |weight: f64| weight.is_finite() & (!positive | (weight > 0.0));
        let listed = self.arc_weights().or_else(|| self.neighbor_weights()).unwrap_or_default();
        if listed.iter().fold(true, |all, &weight| all & is_usable(weight)) {
            return Ok(());
        }
        let weights = self.weights().unwrap_or_default();
        let mut faults = self.edges().zip(weights.iter().copied()).filter(|&(_, weight)| !is_usable(weight));
        let Some(([u, v], weight)) = faults.next() else { return Ok(()) };
        let edge = format!("the edge from {:?} to {:?}", self.label(u), self.label(v));
        let among = match faults.count() {
            0 => String::new(),
            others => format!(" (one of {} unusable weights)", grouped(others + 1)),
        };
        // A round threshold that every usable weight passes.
        let least = weights.iter().copied().filter(|&weight| is_usable(weight)).fold(1.0, f64::min);
        let floor = if least > 0.0 { 10f64.powf(least.log10().floor()) } else { least.floor() };
        let cut = option("min_weight").set_to(floor);
        let cut = match self.threshold {
            Threshold { absolute: true, .. } => message!("{cut}, without {}", option("absolute")),
            Threshold { spanning_tree: true, .. } => message!("{cut}, without {}", option("spanning_tree")),
            _ => message!("{cut}"),
        };
        if weight.is_nan() {
            refuse!("{edge} has no numeric weight{among}; give it one, or drop such edges with {cut}");
        }
        if weight.is_infinite() {
            refuse!("{edge} has an infinite weight{among}; give it a finite one, or leave it out");
        }
        refuse!(
            "{edge} has the weight {}{among}, but this needs positive weights; keep just those with {cut}",
            significant(weight, 4)
        )
    }
}
