//! Written by `cargo run --release --example calibrate`; do not edit.

use super::{PerType, SIGNALS};

#[allow(clippy::approx_constant, reason = "a fitted weight may happen to be near one")]
pub const WEIGHTS: [PerType; SIGNALS.len()] = [
    // ring    small   random  scale   core    cells   spatial
    [  3.96,   0.36,   1.68,  -0.84,  -5.55,  -0.20,   0.59], // constant
    [  8.22,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // ring trait
    [  0.00,   0.77,   0.00,   0.00,   0.00,   0.00,   0.00], // small-world trait
    [  0.00,   0.00,   2.71,   0.00,   0.00,   0.00,   0.00], // random trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // scale-free trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   0.00], // core trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.02,   0.00], // cellular trait
    [  0.00,   0.00,   0.00,   0.00,   0.00,   0.00,   0.74], // spatial trait
    [  0.00,   0.00,  -2.20,   0.00,  -0.61,   0.51,   3.65], // clustering
    [  0.00,   4.61,  -3.49,  -1.05,  -1.22,   0.00,   0.00], // transitivity
    [  3.27,  -1.44,  -0.93,   0.00,  -0.25,   0.00,   9.42], // long paths
    [ -1.90,   0.00,   0.00,   0.00,   0.00,   0.00,  -2.35], // shortcuts
    [  0.00,   8.23,  -5.78,  -4.14,   0.00,   1.19,   0.00], // modularity
    [  0.00,   0.00,  -5.11,   0.00,   0.00,   9.27,   0.00], // separation
    [  0.00,  -8.28,   0.00,   0.00,   0.00,   0.00,   0.00], // stable cells
    [  0.00,   0.00,   0.00,   0.00,   0.00,   2.44,   0.00], // weak boundaries
    [  5.72,   5.96,  -2.54,   0.00,   0.00,  -1.02,   0.00], // even degrees
    [ -0.23,   0.00,  -5.43,   6.06,   5.92,   0.00,  -5.28], // uneven degrees
    [  0.00,  -1.06,   0.00,   0.41,   0.00,   0.00,  -1.07], // hubs
    [  0.00,   0.00,   0.00,   7.72,   0.00,   0.00,   0.00], // tapering tail
    [  0.00,   0.00,  -4.87,   0.00,   0.00,   0.00,   0.00], // core fit
    [  0.00,   0.00,   0.00,  -5.46,   6.22,   0.00,   0.00], // core beyond hubs
    [  0.00,   0.00,   0.00,   0.00,   7.33,   0.00,   0.00], // empty periphery
];
