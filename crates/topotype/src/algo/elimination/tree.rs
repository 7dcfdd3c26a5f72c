//! The links that elimination leaves, and the tree that they form.

use std::ops::Range;

use crate::graph::{Adjacency, Node, places};

/// A node's links lead up, to those that outlast it. The first of them to go is its parent, and all are ancestors.
///
/// Nodes are numbered in preorder, so each branch is a run of nodes that lie near each other.
pub(in crate::algo) struct Tree {
    /// Each node's number in the graph.
    pub originals: Vec<Node>,
    pub depths: Vec<u32>,
    /// Where each node's links start, the highest first.
    starts: Vec<u32>,
    /// Each link's upper end.
    pub uppers: Vec<Node>,
    /// The depth of that end.
    pub upper_depths: Vec<u32>,
    /// The links that lead to each node: their lower end, and their place among its links.
    arrivals: Vec<[u32; 2]>,
    arrival_starts: Vec<u32>,
}

impl Tree {
    /// The tree of the connected nodes from `first` on, which go in this `order`, and the number of each in it.
    pub fn new(adjacency: &Adjacency, first: Node, order: &[Node]) -> (Self, Vec<Node>) {
        let nodes = order.len();
        let (numbers, parents) = in_preorder(order, &parents(adjacency, first, order));
        let originals: Vec<Node> = places(&numbers, nodes).into_iter().map(|node| first + node).collect();
        let (mut depths, mut counts, mut met_by) = (vec![0; nodes], vec![0; nodes], vec![Node::MAX; nodes]);
        let (mut arrivals, mut arrival_starts) = (Vec::with_capacity(4 * nodes), vec![0]);
        for upper in 0..nodes as Node {
            depths[upper as usize] = depths[parents[upper as usize] as usize] + u32::from(upper > 0);
            // A node hands its links on to its parent.
            for &neighbor in adjacency.neighbors(originals[upper as usize]) {
                let mut lower = numbers[(neighbor - first) as usize];
                while lower > upper && std::mem::replace(&mut met_by[lower as usize], upper) != upper {
                    arrivals.push([lower, counts[lower as usize]]);
                    counts[lower as usize] += 1;
                    lower = parents[lower as usize];
                }
            }
            arrival_starts.push(arrivals.len() as u32);
        }
        let mut starts = vec![0; nodes + 1];
        (0..nodes).for_each(|node| starts[node + 1] = starts[node] + counts[node]);
        let mut uppers = vec![0; arrivals.len()];
        for (upper, &[start, end]) in (0..).zip(arrival_starts.array_windows()) {
            let arriving = &arrivals[start as usize..end as usize];
            arriving.iter().for_each(|&[lower, place]| uppers[(starts[lower as usize] + place) as usize] = upper);
        }
        let upper_depths = uppers.iter().map(|&upper| depths[upper as usize]).collect();
        (Self { originals, depths, starts, uppers, upper_depths, arrivals, arrival_starts }, numbers)
    }

    #[inline(always)]
    pub fn links(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.links(node).last().map(|link| self.uppers[link] as usize)
    }

    /// Enters each of a node's links in `link_to`, under its upper end.
    pub fn index_links(&self, node: usize, link_to: &mut [u32]) {
        self.links(node).for_each(|link| link_to[self.uppers[link] as usize] = link as u32);
    }

    /// Each lower node that links to this one, with that link and its links that lead higher still.
    ///
    /// The first link and any one of the others make a way through the lower node, for one of this node's links.
    pub fn forks(&self, node: usize) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        let arriving = &self.arrivals[self.arrival_starts[node] as usize..self.arrival_starts[node + 1] as usize];
        arriving.iter().map(|&[lower, place]| {
            let start = self.starts[lower as usize] as usize;
            (lower as usize, start + place as usize, start..start + place as usize)
        })
    }
}

/// Each node's parent, with all nodes known by their place in the order (Liu's algorithm).
fn parents(adjacency: &Adjacency, first: Node, order: &[Node]) -> Vec<Node> {
    let (place, mut parents) = (places(order, order.len()), Vec::from_iter(0..order.len() as Node));
    let mut tops = parents.clone();
    for (own, &node) in (0..).zip(order) {
        for &neighbor in adjacency.neighbors(first + node) {
            let mut earlier = place[(neighbor - first) as usize];
            while earlier < own {
                let top = std::mem::replace(&mut tops[earlier as usize], own);
                if top == earlier {
                    parents[earlier as usize] = own;
                    break;
                }
                earlier = top;
            }
        }
    }
    parents
}

/// Each node's number in preorder, and the parent of each number. The root is its own.
fn in_preorder(order: &[Node], parents: &[Node]) -> (Vec<Node>, Vec<Node>) {
    let (nodes, root) = (order.len(), order.len() - 1);
    let mut sizes = vec![1; nodes];
    (0..root).for_each(|place| sizes[parents[place] as usize] += sizes[place]);
    let (mut numbers, mut numbered_parents, mut next) = (vec![0; nodes], vec![0; nodes], vec![1; nodes]);
    for place in (0..root).rev() {
        let parent = parents[place] as usize;
        let number = next[parent];
        (next[parent], next[place]) = (number + sizes[place], number + 1);
        numbers[order[place] as usize] = number;
        numbered_parents[number as usize] = numbers[order[parent] as usize];
    }
    (numbers, numbered_parents)
}
