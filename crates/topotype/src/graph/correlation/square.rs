//! A network's weights as a symmetric matrix, if they fill enough of one.

use crate::graph::{Node, places};

/// The share of the pairs that must have a weight. Setting the negative correlations to zero leaves about half.
const LEAST_FILLED: f64 = 0.25;
/// How far the two triangles may differ, relative to the weights, both as root mean squares.
const MOST_ASYMMETRY: f64 = 0.01;
/// An asymmetry below this is only floating-point error, and passes without remark.
const FLOATING_ERROR: f64 = 1e-12;
/// A weight under this many times the triangles' typical difference is a blurred zero.
const BLUR: f64 = 4.0;
/// NumPy's `nan_to_num` spells infinity as the largest number, in single or double precision.
const INFINITE: f64 = 1e38;

/// The weights among the nodes that have any.
pub struct Square {
    pub members: Vec<Node>,
    /// Row by row, with zeros on the diagonal.
    pub cells: Vec<f64>,
    pub diagonal: Vec<f64>,
    pub empty_rows: usize,
    pub one_triangle: bool,
    pub evened_out: bool,
}

impl Square {
    /// The matrix of a network's weighted `edges`, or why it cannot be one of correlations.
    pub fn of<I>(nodes: usize, edges: impl Fn() -> I, undirected: bool) -> Result<Self, &'static str>
    where
        I: Iterator<Item = ([Node; 2], f64)>,
    {
        let known = || edges().filter(|(_, weight)| !weight.is_nan());
        let (mut has_weight, mut above, mut below) = (vec![false; nodes], 0, 0);
        for ([u, v], _) in known().filter(|([u, v], _)| u != v) {
            (has_weight[u as usize], has_weight[v as usize]) = (true, true);
            *(if u < v { &mut above } else { &mut below }) += 1;
        }
        let members: Vec<Node> = (0..).zip(has_weight).filter_map(|(node, has)| has.then_some(node)).collect();
        let size = members.len();
        let one_triangle = !undirected && above.min(below) == 0;
        let mirrored = one_triangle || undirected;
        let filled = (above + below) as f64 * if mirrored { 2.0 } else { 1.0 };
        if size < 4 {
            return Err("it has fewer than four nodes with weights");
        }
        if filled < LEAST_FILLED * size as f64 * (size - 1) as f64 {
            return Err("under a quarter of its pairs have a weight; give the matrix as it was before any threshold");
        }

        let place = places(&members, nodes);
        let (mut cells, mut diagonal) = (vec![0.0; size * size], vec![0.0; size]);
        for (ends, weight) in known().filter(|([u, _], _)| place[*u as usize] != Node::MAX) {
            let [u, v] = ends.map(|end| place[end as usize] as usize);
            let weight = if weight.abs() < INFINITE { weight } else { weight * f64::INFINITY };
            let raise = |cell: &mut f64| *cell = if *cell == 0.0 { weight } else { weight.max(*cell) };
            if u == v {
                raise(&mut diagonal[u]);
                continue;
            }
            raise(&mut cells[u * size + v]);
            if mirrored {
                raise(&mut cells[v * size + u]);
            }
        }
        let evened_out = even_out(size, &mut cells).ok_or("it is not symmetric")? > FLOATING_ERROR;
        Ok(Self { members, cells, diagonal, empty_rows: nodes - size, one_triangle, evened_out })
    }

    /// Each pair that has a weight, once, by the places of its ends among the members.
    pub fn pairs(&self) -> impl Iterator<Item = ([usize; 2], f64)> {
        let size = self.members.len();
        upper(size).map(move |[u, v]| ([u, v], self.cells[u * size + v])).filter(|&(_, cell)| cell != 0.0)
    }
}

fn upper(size: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..size).flat_map(move |u| (u + 1..size).map(move |v| [u, v]))
}

/// Gives both triangles their mean, and returns how far they differed relative to the weights; `None` if too far.
fn even_out(size: usize, cells: &mut [f64]) -> Option<f64> {
    let (mut gaps, mut squares) = (0.0, f64::MIN_POSITIVE);
    for [a, b] in upper(size).map(|[u, v]| [cells[u * size + v], cells[v * size + u]]) {
        if a.is_finite() && b.is_finite() {
            gaps += (a - b).powi(2);
            squares += a * b;
        }
    }
    if gaps > MOST_ASYMMETRY.powi(2) * squares {
        return None;
    }
    let blur = BLUR * (2.0 * gaps / (size * size) as f64).sqrt();
    for [u, v] in upper(size) {
        let mean = cells[u * size + v].midpoint(cells[v * size + u]);
        let cell = if mean.abs() > blur { mean } else { 0.0 };
        (cells[u * size + v], cells[v * size + u]) = (cell, cell);
    }
    Some((gaps / squares).sqrt())
}
