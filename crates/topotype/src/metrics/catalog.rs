//! The one table of metric names, and the choice of some of them.

use std::sync::LazyLock;

use crate::{Result, refuse};

/// A quantity that gives four statistics over the nodes or pairs, or one number for the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Degree,
    Betweenness,
    Closeness,
    InverseCloseness,
    Eigenvector,
    Clustering,
    EffectiveSize,
    Constraint,
    Levels,
    Triads,
    GlobalEfficiency,
    LocalEfficiency,
    Efficiency,
    Connectedness,
    Hierarchy,
    UpperBoundedness,
    AverageDistance,
    Distance,
}

/// What a family has a value for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Node,
    Pair,
    Network,
}

/// The families, in Airoldi and Carley's order.
pub(super) const FAMILIES: [(Family, &str, Scope); 18] = [
    (Family::Degree, "degree", Scope::Node),
    (Family::Betweenness, "betweenness", Scope::Node),
    (Family::Closeness, "closeness", Scope::Node),
    (Family::InverseCloseness, "inverse_closeness", Scope::Node),
    (Family::Eigenvector, "eigenvector", Scope::Node),
    (Family::Clustering, "clustering", Scope::Node),
    (Family::EffectiveSize, "effective_size", Scope::Node),
    (Family::Constraint, "constraint", Scope::Node),
    (Family::Levels, "levels", Scope::Node),
    (Family::Triads, "triads", Scope::Node),
    (Family::GlobalEfficiency, "global_efficiency", Scope::Network),
    (Family::LocalEfficiency, "local_efficiency", Scope::Network),
    (Family::Efficiency, "efficiency", Scope::Network),
    (Family::Connectedness, "connectedness", Scope::Network),
    (Family::Hierarchy, "hierarchy", Scope::Network),
    (Family::UpperBoundedness, "upper_boundedness", Scope::Network),
    (Family::AverageDistance, "average_distance", Scope::Network),
    (Family::Distance, "distance", Scope::Pair),
];

/// Each metric's family, its place among that family's values, and its name.
static METRICS: LazyLock<Vec<(Family, usize, String)>> = LazyLock::new(|| {
    let suffixes = |scope| if scope == Scope::Network { &[""][..] } else { &["_min", "_max", "_mean", "_std"] };
    let members = |(family, name, scope): (Family, &'static str, Scope)| {
        suffixes(scope).iter().enumerate().map(move |(place, suffix)| (family, place, format!("{name}{suffix}")))
    };
    FAMILIES.into_iter().flat_map(members).collect()
});

/// The 51 metrics' names, in Airoldi and Carley's order.
pub static NAMES: LazyLock<Vec<&'static str>> =
    LazyLock::new(|| METRICS.iter().map(|(_, _, name)| name.as_str()).collect());

/// The names that choose a whole family, such as `betweenness`.
pub fn family_names() -> impl Iterator<Item = &'static str> {
    FAMILIES.into_iter().map(|(_, name, _)| name)
}

/// Some of the 51 metrics. They always come in the order of [`NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    metrics: u64,
    families: u32,
}

impl Selection {
    /// All 51.
    pub fn all() -> Self {
        Self::of((1 << METRICS.len()) - 1)
    }

    /// The metrics (`degree_max`) and whole families (`degree`) with these names.
    pub fn parse(names: &[impl AsRef<str>]) -> Result<Self> {
        let mut chosen = 0;
        for given in names.iter().flat_map(|names| names.as_ref().split(',')) {
            let wanted = given.trim().to_ascii_lowercase().replace('-', "_");
            let named =
                |(family, _, name): &(Family, usize, String)| *name == wanted || FAMILIES[*family as usize].1 == wanted;
            let matches =
                METRICS.iter().enumerate().fold(0, |bits, (index, row)| bits | u64::from(named(row)) << index);
            if matches == 0 {
                let known = family_names().collect::<Vec<_>>().join(", ");
                refuse!("there is no metric {given:?}; choose from {known}, or one statistic, such as degree_max");
            }
            chosen |= matches;
        }
        Ok(Self::of(chosen))
    }

    fn of(metrics: u64) -> Self {
        let selection = Self { metrics, families: 0 };
        Self { metrics, families: selection.members().fold(0, |bits, (family, ..)| bits | 1 << family as u32) }
    }

    /// The chosen metrics' names.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.members().map(|(_, _, name)| name)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (Family, usize, &'static str)> + use<> {
        crate::graph::ones(self.metrics).map(|index| (METRICS[index].0, METRICS[index].1, METRICS[index].2.as_str()))
    }

    pub(super) fn has_any(&self, families: &[Family]) -> bool {
        families.iter().any(|&family| self.families >> family as u32 & 1 == 1)
    }
}
