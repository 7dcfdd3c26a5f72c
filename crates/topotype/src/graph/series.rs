//! Time series, one for each node, whose correlations are a network's weights.

use std::fmt;

use super::Node;
use crate::base::algebra::{Cholesky, dot, dot_products};
use crate::base::stats::{mean, std};
use crate::base::text::grouped;
use crate::{Result, option, refuse};

/// The most series: their correlations grow with the square.
const MAX_SERIES: usize = 5000;
/// The fewest series that vary, and the fewest steps.
const FEWEST: usize = 4;

/// How two series give an edge's weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Association {
    /// Pearson's correlation.
    Pearson,
    /// Their correlation given all the other series.
    Partial {
        /// The share by which the correlations are first shrunk toward 0.
        shrinkage: f64,
    },
}

impl fmt::Display for Association {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pearson => write!(f, "Pearson's correlations"),
            Self::Partial { shrinkage: 0.0 } => write!(f, "partial correlations"),
            Self::Partial { shrinkage } => write!(f, "partial correlations (shrinkage {shrinkage})"),
        }
    }
}

impl Association {
    /// The matrix for centred series of unit length, end to end, and whether it exists.
    pub(crate) fn matrix(self, series: &[f64], steps: usize) -> (Vec<f64>, bool) {
        let (mut cells, size) = (dot_products(series, series, steps), series.len() / steps);
        let Self::Partial { shrinkage } = self else { return (cells, true) };
        let shrunk =
            |(node, row): (usize, &[f64])| row[..node].iter().map(|r| r * (1.0 - shrinkage)).chain([1.0]).collect();
        let factor = Cholesky::new(cells.chunks(size).enumerate().map(shrunk).collect());
        let precision = factor.inverse();
        for (u, row) in precision.iter().enumerate() {
            for v in 0..u {
                let partial = -row[v] / (row[u] * precision[v][v]).sqrt();
                (cells[u * size + v], cells[v * size + u]) = (partial, partial);
            }
        }
        (cells, factor.is_definite() && (size < steps || shrinkage > 0.0))
    }
}

/// A series for each node, all of one length.
#[derive(Clone, Debug)]
pub struct Series {
    values: Vec<f64>,
    steps: usize,
    method: Association,
}

impl Series {
    /// From the series end to end, each of so many steps. One that is constant, or not finite, has no correlations.
    pub fn new(values: Vec<f64>, steps: usize, method: Association) -> Result<Self> {
        if steps < FEWEST || !values.len().is_multiple_of(steps) {
            refuse!("each series needs the same number of steps, at least {FEWEST}, with a row for each step");
        }
        if values.len() / steps > MAX_SERIES {
            let (count, most) = (grouped(values.len() / steps), grouped(MAX_SERIES));
            refuse!(
                "there are {count} series, one in each column, and at most {most} are read; is the table turned over?"
            );
        }
        if let Association::Partial { shrinkage } = method
            && !(0.0..1.0).contains(&shrinkage)
        {
            refuse!("{} must be at least 0 and below 1, not {shrinkage}", option("shrinkage"));
        }
        Ok(Self { values, steps, method })
    }

    /// The series as they were given, end to end.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// How long each is.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.values.len() / self.steps
    }

    /// How they give the weights.
    pub fn method(&self) -> Association {
        self.method
    }

    /// The nodes whose series vary, and those series end to end, each centred and of unit length.
    pub(crate) fn standardised(&self) -> (Vec<Node>, Vec<f64>) {
        let (mut nodes, mut units) = (Vec::new(), Vec::with_capacity(self.values.len()));
        for (node, series) in (0..).zip(self.values.chunks(self.steps)).filter(|(_, series)| std(series) > 0.0) {
            let level = mean(series);
            let centred: Vec<f64> = series.iter().map(|value| value - level).collect();
            let length = dot(&centred, &centred).sqrt();
            nodes.push(node);
            units.extend(centred.iter().map(|value| value / length));
        }
        (nodes, units)
    }

    /// The correlation of each two series that vary, and of each with itself.
    pub(crate) fn correlations(&self) -> Result<Vec<([Node; 2], f64)>> {
        let (nodes, units) = self.standardised();
        if nodes.len() < FEWEST {
            refuse!("a network needs at least {FEWEST} series that vary, one in each column, not {}", nodes.len());
        }
        let (cells, exists) = self.method.matrix(&units, self.steps);
        if !exists {
            refuse!(
                "these {} series of {} steps have no partial correlations, since some are sums of the others; give {}, say",
                grouped(nodes.len()),
                grouped(self.steps),
                option("shrinkage").set_to(0.1)
            );
        }
        let cell = |u: usize, v: usize| if u == v { 1.0 } else { cells[u * nodes.len() + v].clamp(-1.0, 1.0) };
        let upper = (0..nodes.len()).flat_map(|u| (u..nodes.len()).map(move |v| (u, v)));
        Ok(upper.map(|(u, v)| ([nodes[u], nodes[v]], cell(u, v))).collect())
    }
}
