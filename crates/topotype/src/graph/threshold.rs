//! Keeping a weighted network's strongest edges.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Direction, Network, Node, WeightKind, in_spanning_forest};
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
    /// Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density.
    pub spanning_tree: bool,
}

impl Threshold {
    /// Whether it cuts anything.
    pub fn is_set(&self) -> bool {
        self.min_weight.is_some() || self.density.is_some() || self.spanning_tree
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
            _ if self.absolute && !self.is_set() => {
                refuse!("{} needs {} or {}", option("absolute"), option("min_weight"), option("density"))
            }
            _ => Ok(()),
        }
    }

    /// How strong an edge is. The shortest of lengths is the strongest.
    fn rank(&self, weight: f64, kind: WeightKind) -> f64 {
        let size = if self.absolute { weight.abs() } else { weight };
        if kind == WeightKind::Length { -size } else { size }
    }

    /// Whether to keep each of the network's edges, and a note on what was kept.
    pub(super) fn select(&self, network: &Network, kind: WeightKind) -> (Vec<bool>, String) {
        let mut edges: Vec<_> = network.edges().map(|(ends, weight)| (ends, self.rank(weight, kind))).collect();
        let in_tree = tree_pairs(network.node_count(), if self.spanning_tree { &edges } else { &[] });
        if self.min_weight.is_some() {
            // This goes by the weight itself, even if that is a length.
            edges = network.edges().map(|(ends, weight)| (ends, self.rank(weight, WeightKind::Strength))).collect();
        }
        for ([u, v], rank) in edges.iter_mut().filter(|edge| self.spanning_tree && !edge.1.is_nan()) {
            if in_tree.contains(&[(*u).min(*v), (*u).max(*v)]) {
                *rank = f64::INFINITY;
            }
        }
        let by_length = kind == WeightKind::Length && self.min_weight.is_none();
        let (least, remark) = match self.density {
            Some(density) => cut_off(&edges, network, density, by_length),
            None => (self.min_weight.unwrap_or(f64::INFINITY), String::new()),
        };
        let size = if self.absolute { "absolute " } else { "" };
        let strong = match by_length {
            true => format!("the edges of {size}length {} or less", significant(-least, 4)),
            false => format!("the edges of {size}weight {} or more", significant(least, 4)),
        };
        let kept = match self.spanning_tree {
            true if least == f64::INFINITY => "just a spanning tree".to_owned(),
            true => format!("a spanning tree and {strong}"),
            false => strong,
        };
        (edges.iter().map(|edge| edge.1 >= least).collect(), format!("kept {kept}{remark}"))
    }
}

/// The pairs of nodes that the strongest spanning tree joins, the smaller node first.
fn tree_pairs(nodes: usize, edges: &[([Node; 2], f64)]) -> foldhash::HashSet<[Node; 2]> {
    let chosen = edges.iter().zip(in_spanning_forest(nodes, edges)).filter(|&(_, is_in)| is_in);
    chosen.map(|(&([u, v], _), _)| [u.min(v), u.max(v)]).collect()
}

/// The least rank to keep among a network's ranked edges, and a remark on the density that it gives.
fn cut_off(edges: &[([Node; 2], f64)], network: &Network, density: f64, by_length: bool) -> (f64, String) {
    let undirected = network.direction() == Direction::Undirected;
    let mut edges: Vec<_> = edges
        .iter()
        .filter(|&&([u, v], rank)| u != v && !rank.is_nan())
        .map(|&([u, v], rank)| (if undirected && v < u { [v, u] } else { [u, v] }, rank))
        .collect();
    edges.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    edges.dedup_by_key(|edge| edge.0);
    let mut strengths: Vec<f64> = edges.into_iter().map(|edge| edge.1).collect();
    if strengths.is_empty() {
        return (0.0, String::new());
    }
    let possible = network.possible_pairs() * if undirected { 1.0 } else { 2.0 };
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
        _ if level == f64::INFINITY => format!(", as it cannot be cut to {density}"),
        _ => {
            let weight = significant(if by_length { -level } else { level }, 4);
            format!(", the nearest to {density} as {} edges weigh {weight}", grouped(equal))
        }
    };
    (least, format!(" (density {}{reason})", significant(kept as f64 / possible, 3)))
}
