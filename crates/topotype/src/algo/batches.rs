//! Grouping sources that lie near each other: their searches then meet each node at few distinct levels.

use std::ops::Range;

use crate::graph::{Adjacency, Node, Rows};

/// Sources to search from together.
pub(super) struct Batch {
    pub sources: Vec<Node>,
    /// The nodes of their components.
    pub scope: Range<Node>,
    /// Its share of the work of all batches.
    pub share: f64,
}

/// Every node of these ascending components, in batches of up to `lanes`. Small components share a batch.
pub(super) fn nearby(adjacency: &Adjacency, components: &[Range<Node>], lanes: usize) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    let mut balls = None;
    for scope in components.iter().cloned() {
        if scope.len() > lanes {
            balls.get_or_insert_with(|| Balls::new(adjacency)).cover(scope, lanes, &mut batches);
        } else if let Some(last) = batches.last_mut().filter(|last| (scope.end - last.scope.start) as usize <= lanes) {
            last.scope.end = scope.end;
            last.sources.extend(scope);
        } else {
            batches.push(Batch { sources: scope.clone().collect(), scope, share: 0.0 });
        }
    }
    shared_out(batches)
}

/// These sources in batches of up to `lanes`, as they come.
pub(super) fn scattered(rows: &Rows, sources: &[Node], lanes: usize) -> Vec<Batch> {
    let batch = |sources: &[Node]| Batch { sources: sources.to_vec(), scope: rows.nodes(), share: 0.0 };
    shared_out(sources.chunks(lanes).map(batch).collect())
}

fn shared_out(mut batches: Vec<Batch>) -> Vec<Batch> {
    let total: usize = batches.iter().map(|batch| batch.scope.len()).sum();
    batches.iter_mut().for_each(|batch| batch.share = batch.scope.len() as f64 / total as f64);
    batches
}

struct Balls<'a> {
    adjacency: &'a Adjacency,
    taken: Vec<bool>,
    met_by: Vec<u32>,
    queue: Vec<Node>,
}

impl<'a> Balls<'a> {
    fn new(adjacency: &'a Adjacency) -> Self {
        let nodes = adjacency.node_count();
        Self { adjacency, taken: vec![false; nodes], met_by: vec![0; nodes], queue: Vec::new() }
    }

    /// Covers a component with balls, each grown from the first node that none has taken.
    fn cover(&mut self, scope: Range<Node>, lanes: usize, batches: &mut Vec<Batch>) {
        let mut left = scope.len();
        for centre in scope.clone() {
            if !self.taken[centre as usize] {
                let sources = self.grow(centre, lanes.min(left));
                left -= sources.len();
                batches.push(Batch { sources, scope: scope.clone(), share: 0.0 });
            }
        }
    }

    fn grow(&mut self, centre: Node, size: usize) -> Vec<Node> {
        let (stamp, mut ball) = (centre + 1, Vec::with_capacity(size));
        self.queue.clear();
        let mut met = std::slice::from_ref(&centre);
        for next in 0.. {
            for &node in met {
                if std::mem::replace(&mut self.met_by[node as usize], stamp) == stamp {
                    continue;
                }
                self.queue.push(node);
                if !std::mem::replace(&mut self.taken[node as usize], true) {
                    ball.push(node);
                    if ball.len() == size {
                        return ball;
                    }
                }
            }
            met = self.adjacency.neighbors(self.queue[next]);
        }
        ball
    }
}
