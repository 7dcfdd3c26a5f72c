//! The `two-mode-random` null: uniform over the networks with the same two modes and as many edges.

use super::{NEEDS, check_undirected, sides};
use crate::graph::Needs;
use crate::null::{NullModel, Pairs, SameSize, Sampler, Tuning};
use crate::{Context, Graph, Result};

pub struct RandomPairs;

impl NullModel for RandomPairs {
    fn description(&self) -> String {
        "networks with as many edges, placed at random between the two modes".to_owned()
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        check_undirected(graph)
    }

    fn prepare(&self, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Sampler> {
        SameSize { pairs: &Pairs::TwoMode(sides(graph).to_vec()) }.prepare(graph, tuning, context)
    }
}
