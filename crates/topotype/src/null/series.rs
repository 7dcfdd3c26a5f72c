//! The null for the correlations of time series: the same series, each made independent of the others.
//!
//! Take a Gaussian series in the eigenvectors of its covariance, and its coordinates are independent and symmetric. So
//! giving each a random sign leaves the distribution of independent series just as it was, and keeps each one's spectrum.
//! Random phases and circular shifts do this in Fourier's basis, which is right only for series that wrap around. A slow
//! series does not: the jump between its ends is a pattern that all share, which clusters their correlations. The basis
//! here is that of the stationary covariance that the series have on average, ends included.

use rand::RngExt;

use super::correlation::eigenpairs;
use super::{NullModel, Sampler, Tuning};
use crate::base::algebra::{add_scaled, dot, dot_products};
use crate::base::random::Rng;
use crate::base::stats::mean;
use crate::graph::{Association, Need, Needs, Node, Series, Threshold, WeightKind, in_spanning_forest};
use crate::{Context, Graph, Result, option, refuse};

/// The basis costs the cube of the length. Longer series are shifted around instead, as their ends matter little.
const MOST_STEPS_FOR_BASIS: usize = 1500;

/// The `series` null.
pub struct IndependentSeries;

impl NullModel for IndependentSeries {
    fn description(&self) -> String {
        "correlations of the same series, each made independent of the others while keeping its spectrum, cut at the \
         same threshold"
            .to_owned()
    }

    fn needs(&self) -> Needs {
        Needs { weights: Need::IfPresent, ..Needs::EDGES }
    }

    fn allows_for_correlation(&self) -> bool {
        true
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        series_behind(graph).map(drop)
    }

    fn prepare(&self, graph: &Graph, _: Tuning, context: &Context) -> Result<Sampler> {
        let (series, threshold) = series_behind(graph)?;
        let ((nodes, mut values), steps) = (series.standardised(), series.steps());
        if steps <= MOST_STEPS_FOR_BASIS {
            values = dot_products(&values, &basis(&values, steps, context)?, steps);
        }
        let surrogates = Surrogates { nodes, values, steps, method: series.method(), threshold, like: graph.clone() };
        Ok(Sampler::new(move |rng, context| surrogates.sample(rng, context)))
    }
}

/// The series whose correlations the graph was cut from, and the cut.
fn series_behind(graph: &Graph) -> Result<(&Series, Threshold)> {
    let origin = graph.origin().filter(|origin| origin.threshold.is_set());
    match origin.and_then(|origin| Some((&**origin.network.series()?, origin.threshold))) {
        Some(found) => Ok(found),
        None => refuse!(
            "the series null needs a table of time series, read with {} and cut by {} or {}",
            option("series"),
            option("density"),
            option("min_weight")
        ),
    }
}

/// The eigenvectors, end to end, of the covariance that centred stationary series like these have.
///
/// It follows from the variogram, the mean squared change at each lag, which centring does not bias.
fn basis(series: &[f64], steps: usize, context: &Context) -> Result<Vec<f64>> {
    let variogram = context.map(0..steps, |lag| {
        let squared_changes = |one: &[f64]| {
            let mut changes = one[lag..].to_vec();
            add_scaled(&mut changes, -1.0, one);
            dot(&changes, &changes)
        };
        Ok(series.chunks(steps).map(squared_changes).sum::<f64>() / (steps - lag) as f64)
    })?;
    let row_mean = |row: usize| (0..steps).map(|column| variogram[row.abs_diff(column)]).sum::<f64>() / steps as f64;
    let means: Vec<f64> = (0..steps).map(row_mean).collect();
    let whole = mean(&means);
    // Raising the diagonal changes no eigenvector, and keeps any from being left out as negligible.
    let cell = |row: usize, column: usize| {
        (means[row] + means[column] - variogram[column - row]) / whole - f64::from(row != column)
    };
    let rows = (0..steps).map(|row| (row..steps).map(|column| cell(row, column)).collect()).collect();
    Ok(eigenpairs(rows, context)?.into_iter().flat_map(|(_, vector)| vector).collect())
}

/// Series that are ready to be resampled.
struct Surrogates {
    /// The nodes whose series vary.
    nodes: Vec<Node>,
    /// Their coordinates in the [`basis`], or if they are too long for one, their values. Both give the correlations.
    values: Vec<f64>,
    steps: usize,
    method: Association,
    threshold: Threshold,
    like: Graph,
}

impl Surrogates {
    fn sample(&self, rng: &mut Rng, context: &Context) -> Result<Graph> {
        let mut values = self.values.clone();
        if self.steps > MOST_STEPS_FOR_BASIS {
            values.chunks_mut(self.steps).for_each(|series| series.rotate_left(rng.random_range(0..self.steps)));
        } else {
            for chunk in values.chunks_mut(u64::BITS as usize) {
                let signs: u64 = rng.random();
                for (bit, value) in chunk.iter_mut().enumerate() {
                    *value *= 1.0 - 2.0 * ((signs >> bit) & 1) as f64;
                }
            }
        }
        self.cut(&self.method.matrix(&values, self.steps).0, context)
    }

    /// A matrix, cut as the observed one was: at the same weight, or to the same number of edges.
    fn cut(&self, cells: &[f64], context: &Context) -> Result<Graph> {
        let size = self.nodes.len();
        let strength = |cell: f64| if self.threshold.absolute { cell.abs() } else { cell };
        // In ascending order, as a graph lists its edges.
        let mut ranked = Vec::with_capacity(size * size / 2);
        for u in 0..size {
            ranked.extend((u + 1..size).map(|v| ([u as Node, v as Node], strength(cells[u * size + v]))));
        }
        if self.threshold.spanning_tree {
            let in_tree = in_spanning_forest(size, &ranked);
            ranked.iter_mut().zip(in_tree).filter(|&(_, is_in)| is_in).for_each(|(edge, _)| edge.1 = f64::INFINITY);
        }
        let least = match (self.threshold.min_weight, self.like.edge_count().checked_sub(1)) {
            (Some(weight), _) => weight,
            (None, Some(last)) => {
                let mut strengths: Vec<f64> = ranked.iter().map(|edge| edge.1).collect();
                *strengths.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1
            }
            (None, None) => f64::INFINITY,
        };
        let kept = ranked.iter().filter(|edge| edge.1 >= least).map(|edge| edge.0.map(|end| end as usize));
        let edges = kept.map(|[u, v]| ([self.nodes[u], self.nodes[v]], cells[u * size + v]));
        let (pairs, weights): (Vec<_>, Vec<f64>) = edges.filter(|&(_, weight)| weight != 0.0).unzip();
        let graph = Graph::from_edges(self.like.node_count(), &pairs, false, context)?;
        if self.like.is_weighted() { graph.with_weights(weights, WeightKind::Strength) } else { Ok(graph) }
    }
}
