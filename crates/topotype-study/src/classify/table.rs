//! A training table: a study's, or the user's own.

use std::path::Path;

use super::Labelled;
use crate::learn::Examples;
use crate::types::{FEATURES, NETWORKS};
use topotype::internal::{Record, likeness, load, visit_table};
use topotype::measure::PAPER;
use topotype::{Context, Result, refuse};

const LABELS: [&str; 3] = ["type", "class", "label"];
const MOST_CLASSES: usize = 50;

/// Reads a table, or the one in a study's folder.
pub(super) fn read(path: &Path, context: &Context) -> Result<Labelled> {
    let path = &if path.is_dir() { path.join(NETWORKS) } else { path.to_owned() };
    let mut reader: Option<Reader> = None;
    let visited = visit_table(load(path, context)?, context, |record| match &mut reader {
        Some(reader) => reader.add(&record),
        None => Reader::new(&record).map(|first| reader = Some(first)),
    });
    visited.and_then(|()| reader.unwrap_or_default().finish()).map_err(|error| error.within(path.display()))
}

#[derive(Default)]
struct Reader {
    label_column: usize,
    /// Each metric that is used, and its column.
    features: Vec<(usize, usize)>,
    classes: Vec<String>,
    /// Each class as it would be but for slips of case and the like.
    likenesses: Vec<String>,
    labels: Vec<usize>,
    values: Vec<f32>,
}

impl Reader {
    fn new(header: &Record) -> Result<Self> {
        let column = |name: &str| (0..header.width).find(|&column| header.cell(column).eq_ignore_ascii_case(name));
        let Some(label_column) = LABELS.into_iter().find_map(column) else {
            refuse!("a training table needs a column named type, and this has none");
        };
        let mut features: Vec<_> =
            (0..PAPER.len()).filter_map(|metric| Some((metric, column(PAPER[metric])?))).collect();
        // The paper leaves out the last four, so they serve only where there is nothing else.
        if features.iter().any(|&(metric, _)| metric < FEATURES) {
            features.retain(|&(metric, _)| metric < FEATURES);
        }
        if features.is_empty() {
            refuse!("no column is named as a metric, such as clustering_mean; `topotype metrics --csv` makes them");
        }
        Ok(Self { label_column, features, ..Self::default() })
    }

    fn add(&mut self, record: &Record) -> Result<()> {
        let class = record.cell(self.label_column);
        if record.is_total(self.label_column) {
            return Ok(());
        }
        let likeness = likeness(class);
        let label = self.likenesses.iter().position(|known| *known == likeness).unwrap_or(self.classes.len());
        if class.is_empty() {
            return Err(record.fault("the row has no type; give it one, or remove it"));
        }
        if label == MOST_CLASSES {
            return Err(record.fault(format_args!("the table names over {MOST_CLASSES} types")));
        }
        if label == self.classes.len() {
            self.classes.push(class.to_owned());
            self.likenesses.push(likeness);
        }
        self.labels.push(label);
        for &(metric, column) in &self.features {
            let value = record.number(column).map(|value| value as f32).filter(|value| value.is_finite());
            let fault =
                || record.fault(format_args!("{} is {:?}, but must be a number", PAPER[metric], record.cell(column)));
            self.values.push(value.ok_or_else(fault)?);
        }
        Ok(())
    }

    fn finish(self) -> Result<Labelled> {
        let Self { features, classes, labels, values, .. } = self;
        if classes.len() < 2 {
            refuse!("a training table needs rows of two or more types, and this has {}", classes.len());
        }
        let mut examples = Examples::new(features.len(), classes.len());
        values.chunks(features.len()).zip(labels).for_each(|(row, label)| examples.push(row, label));
        Ok(Labelled { classes, metrics: features.into_iter().map(|(metric, _)| metric).collect(), examples })
    }
}
