//! A study under way: its plan, its folder, and the chunks that are left.

use std::path::Path;

use super::chunk::{Chunk, Measured};
use super::design::{self, Design};
use super::plan::Plan;
use super::sample::Sample;
use super::store::Store;
use super::{NETWORKS, Options, Study};
use crate::REPORT;
use crate::learn::Classifier;
use topotype::{Context, Error, Result, message, option, refuse};

/// A study whose folder is open.
///
/// To share the work, send each [`pending`](Self::pending) chunk anywhere, and [`store`](Self::store) what
/// [`Chunk::measure`] returns. Whatever is left, [`finish`](Self::finish) measures here.
///
/// The folder is locked only within `open` and `finish`, so neither a `Run` that is kept nor a worker forked between
/// them stands in the way of a later run.
pub struct Run {
    options: Options,
    classifiers: Vec<Classifier>,
    plan: Plan,
    chunks: Vec<Chunk>,
    store: Store,
}

impl Run {
    /// Checks the options and the design, and opens the folder.
    pub fn open(options: &Options) -> Result<Self> {
        let classifiers = options.classifiers()?;
        if options.output.as_os_str().is_empty() {
            refuse!("{} must name the study's folder", option("output"));
        }
        if options.cap < 2 {
            refuse!("{} is {}, but a classifier needs at least 2 rows of a class", option("cap"), options.cap);
        }
        let text = design::text_of(&options.design)?;
        let plan = Design::parse(&text).and_then(|design| Plan::new(&design, options.quick, options.seed));
        let plan = plan.map_err(|error| error.within(&options.design))?;
        let store = Store::open(options, plan.fingerprint(), &text)?;
        Ok(Self { options: options.clone(), classifiers, chunks: plan.chunks(), plan, store })
    }

    /// The chunks that the folder lacks, each with its number.
    pub fn pending(&self) -> Vec<(usize, &Chunk)> {
        self.chunks.iter().enumerate().filter(|&(number, _)| self.load(number).is_none()).collect()
    }

    /// Keeps a chunk's result.
    pub fn store(&self, number: usize, records: &[u8]) -> Result<()> {
        if self.chunks.get(number).is_none_or(|chunk| chunk.bytes() != records.len()) {
            return Err(Error::Failed(message!("{} bytes are not the result of chunk {number}", records.len())));
        }
        self.store.save(number, records)
    }

    /// Measures the chunks that are left, analyses them all, writes the tables, and has `report` write to the path
    /// that it is given.
    pub fn finish(&self, report: impl FnOnce(&Study, &Path) -> Result<()>, context: &Context) -> Result<Study> {
        let folder = self.store.hold()?;
        self.measure_pending(context)?;
        let sample = self.sample()?;
        folder.write(NETWORKS, |out| sample.write_csv(out, context))?;
        let study = Study::of(&sample, &self.classifiers, &self.options, context)?;
        folder.write_tables(&study.tables())?;
        report(&study, &folder.file(REPORT))?;
        Ok(study)
    }

    fn load(&self, number: usize) -> Option<Vec<u8>> {
        self.store.load(number).filter(|records| records.len() == self.chunks[number].bytes())
    }

    fn measure_pending(&self, context: &Context) -> Result<()> {
        let pending = self.pending();
        let stage = context.stage("sampling and measuring", pending.len());
        let measure = |(number, chunk): (usize, &Chunk)| self.store(number, &chunk.measure(context)?);
        context.map(pending, |task| measure(task).inspect(|()| stage.advance(1))).map(drop)
    }

    fn sample(&self) -> Result<Sample<'_>> {
        let mut networks = Vec::with_capacity(self.plan.network_count());
        for number in 0..self.chunks.len() {
            let lost = || Error::Failed(message!("chunk {number} has left the folder; run the study again"));
            networks.extend(Measured::all_in(&self.load(number).ok_or_else(lost)?));
        }
        Ok(Sample::new(&self.plan, networks))
    }
}
