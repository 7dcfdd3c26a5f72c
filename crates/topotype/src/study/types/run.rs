//! A study under way: its plan, its folder, and the chunks that are left.

use super::chunk::{Chunk, Measured, RECORD};
use super::design::{self, Design};
use super::folder::{Folder, Manifest};
use super::plan::Plan;
use super::sample::Sample;
use super::{NETWORKS, Options, Study};
use crate::learn::Classifier;
use crate::{Context, Error, Result, refuse};

/// A study whose folder is open.
///
/// To share the work, send each [`pending`](Self::pending) chunk anywhere, and [`store`](Self::store) what
/// [`Chunk::measure`] returns. Whatever is left, [`finish`](Self::finish) measures here.
pub struct Run {
    options: Options,
    classifiers: Vec<Classifier>,
    plan: Plan,
    chunks: Vec<Chunk>,
    folder: Folder,
}

impl Run {
    /// Checks the options and the design, and opens the folder.
    pub fn open(options: &Options) -> Result<Self> {
        let classifiers = options.classifiers()?;
        if options.output.as_os_str().is_empty() {
            refuse!("`--output` must name the study's folder");
        }
        if options.cap < 2 {
            refuse!("`--cap` is {}, but a classifier needs at least 2 rows of a class", options.cap);
        }
        let text = design::text_of(&options.design)?;
        let plan = Design::parse(&text).and_then(|design| Plan::new(&design, options.quick, options.seed));
        let plan = plan.map_err(|error| error.within(&options.design))?;
        let folder = Folder::open(&options.output, &Manifest::new(options, plan.fingerprint()), &text)?;
        Ok(Self { options: options.clone(), classifiers, chunks: plan.chunks(), plan, folder })
    }

    /// The chunks that the folder lacks, each with its number.
    pub fn pending(&self) -> Vec<(usize, &Chunk)> {
        self.chunks.iter().enumerate().filter(|&(number, _)| self.folder.load(number).is_none()).collect()
    }

    /// Keeps a chunk's result.
    pub fn store(&self, number: usize, records: &[u8]) -> Result<()> {
        let networks = |chunk: &Chunk| chunk.draws.iter().map(|(_, seeds)| seeds.len()).sum::<usize>();
        if self.chunks.get(number).is_none_or(|chunk| networks(chunk) * RECORD != records.len()) {
            return Err(Error::Failed(format!("{} bytes are not the result of chunk {number}", records.len())));
        }
        self.folder.store(number, records)
    }

    /// Measures the chunks that are left, analyses them all, and writes the tables.
    pub fn finish(&self, context: &Context) -> Result<Study> {
        let pending = self.pending();
        let stage = context.stage("sampling and measuring", pending.len());
        context.map(pending, |(number, chunk)| {
            self.store(number, &chunk.measure(context)?)?;
            stage.advance(1);
            Ok(())
        })?;
        drop(stage);

        let mut networks = Vec::with_capacity(self.plan.network_count());
        for number in 0..self.chunks.len() {
            let lost = || Error::Failed(format!("chunk {number} has left the folder; run the study again"));
            let records = self.folder.load(number).ok_or_else(lost)?;
            networks.extend(records.as_chunks().0.iter().map(Measured::from_record));
        }
        let sample = Sample::new(&self.plan, networks);
        self.folder.write(NETWORKS, |out| sample.write_csv(out))?;
        let study = Study::of(&sample, &self.classifiers, &self.options, context)?;
        for (name, table) in study.tables() {
            self.folder.write(&format!("{name}.csv"), |out| table.write_csv(out))?;
        }
        Ok(study)
    }
}
