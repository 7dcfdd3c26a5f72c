//! A graph's edges with their lengths, numbered for searching.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::Graph;
use crate::graph::{Node, Rows, places};

/// An edge, seen from one end.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// The other end.
    pub node: Node,
    pub length: f64,
}

/// A list of steps for each node.
pub(super) struct Lists {
    starts: Vec<u32>,
    steps: Vec<Step>,
}

impl Lists {
    /// Makes room for so many steps in all.
    pub fn with_capacity(steps: usize) -> Self {
        Self { starts: vec![0], steps: Vec::with_capacity(steps) }
    }

    /// Adds the next node's list, less any step of infinite length.
    pub fn push(&mut self, steps: impl Iterator<Item = Step>) {
        self.steps.extend(steps.filter(|step| step.length < f64::INFINITY));
        self.starts.push(self.steps.len() as u32);
    }

    #[inline(always)]
    pub fn of(&self, node: usize) -> &[Step] {
        &self.steps[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// How many steps a run of nodes has.
    pub fn count(&self, nodes: &Range<usize>) -> usize {
        (self.starts[nodes.end] - self.starts[nodes.start]) as usize
    }

    fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.steps.iter().for_each(|step| starts[step.node as usize + 1] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let (mut next, mut steps) = (starts.clone(), vec![Step::default(); self.steps.len()]);
        for node in 0..starts.len() - 1 {
            for step in self.of(node) {
                steps[next[step.node as usize] as usize] = Step { node: node as Node, length: step.length };
                next[step.node as usize] += 1;
            }
        }
        Self { starts, steps }
    }
}

/// A graph whose weak components are runs of nodes, in the order of their distance from a hub.
///
/// Shortest paths mostly run towards the hub and then away, so a sweep each way through the nodes covers much of each.
pub(super) struct Lengths {
    pub outward: Lists,
    /// `None` without direction.
    inward: Option<Lists>,
    /// Each node's number in the graph.
    pub originals: Vec<Node>,
    pub components: Vec<Range<usize>>,
}

impl Lengths {
    pub fn of(graph: &Graph) -> Self {
        let (originals, components) = outward_from_hubs(graph);
        let place = places(&originals, originals.len());
        let (rows, weights) = match graph.arcs() {
            Some(arcs) => (&arcs.outward, graph.arc_weights()),
            None => (graph.adjacency().rows(), graph.neighbor_weights()),
        };
        let mut outward = Lists::with_capacity(rows.entry_count());
        for &node in &originals {
            let renumbered = |step: Step| Step { node: place[step.node as usize], ..step };
            outward.push(steps(graph, rows, weights, node).map(renumbered));
        }
        Self { inward: graph.is_directed().then(|| outward.reversed()), outward, originals, components }
    }

    pub fn node_count(&self) -> usize {
        self.originals.len()
    }

    pub fn is_directed(&self) -> bool {
        self.inward.is_some()
    }

    #[inline(always)]
    pub fn inward(&self) -> &Lists {
        self.inward.as_ref().unwrap_or(&self.outward)
    }

    /// Takes these outward lists in place of its own.
    pub fn replace(&mut self, outward: Lists) {
        self.inward = self.is_directed().then(|| outward.reversed());
        self.outward = outward;
    }
}

fn steps<'a>(graph: &Graph, rows: &'a Rows, weights: Option<&'a [f64]>, node: Node) -> impl Iterator<Item = Step> + 'a {
    let kind = graph.weight_kind();
    let length = move |entry: usize| weights.map_or(1.0, |weights| kind.length(weights[entry]));
    rows.span(node).map(move |entry| Step { node: rows.targets()[entry], length: length(entry) })
}

/// The nodes as Dijkstra's search of the undirected view meets them, and the run of each component.
fn outward_from_hubs(graph: &Graph) -> (Vec<Node>, Vec<Range<usize>>) {
    let (rows, weights) = (graph.adjacency().rows(), graph.neighbor_weights());
    let (mut order, mut components) = (Vec::with_capacity(rows.node_count()), Vec::new());
    // Positive numbers rank as their bits do, and even an infinite distance ranks before this mark of a node not met.
    let (mut best, mut heap) = (vec![u64::MAX; rows.node_count()], BinaryHeap::new());
    for root in rows.nodes().max_by_key(|&node| rows.degree(node)).into_iter().chain(rows.nodes()) {
        if best[root as usize] != u64::MAX {
            continue;
        }
        let start = order.len();
        best[root as usize] = 0;
        heap.push(Reverse((0, root)));
        while let Some(Reverse((distance, node))) = heap.pop() {
            if distance > best[node as usize] {
                continue;
            }
            order.push(node);
            for step in steps(graph, rows, weights, node) {
                let through = (f64::from_bits(distance) + step.length).to_bits();
                if through < best[step.node as usize] {
                    best[step.node as usize] = through;
                    heap.push(Reverse((through, step.node)));
                }
            }
        }
        components.push(start..order.len());
    }
    (order, components)
}
