//! A study's measured networks, beside the settings that they came from.

use std::io::{self, Write};

use super::NETWORKS;
use super::chunk::{FEATURES, Measured};
use super::plan::{Plan, arguments};
use crate::learn::Examples;
use topotype::internal::table::inert;
use topotype::measure::PAPER;
use topotype::{Context, Error, Topology};

const ROWS_PER_TASK: usize = 1024;

pub(super) struct Sample<'a> {
    pub plan: &'a Plan,
    pub networks: Vec<Measured>,
    /// Each network's setting.
    pub settings: Vec<usize>,
}

/// A class to tell from others: its name, and the algorithms whose networks it holds.
#[derive(Clone)]
pub(super) struct Class {
    pub name: String,
    pub algorithms: Vec<usize>,
}

impl<'a> Sample<'a> {
    pub fn new(plan: &'a Plan, networks: Vec<Measured>) -> Self {
        Self { plan, networks, settings: plan.networks().map(|(setting, _)| setting).collect() }
    }

    fn algorithm(&self, network: usize) -> usize {
        self.plan.settings[self.settings[network]].algorithm
    }

    /// The types, in the order of the paper's Table 4.
    pub fn types(&self) -> Vec<Topology> {
        let sampled = |topology: &Topology| self.plan.algorithms.iter().any(|known| known.topology == *topology);
        super::published::ORDER.into_iter().filter(sampled).collect()
    }

    /// A type as one class.
    pub fn class_of(&self, topology: Topology) -> Class {
        let algorithms = (0..self.plan.algorithms.len()).filter(|&at| self.plan.algorithms[at].topology == topology);
        Class { name: topology.name().into(), algorithms: algorithms.collect() }
    }

    /// Each type as a class.
    pub fn type_classes(&self) -> Vec<Class> {
        self.types().into_iter().map(|topology| self.class_of(topology)).collect()
    }

    /// Each of a type's algorithms as a class.
    pub fn classes_within(&self, topology: Topology) -> Vec<Class> {
        let class = |at: usize| Class { name: self.plan.algorithms[at].name.clone(), algorithms: vec![at] };
        self.class_of(topology).algorithms.into_iter().map(class).collect()
    }

    /// The table of these classes, and the network in each of its rows.
    pub fn examples(&self, classes: &[Class]) -> (Examples, Vec<usize>) {
        let (mut examples, mut rows) = (Examples::new(FEATURES, classes.len()), Vec::new());
        for (index, network) in self.networks.iter().enumerate() {
            if let Some(label) = classes.iter().position(|class| class.algorithms.contains(&self.algorithm(index))) {
                examples.push(&network.metrics[..FEATURES], label);
                rows.push(index);
            }
        }
        (examples, rows)
    }

    /// Writes a row for each network, with what `generate` needs to draw it again.
    pub fn write_csv(&self, out: &mut (dyn Write + Send), context: &Context) -> io::Result<()> {
        let columns = ["type", "algorithm", "setting", "generate", "seed", "nodes", "edges"].into_iter().chain(PAPER);
        writeln!(out, "{}", Vec::from_iter(columns).join(","))?;
        let sources = Vec::from_iter(self.plan.networks());
        let pieces = self.networks.chunks(ROWS_PER_TASK).zip(sources.chunks(ROWS_PER_TASK));
        let format = |(networks, sources)| Ok(self.rows(networks, sources));
        let write = |rows: io::Result<Vec<u8>>| {
            rows.and_then(|rows| out.write_all(&rows)).map_err(Error::io(NETWORKS.as_ref()))
        };
        context.fold(pieces, format, write).map_err(io::Error::other)
    }

    /// The rows of some networks, given each one's setting and seed.
    fn rows(&self, networks: &[Measured], sources: &[(usize, u64)]) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (network, &(number, seed)) in networks.iter().zip(sources) {
            let setting = &self.plan.settings[number];
            let algorithm = &self.plan.algorithms[setting.algorithm];
            let (name, spec) = (inert(&algorithm.name), arguments(&setting.spec));
            let source = (algorithm.topology, name, number, spec, seed, network.nodes, network.edges);
            writer.serialize((source, &network.metrics[..]))?;
        }
        writer.into_inner().map_err(|failure| failure.into_error())
    }
}
