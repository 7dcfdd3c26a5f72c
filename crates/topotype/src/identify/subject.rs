//! The network as it is analysed, and the chance that it is judged against.

use foldhash::HashSet;

use super::chance::{Chance, Pairs};
use super::order::structural_order;
use crate::base::text::{counted, printable};
use crate::graph::{Adjacency, Node};
use crate::null::correlation::{self, Noise};
use crate::null::{modes, require_threshold};
use crate::{Context, Graph, Result, refuse};

/// A network in structural order.
pub struct Subject {
    pub adjacency: Adjacency,
    /// Each node's number in the network that it was taken from.
    pub origin: Vec<Node>,
    pub chance: Chance,
}

impl Subject {
    /// The undirected view of a graph, of which only the edges of the `observed` nodes were recorded.
    pub fn of(graph: &Graph, observed: Option<&[String]>, context: &Context) -> Result<Self> {
        let adjacency = graph.adjacency();
        require_threshold(graph)?;
        if adjacency.edge_count() == 0 {
            refuse!("a network of {} and no edges has no type", counted(graph.node_count(), "node"));
        }
        let sides = modes::declared_sides(graph).map(|sides| Pairs::TwoMode(sides.to_vec()));
        let noise = correlation::suits(graph).then(|| Noise::of(graph, context)).transpose()?;
        let pairs = match (observed, sides) {
            (Some(_), _) if noise.is_some() => {
                refuse!("a correlation matrix covers every pair; leave out `--observed`")
            }
            (Some(_), Some(_)) => refuse!("`--observed` is for one-mode networks, and this one is two-mode"),
            (Some(observed), None) => mask(graph, observed)?,
            (None, sides) => sides.unwrap_or(Pairs::OneMode),
        };
        let mut subject = Self::ordered(adjacency, Chance { pairs, noise, damage: None }, context)?;
        if let Chance { pairs: pairs @ Pairs::OneMode, noise: None, .. } = &mut subject.chance
            && let Some(sides) = modes::detected_sides(&subject.adjacency)
        {
            *pairs = Pairs::TwoMode(sides);
        }
        Ok(subject)
    }

    /// Leaves out isolated nodes, except under a mask: there they are the nodes that no observed node named.
    pub fn ordered(adjacency: &Adjacency, chance: Chance, context: &Context) -> Result<Self> {
        let masked = matches!(chance.pairs, Pairs::Masked(_));
        let origin =
            structural_order(adjacency, |node| masked || adjacency.degree(node) > 0, chance.pairs.marks(), context)?;
        let adjacency = adjacency.renumbered(&origin, context)?;
        Ok(Self { adjacency, chance: Chance { pairs: chance.pairs.among(&origin), ..chance }, origin })
    }
}

fn mask(graph: &Graph, observed: &[String]) -> Result<Pairs> {
    let names: HashSet<&str> = observed.iter().map(String::as_str).collect();
    let marks: Vec<bool> = graph.adjacency().nodes().map(|node| names.contains(&*graph.label(node))).collect();
    let found: HashSet<_> =
        graph.adjacency().nodes().filter(|&node| marks[node as usize]).map(|node| graph.label(node)).collect();
    if let Some(name) = observed.iter().find(|name| !found.contains(name.as_str())) {
        refuse!(
            "`--observed` names \"{}\", which is not in the network; leave it out, or declare it as a lone node",
            printable(name)
        );
    }
    let mask = Pairs::Masked(marks);
    if let Some(ends) = graph.adjacency().edges().find(|&pair| !mask.allow(pair)) {
        let [u, v] = ends.map(|end| printable(&graph.label(end)).into_owned());
        refuse!("the edge between \"{u}\" and \"{v}\" was recorded, but `--observed` names neither; add one of them");
    }
    Ok(mask)
}
