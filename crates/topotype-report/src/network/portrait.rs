//! A network drawn, and as a matrix.

use std::cmp::Reverse;

use topotype::graph::{Adjacency, Node};
use topotype::identify::Place;
use topotype::internal::random::mix;
use topotype::internal::text::{counted, grouped};
use topotype::{Context, Graph, Topology};

use super::layout;
use crate::figure::{Drawing, GREY, Heat, SERIES, Style, color_of};

/// The most nodes and edges that are laid out, and the most edges that are drawn.
const MOST_NODES: usize = 6000;
const MOST_EDGES: usize = 100_000;
const MOST_LINES: usize = 9000;
/// What stands for a larger network.
const HUBS: usize = 300;
const COMMUNITIES: usize = 120;
pub(super) const COLORED_COMMUNITIES: usize = 21;
pub(super) const MATRIX_SIDE: usize = 162;

/// What a network's pictures bring out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Focus {
    Communities,
    Core,
    Hubs,
    /// Edges are local, so the best partition gives neighbourhoods that are no real communities.
    Neighborhoods,
}

/// A network with each node's place in its communities and core.
pub(crate) struct Portrait<'a> {
    pub graph: &'a Graph,
    pub places: &'a [Place],
    /// Each node's mode, in a two-mode network.
    pub sides: Option<&'a [bool]>,
    pub focus: Focus,
}

