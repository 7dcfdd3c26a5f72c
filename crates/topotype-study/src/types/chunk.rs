//! The unit of work: some networks to sample and measure, anywhere.

use serde::{Deserialize, Serialize};

use topotype::generate::Spec;
use topotype::internal::stats::ratio;
use topotype::measure::{PAPER, paper_values};
use topotype::{Context, Result, refuse};

/// The paper classifies on the first 47 metrics.
pub const FEATURES: usize = 47;
const METRICS: usize = PAPER.len();
/// The bytes of one network's result: its nodes, edges and metrics, in four little-endian bytes each.
const RECORD: usize = 4 * (2 + METRICS);

/// Networks to sample and measure. It holds all that this takes, and so can travel to another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chunk {
    version: String,
    /// Each setting, with the seed of each of its networks.
    draws: Vec<(Spec, Vec<u64>)>,
}

/// What was measured of one network. Single precision is ample, and halves a study's memory.
pub(super) struct Measured {
    pub nodes: u32,
    pub edges: u32,
    pub metrics: [f32; METRICS],
}

impl Chunk {
    pub(super) fn new(draws: Vec<(Spec, Vec<u64>)>) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").into(), draws }
    }

    /// How many bytes its result has.
    pub(super) fn bytes(&self) -> usize {
        self.draws.iter().map(|(_, seeds)| seeds.len() * RECORD).sum()
    }

    /// Samples and measures the networks. The bytes are for [`Run::store`](super::Run::store).
    pub fn measure(&self, context: &Context) -> Result<Vec<u8>> {
        let ours = env!("CARGO_PKG_VERSION");
        if self.version != ours {
            refuse!("the study runs on topotype {}, but this worker has {ours}; install the same", self.version);
        }
        let networks = self.draws.iter().flat_map(|(spec, seeds)| seeds.iter().map(move |&seed| (spec, seed)));
        let records = context.map(networks, |(spec, seed)| {
            let graph = spec.sample(seed, context)?;
            let values = paper_values(&graph, context)?;
            let counts = [graph.node_count(), graph.edge_count()].map(|count| (count as u32).to_le_bytes());
            Ok(counts.into_iter().chain(values.iter().map(|&value| (value as f32).to_le_bytes())).flatten().collect())
        })?;
        Ok(<[Vec<u8>]>::concat(&records))
    }
}

impl Measured {
    /// The networks in a chunk's result.
    pub fn all_in(records: &[u8]) -> impl Iterator<Item = Self> {
        records.as_chunks().0.iter().map(Self::from_record)
    }

    fn from_record(record: &[u8; RECORD]) -> Self {
        let words = record.as_chunks::<4>().0;
        let metrics = std::array::from_fn(|metric| f32::from_le_bytes(words[2 + metric]));
        Self { nodes: u32::from_le_bytes(words[0]), edges: u32::from_le_bytes(words[1]), metrics }
    }

    /// The share of pairs that are joined.
    pub fn density(&self) -> f64 {
        let nodes = f64::from(self.nodes);
        ratio(2.0 * f64::from(self.edges), nodes * (nodes - 1.0))
    }
}
