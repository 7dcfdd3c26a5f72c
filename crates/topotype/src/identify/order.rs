//! An order of the nodes that depends on the edges alone.
//!
//! Each node gets a hash of its surroundings (Weisfeiler and Leman's refinement), and a breadth-first search takes
//! nodes in the order of their hashes. Relabelled copies of a network then become the same graph, and neighbours get
//! nearby numbers, which speeds up all that follows. Only nodes whose surroundings look alike keep their given order.

use crate::base::random::mix;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Refinement goes on for about this many steps, within these many rounds.
const STEPS: usize = 1 << 19;
const ROUNDS: [usize; 2] = [4, 16];
const NODES_PER_TASK: usize = 1 << 12;
/// Within runs of this many, nodes go by degree up to this one, so that loops over their lists end predictably.
const SORTED_RUN: usize = 256;
const LONG_LIST: usize = 32;

/// The nodes that are `kept`, which must include all that have edges. Nodes with different `marks` never look alike.
pub fn structural_order(
    adjacency: &Adjacency,
    kept: impl Fn(Node) -> bool,
    marks: Option<&[bool]>,
    context: &Context,
) -> Result<Vec<Node>> {
    let context = &context.sized_for(ROUNDS[0] * adjacency.entry_count());
    let hashes = surroundings(adjacency, marks, context)?;
    // Plain numbers sort fastest, so a node goes with the top of its hash.
    let key = |&node: &Node| hashes[node as usize] >> 32 << 32 | u64::from(node);
    let mut children = Vec::new();
    let (mut order, mut placed) = (Vec::with_capacity(adjacency.node_count()), vec![false; adjacency.node_count()]);
    let mut search = |root: Node, placed: &mut [bool]| {
        let mut next = order.len();
        order.extend(claim(placed, root));
        while let Some(&node) = order.get(next).filter(|_| order.len() < placed.len()) {
            children.extend(
                adjacency.neighbors(node).iter().filter_map(|&other| claim(placed, other)).map(|child| key(&child)),
            );
            children.sort_unstable();
            order.extend(children.drain(..).map(|key| key as Node));
            next += 1;
        }
    };
    // The first search mostly leaves few roots to sort.
    let mut roots: Vec<Node> = adjacency.nodes().filter(|&node| kept(node)).collect();
    roots.iter().copied().min_by_key(key).into_iter().for_each(|root| search(root, &mut placed));
    roots.retain(|&root| !placed[root as usize]);
    roots.sort_unstable_by_key(key);
    roots.into_iter().for_each(|root| search(root, &mut placed));
    context.map(order.chunks_mut(NODES_PER_TASK), |nodes| {
        nodes.chunks_mut(SORTED_RUN).for_each(|run| sort_by_degree(run, adjacency));
        Ok(())
    })?;
    Ok(order)
}

/// A stable sort, by counting.
fn sort_by_degree(run: &mut [Node], adjacency: &Adjacency) {
    let class = |node: Node| adjacency.degree(node).min(LONG_LIST);
    let mut starts = [0; LONG_LIST + 2];
    run.iter().for_each(|&node| starts[class(node) + 1] += 1);
    (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
    let unsorted = run.to_vec();
    for node in unsorted {
        run[starts[class(node)]] = node;
        starts[class(node)] += 1;
    }
}

/// A hash of each node's surroundings.
fn surroundings(adjacency: &Adjacency, marks: Option<&[bool]>, context: &Context) -> Result<Vec<u64>> {
    let mark = |node: Node| u64::from(marks.is_some_and(|marks| marks[node as usize]));
    let mut hashes: Vec<u64> =
        adjacency.nodes().map(|node| mix(2 * adjacency.degree(node) as u64 + mark(node))).collect();
    let mut refined = vec![0; hashes.len()];
    for _ in 0..(STEPS / adjacency.entry_count().max(1)).clamp(ROUNDS[0], ROUNDS[1]) {
        context.map(refined.chunks_mut(NODES_PER_TASK).enumerate(), |(task, refined)| {
            for (hash, node) in refined.iter_mut().zip((task * NODES_PER_TASK) as Node..) {
                let around =
                    adjacency.neighbors(node).iter().fold(0u64, |sum, &v| sum.wrapping_add(hashes[v as usize]));
                *hash = mix(around ^ mix(hashes[node as usize]));
            }
            Ok(())
        })?;
        std::mem::swap(&mut hashes, &mut refined);
    }
    Ok(hashes)
}

fn claim(placed: &mut [bool], node: Node) -> Option<Node> {
    (!std::mem::replace(&mut placed[node as usize], true)).then_some(node)
}
