//! The network as it is analysed, and the null models that it is judged against.

use foldhash::HashSet;

use super::nulls::Nulls;
use super::order::structural_order;
use crate::base::text::{counted, printable};
use crate::graph::{Adjacency, Node};
use crate::null::{Null, Pairs, Tuning, modes};
use crate::{Context, Graph, Result, option, refuse};

/// A network in structural order.
pub struct Subject {
    /// Its edges alone.
    pub graph: Graph,
    /// Each node's number in the network that it was taken from.
    pub origin: Vec<Node>,
    pub nulls: Nulls,
}

impl Subject {
    /// The undirected view of a graph, of which only the edges of the `observed` nodes were recorded.
    pub fn of(graph: &Graph, observed: Option<&[String]>, context: &Context) -> Result<Self> {
        let adjacency = graph.adjacency();
        if adjacency.edge_count() == 0 {
            refuse!("a network of {} and no edges has no type", counted(graph.node_count(), "node"));
        }
        let sides = modes::declared_sides(graph).map(|sides| Pairs::TwoMode(sides.to_vec()));
        let noise = Null::for_correlations(graph).map(|null| null.prepare(graph, Tuning::default(), context));
        let noise = noise.transpose()?.map(|prepared| prepared.sampler);
        let pairs = match (observed, sides) {
            (Some(_), _) if noise.is_some() => {
                refuse!("a correlation matrix covers every pair; leave out {}", option("observed"))
            }
            (Some(_), Some(_)) => refuse!("{} is for one-mode networks, and this one is two-mode", option("observed")),
            (Some(observed), None) => mask(graph, observed)?,
            (None, sides) => sides.unwrap_or(Pairs::OneMode),
        };
        let from_series = graph.origin().is_some_and(|origin| origin.network.series().is_some());
        let mut subject = Self::ordered(adjacency, Nulls { pairs, noise, from_series, damage: None }, context)?;
        if let Nulls { pairs: pairs @ Pairs::OneMode, noise: None, .. } = &mut subject.nulls
            && let Some(sides) = modes::detected_sides(subject.graph.adjacency())
        {
            *pairs = Pairs::TwoMode(sides);
        }
        Ok(subject)
    }

    /// Leaves out isolated nodes, except under a mask: there they are the nodes that no observed node named.
    pub fn ordered(adjacency: &Adjacency, nulls: Nulls, context: &Context) -> Result<Self> {
        let masked = matches!(nulls.pairs, Pairs::Masked(_));
        let origin =
            structural_order(adjacency, |node| masked || adjacency.degree(node) > 0, nulls.pairs.marks(), context)?;
        let graph = adjacency.renumbered(&origin, context)?.into();
        Ok(Self { graph, nulls: Nulls { pairs: nulls.pairs.among(&origin), ..nulls }, origin })
    }
}

fn mask(graph: &Graph, observed: &[String]) -> Result<Pairs> {
    let names: HashSet<&str> = observed.iter().map(String::as_str).collect();
    let marks: Vec<bool> = graph.adjacency().nodes().map(|node| names.contains(&*graph.label(node))).collect();
    let found: HashSet<_> =
        graph.adjacency().nodes().filter(|&node| marks[node as usize]).map(|node| graph.label(node)).collect();
    if let Some(name) = observed.iter().find(|name| !found.contains(name.as_str())) {
        refuse!(
            "{} names \"{}\", which is not in the network; leave it out, or declare it as a lone node",
            option("observed"),
            printable(name)
        );
    }
    let mask = Pairs::Masked(marks);
    if let Some(ends) = graph.adjacency().edges().find(|&pair| !mask.allow(pair)) {
        let [u, v] = ends.map(|end| printable(&graph.label(end)).into_owned());
        refuse!(
            "the edge between \"{u}\" and \"{v}\" was recorded, but {} names neither; add one of them",
            option("observed")
        );
    }
    Ok(mask)
}
