//! Keeping a weighted network's strongest edges.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Node;
use crate::base::text::{grouped, significant};
use crate::{Result, option, refuse};

/// Which edges of a weighted network to keep. The default keeps them all.
///
/// A repeated edge is as strong as its strongest entry. Edges of equal strength are kept or dropped together, whichever
/// comes nearer to the density, so that the order of the nodes never matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Threshold {
    /// Keep the edges of at least this weight.
    pub min_weight: Option<f64>,
    /// Keep the strongest edges, enough to join this share of all pairs.
    pub density: Option<f64>,
    /// Rank edges by the size of their weight, whatever its sign.
    pub absolute: bool,
}

impl Threshold {
    /// Whether it cuts anything.
    pub fn is_set(&self) -> bool {
        self.min_weight.is_some() || self.density.is_some()
    }

    /// Refuses values that make no sense for any network.
    pub fn check(&self) -> Result<()> {
        match (self.min_weight, self.density) {
            (Some(_), Some(_)) => refuse!("give {} or {}, not both", option("min_weight"), option("density")),
            (Some(weight), _) if !weight.is_finite() => {
                refuse!("{} must be a finite number, not {weight}", option("min_weight"))
            }
            (_, Some(density)) if !(density > 0.0 && density <= 1.0) => {
                refuse!("{} is a share of all pairs, above 0 and at most 1, not {density}", option("density"))
            }
            (None, None) if self.absolute => {
                refuse!("{} needs {} or {}", option("absolute"), option("min_weight"), option("density"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn strength(&self, weight: f64) -> f64 {
        if self.absolute { weight.abs() } else { weight }
    }

    /// The least strength to keep among these edges, of which `pairs` pairs of nodes could have one, and a note on it.
    pub(super) fn least(
        &self,
        edges: impl Iterator<Item = ([Node; 2], f64)>,
        undirected: bool,
        pairs: f64,
    ) -> (f64, String) {
        let (least, remark) = match self.density {
            Some(density) => self.cut_off(edges, undirected, pairs, density),
            None => (self.min_weight.unwrap_or_default(), String::new()),
        };
        let kind = if self.absolute { "absolute weight" } else { "weight" };
        (least, format!("kept the edges of {kind} {} or more{remark}", significant(least, 4)))
    }

    /// The least strength to keep, and a remark on the density that it gives.
    fn cut_off(
        &self,
        edges: impl Iterator<Item = ([Node; 2], f64)>,
        undirected: bool,
        pairs: f64,
        density: f64,
    ) -> (f64, String) {
        let mut edges: Vec<_> = edges
            .filter(|&([u, v], weight)| u != v && !weight.is_nan())
            .map(|([u, v], weight)| (if undirected && v < u { [v, u] } else { [u, v] }, self.strength(weight)))
            .collect();
        edges.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        edges.dedup_by_key(|edge| edge.0);
        let mut strengths: Vec<f64> = edges.into_iter().map(|edge| edge.1).collect();
        if strengths.is_empty() {
            return (0.0, String::new());
        }
        let possible = pairs * if undirected { 1.0 } else { 2.0 };
        let wanted = ((density * possible).round() as usize).max(1);
        let last = wanted.min(strengths.len()) - 1;
        let level = *strengths.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1;
        let stronger = || strengths.iter().copied().filter(|&strength| strength > level);
        let (above, equal) = (stronger().count(), strengths.iter().filter(|&&strength| strength == level).count());
        let (least, kept) = match stronger().min_by(f64::total_cmp) {
            Some(next) if wanted - above < (above + equal).saturating_sub(wanted) => (next, above),
            _ => (level, above + equal),
        };
        let reason = match kept {
            _ if kept == wanted => String::new(),
            _ if wanted > strengths.len() => format!(", as there are too few edges for {density}"),
            _ => format!(", the nearest to {density} as {} edges weigh {}", grouped(equal), significant(level, 4)),
        };
        (least, format!(" (density {}{reason})", significant(kept as f64 / possible, 3)))
    }
}
