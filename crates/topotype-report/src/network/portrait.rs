//! A network drawn, and as a matrix.

use std::cmp::Reverse;

use topotype::base::random::mix;
use topotype::base::text::{counted, grouped};
use topotype::graph::{Adjacency, Node};
use topotype::identify::Place;
use topotype::{Context, Graph, Topology};

use super::layout;
use crate::figure::{Drawing, GREY, Heat, Ink, SERIES, color_of};

/// The most nodes and edges that are laid out, and the most edges that are drawn.
const MOST_NODES: usize = 6000;
const MOST_EDGES: usize = 100_000;
const MOST_LINES: usize = 9000;
/// What stands for a larger network.
const HUBS: usize = 300;
const CELLS: usize = 120;
const COLORED_CELLS: usize = 21;
const MATRIX_SIDE: usize = 162;

/// What a network's pictures bring out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Focus {
    Cells,
    Core,
    Hubs,
    /// Ties are local, so the best partition gives neighbourhoods that are no real cells.
    Neighborhoods,
}

/// A network with each node's place in its cells and core.
pub(crate) struct Portrait<'a> {
    pub graph: &'a Graph,
    pub places: &'a [Place],
    pub focus: Focus,
}

impl Portrait<'_> {
    fn cell(&self, node: Node) -> usize {
        self.places[node as usize].cell.map_or(usize::MAX, |cell| cell as usize)
    }

    fn by_degree(&self) -> Vec<Node> {
        let ties = self.graph.ties();
        let mut nodes: Vec<Node> = ties.nodes().filter(|&node| ties.degree(node) > 0).collect();
        nodes.sort_by_cached_key(|&node| (!self.places[node as usize].core, Reverse(ties.degree(node))));
        nodes
    }

    /// The inks, and which one a node has.
    fn inks(&self, nodes: &[Node]) -> (Vec<usize>, Vec<Ink>) {
        let groups = |group: &dyn Fn(Node) -> usize| nodes.iter().map(|&node| group(node)).collect();
        match self.focus {
            Focus::Cells => (groups(&|node| self.cell(node).min(COLORED_CELLS)), cell_inks()),
            Focus::Core => {
                let inks = vec![Ink::of(Topology::CorePeriphery).named("core"), Ink::plain(GREY).named("periphery")];
                (groups(&|node| usize::from(!self.places[node as usize].core)), inks)
            }
            Focus::Hubs | Focus::Neighborhoods => (groups(&|_| 0), vec![Ink::plain(SERIES[0])]),
        }
    }

    /// The network drawn, with its caption.
    pub fn drawing(&self) -> (String, Drawing) {
        let (all, mut nodes) = (self.graph.ties(), self.by_degree());
        let mut caption = if nodes.len() <= MOST_NODES && all.edge_count() <= MOST_EDGES {
            let isolated = all.node_count() - nodes.len();
            if isolated == 0 {
                "The network".into()
            } else {
                format!("The network without its {}", counted(isolated, "isolated node"))
            }
        } else if matches!(self.focus, Focus::Cells | Focus::Neighborhoods) {
            return self.summary();
        } else {
            // Ties among the largest hubs stand for the rest.
            let hubs = all.induced(&nodes[..HUBS.min(nodes.len())]);
            let tied: Vec<_> =
                hubs.nodes().filter(|&hub| hubs.degree(hub) > 0).map(|hub| nodes[hub as usize]).collect();
            if tied.len() < HUBS / 2 {
                return self.summary();
            }
            nodes = tied;
            format!("A summary: the ties among {} of the best-connected nodes", nodes.len())
        };
        let ties = all.induced(&nodes);
        let parted = |u: Node, v: Node| {
            self.focus == Focus::Cells && self.cell(nodes[u as usize]) != self.cell(nodes[v as usize])
        };
        let places = layout::places(&ties, |u, v| if parted(u, v) { 3 } else { 1 });
        caption += match self.focus {
            Focus::Cells => ", coloured by cell, with ties between cells drawn longer.",
            Focus::Core => ", with its core.",
            Focus::Hubs | Focus::Neighborhoods => ".",
        };
        caption += " Larger nodes have more ties.";
        let mut edges: Vec<_> = ties.edges().collect();
        if edges.len() > MOST_LINES {
            edges.sort_by_key(|&[u, v]| mix(u64::from(u) << 32 | u64::from(v)));
            edges.truncate(MOST_LINES);
            caption += &format!(" A sample of {} ties is drawn.", grouped(MOST_LINES));
        }
        let (groups, inks) = self.inks(&nodes);
        let drawing = Drawing::new(places, edges).grouped(groups, inks);
        let drawing = drawing.weighted(nodes.iter().map(|&node| all.degree(node) as f64).collect());
        let mean = all.entry_count() / all.node_count().max(1);
        let stands_out = |node: Node| self.focus != Focus::Neighborhoods && all.degree(node) > 2 * mean;
        let named = (0..).zip(&nodes).filter(|&(place, &node)| nodes.len() <= 40 || (place < 8 && stands_out(node)));
        (caption, named.fold(drawing, |drawing, (place, &node)| drawing.label(place, &self.graph.label(node))))
    }

    /// The largest cells as nodes, each joined to those that it has most ties to.
    fn summary(&self) -> (String, Drawing) {
        const LINKS: usize = 4;
        let (ties, mut sizes, mut between) = (self.graph.ties(), vec![0.0; CELLS], vec![[0u32; CELLS]; CELLS]);
        for node in ties.nodes().filter(|&node| self.cell(node) < CELLS) {
            sizes[self.cell(node)] += 1.0;
            let others = ties.neighbors(node).iter().map(|&other| self.cell(other));
            others.filter(|&cell| cell < CELLS).for_each(|cell| between[self.cell(node)][cell] += 1);
        }
        sizes.retain(|&size| size > 0.0);
        let mut edges = Vec::new();
        for (cell, counts) in (0..).zip(&between) {
            let mut others: Vec<Node> =
                (0..CELLS as Node).filter(|&other| other != cell && counts[other as usize] > 0).collect();
            others.sort_by_key(|&other| Reverse(counts[other as usize]));
            edges.extend(others.into_iter().take(LINKS).map(|other| [cell, other]));
        }
        let links = Adjacency::undirected(sizes.len(), &edges, &Context::new(Some(1))).expect("nothing cancels it");
        // Small islands would crowd out the rest.
        let kept: Vec<Node> =
            links.nodes().filter(|&cell| links.degree(cell) > 0 || (cell as usize) < COLORED_CELLS).collect();
        let (links, sizes): (_, Vec<_>) =
            (links.induced(&kept), kept.iter().map(|&cell| sizes[cell as usize]).collect());
        let kind = if self.focus == Focus::Cells { "cell" } else { "region" };
        let caption = format!(
            "A summary: each mark is a {kind}, sized by its nodes and joined to the {LINKS} that it has most ties to. \
             These {} hold {:.0}% of the nodes.",
            sizes.len(),
            100.0 * sizes.iter().sum::<f64>() / ties.node_count() as f64
        );
        let inks = if self.focus == Focus::Cells { cell_inks() } else { vec![Ink::plain(SERIES[0])] };
        let groups = (0..sizes.len()).map(|cell| cell.min(inks.len() - 1)).collect();
        (caption, Drawing::new(layout::layout(&links), links.edges().collect()).grouped(groups, inks).weighted(sizes))
    }

    /// The adjacency matrix in the order of the focus, with its caption.
    pub fn matrix(&self) -> (String, Heat) {
        let (ties, mut nodes) = (self.graph.ties(), self.by_degree());
        match self.focus {
            Focus::Cells => nodes.sort_by_key(|&node| self.cell(node)),
            Focus::Neighborhoods => nodes.sort_by_cached_key(|&node| (self.cell(node), node)),
            Focus::Core | Focus::Hubs => {}
        }
        let pooled = nodes.len().div_ceil(MATRIX_SIDE).max(1);
        let (side, mut bin) = (nodes.len().div_ceil(pooled), vec![0u8; ties.node_count()]);
        nodes.iter().enumerate().for_each(|(rank, &node)| bin[node as usize] = (rank / pooled) as u8);
        let mut counts = vec![0.0; side * side];
        ties.entries()
            .for_each(|[u, v]| counts[usize::from(bin[u as usize]) * side + usize::from(bin[v as usize])] += 1.0);
        let mut heat = Heat::new(side, counts.into_iter().map(f64::ln_1p).collect());
        let share = |rank: usize| rank as f64 / (side * pooled) as f64;
        let order = match self.focus {
            Focus::Cells => {
                let mut start = 0;
                for (cell, ink) in
                    nodes.chunk_by(|&u, &v| self.cell(u) == self.cell(v)).zip(cell_inks()).take(COLORED_CELLS)
                {
                    heat = heat.block(ink, [share(start), share(start + cell.len())]);
                    start += cell.len();
                }
                "by cell"
            }
            Focus::Core => {
                let core = self.places.iter().filter(|place| place.core).count();
                heat = heat.block(Ink::plain(color_of(Topology::CorePeriphery)).named("core"), [0.0, share(core)]);
                "by degree, the core first"
            }
            Focus::Hubs => "by degree, hubs first",
            Focus::Neighborhoods => "by the best partition found, which keeps neighbours together",
        };
        let pooling = match pooled {
            1 => String::new(),
            _ => format!(" A row pools {} nodes; darker squares hold more ties, on a log scale.", grouped(pooled)),
        };
        (format!("The adjacency matrix, ordered {order}.{pooling}"), heat)
    }
}

fn cell_inks() -> Vec<Ink> {
    (0..COLORED_CELLS).map(|cell| Ink::series(cell, "")).chain([Ink::plain("#c3c9d1")]).collect()
}
