//! Samples written to files.

use std::fmt;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::Spec;
use crate::base::random::{derive, fresh_seed};
use crate::base::table::{Outcome, Table};
use crate::base::text::grouped;
use crate::graph::Summary;
use crate::io::{self, Format, WriteOptions};
use crate::{Context, Graph, Result, option, refuse, row};

/// The most samples that one call writes.
pub const MAX_COUNT: usize = 1_000_000;

/// How to draw samples.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// The first sample's seed.
    pub seed: u64,
    /// Whether to number the nodes at random.
    pub shuffle: bool,
}

impl Draw {
    /// Takes a fresh seed unless given one, so that a loop never repeats a graph.
    pub fn new(seed: Option<u64>, shuffle: bool) -> Self {
        Self { seed: seed.unwrap_or_else(fresh_seed), shuffle }
    }

    /// The sample of this seed.
    pub fn sample(self, spec: &Spec, context: &Context) -> Result<Graph> {
        if self.shuffle { spec.sample_shuffled(self.seed, context) } else { spec.sample(self.seed, context) }
    }

    /// Writes `count` samples. Several are numbered: `net.txt` gives `net-01.txt` to `net-20.txt`.
    pub fn write(
        self,
        spec: &Spec,
        count: usize,
        path: &Path,
        options: &WriteOptions,
        context: &Context,
    ) -> Result<Samples> {
        spec.check()?;
        let series = Series { seed: self.seed, count, size: spec.expected_edges()? + spec.get("nodes").unwrap_or(0.0) };
        let samples = series.write(path, options, context, |seed| Self { seed, ..self }.sample(spec, context))?;
        Ok(Samples { spec: spec.clone(), samples })
    }
}

/// Samples to write to numbered files, each from a seed that gives it alone.
pub(crate) struct Series {
    /// The first sample's seed.
    pub seed: u64,
    pub count: usize,
    /// About how many nodes and edges each has.
    pub size: f64,
}

impl Series {
    /// From this size, a sample uses every thread itself, and memory holds one at a time.
    const LARGE: f64 = 1e6;

    pub fn write(
        self,
        path: &Path,
        options: &WriteOptions,
        context: &Context,
        sample: impl Fn(u64) -> Result<Graph> + Sync,
    ) -> Result<Vec<Written>> {
        let count = self.count;
        if !(1..=MAX_COUNT).contains(&count) {
            refuse!("{} is {count}, but must be from 1 to {}", option("count"), grouped(MAX_COUNT));
        }
        Format::for_writing(options.format.as_deref(), &path.to_string_lossy())?;
        let stage = (count > 1).then(|| context.stage("samples", count));
        (if self.size > Self::LARGE { context.serial() } else { context.clone() }).map(0..count, |index| {
            let seed = if index == 0 { self.seed } else { derive(self.seed, index as u64) >> 11 };
            let graph = sample(seed)?;
            let own = |path: &Path| numbered(path, index + 1, count);
            let options = WriteOptions { node_list: options.node_list.as_deref().map(own), ..options.clone() };
            let notes = io::write(&graph, &own(path), &options, context)?;
            stage.iter().for_each(|stage| stage.advance(1));
            Ok(Written { file: own(path).display().to_string(), seed, graph: Summary { notes, ..graph.summary() } })
        })
    }
}

/// The path with a number before its extensions, unless it is the only one.
pub fn numbered(path: &Path, number: usize, count: usize) -> PathBuf {
    if count == 1 {
        return path.to_owned();
    }
    let (bare, extension) = (path.with_extension(""), path.extension().unwrap_or_default());
    if extension.eq_ignore_ascii_case("gz") {
        return numbered(&bare, number, count).with_added_extension(extension);
    }
    let mut name = bare.into_os_string();
    name.push(format!("-{number:0width$}", width = count.to_string().len()));
    PathBuf::from(name).with_added_extension(extension)
}

/// The samples that were written.
#[derive(Clone, Debug, Serialize)]
pub struct Samples {
    /// Their model.
    #[serde(flatten)]
    pub spec: Spec,
    /// Each of them.
    pub samples: Vec<Written>,
}

/// One sample in a file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Written {
    /// Where it is.
    pub file: String,
    /// The seed that gives this sample alone.
    pub seed: u64,
    /// Its size, with notes on what the format could not hold.
    pub graph: Summary,
}

impl Written {
    pub(crate) fn table(samples: &[Self]) -> Table {
        let row = |one: &Self| row![one.file.as_str(), one.seed, one.graph.nodes, one.graph.edges];
        Table::new(["file", "seed", "nodes", "edges"], samples.iter().map(row))
    }
}

impl Outcome for Samples {
    fn table(&self) -> Table {
        Written::table(&self.samples)
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table().fmt(f)
    }
}
