//! Random unit vectors, one for each node, with a given [`Spectrum`].
//!
//! From Gaussian coordinates, each round makes the axes orthogonal with their spreads, gives each node its share of
//! each band, and makes each vector a unit again. The steps disturb one another less each time.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::spectrum::{BANDS, Spectrum};
use crate::base::random::Rng;
use crate::{Context, Result};

const ROUNDS: usize = 8;
/// Most rounds make only this many axes orthogonal: the widest, whose overlaps matter most.
const WIDE_AXES: usize = 32;
/// Sums run in this many lanes on every machine, so that they come out the same.
const LANES: usize = 32;
const TINY: f32 = 1e-20;

/// The nodes' coordinates, axis by axis, each padded with zeros to whole lanes.
pub struct Cloud {
    nodes: usize,
    axes: Vec<Vec<f32>>,
}

impl Cloud {
    /// Draws the vectors.
    #[inline(always)]
    pub fn draw(spectrum: &Spectrum, rng: &mut Rng, context: &Context) -> Result<Self> {
        let nodes = spectrum.shares[0].len();
        let mut cloud = Self { nodes, axes: vec![vec![0.0; nodes.next_multiple_of(LANES)]; spectrum.axes.len() + 1] };
        for axis in &mut cloud.axes {
            axis[..nodes].fill_with(|| rng.sample(StandardNormal));
        }
        for round in 0..ROUNDS {
            cloud.set_axes(spectrum, if round % 4 == 0 { usize::MAX } else { WIDE_AXES }, context)?;
            cloud.set_nodes(spectrum);
        }
        Ok(cloud)
    }

    /// Centres each axis and gives it its spread, after making the first few `orthogonal`.
    #[inline(always)]
    fn set_axes(&mut self, spectrum: &Spectrum, orthogonal: usize, context: &Context) -> Result<()> {
        let ones: Vec<f32> = (0..self.axes[0].len()).map(|node| f32::from(node < self.nodes)).collect();
        for (rank, wanted) in spectrum.axes.iter().enumerate() {
            if rank % WIDE_AXES == 0 {
                context.check()?;
            }
            let (earlier, later) = self.axes.split_at_mut(rank);
            let axis = &mut later[0];
            remove_part(axis, &ones, self.nodes as f32);
            for (other, known) in earlier.iter().zip(&spectrum.axes).take(if rank < orthogonal { rank } else { 0 }) {
                remove_part(axis, other, known.spread * known.spread + TINY);
            }
            let scale = wanted.spread / (dot(axis, axis) + TINY).sqrt();
            for x in axis {
                *x *= scale;
            }
        }
        Ok(())
    }

    /// Gives each node its shares of the bands, moves it to the mean, and makes it a unit vector.
    #[inline(always)]
    fn set_nodes(&mut self, spectrum: &Spectrum) {
        let mut scales: [Vec<f32>; BANDS] = std::array::from_fn(|_| vec![TINY; self.nodes]);
        for (axis, wanted) in self.axes.iter().zip(&spectrum.axes) {
            for (square, x) in scales[wanted.band].iter_mut().zip(axis) {
                *square += x * x;
            }
        }
        for node in 0..self.nodes {
            let whole: f32 = scales.iter().map(|squares| squares[node]).sum();
            for (squares, shares) in scales.iter_mut().zip(&spectrum.shares) {
                squares[node] = (shares[node] * whole / squares[node]).sqrt();
            }
        }
        let mut lengths = vec![spectrum.common * spectrum.common + TINY; self.nodes];
        for (axis, wanted) in self.axes.iter_mut().zip(&spectrum.axes) {
            for ((x, scale), square) in axis.iter_mut().zip(&scales[wanted.band]).zip(&mut lengths) {
                *x = *x * scale + wanted.mean;
                *square += *x * *x;
            }
        }
        self.axes[spectrum.axes.len()][..self.nodes].fill(spectrum.common);
        lengths.iter_mut().for_each(|square| *square = square.sqrt());
        for axis in &mut self.axes {
            for (x, length) in axis.iter_mut().zip(&lengths) {
                *x /= length;
            }
        }
    }

    /// The dot product of each node with each earlier one: (1, 0), (2, 0), (2, 1), ...
    #[inline(always)]
    pub fn correlations(&self, context: &Context) -> Result<Vec<f32>> {
        let (mut cells, mut own) = (Vec::with_capacity(self.nodes * self.nodes / 2 + LANES), Vec::new());
        let panel = |block: usize| self.axes.iter().map(|axis| axis.as_chunks().0[block]).collect();
        let panels: Vec<Vec<[f32; LANES]>> = (0..self.nodes.div_ceil(LANES)).map(panel).collect();
        for node in 0..self.nodes {
            if node % LANES == 0 {
                context.check()?;
            }
            own.clear();
            own.extend(panels[node / LANES].iter().map(|lanes| lanes[node % LANES]));
            let start = cells.len();
            for panel in &panels[..node.div_ceil(LANES)] {
                let mut sums = [0.0; LANES];
                for (lanes, x) in panel.iter().zip(&own) {
                    for lane in 0..LANES {
                        sums[lane] += x * lanes[lane];
                    }
                }
                cells.extend(sums);
            }
            cells.truncate(start + node);
        }
        Ok(cells)
    }
}

/// Takes from `vector` its part along `other`, whose squared length is `square`.
#[inline(always)]
fn remove_part(vector: &mut [f32], other: &[f32], square: f32) {
    let part = dot(vector, other) / square;
    for (x, y) in vector.iter_mut().zip(other) {
        *x -= part * y;
    }
}

#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (x, y) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += x[lane] * y[lane];
        }
    }
    let quarters: [f32; 8] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 16]) + (sums[lane + 8] + sums[lane + 24]));
    quarters.iter().sum()
}
