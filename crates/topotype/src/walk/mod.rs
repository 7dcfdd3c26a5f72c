//! What kind of network is it, from a few queries for a node's neighbours?
//!
//! ```
//! use topotype::{Context, Topology, walk};
//!
//! let mut ring = |id: &str| {
//!     let node: usize = id.parse().unwrap();
//!     Ok([1, 2, 998, 999].map(|step| ((node + step) % 1000).to_string()).to_vec())
//! };
//! let found = walk::crawl(&mut ring, "0", &walk::Options::default(), &Context::default())?;
//! assert_eq!(found.closest, Topology::RingLattice);
//! # Ok::<(), topotype::Error>(())
//! ```

mod agent;
mod any_agent;
mod caveats;
mod crawl;
mod estimate;
pub(crate) mod evidence;
pub(crate) mod in_memory;
mod moments;
pub(crate) mod neural;
mod options;
pub(crate) mod paper;
mod paper_agent;
pub mod source;
#[cfg(test)]
mod tests;
mod verdict;
mod view;
mod walker;

pub use agent::Agent;
pub use crawl::crawl;
pub use estimate::{Estimate, Estimates};

pub use options::Options;
pub use verdict::{Probabilities, Query, Stop, Walk};

use self::source::InMemory;
use crate::base::random::stream;
use crate::graph::{Components, Needs, View};
use crate::{Context, Graph, Result, option, refuse};

/// Walks a network in memory as if it could only be asked, from `start` or a random node of the largest component.
pub fn walk(graph: &Graph, start: Option<&str>, options: &Options, context: &Context) -> Result<Walk> {
    let view = View::new(graph, Needs::EDGES)?;
    let (adjacency, components) = (graph.adjacency(), Components::of(graph.adjacency()));
    let start = match start {
        _ if graph.node_count() == 0 => refuse!("a network with no nodes cannot be walked"),
        None => paper::start(&components, &mut stream(options.seed, 1)),
        Some(id) => match adjacency.nodes().find(|&node| graph.label(node) == id) {
            Some(node) => node,
            None => refuse!("there is no node {id:?}; give {} an id such as {:?}", option("start"), graph.label(0)),
        },
    };
    let mut options = options.clone();
    if options.agent == Agent::Paper {
        options.nodes.get_or_insert(graph.node_count());
        options.mean_degree.get_or_insert(adjacency.entry_count() as f64 / graph.node_count() as f64);
    }
    let mut source = InMemory::new(view.graph());
    let id = source.name(start);
    let mut walk = Walk { graph: view.summary(), ..crawl(&mut source, &id, &options, context)? };
    walk.caveats.extend(caveats::of_graph(graph, &components, start));
    Ok(walk)
}
