//! Random unit vectors, one for each node, with a given [`Spectrum`].
//!
//! The observed vectors are rotated within their classes, and then three steps take turns. They give each class its
//! share of each axis; give each node its share of each band and make it a unit vector; and make the axes orthogonal
//! with their spreads. They disturb one another less each time.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::classes::CLASSES;
use super::spectrum::{BANDS, Spectrum};
use crate::base::random::Rng;
use crate::{Context, Result};

const ROUNDS: usize = 8;
/// Most rounds make only this many axes orthogonal: the widest, whose overlaps matter most.
const WIDE_AXES: usize = 32;
/// How many axes are made orthogonal to the earlier ones together.
const BLOCK: usize = 8;
/// Sums run in this many lanes on every machine, so that they come out the same. Each lane holds one class.
const LANES: usize = CLASSES;
const TINY: f32 = 1e-20;

/// The nodes' coordinates, axis by axis, each padded with zeros to whole vectors.
pub struct Points<S: Simd> {
    simd: S,
    nodes: usize,
    axes: Vec<Vec<f32x16<S>>>,
}

impl<S: Simd> Points<S> {
    /// Draws the vectors.
    #[inline(always)]
    pub fn draw(simd: S, spectrum: &Spectrum, rng: &mut Rng, context: &Context) -> Result<Self> {
        let nodes = spectrum.shares[0].len();
        let vectors = spectrum.classes.rotated(rng, context)?;
        // The last axis is for the rest of the mean.
        let axis = |rank| padded(simd, nodes, |place| vectors[place].get(rank).copied().unwrap_or(0.0));
        let axes = (0..=spectrum.axes.len()).map(axis).collect();
        drop(vectors);
        let (mut points, ones) = (Self { simd, nodes, axes }, padded(simd, nodes, |_| 1.0));
        let shares = spectrum.shares.each_ref().map(|shares| padded(simd, nodes, |node| shares[node]));
        points.set_classes(spectrum);
        points.set_nodes(spectrum, &ones, &shares);
        for round in 0..ROUNDS {
            points.set_axes(spectrum, &ones, if round % 4 == 0 { usize::MAX } else { WIDE_AXES }, context)?;
            points.set_classes(spectrum);
            points.set_nodes(spectrum, &ones, &shares);
        }
        Ok(points)
    }

    /// Centres each axis and gives it its spread, after making the first few `orthogonal`.
    #[inline(always)]
    fn set_axes(
        &mut self,
        spectrum: &Spectrum,
        ones: &[f32x16<S>],
        orthogonal: usize,
        context: &Context,
    ) -> Result<()> {
        for first in (0..spectrum.axes.len()).step_by(BLOCK) {
            context.check()?;
            let end = spectrum.axes.len().min(first + BLOCK);
            // Each finished axis is read once for the whole block.
            for rank in if first < orthogonal { 0..end } else { first..end } {
                let (earlier, later) = self.axes.split_at_mut(rank + 1);
                let (axis, spread) = (earlier[rank].as_mut_slice(), spectrum.axes[rank].spread);
                if rank >= first {
                    subtract(axis, dot(axis, ones) / self.nodes as f32, ones);
                    let scale = spread / (dot(axis, axis) + TINY).sqrt();
                    for lanes in &mut *axis {
                        *lanes *= scale;
                    }
                }
                for other in first.max(rank + 1)..end.min(orthogonal) {
                    let other = later[other - rank - 1].as_mut_slice();
                    subtract(other, dot(other, axis) / (spread * spread + TINY), axis);
                }
            }
        }
        Ok(())
    }

    /// Gives each class its squares along each axis.
    #[inline(always)]
    fn set_classes(&mut self, spectrum: &Spectrum) {
        for rank in 0..spectrum.axes.len() {
            let mut squares = f32x16::splat(self.simd, TINY);
            for &lanes in &self.axes[rank] {
                squares += lanes * lanes;
            }
            let blurred = f32x16::from_slice(self.simd, &spectrum.classes.blurred(squares.as_slice()));
            let scale = (f32x16::from_slice(self.simd, &spectrum.axes[rank].squares) / blurred).sqrt();
            for lanes in &mut self.axes[rank] {
                *lanes *= scale;
            }
        }
    }

