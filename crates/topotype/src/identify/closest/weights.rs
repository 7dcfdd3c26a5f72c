//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  2.11,  -1.07,   2.39,   1.59,  -5.70,   1.28,  -0.60], // constant
    [  7.02,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.09,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // cells explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   1.62,  -7.62,  -0.57,   0.00,   0.00,   1.06], // structure
    [  0.00,   1.12,  -1.27,   0.00,   0.00,   0.00,   6.01], // clustering
    [  0.00,   4.11,  -2.00,   0.00,  -0.22,   0.00,   0.00], // transitivity
    [  1.97,  -2.10,  -1.18,   0.00,  -0.26,   0.00,   3.90], // long paths
    [  1.68,   0.00,   0.00,   0.00,   0.00,  -3.55,   0.46], // very long paths
    [ -1.53,   0.00,   0.00,   0.00,   0.00,   0.00,  -0.88], // shortcuts
    [  0.00,   6.39,  -1.19,  -3.02,   0.00,   0.00,   0.00], // modularity
    [  0.00,   0.00,  -1.14,   0.00,   0.00,   6.25,   0.00], // separation
    [  0.00,  -2.60,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   3.51,   0.00], // weak boundaries
    [  0.00,  -9.26,   0.00,   0.00,   0.00,   3.86,   0.00], // tight cells
    [  3.58,   2.58,   0.00,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.20,   0.00,  -6.47,   4.03,   4.47,   0.00,  -3.22], // uneven degrees
    [  0.00,  -5.31,   0.00,   0.00,   0.00,   0.00,  -0.94], // hubs
    [  0.00,   0.00,   0.00,   6.33,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -5.43,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.81,   2.35,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.63,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   7.78,   0.00,   0.00], // crowd round a core
];
