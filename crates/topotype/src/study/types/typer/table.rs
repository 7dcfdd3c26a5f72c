//! A training table: a study's, or the user's own.

use std::fs::File;
use std::path::Path;

use super::Labelled;
use crate::learn::Examples;
use crate::metrics::NAMES;
use crate::study::types::{FEATURES, NETWORKS};
use crate::{Context, Error, Result, refuse};

const LABELS: [&str; 3] = ["type", "class", "label"];
const MOST_CLASSES: usize = 50;

/// Reads a CSV file, or the table in a study's folder.
pub(super) fn read(path: &Path, context: &Context) -> Result<Labelled> {
    let path = &if path.is_dir() { path.join(NETWORKS) } else { path.to_owned() };
    parse(File::open(path).map_err(Error::io(path))?, context).map_err(|error| error.within(path.display()))
}

fn parse(file: File, context: &Context) -> Result<Labelled> {
    let unreadable = |failure: csv::Error| Error::Input(failure.to_string());
    let mut reader = csv::Reader::from_reader(file);
    let header = reader.headers().map_err(unreadable)?.clone();
    let column = |name: &str| header.iter().position(|known| known.trim().eq_ignore_ascii_case(name));
    let Some(label_column) = LABELS.into_iter().find_map(column) else {
        refuse!("a training table is a CSV file with a column named type, and this has none");
    };
    let mut features: Vec<_> = (0..NAMES.len()).filter_map(|metric| Some((metric, column(NAMES[metric])?))).collect();
    // The paper leaves out the last four, so they serve only where there is nothing else.
    if features.iter().any(|&(metric, _)| metric < FEATURES) {
        features.retain(|&(metric, _)| metric < FEATURES);
    }
    if features.is_empty() {
        refuse!("no column is named as a metric, such as clustering_mean; `topotype metrics --csv` makes such columns");
    }

    let (mut classes, mut labels, mut values) = (Vec::<String>::new(), Vec::new(), Vec::new());
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(unreadable)? {
        context.check()?;
        let (line, class) = (record.position().map_or(0, csv::Position::line), record[label_column].trim());
        if class.is_empty() {
            refuse!("line {line} has no type; give it one, or remove it");
        }
        labels.push(classes.iter().position(|known| known == class).unwrap_or_else(|| {
            classes.push(class.to_owned());
            classes.len() - 1
        }));
        if classes.len() > MOST_CLASSES {
            refuse!("line {line}: the column {} names over {MOST_CLASSES} types", header[label_column].trim());
        }
        for &(metric, column) in &features {
            match record[column].trim().parse::<f32>() {
                Ok(value) if value.is_finite() => values.push(value),
                _ => refuse!("line {line}: {} is {:?}, but must be a number", NAMES[metric], &record[column]),
            }
        }
    }
    if classes.len() < 2 {
        refuse!("a training table needs rows of two or more types, and this has {}", classes.len());
    }
    let mut examples = Examples::new(features.len(), classes.len());
    values.chunks(features.len()).zip(labels).for_each(|(row, label)| examples.push(row, label));
    Ok(Labelled { classes, metrics: features.into_iter().map(|(metric, _)| metric).collect(), examples })
}