impl Portrait<'_> {
    fn community(&self, node: Node) -> usize {
        self.places[node as usize].community.map_or(usize::MAX, |community| community as usize)
    }

    fn by_degree(&self) -> Vec<Node> {
        let adjacency = self.graph.adjacency();
        let mut nodes: Vec<Node> = adjacency.nodes().filter(|&node| adjacency.degree(node) > 0).collect();
        nodes.sort_by_cached_key(|&node| (!self.places[node as usize].core, Reverse(adjacency.degree(node))));
        nodes
    }

    /// The styles, and which one a node has.
    fn styles(&self, nodes: &[Node]) -> (Vec<usize>, Vec<Style>) {
        let groups = |group: &dyn Fn(Node) -> usize| nodes.iter().map(|&node| group(node)).collect();
        match self.focus {
            Focus::Communities => (groups(&|node| self.community(node).min(COLORED_COMMUNITIES)), community_styles()),
            Focus::Core => {
                let styles =
                    vec![Style::of(Topology::CorePeriphery).named("core"), Style::plain(GREY).named("periphery")];
                (groups(&|node| usize::from(!self.places[node as usize].core)), styles)
            }
            Focus::Hubs | Focus::Neighborhoods => match self.sides {
                Some(sides) => {
                    let styles =
                        vec![Style::plain(SERIES[0]).named("first mode"), Style::plain(SERIES[1]).named("second mode")];
                    (groups(&|node| usize::from(sides[node as usize])), styles)
                }
                None => (groups(&|_| 0), vec![Style::plain(SERIES[0])]),
            },
        }
    }

    /// The network drawn, with its caption.
    pub fn drawing(&self) -> (String, Drawing) {
        let (all, mut nodes) = (self.graph.adjacency(), self.by_degree());
        let mut caption = if nodes.len() <= MOST_NODES && all.edge_count() <= MOST_EDGES {
            let isolated = all.node_count() - nodes.len();
            if isolated == 0 {
                "The network, with a mark for each node and a line for each edge".into()
            } else {
                format!("The network without its {}", counted(isolated, "isolated node"))
            }
        } else if matches!(self.focus, Focus::Communities | Focus::Neighborhoods) {
            return self.summary();
        } else {
            // Edges among the largest hubs stand for the rest.
            let hubs = all.induced(&nodes[..HUBS.min(nodes.len())]);
            let joined: Vec<_> =
                hubs.nodes().filter(|&hub| hubs.degree(hub) > 0).map(|hub| nodes[hub as usize]).collect();
            if joined.len() < HUBS / 2 {
                return self.summary();
            }
            nodes = joined;
            format!("A summary: the edges among {} of the best-connected nodes", nodes.len())
        };
        let adjacency = all.induced(&nodes);
        let parted = |u: Node, v: Node| {
            self.focus == Focus::Communities && self.community(nodes[u as usize]) != self.community(nodes[v as usize])
        };
        let places = layout::places(&adjacency, |u, v| if parted(u, v) { 3 } else { 1 });
        caption += match self.focus {
            Focus::Communities => ". Each community has a colour, and edges between communities are drawn longer.",
            Focus::Core => ". The core is in colour.",
            Focus::Hubs | Focus::Neighborhoods => ".",
        };
        caption += " Larger nodes have more edges.";
        let mut edges: Vec<_> = adjacency.edges().collect();
        if edges.len() > MOST_LINES {
            edges.sort_by_key(|&[u, v]| mix(u64::from(u) << 32 | u64::from(v)));
            edges.truncate(MOST_LINES);
            caption += &format!(" A sample of {} edges is drawn.", grouped(MOST_LINES));
        }
        let (groups, styles) = self.styles(&nodes);
        let drawing = Drawing::new(places, edges).grouped(groups, styles);
        let drawing = drawing.weighted(nodes.iter().map(|&node| all.degree(node) as f64).collect());
        let mean = all.entry_count() / all.node_count().max(1);
        let stands_out = |node: Node| self.focus != Focus::Neighborhoods && all.degree(node) > 2 * mean;
        let named = (0..).zip(&nodes).filter(|&(place, &node)| nodes.len() <= 40 || (place < 8 && stands_out(node)));
        (caption, named.fold(drawing, |drawing, (place, &node)| drawing.label(place, &self.graph.label(node))))
    }

    /// The largest communities as nodes, each joined to those that it has most edges to.
    fn summary(&self) -> (String, Drawing) {
        const PARTNERS: usize = 4;
        let (adjacency, mut sizes, mut between) =
            (self.graph.adjacency(), vec![0.0; COMMUNITIES], vec![[0u32; COMMUNITIES]; COMMUNITIES]);
        for node in adjacency.nodes().filter(|&node| self.community(node) < COMMUNITIES) {
            sizes[self.community(node)] += 1.0;
            let others = adjacency.neighbors(node).iter().map(|&other| self.community(other));
            others
                .filter(|&community| community < COMMUNITIES)
                .for_each(|community| between[self.community(node)][community] += 1);
        }
        sizes.retain(|&size| size > 0.0);
        let mut edges = Vec::new();
        for (community, counts) in (0..).zip(&between) {
            let mut others: Vec<Node> =
                (0..COMMUNITIES as Node).filter(|&other| other != community && counts[other as usize] > 0).collect();
            others.sort_by_key(|&other| Reverse(counts[other as usize]));
            edges.extend(others.into_iter().take(PARTNERS).map(|other| [community, other]));
        }
        let summary = Adjacency::undirected(sizes.len(), &edges, &Context::new(Some(1))).expect("nothing cancels it");
        // Small islands would crowd out the rest.
        let kept: Vec<Node> = summary
            .nodes()
            .filter(|&community| summary.degree(community) > 0 || (community as usize) < COLORED_COMMUNITIES)
            .collect();
        let (summary, sizes): (_, Vec<_>) =
            (summary.induced(&kept), kept.iter().map(|&community| sizes[community as usize]).collect());
        let kind = if self.focus == Focus::Communities { "community" } else { "region" };
        let caption = format!(
            "A summary: each mark is a {kind}, sized by its nodes and joined to the {PARTNERS} that it has most edges \
             to. These {} hold {:.0}% of the nodes.",
            sizes.len(),
            100.0 * sizes.iter().sum::<f64>() / adjacency.node_count() as f64
        );
        let styles = if self.focus == Focus::Communities { community_styles() } else { vec![Style::plain(SERIES[0])] };
        let groups = (0..sizes.len()).map(|community| community.min(styles.len() - 1)).collect();
        (
            caption,
            Drawing::new(layout::layout(&summary), summary.edges().collect()).grouped(groups, styles).weighted(sizes),
        )
    }

    /// The adjacency matrix in the order of the focus, with its caption.
    pub fn matrix(&self) -> (String, Heat) {
        let (adjacency, mut nodes) = (self.graph.adjacency(), self.by_degree());
        match self.focus {
            Focus::Communities => nodes.sort_by_key(|&node| self.community(node)),
            Focus::Neighborhoods => nodes.sort_by_cached_key(|&node| (self.community(node), node)),
            Focus::Core | Focus::Hubs => {}
        }
        let pooled = nodes.len().div_ceil(MATRIX_SIDE).max(1);
        let (side, mut bin) = (nodes.len().div_ceil(pooled), vec![0u8; adjacency.node_count()]);
        nodes.iter().enumerate().for_each(|(rank, &node)| bin[node as usize] = (rank / pooled) as u8);
        let mut counts = vec![0.0; side * side];
        adjacency
            .entries()
            .for_each(|[u, v]| counts[usize::from(bin[u as usize]) * side + usize::from(bin[v as usize])] += 1.0);
        let mut heat = Heat::new(side, counts.into_iter().map(f64::ln_1p).collect());
        let share = |rank: usize| rank as f64 / (side * pooled) as f64;
        let order = match self.focus {
            Focus::Communities => {
                let mut start = 0;
                for (members, style) in nodes
                    .chunk_by(|&u, &v| self.community(u) == self.community(v))
                    .zip(community_styles())
                    .take(COLORED_COMMUNITIES)
                {
                    heat = heat.block(style, [share(start), share(start + members.len())]);
                    start += members.len();
                }
                "by community"
            }
            Focus::Core => {
                let core = self.places.iter().filter(|place| place.core).count();
                heat = heat.block(Style::plain(color_of(Topology::CorePeriphery)).named("core"), [0.0, share(core)]);
                "by degree, the core first"
            }
            Focus::Hubs => "by degree, hubs first",
            Focus::Neighborhoods => "so that neighbours stay together",
        };
        let pooling = match pooled {
            1 => String::new(),
            _ => format!(" A row pools {} nodes; darker squares hold more edges, on a log scale.", grouped(pooled)),
        };
        (format!("The adjacency matrix, ordered {order}.{pooling}"), heat)
    }
}

fn community_styles() -> Vec<Style> {
    (0..COLORED_COMMUNITIES).map(|community| Style::series(community, "")).chain([Style::plain("#c3c9d1")]).collect()
}
