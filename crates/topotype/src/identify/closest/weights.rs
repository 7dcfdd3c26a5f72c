//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    communities   spatial
    [  1.57,  -0.98,   2.51,   0.94,  -6.15,   0.94,   1.17], // constant
    [  7.34,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.02,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // communities explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   2.34,  -5.18,  -0.12,   0.00,   0.83,   0.00], // structure
    [  0.00,   0.79,  -0.20,   0.00,   0.00,   0.00,   2.84], // clustering
    [  0.00,   2.59,  -1.76,   0.00,  -0.88,   0.00,   1.46], // transitivity
    [  2.59,   0.00,  -1.17,   0.00,  -0.01,   0.00,   5.18], // long paths
    [  2.06,   0.00,   0.00,   0.00,   0.00,  -4.40,   1.86], // very long paths
    [  0.00,   0.00,  -1.46,   0.00,   0.00,   0.00,   0.00], // many cycles wide
    [ -0.96,   0.00,   0.00,   0.00,   0.00,   0.00,  -3.14], // a lattice under shortcuts
    [  0.00,  -2.42,   0.00,   0.00,   0.00,   2.77,  -2.01], // pieces under shortcuts
    [  0.00,   6.41,  -0.86,  -3.20,   0.00,   0.08,   0.00], // modularity
    [  0.00,   0.00,  -1.07,   0.00,   0.00,   4.81,   0.00], // separation
    [  0.00,  -3.70,   0.00,   0.00,   0.00,   0.00,   0.00], // stable communities
    [  0.00,   0.00,   0.00,   0.00,   0.00,   2.95,   0.00], // weak boundaries
    [  0.00,  -4.42,   0.00,   0.00,   0.00,   2.17,  -0.27], // tight communities
    [  2.96,   1.45,  -0.18,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.13,   0.00,  -2.57,   3.21,   5.57,   0.00,  -8.17], // uneven degrees
    [  0.00,  -5.70,   0.00,   0.00,   0.00,   0.00,  -1.44], // hubs
    [  0.00,   0.00,   0.00,   7.41,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -2.89,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.31,   1.71,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.82,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   6.99,   0.00,   0.00], // crowd round a core
];
