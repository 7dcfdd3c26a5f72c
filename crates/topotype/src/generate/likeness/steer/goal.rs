//! Statistics that a sample can be steered to, and how far it is from them.

use std::collections::BTreeMap;

/// The values to steer to, by name.
pub type Targets = BTreeMap<String, f64>;

/// What a model file needs to know of a statistic.
#[derive(Clone, Copy)]
pub struct About {
    pub name: &'static str,
    /// Where a model file is short of room, the lowest tiers stay.
    pub tier: u8,
    /// Whether a larger network of the same kind would have about the same value.
    pub is_size_free: bool,
    /// Whether it counts triangles, and so says nothing of a two-mode network.
    pub needs_triangles: bool,
}

/// A statistic that is read from an `S`.
pub struct Statistic<S> {
    pub about: About,
    /// One unit of misfit is a share of the target's size, plus a fixed amount.
    tolerance: [f64; 2],
    pub value: fn(&S) -> f64,
}

impl<S> Statistic<S> {
    pub const fn new(name: &'static str, tier: u8, tolerance: [f64; 2], value: fn(&S) -> f64) -> Self {
        Self { about: About { name, tier, is_size_free: false, needs_triangles: false }, tolerance, value }
    }

    pub const fn size_free(mut self) -> Self {
        self.about.is_size_free = true;
        self
    }

    pub const fn of_triangles(mut self) -> Self {
        self.about.needs_triangles = true;
        self
    }
}

struct Aim<S> {
    value: fn(&S) -> f64,
    target: f64,
    per_unit: f64,
}

/// Those statistics of one table that have a target.
pub struct Goal<S>(Vec<Aim<S>>);

impl<S> Goal<S> {
    /// A statistic is as good as met at this misfit, which is a miss of a third of a unit.
    const MET: f64 = 0.055;

    pub fn new(table: &[Statistic<S>], targets: &Targets) -> Self {
        let aim = |statistic: &Statistic<S>| {
            let (&target, [share, fixed]) = (targets.get(statistic.about.name)?, statistic.tolerance);
            Some(Aim { value: statistic.value, target, per_unit: (share * target.abs() + fixed).recip() })
        };
        Self(table.iter().filter_map(aim).collect())
    }

    /// The sum of the misses' pseudo-Huber losses, so that a target out of reach does not drown the others.
    pub fn misfit(&self, state: &S) -> f64 {
        let miss = |aim: &Aim<S>| ((aim.value)(state) - aim.target) * aim.per_unit;
        self.0.iter().map(|aim| (1.0 + miss(aim).powi(2)).sqrt() - 1.0).sum()
    }

    pub fn add(&mut self, table: &[Statistic<S>], targets: &Targets) {
        self.0.append(&mut Self::new(table, targets).0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The misfit at which there is no more to gain.
    pub fn enough(&self) -> f64 {
        Self::MET * self.0.len() as f64
    }
}

/// The standard deviation of values with this mean and this mean square.
pub fn deviation(mean: f64, square: f64) -> f64 {
    (square - mean * mean).max(0.0).sqrt()
}

/// Their skewness, given their mean cube too; 0 if they hardly differ.
pub fn skewness(mean: f64, square: f64, cube: f64) -> f64 {
    let deviation = deviation(mean, square);
    if deviation < 1e-3 { 0.0 } else { (cube - 3.0 * mean * square + 2.0 * mean.powi(3)) / deviation.powi(3) }
}
