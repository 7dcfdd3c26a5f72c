//! Giving a sample's edges the weights that a network had.
//!
//! Each edge gets a score: a blend of its traits, plus noise. The weights are dealt in the order of the scores, and the
//! blend is corrected a few times, until the weights follow each trait as closely as the network's did.

use rand::RngExt;
use rand_distr::StandardNormal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::algo::communities::louvain;
use crate::base::algebra::{add_scaled, dot};
use crate::base::random::{derive, stream};
use crate::base::stats::{mean, quantile, rank_shares, ratio, std};
use crate::generate::numbers::{bisect, linear, logarithmic};
use crate::graph::{Node, WeightKind};
use crate::{Context, Graph, Result, refuse};

/// The shares of the edges that lie below each stored quantile. Weights vary most at the top.
const SHARES: [f64; 6] = [0.01, 0.25, 0.5, 0.75, 0.9, 0.99];
/// The greatest power by which weights bend between two quantiles. Set by hand.
const BEND: f64 = 1.6;
/// The bend is found to a thousandth, on at most this many weights.
const HALVINGS: usize = 10;
const MOST_TRIED: usize = 20_000;
/// How often the blend is corrected, and by what share of each miss. Set by hand: traits overlap, so whole steps overshoot.
const CORRECTIONS: usize = 12;
const CORRECTION_SHARE: f64 = 0.7;
/// The least noise in a score, which breaks ties.
const LEAST_NOISE: f64 = 0.05;
/// An edge's triangles are counted among up to this many neighbours of one end, so that hubs cost no more.
const MOST_COMPARED: usize = 64;

/// How a network's weights are spread, and what they follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeightPattern {
    /// The weights that 1%, 25%, 50%, 75%, 90% and 99% of the edges lie below.
    pub quantiles: Vec<f64>,
    /// The mean weight.
    pub mean: f64,
    /// The rank correlation of an edge's weight with the product of its ends' degrees.
    pub by_degree: f64,
    /// That with whether it lies within a community.
    pub by_community: f64,
    /// That with the share of neighbours that its ends have in common.
    pub by_overlap: f64,
    /// Whether they are whole numbers.
    #[serde(default)]
    pub whole: bool,
    /// Whether they are lengths, and not strengths.
    #[serde(default)]
    pub lengths: bool,
}

impl WeightPattern {
    /// How many numbers it stores.
    pub(crate) const NUMBERS: usize = SHARES.len() + 4;

