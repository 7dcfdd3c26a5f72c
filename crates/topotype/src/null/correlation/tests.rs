use std::sync::Arc;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::*;
use crate::base::random::stream;
use crate::base::{simd, stats};
use crate::graph::{Direction, Network, Parts};

/// The correlations of 60 autoregressive series of 150 steps, in `modules` that share this `share` of their variance.
pub(crate) fn correlations(memory: f64, modules: usize, share: f64, seed: u64) -> Arc<Network> {
    let mut rng = stream(seed, 0);
    let mut series = || -> Vec<f64> {
        let steps = std::iter::successors(Some(0.0), |last| Some(memory * last + rng.sample::<f64, _>(StandardNormal)));
        steps.skip(50).take(150).collect()
    };
    let signals: Vec<_> = (0..modules).map(|_| series()).collect();
    let standardised = |node: usize| -> Vec<f64> {
        let mixed = series().into_iter().zip(&signals[node % modules]);
        let mixed: Vec<_> = mixed.map(|(own, signal)| (1.0 - share).sqrt() * own + share.sqrt() * signal).collect();
        let (mean, std) = (stats::mean(&mixed), stats::std(&mixed));
        mixed.iter().map(|x| (x - mean) / std).collect()
    };
    let nodes: Vec<_> = (0..60).map(standardised).collect();
    let entries =
        nodes.iter().flat_map(|a| nodes.iter().map(move |b| a.iter().zip(b).map(|(x, y)| x * y / 150.0).sum()));
    Arc::new(Network::new(Parts::from_matrix(60, entries), Direction::Declared, &Context::default()).unwrap())
}

#[test]
fn samples_are_cut_as_the_observed_matrix_was_on_every_instruction_set() {
    let (network, context) = (correlations(0.8, 1, 0.2, 1), Context::default());
    for (min_weight, density, absolute) in [(None, Some(0.1), false), (Some(0.3), None, false), (Some(0.2), None, true)]
    {
        let graph =
            network.graph(&Threshold { min_weight, density, absolute, ..Threshold::default() }, &context).unwrap();
        let draw = |context: &Context| Noise::of(&graph, context).unwrap().sample(&mut stream(1, 0), context).unwrap();
        let sample = draw(&context);
        let allowance = if density.is_some() { 0 } else { graph.edge_count() / 10 };
        assert!(sample.edge_count().abs_diff(graph.edge_count()) <= allowance);
        assert!(
            simd::available()
                .into_iter()
                .all(|(_, level)| draw(&context.clone().with_simd(level)).adjacency() == sample.adjacency())
        );
    }
}
