//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  2.09,  -1.23,   2.68,   1.46,  -5.68,   1.25,  -0.57], // constant
    [  6.99,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   1.70,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // cells explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   1.78,  -7.61,  -0.77,   0.00,   0.00,   0.92], // structure
    [  0.00,   1.30,  -1.11,   0.00,   0.00,   0.00,   5.91], // clustering
    [  0.00,   3.92,  -1.96,   0.00,  -0.62,   0.00,   0.00], // transitivity
    [  1.87,  -2.22,  -0.85,   0.00,   0.00,   0.00,   3.85], // long paths
    [  1.64,   0.00,   0.00,   0.00,   0.00,  -3.52,   0.37], // very long paths
    [ -1.52,   0.00,   0.00,   0.00,   0.00,   0.00,  -0.90], // shortcuts
    [  0.00,   6.18,  -1.11,  -3.06,   0.00,   0.02,   0.00], // modularity
    [  0.00,   0.00,  -1.23,   0.00,   0.00,   6.12,   0.00], // separation
    [  0.00,  -2.62,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   3.31,   0.00], // weak boundaries
    [  0.00,  -9.34,   0.00,   0.00,   0.00,   3.85,   0.00], // tight cells
    [  3.48,   2.61,   0.00,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.21,   0.00,  -5.86,   4.35,   4.35,   0.00,  -2.98], // uneven degrees
    [  0.00,  -5.40,   0.00,   0.00,   0.00,   0.00,  -0.94], // hubs
    [  0.00,   0.00,   0.00,   6.19,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -5.49,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.78,   2.22,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   7.15,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   7.74,   0.00,   0.00], // crowd round a core
];
