//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  2.12,  -1.06,   2.30,   1.60,  -5.68,   1.26,  -0.53], // constant
    [  7.06,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.19,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // cells explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   1.57,  -7.59,  -0.56,   0.00,   0.00,   1.07], // structure
    [  0.00,   1.17,  -1.41,   0.00,   0.00,   0.00,   5.93], // clustering
    [  0.00,   4.32,  -2.12,   0.00,  -0.22,   0.00,   0.00], // transitivity
    [  1.83,  -2.58,  -1.20,   0.00,  -0.27,   0.00,   3.83], // long paths
    [  1.56,   0.00,   0.00,   0.00,   0.00,  -3.79,   0.11], // very long paths
    [ -1.54,   0.00,   0.00,   0.00,   0.00,   0.00,  -1.01], // shortcuts
    [  0.00,   6.48,  -1.32,  -3.05,   0.00,   0.14,   0.00], // modularity
    [  0.00,   0.00,  -1.31,   0.00,   0.00,   5.95,   0.00], // separation
    [  0.00,  -3.03,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   3.59,   0.00], // weak boundaries
    [  0.00,  -9.02,   0.00,   0.00,   0.00,   3.59,   0.00], // tight cells
    [  3.57,   2.57,   0.00,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.19,   0.00,  -6.49,   4.03,   4.43,   0.00,  -3.30], // uneven degrees
    [  0.00,  -5.61,   0.00,   0.00,   0.00,   0.00,  -0.93], // hubs
    [  0.00,   0.00,   0.00,   6.27,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -5.43,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.84,   2.31,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.62,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   7.80,   0.00,   0.00], // crowd round a core
];
