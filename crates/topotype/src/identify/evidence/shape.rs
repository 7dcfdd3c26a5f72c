//! The measurements that are made alike on a network and on its rewirings.

use super::cells::{agreement, separation};
use super::clustering::Clustering;
use super::paths::Paths;
use crate::base::random::Rng;
use crate::graph::Adjacency;
use crate::structure::cells::{Partition, louvain};
use crate::{Context, Result};

/// One search for cells.
pub struct Search {
    pub partition: Partition,
    pub separation: f64,
}

impl Search {
    pub fn of(ties: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Self> {
        let partition = louvain(ties, rng, context)?;
        Ok(Self { separation: separation(ties, &partition), partition })
    }
}

/// A chance sample's clustering, paths and cells.
pub struct Shape {
    pub clustering: Clustering,
    pub paths: Paths,
    pub modularity: f64,
    pub separation: f64,
    /// How well a second search agreed with the first, if one was made.
    pub stability: Option<f64>,
}

impl Shape {
    pub fn of(ties: &Adjacency, two_mode: bool, search_twice: bool, rng: &mut Rng, context: &Context) -> Result<Self> {
        let Search { partition, separation } = Search::of(ties, rng, context)?;
        let second = search_twice.then(|| louvain(ties, rng, context)).transpose()?;
        Ok(Self {
            clustering: Clustering::of(ties, two_mode, rng, context)?,
            paths: Paths::of(ties, rng, context)?,
            modularity: partition.modularity,
            separation,
            stability: second.map(|second| agreement(ties, &partition, &second)),
        })
    }
}
