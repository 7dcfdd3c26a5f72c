//! What the null keeps of a correlation matrix.
//!
//! Each node is a unit vector whose dot products are the correlations. The vectors have a mean, and principal axes
//! about it.

use super::classes::{CLASSES, Classes};
use super::eigen::eigenpairs;
use super::reduction::NEGLIGIBLE;
use crate::base::algebra::dot;
use crate::base::stats;
use crate::{Context, Result};

/// How many groups of axes there are, each with a like share of the variance.
pub const BANDS: usize = 5;
/// The most axes that are taken for signal. A longer run is as likely a filter's pass band, and more modules than
/// this stand out from random axes anyway.
const MOST_SIGNALS: usize = 5;
/// A gap marks signal when it is wider, in logarithms, than this many gaps below it together.
const GAPS: usize = 6;
/// The share of the variance that must lie below such a gap; less may be only the rounding of the entries.
const LEAST_NOISE: f64 = 0.03;
/// Rounding to two decimals pushes an eigenvalue below zero by up to this, times the root of the nodes.
const ROUNDING_REACH: f64 = 0.007;

/// A principal axis of the noise.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The root of the nodes' summed squares along it, about their mean.
    pub spread: f32,
    /// The nodes' mean along it.
    pub mean: f32,
    /// The band that it lies in.
    pub band: usize,
    /// Each class's summed squares along it, blurred.
    pub squares: [f32; CLASSES],
}

/// The noise in a correlation matrix.
#[derive(Clone, Debug)]
pub struct Spectrum {
    /// The axes, the widest first.
    pub axes: Vec<Axis>,
    /// The length of the part of the mean that lies along no axis.
    pub common: f32,
    /// For each band, the share in it of the variance of the node in each place. A slow series has more in the first.
    pub shares: [Vec<f32>; BANDS],
    /// The nodes, in their places.
    pub classes: Classes,
    /// What the correlations were multiplied by, to make the matrix definite.
    pub shrinkage: f64,
}

impl Spectrum {
    /// Measures a matrix of this many nodes, given row by row.
    ///
    /// One that is clearly indefinite is first shrunk toward the identity, which keeps its eigenvectors and the order
    /// of its entries. Leaving out its negative eigenvalues would instead change how transitive it is.
    pub fn of(nodes: usize, mut entries: Vec<f64>, context: &Context) -> Result<Self> {
        let (mut axes, mut shrinkage) = (Axes::of(nodes, &entries, context)?, 1.0);
        if axes.lowest < -ROUNDING_REACH * (nodes as f64).sqrt() {
            shrinkage = (1.0 - axes.lowest).recip();
            entries.iter_mut().for_each(|entry| *entry *= shrinkage);
            entries.iter_mut().step_by(nodes + 1).for_each(|entry| *entry = 1.0);
            axes = Axes::of(nodes, &entries, context)?;
        }
        drop(entries);
        let Axes { pairs, means, mean, .. } = axes;
        let noise = &pairs[signals(&pairs.iter().map(|pair| pair.0).collect::<Vec<_>>())..];
        // The noise grows to make up for the signal.
        let variance: f64 = noise.iter().map(|pair| pair.0).sum();
        let scale = (nodes as f64 * (1.0 - mean) / variance).sqrt();
        let classes = Classes::of(nodes, noise, scale);

        let (mut axes, mut shares) = (Vec::new(), std::array::from_fn(|_| vec![1e-12; nodes]));
        let (mut before, mut unplaced) = (0.0, mean);
        for (rank, (value, vector)) in noise.iter().enumerate() {
            let band = (((before + value / 2.0) / variance * BANDS as f64) as usize).min(BANDS - 1);
            let (of_band, mut squares): (&mut Vec<f32>, _) = (&mut shares[band], [0.0; CLASSES]);
            for (place, member) in classes.members.iter().enumerate() {
                of_band[place] += member.vector[rank].powi(2);
                squares[place % CLASSES] += member.vector[rank].powi(2);
            }
            // In a matrix that rounding has left indefinite, a thin axis could claim more than the whole mean.
            let along = dot(vector, &means) / value.sqrt();
            let along = along.abs().min(unplaced.sqrt());
            let spread = (value.sqrt() * scale) as f32;
            axes.push(Axis { spread, mean: along as f32, band, squares: classes.blurred(&squares) });
            (before, unplaced) = (before + value, (unplaced - along * along).max(0.0));
        }
        for place in 0..nodes {
            let whole = shares.iter().map(|band| band[place]).sum::<f32>();
            shares.iter_mut().for_each(|band| band[place] /= whole);
        }
        Ok(Self { axes, common: unplaced.sqrt() as f32, shares, classes, shrinkage })
    }
}

/// The principal axes of a matrix about the nodes' mean.
struct Axes {
    /// The positive eigenvalues, descending, each with its eigenvector.
    pairs: Vec<(f64, Vec<f64>)>,
    /// The lowest eigenvalue of all.
    lowest: f64,
    /// Each row's mean, and the mean of those.
    means: Vec<f64>,
    mean: f64,
}

impl Axes {
    fn of(nodes: usize, entries: &[f64], context: &Context) -> Result<Self> {
        let means: Vec<f64> = entries.chunks(nodes).map(stats::mean).collect();
        let mean = stats::mean(&means);
        let centred = |(place, row): (usize, &[f64])| {
            row.iter().zip(&means).skip(place).map(|(entry, other)| entry - means[place] - other + mean).collect()
        };
        let mut pairs = eigenpairs(entries.chunks(nodes).enumerate().map(centred).collect(), context)?;
        let (least, lowest) = ((NEGLIGIBLE * pairs[0].0).max(1e-9), pairs[pairs.len() - 1].0);
        pairs.retain(|(value, _)| *value > least);
        pairs.truncate(nodes - 1);
        Ok(Self { pairs, lowest, means, mean: mean.clamp(0.0, 1.0) })
    }
}

/// How many of these descending eigenvalues stand apart from the rest. Those of noise fall away without a gap.
fn signals(values: &[f64]) -> usize {
    let apart = |&count: &usize| {
        values.get(count + GAPS).is_some_and(|lower| values[count - 1] / values[count] > values[count] / lower)
            && values[count..].iter().sum::<f64>() > LEAST_NOISE * values.iter().sum::<f64>()
    };
    (1..=MOST_SIGNALS).rfind(apart).unwrap_or(0)
}
