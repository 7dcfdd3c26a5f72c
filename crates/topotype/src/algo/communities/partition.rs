//! A division of the nodes into communities, and its modularity.

/// A partition of the nodes into communities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Partition {
    /// Each node's community. Communities are numbered from 0 in the order of their first nodes.
    pub of_node: Vec<u32>,
    /// How many communities there are. An isolated node is one.
    pub count: usize,
    /// Newman and Girvan's Q, or Barber's from a two-mode search; 0 without edges.
    pub modularity: f64,
    /// The probability that two random ends of edges lie in one community.
    pub concentration: f64,
}

impl Partition {
    /// How many nodes each community has.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.of_node.iter().for_each(|&community| sizes[community as usize] += 1);
        sizes
    }
}

/// Numbers the communities from 0 in the order of their first nodes, and counts them.
pub(super) fn renumber(of_node: &mut [u32]) -> usize {
    let (mut numbers, mut count) = (vec![u32::MAX; of_node.len()], 0);
    for community in of_node {
        let number = &mut numbers[*community as usize];
        if *number == u32::MAX {
            *number = count;
            count += 1;
        }
        *community = *number;
    }
    count as usize
}
