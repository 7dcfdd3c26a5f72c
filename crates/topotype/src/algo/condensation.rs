//! A directed graph's strong components, and the acyclic graph of arcs between them.

use std::ops::Range;

use super::layout::{Layout, Steps};
use crate::graph::{Node, Rows};
use crate::{Context, Result};

/// Strong components, numbered so that every arc ascends and each weak component is a run.
pub(crate) struct Condensation {
    pub of_node: Vec<Node>,
    pub sizes: Vec<u32>,
    pub parents: Rows,
    pub weak_components: Vec<Range<Node>>,
}

impl Condensation {
    /// Kosaraju's two searches.
    pub fn new(layout: &Layout<'_>, arcs: Steps<'_>, context: &Context) -> Result<Self> {
        let (mut of_node, mut sizes) = (vec![Node::MAX; layout.node_count()], Vec::new());
        let (mut is_met, mut weak_components, mut stack) = (vec![false; of_node.len()], Vec::new(), Vec::new());
        for component in &layout.components {
            let first = sizes.len() as Node;
            for root in finishing_order(arcs.outward, component.clone(), &mut is_met).into_iter().rev() {
                let (number, mut size) = (sizes.len() as Node, 0);
                stack.push(root);
                while let Some(node) = stack.pop() {
                    if of_node[node as usize] == Node::MAX {
                        of_node[node as usize] = number;
                        size += 1;
                        stack.extend(arcs.inward.neighbors(node).iter().filter(|&&v| of_node[v as usize] == Node::MAX));
                    }
                }
                sizes.extend((size > 0).then_some(size));
            }
            weak_components.push(first..sizes.len() as Node);
        }
        let upward = arcs.inward.entries().map(|ends| ends.map(|end| of_node[end as usize]));
        let upward: Vec<_> = upward.filter(|[child, parent]| child != parent).collect();
        Ok(Self { parents: Rows::directed(sizes.len(), &upward, context)?, of_node, sizes, weak_components })
    }

    /// The ordered pairs of nodes that reach each other.
    pub fn mutual_pairs(&self) -> f64 {
        self.sizes.iter().map(|&size| f64::from(size) * f64::from(size - 1)).sum()
    }
}

fn finishing_order(outward: &Rows, roots: Range<Node>, is_met: &mut [bool]) -> Vec<Node> {
    let (mut order, mut path) = (Vec::with_capacity(roots.len()), Vec::new());
    for root in roots {
        if !std::mem::replace(&mut is_met[root as usize], true) {
            path.push((root, outward.neighbors(root).iter()));
        }
        while let Some((node, untried)) = path.last_mut() {
            if let Some(&next) = untried.find(|&&next| !std::mem::replace(&mut is_met[next as usize], true)) {
                path.push((next, outward.neighbors(next).iter()));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}