    /// That of a network, if it has weights that are known.
    pub(crate) fn of(graph: &Graph, seed: u64, context: &Context) -> Result<Option<Self>> {
        let all = graph.weights().unwrap_or_default();
        let known = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(&all).filter(|(_, weight)| weight.is_finite()).map(|(&value, _)| value).collect()
        };
        let mut weights = known(&all);
        if weights.is_empty() {
            return Ok(None);
        }
        let traits = traits(graph, seed, context)?.map(|values| scores(&known(&values)));
        let [by_degree, by_community, by_overlap] =
            correlations(&traits, &weights).map(|value| (value * 1e4).round() / 1e4 + 0.0);
        weights.sort_unstable_by(f64::total_cmp);
        Ok(Some(Self {
            quantiles: SHARES.map(|share| rounded(quantile(&weights, share))).to_vec(),
            mean: rounded(mean(&weights)),
            by_degree,
            by_community,
            by_overlap,
            whole: weights.iter().all(|weight| weight.fract() == 0.0),
            lengths: graph.weight_kind() == WeightKind::Length,
        }))
    }

    pub(super) fn check(&self) -> Result<()> {
        let (quantiles, count) = (&self.quantiles, SHARES.len());
        if quantiles.len() != count || !quantiles.is_sorted() || !(mean(quantiles) + self.mean).is_finite() {
            refuse!("the weights' quantiles are {quantiles:?}, but must be {count} finite numbers in rising order");
        }
        if let Some(value) = self.correlations().into_iter().find(|value| !(-1.0..=1.0).contains(value)) {
            refuse!("a correlation of the weights is {value}, but must be from -1 to 1");
        }
        Ok(())
    }

    fn correlations(&self) -> [f64; 3] {
        [self.by_degree, self.by_community, self.by_overlap]
    }

    /// The graph with such weights.
    pub(super) fn weigh(&self, graph: Graph, seed: u64, context: &Context) -> Result<Graph> {
        let (count, rng) = (graph.edge_count(), &mut stream(seed, 0));
        let (traits, rising) = (traits(&graph, derive(seed, 1), context)?.map(|one| scores(&one)), self.rising(count));
        let noise: Vec<f64> = (0..count).map(|_| rng.sample(StandardNormal)).collect();
        let (mut blend, mut weights) = ([0.0; 3], vec![0.0; count]);
        for _ in 0..=CORRECTIONS {
            context.check()?;
            let mut score = vec![0.0; count];
            traits.iter().zip(blend).for_each(|(one, share)| add_scaled(&mut score, share, one));
            let unexplained = (1.0 - std(&score).powi(2)).max(0.0).sqrt();
            add_scaled(&mut score, unexplained.max(LEAST_NOISE), &noise);
            let mut order: Vec<_> = score.into_iter().zip(0..count).collect();
            order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            order.into_iter().zip(&rising).for_each(|((_, edge), &weight)| weights[edge] = weight);
            for ((share, wanted), found) in
                blend.iter_mut().zip(self.correlations()).zip(correlations(&traits, &weights))
            {
                *share += CORRECTION_SHARE * (wanted - found);
            }
        }
        graph.with_weights(weights, if self.lengths { WeightKind::Length } else { WeightKind::Strength })
    }

    /// So many weights in rising order. Between two quantiles their logarithms run nearly straight in the log odds of
    /// the rank, as a log-normal law's do. They bend, and go on beyond the last quantile, as much as gives the mean.
    fn rising(&self, count: usize) -> Vec<f64> {
        let log_odds = |share: f64| (share / (1.0 - share)).ln();
        let (knots, last) = (SHARES.map(log_odds), SHARES.len() - 1);
        let weight = |share: f64, lift: f64| {
            let above = SHARES.partition_point(|&known| known < share).clamp(1, last);
            let [low, high] = [self.quantiles[above - 1], self.quantiles[above]];
            let part = ((log_odds(share) - knots[above - 1]) / (knots[above] - knots[above - 1])).max(0.0);
            let part =
                if part > 1.0 { 1.0 + (part - 1.0) * lift } else { part.powf(logarithmic(lift, BEND, 1.0 / BEND)) };
            if low > 0.0 { logarithmic(part, low, high) } else { linear(part, low, high) }
        };
        let all =
            |count: usize, lift: f64| (0..count).map(move |rank| weight((rank as f64 + 0.5) / count as f64, lift));
        let tried = count.clamp(1, MOST_TRIED);
        let mean = |lift| all(tried, lift).map(|weight| self.settled(weight)).sum::<f64>() / tried as f64;
        all(count, bisect(HALVINGS, self.mean, 0.0, 1.0, mean)).map(|weight| self.settled(weight)).collect()
    }

    /// A weight as it is written. It is never 0, which would mean no edge.
    fn settled(&self, weight: f64) -> f64 {
        let settled = if self.whole { weight.round() } else { rounded(weight) };
        if settled == 0.0 { if self.whole { 1.0 } else { f64::MIN_POSITIVE }.copysign(weight) } else { settled }
    }
}

/// To six digits, whatever the unit.
fn rounded(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

/// The values' ranks, standardised.
fn scores(values: &[f64]) -> Vec<f64> {
    let ranks = rank_shares(values);
    let spread = std(&ranks);
    ranks.into_iter().map(|rank| ratio(rank - 0.5, spread)).collect()
}

/// Spearman's correlation of the weights with each trait, given its scores.
fn correlations(traits: &[Vec<f64>; 3], weights: &[f64]) -> [f64; 3] {
    let weights = scores(weights);
    traits.each_ref().map(|one| ratio(dot(one, &weights), weights.len() as f64).clamp(-1.0, 1.0))
}

/// For each edge: the product of its ends' degrees, whether they share a community, and their overlap.
fn traits(graph: &Graph, seed: u64, context: &Context) -> Result<[Vec<f64>; 3]> {
    let adjacency = graph.adjacency();
    let (community, degree) = (louvain(adjacency, seed, context)?.of_node, |node| adjacency.degree(node) as f64);
    let overlap = |mut ends: [Node; 2]| {
        ends.sort_by_key(|&node| adjacency.degree(node));
        let around = adjacency.neighbors(ends[0]);
        let compared = around.iter().step_by(around.len().div_ceil(MOST_COMPARED));
        let share = compared.clone().filter(|&&other| adjacency.contains(ends[1], other)).count() as f64
            / compared.len() as f64;
        2.0 * share * degree(ends[0]) / (degree(ends[0]) + degree(ends[1]))
    };
    Ok([
        graph.edges().map(|[u, v]| degree(u) * degree(v)).collect(),
        graph.edges().map(|[u, v]| f64::from(community[u as usize] == community[v as usize])).collect(),
        graph.edges().map(overlap).collect(),
    ])
}
