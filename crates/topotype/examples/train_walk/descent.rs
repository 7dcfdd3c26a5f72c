//! Gradient descent on the cross-entropy, by Adam. It runs on one thread, so the weights are reproducible.

use rand::RngExt;
use rand::seq::SliceRandom;
use topotype::Context;
use topotype::internal::random::{Rng, stream};
use topotype::internal::stats::{mean, std};
use topotype::internal::walk::{FEATURES, Features};
use topotype::internal::walk::{Net, WIDTHS};

use crate::lessons::Lesson;

const EPOCHS: usize = 12;
const BATCH: usize = 256;
/// The rate rises to this over the first steps, and falls to 0 by the last.
const RATE: f32 = 0.005;
const WARM_UP: f32 = 500.0;
/// Pulls unneeded weights to 0, so that they do no harm on networks unlike the lessons.
const DECAY: f32 = 0.03;

type Layers = [Vec<f32>; WIDTHS.len() - 1];

pub fn train(mut lessons: Vec<Lesson>, context: &Context) -> Net {
    let mut rng = stream(0, 0);
    let (mut net, mut adam) = (untrained(&lessons, &mut rng), Adam { momenta: zeros(), energies: zeros() });
    let (mut step, steps) = (0, EPOCHS * lessons.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        lessons.shuffle(&mut rng);
        for batch in lessons.chunks(BATCH) {
            let mut gradient = zeros();
            fearless_simd::dispatch!(context.simd(), _simd => accumulate(&net, batch, &mut gradient));
            step += 1;
            let rate = RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / WARM_UP).min(1.0);
            adam.descend(&mut net.layers, &gradient, rate);
        }
    }
    net
}

fn zeros() -> Layers {
    std::array::from_fn(|layer| vec![0.0; (WIDTHS[layer] + 1) * WIDTHS[layer + 1]])
}

/// Random weights, behind the scaling of a sample of the lessons.
fn untrained(lessons: &[Lesson], rng: &mut Rng) -> Net {
    let column = |i: usize| lessons.iter().step_by(7).map(|lesson| f64::from(lesson.features[i])).collect::<Vec<_>>();
    let (centres, scales) = (0..FEATURES).map(column).map(|values| (mean(&values) as f32, std(&values) as f32)).unzip();
    let mut layers = zeros();
    for (layer, inputs) in layers.iter_mut().zip(WIDTHS) {
        layer.fill_with(|| rng.random_range(-1.0..1.0) * (3.0 / inputs as f32).sqrt());
    }
    Net { centres, scales, layers }
}

/// Running means of each weight's slope, and of its square.
struct Adam {
    momenta: Layers,
    energies: Layers,
}

impl Adam {
    fn descend(&mut self, layers: &mut Layers, gradient: &Layers, rate: f32) {
        for (layer, weights) in layers.iter_mut().enumerate() {
            let memory = self.momenta[layer].iter_mut().zip(&mut self.energies[layer]);
            for ((weight, slope), (momentum, energy)) in weights.iter_mut().zip(&gradient[layer]).zip(memory) {
                // The tiny term keeps a dead unit's memory from decaying into slow subnormal numbers.
                *momentum += 0.1 * (slope - *momentum) + 1e-20;
                *energy += 0.005 * (slope * slope - *energy) + 1e-20;
                *weight -= rate * (*momentum / (energy.sqrt() + 1e-6) + DECAY * *weight);
            }
        }
    }
}

#[inline(always)]
fn accumulate(net: &Net, batch: &[Lesson], gradient: &mut Layers) {
    for lesson in batch {
        let (units, mut errors) = (net.activity(&lesson.features), [0.0; FEATURES]);
        for ((error, belief), truth) in errors.iter_mut().zip(Net::softmax(&units)).zip(lesson.truth) {
            *error = (belief as f32).max(1e-9) - truth;
        }
        learn::<{ WIDTHS[3] }>(&mut gradient[2], &units[2], &errors);
        let errors = pass_back::<{ WIDTHS[3] }>(&net.layers[2], &units[2], &errors);
        learn::<{ WIDTHS[2] }>(&mut gradient[1], &units[1], &errors);
        let errors = pass_back::<{ WIDTHS[2] }>(&net.layers[1], &units[1], &errors);
        learn::<{ WIDTHS[1] }>(&mut gradient[0], &units[0], &errors);
    }
}

/// Adds one lesson's slopes to a layer's gradient.
#[inline(always)]
fn learn<const WIDTH: usize>(gradient: &mut [f32], inputs: &Features, errors: &Features) {
    let (biases, rows) = gradient.as_chunks_mut::<WIDTH>().0.split_last_mut().expect("a row of biases");
    for input in 0..rows.len() {
        for unit in 0..WIDTH {
            rows[input][unit] += inputs[input] * errors[unit];
        }
    }
    for unit in 0..WIDTH {
        biases[unit] += errors[unit];
    }
}

/// The errors of a layer's inputs, from those of its outputs.
#[inline(always)]
fn pass_back<const WIDTH: usize>(layer: &[f32], inputs: &Features, errors: &Features) -> Features {
    let (mut earlier, rows) = ([0.0; FEATURES], layer.as_chunks::<WIDTH>().0);
    for input in 0..rows.len() - 1 {
        let mut lanes = [0.0; 8];
        for unit in 0..WIDTH {
            lanes[unit % 8] += rows[input][unit] * errors[unit];
        }
        let [a, b, c, d, e, f, g, h] = lanes;
        earlier[input] = if inputs[input] > 0.0 { ((a + e) + (c + g)) + ((b + f) + (d + h)) } else { 0.0 };
    }
    earlier
}
