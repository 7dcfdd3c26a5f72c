//! A two-mode network as a matrix of one mode by the other.

use std::cmp::Reverse;

use topotype::Graph;
use topotype::graph::Node;
use topotype::identify::Place;
use topotype::internal::text::{counted, grouped};

use super::portrait::{COLORED_COMMUNITIES, MATRIX_SIDE};
use crate::figure::{Heat, Style};

/// Rows and columns are named if there are no more of either than this.
const MOST_NAMED: usize = 22;
/// Rows are drawn taller where the matrix would be more than this many times as wide as it is tall.
const FLATTEST: usize = 3;

/// A two-mode network, with each node's community.
pub(crate) struct Web<'a> {
    pub graph: &'a Graph,
    pub sides: &'a [bool],
    pub places: &'a [Place],
}

impl Web<'_> {
    /// The matrix sorted by degree, with its caption.
    pub fn by_nesting(&self) -> (String, Heat) {
        let (layout, heat) = self.matrix(&self.modes(), &[]);
        let caption =
            "The matrix sorted by nesting: from the highest degree down. A nested network fills the upper left.";
        (format!("{caption} {layout}"), heat)
    }

    /// The matrix sorted by community, with its caption. `cellular` is whether the network has that trait.
    pub fn by_module(&self, cellular: bool) -> (String, Heat) {
        let community = |&node: &Node| self.places[node as usize].community;
        let mut modes = self.modes();
        modes.iter_mut().for_each(|nodes| nodes.sort_by_key(community));
        let start = |number: u32| modes.each_ref().map(|nodes| nodes.partition_point(|v| community(v) < Some(number)));
        let (layout, heat) = self.matrix(&modes, &Vec::from_iter((0..=COLORED_COMMUNITIES as u32).map(start)));
        let doubt = if cellular { "" } else { " A search finds modules in any network, and this one is not cellular." };
        (format!("The matrix sorted by module (community), the largest outlined.{doubt} {layout}"), heat)
    }

    /// The nodes that have edges, from the highest degree down: those of the smaller mode, and those of the larger.
    fn modes(&self) -> [Vec<Node>; 2] {
        let adjacency = self.graph.adjacency();
        let mut modes = [false, true].map(|side| {
            let is_shown = |&node: &Node| self.sides[node as usize] == side && adjacency.degree(node) > 0;
            let mut nodes: Vec<Node> = adjacency.nodes().filter(is_shown).collect();
            nodes.sort_by_key(|&node| Reverse(adjacency.degree(node)));
            nodes
        });
        modes.sort_by_key(Vec::len);
        modes
    }

    /// The matrix in this order, with a box from each of the `corners` to the next, after a sentence on its layout.
    fn matrix(&self, modes: &[Vec<Node>; 2], corners: &[[usize; 2]]) -> (String, Heat) {
        let ([rows, columns], adjacency) = (modes, self.graph.adjacency());
        let pooled = modes.each_ref().map(|nodes| nodes.len().div_ceil(MATRIX_SIDE).max(1));
        let [height, width] = [0, 1].map(|axis| modes[axis].len().div_ceil(pooled[axis]).max(1));
        let is_named = columns.len() <= MOST_NAMED;
        let stretch = if is_named { 1 } else { width.div_ceil(FLATTEST * height) };
        let mut column_of = vec![0; adjacency.node_count()];
        columns.iter().enumerate().for_each(|(rank, &node)| column_of[node as usize] = rank / pooled[1]);
        let mut values = Vec::new();
        for pool in rows.chunks(pooled[0]) {
            let mut counts = vec![0.0f64; width];
            let partners = pool.iter().flat_map(|&node| adjacency.neighbors(node));
            partners.for_each(|&partner| counts[column_of[partner as usize]] += 1.0);
            (0..stretch).for_each(|_| values.extend(counts.iter().map(|count| count.ln_1p())));
        }
        let mut heat = Heat::new(width, values);
        if is_named {
            let [rows, columns] = modes.each_ref().map(|nodes| nodes.iter().map(|&node| self.graph.label(node)));
            heat = heat.labelled(rows, columns, |_| String::new());
        }
        for (number, &[from, to]) in corners.array_windows().enumerate().filter(|(_, [from, to])| from != to) {
            let span = |axis: usize, cells: usize| [from, to].map(|at| at[axis] as f64 / (cells * pooled[axis]) as f64);
            heat = heat.outline(Style::series(number, ""), span(0, height), span(1, width));
        }
        let mut layout = format!(
            "Its rows are the {} of one mode, and its columns the {} of the other.",
            counted(rows.len(), "node"),
            grouped(columns.len())
        );
        if pooled != [1, 1] {
            let [rows, columns] = pooled.map(grouped);
            layout += &format!(" A square pools {rows} by {columns}; darker ones hold more edges, on a log scale.");
        }
        (layout, heat)
    }
}
