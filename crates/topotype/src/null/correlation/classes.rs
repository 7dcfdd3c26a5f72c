//! The nodes in classes of a like slowness.
//!
//! Unrelated Gaussian series of one slowness stay as likely when they are rotated into one another, but a slow and a
//! fast one do not.

use std::array::from_fn;
use std::f32::consts::TAU;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::base::random::Rng;
use crate::graph::Node;
use crate::{Context, Result};

/// How many classes there are.
pub const CLASSES: usize = 16;
/// Small classes would keep too much of their own nodes. So about this many nodes, or more, are rotated together...
const LEAST_ROTATED: usize = 16;
/// ...and a class's variance is blurred over this many nodes to each side.
const BLUR: f32 = 10.0;

/// A node, and its noise along each axis.
#[derive(Clone, Debug)]
pub struct Member {
    pub node: Node,
    pub vector: Vec<f32>,
}

/// The classes of one matrix, from the fastest to the slowest.
#[derive(Clone, Debug)]
pub struct Classes {
    /// The nodes, dealt so that the place of each, modulo [`CLASSES`], is its class.
    pub members: Vec<Member>,
    /// How much each class counts toward each other's variance.
    blur: [[f32; CLASSES]; CLASSES],
}

impl Classes {
    /// Classes the nodes by these eigenvalues and eigenvectors, and multiplies their vectors by `scale`.
    pub fn of(nodes: usize, axes: &[(f64, Vec<f64>)], scale: f64) -> Self {
        let measured = |node: usize| {
            let along: Vec<_> = axes.iter().map(|(value, vector)| value.sqrt() * vector[node]).collect();
            let whole = along.iter().map(|x| x * x).sum::<f64>().max(1e-12);
            let slowness = along.iter().zip(axes).map(|(x, (value, _))| x * x * value).sum::<f64>() / whole;
            let vector = along.iter().map(|x| (x * scale) as f32).collect();
            (slowness, Member { node: node as Node, vector })
        };
        let mut ranked: Vec<_> = (0..nodes).map(measured).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut placed: Vec<_> = places(nodes).zip(ranked).collect();
        placed.sort_by_key(|(place, _)| *place);
        let reach = BLUR * CLASSES as f32 / nodes as f32;
        Self {
            members: placed.into_iter().map(|(_, (_, member))| member).collect(),
            blur: from_fn(|a| from_fn(|b| (1.0 - a.abs_diff(b) as f32 / reach).max(0.0))),
        }
    }

    /// Adds to each class's sum a part of its neighbours'.
    #[inline(always)]
    pub fn blurred(&self, sums: &[f32]) -> [f32; CLASSES] {
        let mut blurred = [0.0; CLASSES];
        for other in 0..CLASSES {
            for class in 0..CLASSES {
                blurred[class] += self.blur[other][class] * sums[other];
            }
        }
        blurred
    }

    /// The vector in each place, after random pairs in each class are rotated into one another until they are mixed.
    #[inline(always)]
    pub fn rotated(&self, rng: &mut Rng, context: &Context) -> Result<Vec<Vec<f32>>> {
        let mut vectors: Vec<_> = self.members.iter().map(|member| member.vector.clone()).collect();
        let (nodes, mut places) = (vectors.len(), Vec::from_iter(places(vectors.len())));
        let groups = (nodes / LEAST_ROTATED).clamp(1, CLASSES);
        for group in 0..groups {
            context.check()?;
            let group = &mut places[group * nodes / groups..(group + 1) * nodes / groups];
            // A pass leaves three quarters of a vector's concentration on one node.
            for _ in 0..3 * (group.len().ilog2() + 1) {
                group.shuffle(rng);
                for &pair in group.as_chunks::<2>().0 {
                    let (sin, cos) = (TAU * rng.random::<f32>()).sin_cos();
                    let [first, second] = vectors.get_disjoint_mut(pair).expect("places differ");
                    for (x, y) in first.iter_mut().zip(second) {
                        (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x);
                    }
                }
            }
        }
        Ok(vectors)
    }
}

/// The places, class by class.
fn places(nodes: usize) -> impl Iterator<Item = usize> {
    (0..CLASSES).flat_map(move |class| (class..nodes).step_by(CLASSES))
}
