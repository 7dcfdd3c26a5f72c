//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  1.46,  -0.73,   2.36,   0.91,  -6.18,   0.89,   1.29], // constant
    [  7.22,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.12,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   1.50,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   1.50,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   1.50,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   1.50], // spatial trait
    [  0.00,  -1.50,   0.00,   0.00,   0.00,   0.00,   0.00], // communities explain clustering
    [  0.00,   0.00,   0.00,  -2.00,   0.00,   0.00,   0.00], // structure without hubs
    [  0.00,   0.00,   0.00,  -3.00,   0.00,   0.00,   0.00], // structure with mild hubs
    [  0.00,   2.07,  -4.85,  -0.21,   0.00,   0.87,   0.00], // structure
    [  0.00,   0.77,  -0.37,   0.00,   0.00,   0.00,   3.28], // clustering
    [  0.00,   2.43,  -2.27,   0.00,  -1.30,   0.00,   1.02], // transitivity
    [  2.47,   0.00,  -0.95,   0.00,  -0.07,   0.00,   4.81], // long paths
    [  1.89,   0.00,   0.00,   0.00,   0.00,  -3.50,   1.37], // very long paths
    [  0.00,   0.00,  -1.53,   0.00,   0.00,   0.00,   0.00], // many cycles wide
    [ -1.01,   0.00,   0.00,   0.00,   0.00,  -0.22,  -4.48], // a lattice under shortcuts
    [  0.00,  -2.46,   0.00,   0.00,   0.00,   2.03,  -1.55], // pieces under shortcuts
    [  0.00,   6.10,  -0.84,  -3.21,   0.00,   0.00,   0.00], // modularity
    [  0.00,   0.00,  -0.91,   0.00,   0.00,   4.67,   0.00], // separation
    [  0.00,  -3.59,   0.00,   0.00,   0.00,   0.00,   0.00], // stable communities
    [  0.00,   0.00,   0.00,   0.00,   0.00,   2.94,   0.00], // weak boundaries
    [  0.00,  -4.69,   0.00,   0.00,   0.00,   2.16,  -0.41], // tight communities
    [  2.84,   1.34,   0.00,   0.00,   0.00,   0.00,   0.00], // even degrees
    [ -0.14,   0.00,  -2.31,   3.23,   5.67,   0.00,  -8.17], // uneven degrees
    [  0.00,  -5.45,   0.00,   0.00,   0.00,   0.00,  -1.44], // hubs
    [  0.00,   0.00,   0.00,   7.45,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -2.74,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -4.45,   1.69,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   6.69,   0.00,   0.00], // empty periphery
    [  0.00,   0.00,   0.00,   0.00,   6.93,   0.00,   0.00], // crowd round a core
];
