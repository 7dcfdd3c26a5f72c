//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  1.58,  -0.99,   2.51,   0.97,  -6.15,   1.00,   1.09], // constant
    [  7.35,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.02,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // cells explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   2.14,  -5.28,  -0.24,   0.00,   0.38,   0.00], // structure
    [  0.00,   0.83,  -0.19,   0.00,   0.00,   0.00,   3.18], // clustering
    [  0.00,   2.52,  -1.77,   0.00,  -0.89,   0.00,   1.32], // transitivity
    [  2.59,   0.00,  -1.17,   0.00,   0.00,   0.00,   4.74], // long paths
    [  2.16,   0.00,   0.00,   0.00,   0.00,  -4.80,   2.17], // very long paths
    [  0.00,   0.00,  -1.46,   0.00,   0.00,   0.00,   0.00], // many cycles wide
    [ -0.95,   0.00,   0.00,   0.00,   0.00,   0.00,  -2.88], // a lattice under shortcuts
    [  0.00,  -2.35,   0.00,   0.00,   0.00,   2.62,  -1.98], // pieces under shortcuts
    [  0.00,   6.60,  -0.86,  -2.96,   0.00,   0.15,   0.00], // modularity
    [  0.00,   0.00,  -1.07,   0.00,   0.00,   5.41,   0.00], // separation
    [  0.00,  -3.55,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   3.12,   0.00], // weak boundaries
    [  0.00,  -3.57,   0.00,   0.00,   0.00,   3.33,  -2.35], // tight cells
    [  3.02,   1.58,  -0.08,   0.00,   0.00,   0.00,   0.31], // even degrees
    [ -0.13,   0.00,  -2.55,   3.17,   5.54,   0.00,  -7.81], // uneven degrees
    [  0.00,  -5.36,   0.00,   0.00,   0.00,   0.00,  -1.38], // hubs
    [  0.00,   0.00,   0.00,   7.48,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -2.88,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.33,   1.65,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.87,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   7.10,   0.00,   0.00], // crowd round a core
];
