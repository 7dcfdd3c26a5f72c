//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  3.49,   0.10,   1.38,  -0.77,  -5.57,   0.22,   1.15], // constant
    [  8.04,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   0.35,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   3.39,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.45,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   0.81], // spatial trait
    [  0.00,   1.15,  -2.30,   0.00,  -0.16,   0.00,   2.26], // clustering
    [  0.00,   4.96,  -3.66,  -0.87,  -1.25,   0.00,   1.03], // transitivity
    [  4.01,   0.00,  -1.49,   0.00,  -0.34,   0.00,   9.32], // long paths
    [ -1.99,   0.00,   0.00,   0.00,   0.00,   0.00,  -2.86], // shortcuts
    [  0.00,   7.73,  -5.97,  -3.65,   0.00,   2.32,   0.00], // modularity
    [  0.00,   0.00,  -5.42,   0.00,   0.00,   7.49,   0.00], // separation
    [  0.00,  -7.39,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   3.28,   0.00], // weak boundaries
    [  4.58,   1.73,   0.00,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.15,   0.00,  -5.49,   5.88,   5.92,   0.00,  -4.69], // uneven degrees
    [  0.00,  -2.15,   0.00,   0.61,   0.00,   0.00,  -1.01], // hubs
    [  0.00,   0.00,   0.00,   7.69,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -4.84,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -5.15,   6.57,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   7.23,   0.00,   0.00], // empty periphery
];
