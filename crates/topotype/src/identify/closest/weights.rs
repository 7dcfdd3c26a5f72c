//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  1.55,  -0.99,   2.49,   0.93,  -6.15,   0.92,   1.24], // constant
    [  7.30,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.02,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // communities explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   2.42,  -5.19,  -0.09,   0.00,   0.90,   0.00], // structure
    [  0.00,   0.75,  -0.22,   0.00,   0.00,   0.00,   3.37], // clustering
    [  0.00,   2.66,  -1.78,   0.00,  -0.90,   0.00,   1.10], // transitivity
    [  2.50,   0.00,  -1.19,   0.00,  -0.02,   0.00,   4.89], // long paths
    [  1.89,   0.00,   0.00,   0.00,   0.00,  -4.05,   1.42], // very long paths
    [  0.00,   0.00,  -1.47,   0.00,   0.00,   0.00,   0.00], // many cycles wide
    [ -0.99,   0.00,   0.00,   0.00,   0.00,   0.00,  -4.44], // a lattice under shortcuts
    [  0.00,  -2.45,   0.00,   0.00,   0.00,   2.65,  -1.82], // pieces under shortcuts
    [  0.00,   6.11,  -0.86,  -3.31,   0.00,   0.00,   0.00], // modularity
    [  0.00,   0.00,  -1.09,   0.00,   0.00,   4.71,   0.00], // separation
    [  0.00,  -3.69,   0.00,   0.00,   0.00,   0.00,   0.00], // stable communities
    [  0.00,   0.00,   0.00,   0.00,   0.00,   2.91,   0.00], // weak boundaries
    [  0.00,  -4.23,   0.00,   0.00,   0.00,   2.10,  -0.36], // tight communities
    [  2.92,   1.39,  -0.17,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.13,   0.00,  -2.57,   3.22,   5.56,   0.00,  -8.26], // uneven degrees
    [  0.00,  -5.66,   0.00,   0.00,   0.00,   0.00,  -1.45], // hubs
    [  0.00,   0.00,   0.00,   7.39,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -2.89,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.32,   1.72,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.81,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   6.92,   0.00,   0.00], // crowd round a core
];
