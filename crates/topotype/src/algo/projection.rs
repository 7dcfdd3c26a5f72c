//! A two-mode network's projection: one mode's nodes, joined where they share a partner.

use crate::base::text::{counted, grouped, known_by_name, printable};
use crate::graph::{Adjacency, Attribute, Node, WeightKind, places};
use crate::{Context, Graph, Result, option, refuse};

/// The most edges that a projection may come to, which take about 5 GB.
const MOST_EDGES: usize = 100_000_000;

/// One of a network's two modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A matrix's rows, or the first ends in a table of edges.
    First,
    /// A matrix's columns, or the second ends.
    Second,
}

impl Mode {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    /// What users call it.
    pub fn name(self) -> &'static str {
        ["first", "second"][self as usize]
    }
}

known_by_name!(Mode, "mode");

/// Projects networks that have the same nodes and modes, such as a network and its null samples.
#[derive(Clone, Debug)]
pub struct Projector {
    mode: Mode,
    kept: Vec<Node>,
    /// Where each node of the network stands among those kept.
    place: Vec<Node>,
    /// The kept nodes, with their labels and attributes.
    nodes: Graph,
}

impl Projector {
    /// For a network whose modes were declared. Its edges alone cannot say which is the first.
    pub fn new(graph: &Graph, mode: Mode, context: &Context) -> Result<Self> {
        let Some(sides) = graph.sides() else {
            refuse!(
                "{} needs a network that was read as two-mode; if its rows and columns, or its edges' two ends, are \
                 different kinds of node, give {}",
                option("project"),
                option("two_mode")
            );
        };
        if let Some(ends) = graph.edges().find(|&[u, v]| sides[u as usize] == sides[v as usize]) {
            let [u, v] = ends.map(|end| printable(&graph.label(end)).into_owned());
            refuse!("{} needs every edge to join the two modes, but \"{u}\" and \"{v}\" are of one", option("project"));
        }
        let is_kept = |&node: &Node| sides[node as usize] == (mode == Mode::Second);
        let kept: Vec<Node> = graph.adjacency().nodes().filter(is_kept).collect();
        let place = places(&kept, graph.node_count());
        let among_kept = |attribute: &Attribute| {
            let values = attribute.values().filter(|(node, _)| is_kept(node));
            Attribute::new(attribute.name(), values.map(|(node, value)| (place[node as usize], value.clone())))
        };
        let attributes = graph.attributes().iter().map(among_kept).filter(|kept| kept.values().len() > 0);
        let nodes = Graph::from_edges(kept.len(), &[], false, context)?
            .with_labels(kept.iter().map(|&node| graph.label(node)).collect())?
            .with_attributes(attributes)?;
        Ok(Self { mode, kept, place, nodes })
    }

    /// The projection of these edges, each of its own weighted by how many partners its ends share.
    ///
    /// It takes the sum of the other mode's squared degrees in time.
    ///
    /// ```
    /// # use topotype::{Context, Graph, algo::projection::{Mode, Projector}};
    /// # let context = Context::default();
    /// let square = Graph::from_edges(4, &[[0, 2], [0, 3], [1, 2], [1, 3]], false, &context)?;
    /// let square = square.with_sides(vec![false, false, true, true])?;
    /// let pair = Projector::new(&square, Mode::First, &context)?.project(square.adjacency(), &context)?;
    /// assert_eq!(pair.weights(), Some(vec![2.0]));
    /// # Ok::<(), topotype::Error>(())
    /// ```
    pub fn project(&self, adjacency: &Adjacency, context: &Context) -> Result<Graph> {
        self.check_size(adjacency)?;
        let (mut pairs, mut weights) = (Vec::new(), Vec::new());
        let (mut shared, mut met) = (vec![0u32; self.kept.len()], Vec::new());
        let stage = context.stage("projecting", self.kept.len());
        for (own, &node) in (0..).zip(&self.kept) {
            context.check()?;
            for &partner in adjacency.neighbors(node) {
                for &other in adjacency.neighbors(partner).iter().rev().take_while(|&&other| other > node) {
                    let other = self.place[other as usize];
                    met.extend((shared[other as usize] == 0).then_some(other));
                    shared[other as usize] += 1;
                }
            }
            met.sort_unstable();
            for other in met.drain(..) {
                pairs.push([own, other]);
                weights.push(f64::from(std::mem::take(&mut shared[other as usize])));
            }
            stage.advance(1);
        }
        let projection = Graph::from_edges(self.kept.len(), &pairs, false, context)?;
        projection.with_weights(weights, WeightKind::Strength)?.with_nodes_of(&self.nodes)
    }

    /// What a reader must know of a projection, in a sentence that lacks its capital and full stop.
    pub fn caution(&self) -> String {
        format!(
            "the projection onto the {} mode ({}) joins those that share a partner, weighted by how many they share; \
             it is clustered by construction, since each partner's neighbours become a clique",
            self.mode,
            counted(self.kept.len(), "node")
        )
    }

    fn check_size(&self, adjacency: &Adjacency) -> Result<()> {
        let pairs = |count: usize| count * count.saturating_sub(1) / 2;
        let partners = adjacency.degrees().zip(&self.place).filter(|&(_, &place)| place == Node::MAX);
        let most = partners.map(|(degree, _)| pairs(degree)).sum::<usize>().min(pairs(self.kept.len()));
        if most > MOST_EDGES {
            refuse!(
                "the projection onto the {} mode could have {} edges, and the limit is {}; leave out the other mode's \
                 largest hubs, or analyse the two-mode network itself",
                self.mode,
                grouped(most),
                grouped(MOST_EDGES)
            );
        }
        Ok(())
    }
}
