//! The figures that papers cite, each with the choices that it depends on.

use rand::seq::SliceRandom;
use serde::Serialize;

use super::chance::Pairs;
use super::evidence::{Clustering, Evidence, balls};
use super::subject::Subject;
use crate::base::random::{Rng, stream};
use crate::base::stats::mean;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Samples behind the slow figures; they take about this many edges between them, within these bounds.
const EDGES: usize = 1_000_000;
const SAMPLES: [usize; 2] = [2, 50];

/// Humphries and Gurney's small-worldness: (C / C₀) / (L / L₀).
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    let chance = [evidence.clustering.chance, evidence.transitivity.chance, evidence.distance.chance];
    sigmas_against("degrees", evidence, chance)
}

fn sigmas_against(null: &'static str, evidence: &Evidence, [mean, transitivity, distance]: [f64; 3]) -> Vec<Sigma> {
    let sigma = |clustering, observed: f64, chance: f64| {
        let value = (chance > 0.0).then(|| observed / chance * distance / evidence.distance.observed);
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

/// Sigma against samples of the same size, and Telesford's omega: L₀ / L - C / C of a lattice, or of the
/// network itself if that is more clustered.
pub fn slow(subject: &Subject, evidence: &Evidence, seed: u64, context: &Context) -> Result<(Vec<Sigma>, Option<f64>)> {
    let Subject { ties, chance, .. } = subject;
    let samples = (EDGES / ties.edge_count()).clamp(SAMPLES[0], SAMPLES[1]);
    let stage = context.stage("omega", samples);
    let rows = context.map(0..samples as u64, |sample| {
        let rng = &mut stream(seed, sample);
        let scattered = chance.pairs.keeping_size(ties, rng, context)?;
        let Clustering { mean, transitivity, .. } = Clustering::of(scattered.ties(), evidence.two_mode, rng, context)?;
        let distance = balls(scattered.ties(), rng, context)?.mean_distance();
        let lattice = match chance.pairs {
            Pairs::OneMode => lattice_clustering(ties, rng, context)?.max(evidence.clustering.observed),
            Pairs::TwoMode(_) | Pairs::Masked(_) => 0.0,
        };
        stage.advance(1);
        Ok([mean, transitivity, distance, lattice])
    })?;
    let [chance @ .., lattice]: [f64; 4] =
        std::array::from_fn(|column| mean(&rows.iter().map(|row| row[column]).collect::<Vec<_>>()));
    let omega = 1.0 / evidence.distance.times_chance() - evidence.clustering.observed / lattice;
    Ok((sigmas_against("size", evidence, chance), (lattice > 0.0).then_some(omega)))
}

/// The higher mean clustering of two ring lattices with these degrees: in random order, and in order of size.
fn lattice_clustering(ties: &Adjacency, rng: &mut Rng, context: &Context) -> Result<f64> {
    let (mut shuffled, mut sorted): (Vec<_>, Vec<_>) = (ties.degrees().collect(), ties.degrees().collect());
    shuffled.shuffle(rng);
    sorted.sort_unstable();
    let mut clustering = |degrees| Clustering::of(&lattice(degrees, context)?, false, rng, context);
    Ok(clustering(shuffled)?.mean.max(clustering(sorted)?.mean))
}

/// Nodes round a ring, with these many ties to spare. In each round, every node that has one gives it to the next
/// such node beyond its last partner. The few ties that find no place are left out.
fn lattice(mut spare: Vec<usize>, context: &Context) -> Result<Adjacency> {
    let nodes = spare.len();
    // Places count on past the ring's end. A full node points further on, and the pointers shorten with use.
    let mut onward: Vec<usize> = (0..=2 * nodes).collect();
    let mut givers: Vec<[usize; 2]> = (0..nodes).map(|node| [node, node]).collect();
    let mut edges = Vec::new();
    while !givers.is_empty() {
        context.check()?;
        givers.retain_mut(|[node, last]| {
            let mut place = *last + 1;
            while onward[place] != place {
                onward[place] = onward[onward[place]];
                place = onward[place];
            }
            if spare[*node] == 0 || place > *node + nodes / 2 {
                return false;
            }
            *last = place;
            edges.push([*node as Node, (place % nodes) as Node]);
            for end in [*node, place % nodes] {
                spare[end] -= 1;
                if spare[end] == 0 {
                    (onward[end], onward[end + nodes]) = (end + 1, end + nodes + 1);
                }
            }
            true
        });
    }
    Adjacency::undirected(nodes, &edges, context)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_degrees_make_a_ring_lattice() {
        let context = Context::default();
        let pairs: Vec<_> = (0..30).flat_map(|u| (1..=3).map(move |step| [u, (u + step) % 30])).collect();
        let ring = Adjacency::undirected(30, &pairs, &context).unwrap();
        assert_eq!(lattice(vec![6; 30], &context).unwrap(), ring);
    }
}
