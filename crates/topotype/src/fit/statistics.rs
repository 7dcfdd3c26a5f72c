//! The statistics that compare a sample with the network: degrees, triangles, mixing, distances, communities, cores.

use super::survey::Survey;
use crate::algo::assortativity::{assortativity, end_correlation};
use crate::algo::core_periphery::best_split;
use crate::base::random::stream;
use crate::base::stats::{mean, variation};
use crate::graph::Adjacency;
use crate::{Context, Result};

/// One statistic, compared as `ln(value + offset)` so that differences are relative.
pub struct Statistic {
    pub name: &'static str,
    offset: f64,
    /// The difference that counts as one unit of misfit, where samples do not vary more.
    pub tolerance: f64,
    value: fn(&Survey) -> f64,
}

impl Statistic {
    /// The value on its own scale again.
    pub fn plain(&self, logged: f64) -> f64 {
        ((logged.exp() - self.offset) * 1e9).round() / 1e9 + 0.0
    }
}

const fn statistic(name: &'static str, offset: f64, tolerance: f64, value: fn(&Survey) -> f64) -> Statistic {
    Statistic { name, offset, tolerance, value }
}

pub const COUNT: usize = 33;
/// Each with its offset and its tolerance. Those were set by hand; `benches/recovery.py` measures what they recover.
pub const STATISTICS: [Statistic; COUNT] = [
    statistic("mean degree", 0.01, 0.02, |s| mean(&s.degrees)),
    statistic("largest component", 0.01, 0.02, |s| s.share(s.largest)),
    statistic("isolated nodes", 0.1, 0.05, |s| s.share_with_degree(0)),
    statistic("spread of degrees", 0.05, 0.02, |s| variation(&s.degrees)),
    statistic("top degree", 0.1, 0.03, |s| s.high_degrees().iter().copied().fold(0.0, f64::max)),
    statistic("high degrees", 0.1, 0.04, |s| mean(s.high_degrees())),
    statistic("typical degree", 0.0, 0.02, |s| mean(&s.log_degrees).exp()),
    statistic("leaves", 0.2, 0.04, |s| s.share_with_degree(1)),
    statistic("mean clustering", 0.01, 0.02, |s| s.triangles.mean_clustering()),
    statistic("transitivity", 0.01, 0.02, |s| s.triangles.transitivity()),
    statistic("nodes in no triangle", 0.3, 0.04, |s| {
        s.share(s.triangles.per_node().iter().filter(|&&count| count == 0).count())
    }),
    statistic("edges in no triangle", 0.2, 0.04, |s| s.surroundings.open),
    statistic("spread of overlaps", 0.1, 0.04, |s| s.surroundings.overlap_spread()),
    statistic("squares", 0.05, 0.04, |s| s.surroundings.squares),
    statistic("second neighbours", 0.1, 0.04, |s| s.surroundings.log_reach.exp()),
    statistic("assortativity", 1.05, 0.02, |s| assortativity(s.adjacency)),
    statistic("assortativity of log degrees", 1.05, 0.05, |s| {
        end_correlation(s.adjacency, |node| s.log_degrees[node as usize])
    }),
    statistic("mean distance", 0.01, 0.015, |s| s.distance_moment(1)),
    statistic("spread of distances", 0.2, 0.05, |s| {
        (s.distance_moment(2) - s.distance_moment(1).powi(2)).max(0.0).sqrt()
    }),
    statistic("nodes within half the mean distance", 0.01, 0.06, |s| s.ball(0.5)),
    statistic("nodes within a quarter of the mean distance", 0.01, 0.06, |s| s.ball(0.25)),
    statistic("modularity", 0.02, 0.02, |s| s.communities.partition.modularity.max(0.0)),
    statistic("edges between cells", 0.05, 0.06, |s| s.communities.between),
    statistic("number of cells", 0.1, 0.08, |s| s.communities.effective_count),
    statistic("spread of cell sizes", 0.3, 0.12, |s| s.communities.size_spread),
    statistic("focus of edges between cells", 0.0, 0.06, |s| s.communities.focus),
    statistic("rims of cells", 0.1, 0.06, |s| s.communities.rim),
    statistic("distance within cells", 0.1, 0.05, |s| s.communities.depth),
    statistic("triangles across cells", 0.1, 0.05, |s| s.surroundings.closed_between()),
    statistic("saving by cells", 0.05, 0.02, |s| s.communities.saving),
    statistic("deepest k-core", 0.1, 0.03, |s| s.cores.iter().copied().max().unwrap_or(0).into()),
    statistic("mean k-core", 0.1, 0.02, |s| s.share(s.cores.iter().map(|&core| core as usize).sum())),
    statistic("core fit", 0.05, 0.05, |s| best_split(s.adjacency).fit),
];
/// Where the edges in no triangle and the number of communities stand among them.
pub const OPEN_EDGES: usize = 11;
pub const COMMUNITIES: usize = 23;

/// A graph's summary statistics, each on its logarithmic scale.
pub type Signature = [f64; COUNT];

/// The mean of several signatures.
pub fn average(signatures: &[Signature]) -> Signature {
    std::array::from_fn(|index| mean(&column(signatures, index)))
}

/// One statistic of several signatures.
pub fn column(signatures: &[Signature], index: usize) -> Vec<f64> {
    signatures.iter().map(|signature| signature[index]).collect()
}

/// Measures a graph of at least one node, in near-linear time. The seed picks sources and orders Louvain's moves.
pub fn signature(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Signature> {
    let survey = Survey::of(adjacency, &mut stream(seed, 0), context)?;
    Ok(STATISTICS.map(|statistic| ((statistic.value)(&survey) + statistic.offset).ln()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triangle_with_a_tail_and_an_isolated_node_measures_as_by_hand() {
        let context = Context::default();
        let adjacency = Adjacency::undirected(5, &[[0, 1], [1, 2], [0, 2], [2, 3]], &context).unwrap();
        let logged = signature(&adjacency, 1, &context).unwrap();
        for (name, expected) in [
            ("largest component", 0.8),
            ("top degree", 3.0),
            ("transitivity", 0.6),
            ("edges in no triangle", (1.0 / 3.0 + 1.0) / 4.0),
            ("second neighbours", 12f64.powf(0.25)),
            ("assortativity", -5.0 / 7.0),
            ("mean distance", 8.0 / 6.0),
            ("deepest k-core", 2.0),
            ("mean k-core", 1.4),
        ] {
            let index = STATISTICS.iter().position(|statistic| statistic.name == name).unwrap();
            assert!((STATISTICS[index].plain(logged[index]) - expected).abs() < 1e-8, "{name}");
        }
        assert_eq!(
            [OPEN_EDGES, COMMUNITIES].map(|index| STATISTICS[index].name),
            ["edges in no triangle", "number of cells"]
        );
    }
}
