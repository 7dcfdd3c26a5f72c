//! Maximum likelihood for the weights, with a small ridge, each weight held within its bounds.

use topotype::PerType;
use topotype::Topology;
use topotype::identify::closest::{SIGNALS, shares};

use crate::Case;

const RIDGE: f64 = 4e-5;
const STEPS: usize = 3000;
const STEP_SIZE: f64 = 1.5;

/// By projected gradient descent with Nesterov's momentum. A case with several right types may be any of them.
pub fn fit(cases: &[Case]) -> Vec<PerType> {
    let mut weights = vec![PerType::default(); SIGNALS.len()];
    let mut ahead = weights.clone();
    for step in 0..STEPS {
        let (slopes, momentum) = (gradient(&ahead, cases), step as f64 / (step + 3) as f64);
        for (row, signal) in SIGNALS.iter().enumerate() {
            for (column, topology) in Topology::ALL.iter().enumerate() {
                let (least, most) = signal.bounds(*topology).into_inner();
                let slope = slopes[row][column] + RIDGE * ahead[row][column];
                let next = (ahead[row][column] - STEP_SIZE * slope).clamp(least, most);
                ahead[row][column] = next + momentum * (next - weights[row][column]);
                weights[row][column] = next;
            }
        }
    }
    weights.iter().map(|row| row.map(|weight| (weight * 100.0).round() / 100.0 + 0.0)).collect()
}

fn gradient(weights: &[PerType], cases: &[Case]) -> Vec<PerType> {
    let mut slopes = vec![PerType::default(); weights.len()];
    for case in cases {
        let shares = shares(weights, &case.signals);
        let right: f64 = case.family.types.iter().map(|&topology| shares[topology as usize]).sum();
        let mut errors = shares;
        case.family.types.iter().for_each(|&topology| errors[topology as usize] -= shares[topology as usize] / right);
        for (row, signal) in slopes.iter_mut().zip(&case.signals) {
            let scale = signal / cases.len() as f64;
            row.iter_mut().zip(errors).for_each(|(slope, error)| *slope += error * scale);
        }
    }
    slopes
}

/// The text of the constants file.
pub fn source(weights: &[PerType]) -> String {
    let mut text = String::from(
        "//! Written by `cargo run --release --example calibrate`; do not edit.\n\n\
         use super::{PerType, SIGNALS};\n\n\
         #[allow(clippy::approx_constant, reason = \"a fitted weight may happen to be near one\")]\n\
         pub const WEIGHTS: [PerType; SIGNALS.len()] = [\n    \
         // ring    small   random  scale   core    cells   spatial\n",
    );
    for (row, signal) in weights.iter().zip(&SIGNALS) {
        text += &format!("    [{}], // {}\n", row.map(|weight| format!("{weight:6.2}")).join(", "), signal.name);
    }
    text + "];\n"
}
