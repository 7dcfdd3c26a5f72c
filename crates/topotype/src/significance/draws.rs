//! Samples on their way from wherever they are drawn, and all that a run has so far.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Result, refuse};

/// Some samples to draw, and what to measure on them. It can travel to another machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub(super) samples: Range<usize>,
    /// For each null, the places of the metrics whose tests are still open.
    pub(super) open: Vec<Vec<usize>>,
}

/// What a [`Task`] found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draws {
    pub(super) samples: Range<usize>,
    pub(super) nulls: Vec<Sampled>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sampled {
    /// Which of the null's models drew each sample.
    pub models: Vec<usize>,
    /// Each sample's open metrics, one sample after another. They travel as JSON, which has no NaN.
    pub values: Vec<Option<f64>>,
}

/// One null's samples so far.
#[derive(Clone)]
pub(super) struct Drawn {
    /// Which of the null's models drew each.
    pub models: Vec<usize>,
    /// Each metric's values, up to where its test stopped.
    pub columns: Vec<Vec<f64>>,
}

impl Task {
    /// Adds its draws, which must cover its samples in order, to each null's.
    pub(super) fn record(&self, draws: Vec<Draws>, drawn: &mut [Drawn]) -> Result<()> {
        let mut next = Some(self.samples.start);
        for part in draws {
            let is_whole = |(null, open): (&Sampled, &Vec<usize>)| null.values.len() == part.samples.len() * open.len();
            let fits = part.nulls.len() == self.open.len() && part.nulls.iter().zip(&self.open).all(is_whole);
            next = (fits && next == Some(part.samples.start)).then_some(part.samples.end);
            for ((drawn, open), part) in drawn.iter_mut().zip(&self.open).zip(part.nulls) {
                drawn.models.extend(part.models);
                for (value, &metric) in part.values.into_iter().zip(open.iter().cycle()) {
                    drawn.columns[metric].push(value.unwrap_or(f64::NAN));
                }
            }
        }
        if next != Some(self.samples.end) {
            refuse!("the draws are not those of the tasks, once each and in order");
        }
        Ok(())
    }
}
