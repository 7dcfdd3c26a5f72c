//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  1.60,  -0.93,   2.35,   0.95,  -6.17,   0.88,   1.31], // constant
    [  7.34,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.13,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // communities explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   2.40,  -4.36,   0.00,   0.00,   1.00,   0.00], // structure
    [  0.00,   0.60,  -0.41,   0.00,   0.00,   0.00,   3.18], // clustering
    [  0.00,   2.80,  -2.29,   0.00,  -1.08,   0.00,   1.22], // transitivity
    [  2.54,   0.00,  -1.12,   0.00,  -0.04,   0.00,   5.02], // long paths
    [  1.87,   0.00,   0.00,   0.00,   0.00,  -4.04,   1.36], // very long paths
    [  0.00,   0.00,  -1.42,   0.00,   0.00,   0.00,   0.00], // many cycles wide
    [ -1.02,   0.00,   0.00,   0.00,   0.00,  -0.07,  -4.62], // a lattice under shortcuts
    [  0.00,  -2.34,   0.00,   0.00,   0.00,   2.57,  -1.85], // pieces under shortcuts
    [  0.00,   6.19,  -0.56,  -3.31,   0.00,   0.00,   0.00], // modularity
    [  0.00,   0.00,  -0.65,   0.00,   0.00,   4.86,   0.00], // separation
    [  0.00,  -3.66,   0.00,   0.00,   0.00,   0.00,   0.00], // stable communities
    [  0.00,   0.00,   0.00,   0.00,   0.00,   2.82,   0.00], // weak boundaries
    [  0.00,  -4.66,   0.00,   0.00,   0.00,   1.96,  -0.42], // tight communities
    [  2.94,   1.44,   0.00,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.13,   0.00,  -2.36,   3.21,   5.67,   0.00,  -8.20], // uneven degrees
    [  0.00,  -5.70,   0.00,   0.00,   0.00,   0.00,  -1.44], // hubs
    [  0.00,   0.00,   0.00,   7.33,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -2.69,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.29,   1.78,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.76,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   6.93,   0.00,   0.00], // crowd round a core
];
