//! Connected components.

use super::{Adjacency, Node};

/// The connected components of symmetric lists, numbered by their smallest node.
#[derive(Clone, Debug)]
pub struct Components {
    of_node: Vec<u32>,
    order: Vec<Node>,
    starts: Vec<u32>,
}

impl Components {
    /// Finds them by breadth-first search.
    pub fn of(adjacency: &Adjacency) -> Self {
        let mut of_node = vec![u32::MAX; adjacency.node_count()];
        let (mut order, mut starts) = (Vec::with_capacity(adjacency.node_count()), vec![0]);
        for root in adjacency.nodes() {
            if of_node[root as usize] != u32::MAX {
                continue;
            }
            let (component, mut next) = (starts.len() as u32 - 1, order.len());
            of_node[root as usize] = component;
            order.push(root);
            while next < order.len() && order.len() < of_node.len() {
                for &v in adjacency.neighbors(order[next]) {
                    if of_node[v as usize] == u32::MAX {
                        of_node[v as usize] = component;
                        order.push(v);
                    }
                }
                next += 1;
            }
            starts.push(order.len() as u32);
        }
        Self { of_node, order, starts }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of the component that holds `node`.
    pub fn holding(&self, node: Node) -> usize {
        self.of_node[node as usize] as usize
    }

    /// A component's nodes, in breadth-first order.
    pub fn members(&self, component: usize) -> &[Node] {
        &self.order[self.starts[component] as usize..self.starts[component + 1] as usize]
    }

    /// Each component's nodes.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[Node]> + ExactSizeIterator + Clone {
        (0..self.count()).map(|component| self.members(component))
    }

    /// The nodes of the largest component; the first such, in a tie.
    pub fn largest(&self) -> &[Node] {
        self.iter().rev().max_by_key(|members| members.len()).unwrap_or_default()
    }
}
