//! The `two-mode-average` null: each node keeps its degree on average, and the edges are otherwise as random as can be.
//!
//! This is the bipartite configuration model (Saracco et al. 2015). Each pair is joined independently, with odds that
//! are the product of its two nodes' factors. Nodes of one mode and degree share a factor, so the work is done on such
//! classes, of which a mode has at most √(2m).

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::index;
use rand_distr::Binomial;

use super::{NEEDS, check_undirected, sides};
use crate::graph::{Adjacency, Needs, Node};
use crate::null::{NullModel, Sampler, Tuning};
use crate::{Context, Graph, Result};

/// The fit ends when no factor moves by more than this share, or after this many rounds.
const SETTLED: f64 = 1e-7;
const MOST_ROUNDS: usize = 10_000;

pub struct AverageMargins;

impl NullModel for AverageMargins {
    fn description(&self) -> String {
        "two-mode networks of greatest entropy in which each node keeps its degree on average".to_owned()
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        check_undirected(graph)
    }

    fn prepare(&self, graph: &Graph, _: Tuning, context: &Context) -> Result<Sampler> {
        let [rows, columns] = [false, true].map(|side| classes(graph.adjacency(), sides(graph), side));
        let (probabilities, settled) = probabilities(&rows, &columns, context)?;
        let nodes = graph.node_count();
        let sampler = Sampler::new(move |rng, context| {
            let mut pairs = Vec::new();
            for (row, probabilities) in rows.iter().zip(&probabilities) {
                context.check()?;
                for (column, &probability) in columns.iter().zip(probabilities) {
                    let (width, possible) = (column.nodes.len(), row.nodes.len() * column.nodes.len());
                    let edges = Binomial::new(possible as u64, probability).expect("it lies from 0 to 1");
                    let count = rng.sample(edges) as usize;
                    let pair = |number: usize| [row.nodes[number / width], column.nodes[number % width]];
                    pairs.extend(index::sample(rng, possible, count).into_iter().map(pair));
                }
            }
            Ok(Adjacency::undirected(nodes, &pairs, context)?.into())
        });
        Ok(sampler
            .warning_if(!settled, "The two-mode-average null did not settle, so it keeps the degrees only nearly."))
    }
}

/// The nodes of one mode that have one degree.
struct Class {
    degree: usize,
    nodes: Vec<Node>,
}

/// A mode's classes, from the highest degree down.
fn classes(adjacency: &Adjacency, sides: &[bool], side: bool) -> Vec<Class> {
    let mut nodes: Vec<Node> = adjacency.nodes().filter(|&node| sides[node as usize] == side).collect();
    nodes.sort_by_key(|&node| Reverse(adjacency.degree(node)));
    let class = |nodes: &[Node]| Class { degree: adjacency.degree(nodes[0]), nodes: nodes.to_vec() };
    nodes.chunk_by(|&u, &v| adjacency.degree(u) == adjacency.degree(v)).map(class).collect()
}

/// The probability of an edge for each class of rows and each class of columns, and whether the fit settled.
///
/// The degrees may force some pairs, whose odds would be 0 or infinite. That happens where the first r rows have all
/// the edges that the columns could give them (Gale and Ryser's bound). The rows are cut into bands at each such r, and
/// a band is fitted only to the columns whose degrees lie strictly between its two ends.
fn probabilities(rows: &[Class], columns: &[Class], context: &Context) -> Result<(Vec<Vec<f64>>, bool)> {
    let (mut probabilities, mut all_settled) = (Vec::new(), true);
    let (mut above, mut passed, mut edges) = (0, 0, 0);
    for (last, class) in rows.iter().enumerate() {
        passed += class.nodes.len();
        edges += class.nodes.len() * class.degree;
        if edges < columns.iter().map(|column| column.nodes.len() * column.degree.min(passed)).sum() {
            continue;
        }
        let (full, rest) = columns.split_at(columns.partition_point(|column| column.degree >= passed));
        let (open, empty) = rest.split_at(rest.partition_point(|column| column.degree > above));
        let forced = full.iter().map(|column| column.nodes.len()).sum();
        let (mut band, mut open) = (Margin::of(&rows[probabilities.len()..=last], forced), Margin::of(open, above));
        all_settled &= fit(&mut band, &mut open, context)?;
        for row in &band {
            let mut of_row = vec![1.0; full.len()];
            of_row.extend(open.iter().map(|column| row.factor * column.factor).map(|odds| odds / (1.0 + odds)));
            of_row.extend(empty.iter().map(|_| 0.0));
            probabilities.push(of_row);
        }
        above = passed;
    }
    Ok((probabilities, all_settled))
}

/// A class within a band.
struct Margin {
    nodes: f64,
    /// The edges of each node that are not forced.
    degree: f64,
    factor: f64,
}

impl Margin {
    fn of(classes: &[Class], forced: usize) -> Vec<Self> {
        let margin = |class: &Class| Self {
            nodes: class.nodes.len() as f64,
            degree: (class.degree - forced) as f64,
            factor: 1.0,
        };
        classes.iter().map(margin).collect()
    }

    /// Scales the factor by the odds of an edge that are wanted, over those that it gives. That never overshoots.
    /// Returns the share by which it moved.
    fn adjust(&mut self, others: &[Self]) -> f64 {
        let (mut edges, mut gaps, mut partners) = (0.0, 0.0, 0.0);
        for other in others {
            let odds = self.factor * other.factor;
            let apart = other.nodes / (1.0 + odds);
            edges += apart * odds;
            gaps += apart;
            partners += other.nodes;
        }
        let step = self.degree / (partners - self.degree) * gaps / edges;
        self.factor *= step;
        (step - 1.0).abs()
    }
}

/// Adjusts rows and columns in turn, and says whether they settled.
fn fit(rows: &mut [Margin], columns: &mut [Margin], context: &Context) -> Result<bool> {
    if columns.is_empty() {
        return Ok(true);
    }
    for _ in 0..MOST_ROUNDS {
        context.check()?;
        let moved = rows.iter_mut().map(|row| row.adjust(columns)).fold(0.0, f64::max);
        if columns.iter_mut().map(|column| column.adjust(rows)).fold(moved, f64::max) < SETTLED {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;

    #[test]
    fn expected_degrees_are_the_networks_even_where_pairs_are_forced() {
        let context = Context::default();
        let sides = Vec::from_iter((0..27).map(|node| node >= 12));
        for (case, noise) in [0.0, 0.01, 0.03, 0.1, 0.5, 1.0].into_iter().cycle().take(60).enumerate() {
            let rng = &mut stream(1, case as u64);
            let all = (0..12).flat_map(|row| (12..27).map(move |column| [row, column]));
            let pairs: Vec<_> = all.filter(|[row, column]| (row + column < 24) != rng.random_bool(noise)).collect();
            let adjacency = Adjacency::undirected(27, &pairs, &context).unwrap();
            let [rows, columns] = [false, true].map(|side| classes(&adjacency, &sides, side));
            let (found, _) = probabilities(&rows, &columns, &context).unwrap();
            for (row, found) in rows.iter().zip(&found) {
                let expected: f64 = columns.iter().zip(found).map(|(column, p)| column.nodes.len() as f64 * p).sum();
                assert!((expected - row.degree as f64).abs() < 1e-3, "case {case}");
            }
            for (place, column) in columns.iter().enumerate() {
                let expected: f64 = rows.iter().zip(&found).map(|(row, p)| row.nodes.len() as f64 * p[place]).sum();
                assert!((expected - column.degree as f64).abs() < 1e-3, "case {case}");
            }
        }
    }
}
