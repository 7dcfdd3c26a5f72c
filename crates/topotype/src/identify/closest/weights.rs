//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  1.86,  -1.05,   2.48,   0.94,  -6.27,   0.96,   1.08], // constant
    [  7.76,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.02,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.56,   0.00,   0.00,   0.00,   0.00,   0.00], // cells explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   2.02,  -5.15,  -0.23,   0.00,   0.53,   0.00], // structure
    [  0.00,   0.91,  -0.14,   0.00,   0.00,   0.00,   4.18], // clustering
    [  0.00,   2.78,  -1.72,   0.00,  -0.62,   0.00,   2.01], // transitivity
    [  2.81,  -0.13,  -1.19,   0.00,   0.00,   0.00,   4.55], // long paths
    [  2.21,   0.00,   0.00,   0.00,   0.00,  -7.33,   1.76], // very long paths
    [  0.00,   0.00,  -1.51,   0.00,   0.00,   0.00,   0.00], // many cycles wide
    [ -1.01,   0.00,   0.00,   0.00,   0.00,   0.00,  -3.95], // a lattice under shortcuts
    [  0.00,  -2.43,   0.00,   0.00,   0.00,   3.85,  -3.12], // pieces under shortcuts
    [  0.00,   7.34,  -0.83,  -2.43,   0.00,   0.00,   0.00], // modularity
    [  0.00,   0.00,  -1.06,   0.00,   0.00,   5.93,   0.00], // separation
    [  0.00,  -3.59,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   3.44,   0.00], // weak boundaries
    [  0.00,  -3.46,   0.00,   0.00,   0.00,   3.71,  -2.40], // tight cells
    [  3.18,   1.67,  -0.03,   0.00,   0.00,   0.00,   0.51], // even degrees
    [ -0.11,   0.00,  -2.53,   3.24,   5.71,   0.00,  -8.19], // uneven degrees
    [  0.00,  -5.39,   0.00,   0.00,   0.00,   0.00,  -1.48], // hubs
    [  0.00,   0.00,   0.00,   7.42,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -2.87,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.14,   1.73,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.85,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   7.33,   0.00,   0.00], // crowd round a core
];