    /// Gives each node its shares of the bands, moves it to the mean, and makes it a unit vector.
    #[inline(always)]
    fn set_nodes(&mut self, spectrum: &Spectrum, ones: &[f32x16<S>], shares: &[Vec<f32x16<S>>; BANDS]) {
        let (count, tiny) = (spectrum.axes.len(), f32x16::splat(self.simd, TINY));
        for block in 0..ones.len() {
            let (mut scales, mut whole) = ([tiny; BANDS], tiny);
            for rank in 0..count {
                let square = self.axes[rank][block] * self.axes[rank][block];
                scales[spectrum.axes[rank].band] += square;
                whole += square;
            }
            for band in 0..BANDS {
                scales[band] = (shares[band][block] * whole / scales[band]).sqrt();
            }
            let mut square = tiny + spectrum.common * spectrum.common;
            for rank in 0..count {
                let (lanes, wanted) = (&mut self.axes[rank][block], &spectrum.axes[rank]);
                *lanes = *lanes * scales[wanted.band] + wanted.mean;
                square += *lanes * *lanes;
            }
            self.axes[count][block] = f32x16::splat(self.simd, spectrum.common);
            let scale = ones[block] / square.sqrt();
            for axis in &mut self.axes {
                axis[block] *= scale;
            }
        }
    }

    /// The dot product of the node in each place with each earlier one: (1, 0), (2, 0), (2, 1), ...
    #[inline(always)]
    pub fn correlations(&self, context: &Context) -> Result<Vec<f32>> {
        let row_start = |node: usize| node * node.saturating_sub(1) / 2;
        let mut entries = vec![0.0; row_start(self.nodes)];
        let panel = |block: usize| self.axes.iter().map(|axis| axis[block]).collect();
        let panels: Vec<Vec<f32x16<S>>> = (0..self.nodes.div_ceil(LANES)).map(panel).collect();
        for rows in 0..panels.len() {
            context.check()?;
            for columns in 0..=rows {
                let mut sums = [f32x16::splat(self.simd, 0.0); LANES];
                for rank in 0..self.axes.len() {
                    let (own, other) = (&panels[rows][rank], panels[columns][rank]);
                    for lane in 0..LANES {
                        sums[lane] += other * own[lane];
                    }
                }
                for node in rows * LANES..self.nodes.min((rows + 1) * LANES) {
                    let width = (node - columns * LANES).min(LANES);
                    let place = row_start(node) + columns * LANES;
                    entries[place..place + width].copy_from_slice(&sums[node % LANES].as_slice()[..width]);
                }
            }
        }
        Ok(entries)
    }
}

fn padded<S: Simd>(simd: S, nodes: usize, value: impl FnMut(usize) -> f32) -> Vec<f32x16<S>> {
    let mut values: Vec<f32> = (0..nodes).map(value).collect();
    values.resize(nodes.next_multiple_of(LANES), 0.0);
    values.chunks(LANES).map(|lanes| f32x16::from_slice(simd, lanes)).collect()
}

#[inline(always)]
fn subtract<S: Simd>(vector: &mut [f32x16<S>], part: f32, other: &[f32x16<S>]) {
    for block in 0..vector.len() {
        vector[block] -= other[block] * part;
    }
}

#[inline(always)]
fn dot<S: Simd>(left: &[f32x16<S>], right: &[f32x16<S>]) -> f32 {
    // Four sums, so that no addition waits for the last.
    let (mut parts, fours) = ([f32x16::splat(left[0].simd, 0.0); 4], left.len() / 4);
    let (left_fours, right_fours) = (&left.as_chunks::<4>().0[..fours], &right.as_chunks::<4>().0[..fours]);
    for four in 0..fours {
        for part in 0..4 {
            parts[part] += left_fours[four][part] * right_fours[four][part];
        }
    }
    for block in 4 * fours..left.len() {
        parts[0] += left[block] * right[block];
    }
    let sums = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    let mut total = 0.0;
    for lane in 0..4 {
        total += (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]);
    }
    total
}
