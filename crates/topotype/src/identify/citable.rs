//! The figures that papers cite, each with the choices that it depends on.

use schemars::JsonSchema;
use serde::Serialize;

use super::evidence::{Clustering, Evidence, balls};
use super::subject::Subject;
use crate::base::random::stream;
use crate::base::stats::mean;
use crate::null::{NullModel, Pairs, SameSize, Tuning, lattice_clustering};
use crate::{Context, Result};

/// Samples behind the slow figures; they take about this many edges between them, within these bounds.
const EDGES: usize = 1_000_000;
const SAMPLES: [usize; 2] = [2, 50];
/// How many of them also make a lattice, which takes far longer.
const LATTICES: usize = 4;

/// Humphries and Gurney's small-worldness: (C / C₀) / (L / L₀).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sigma {
    /// What the null keeps: `degrees`, or only the `size`.
    pub null: &'static str,
    /// `mean clustering`, `transitivity`, or in a two-mode network `square clustering`.
    pub clustering: &'static str,
    /// The value; `None` where the null has no clustering to divide by.
    pub value: Option<f64>,
}

/// Sigma against rewirings, for each kind of clustering.
pub fn sigmas(evidence: &Evidence) -> Vec<Sigma> {
    let expected = [evidence.clustering.null_mean, evidence.transitivity.null_mean, evidence.distance.null_mean];
    sigmas_against("degrees", evidence, expected)
}

fn sigmas_against(null: &'static str, evidence: &Evidence, [mean, transitivity, distance]: [f64; 3]) -> Vec<Sigma> {
    let sigma = |clustering, observed: f64, expected: f64| {
        let value = (expected > 0.0).then(|| observed / expected * distance / evidence.distance.observed);
        Sigma { null, clustering, value }
    };
    if evidence.two_mode {
        return vec![sigma("square clustering", evidence.clustering.observed, mean)];
    }
    vec![
        sigma("mean clustering", evidence.clustering.observed, mean),
        sigma("transitivity", evidence.transitivity.observed, transitivity),
    ]
}

/// Sigma against samples of the same size, and Telesford's omega: L₀ / L - C / C of a lattice.
pub fn slow(subject: &Subject, evidence: &Evidence, seed: u64, context: &Context) -> Result<(Vec<Sigma>, Option<f64>)> {
    let (adjacency, pairs) = (subject.graph.adjacency(), &subject.nulls.pairs);
    let same_size = SameSize { pairs }.prepare(&subject.graph, Tuning::default(), context)?;
    let samples = (EDGES / adjacency.edge_count()).clamp(SAMPLES[0], SAMPLES[1]);
    let stage = context.stage("omega", samples);
    let rows = context.map(0..samples as u64, |sample| {
        let rng = &mut stream(seed, sample);
        let scattered = same_size.draw(rng, context)?.graph;
        let Clustering { mean, transitivity, .. } =
            Clustering::of(scattered.adjacency(), evidence.two_mode, rng, context)?;
        let distance = balls(scattered.adjacency(), rng, context)?.mean_distance();
        let lattice = match pairs {
            Pairs::OneMode if sample < LATTICES as u64 => lattice_clustering(adjacency, rng, context)?,
            _ => 0.0,
        };
        stage.advance(1);
        Ok([mean, transitivity, distance, lattice])
    })?;
    let column = |column: usize, count| mean(&rows.iter().take(count).map(|row| row[column]).collect::<Vec<_>>());
    let (expected, lattice) = ([0, 1, 2].map(|figure| column(figure, samples)), column(3, LATTICES));
    let omega = 1.0 / evidence.distance.times_null() - evidence.clustering.observed / lattice;
    Ok((sigmas_against("size", evidence, expected), (lattice > 0.0).then_some(omega)))
}
