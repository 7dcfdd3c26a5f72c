//! Grouping sources that lie near each other: their searches then meet each node at few distinct levels.

use std::ops::Range;

use super::layout::Steps;
use super::tasks::interleaved;
use crate::graph::{Node, Rows};

/// A ball that fills up within a list longer than this leaves its place there for the next.
const LONG_LIST: usize = 2048;

/// Sources to search from together.
pub(super) struct Batch {
    pub sources: Vec<Node>,
    /// The nodes of their components.
    pub scope: Range<Node>,
    /// Its share of the work of all batches.
    pub share: f64,
}

/// The sources in these ascending components, in batches of up to `lanes`. Small components share a batch.
pub(super) fn nearby(steps: Steps<'_>, components: &[Range<Node>], is_source: &[bool], lanes: usize) -> Vec<Batch> {
    let mut batches: Vec<Batch> = Vec::new();
    let mut balls = None;
    for scope in components.iter().cloned() {
        let sources = scope.clone().filter(|&node| is_source[node as usize]);
        let count = sources.clone().count();
        let has_room =
            |last: &&mut Batch| last.sources.len() + count <= lanes && (last.scope.start..scope.end).len() <= 4 * lanes;
        if count > lanes {
            balls.get_or_insert_with(|| Balls::new(steps, is_source)).cover(scope, count, lanes, &mut batches);
        } else if let Some(last) = batches.last_mut().filter(has_room) {
            last.scope.end = scope.end;
            last.sources.extend(sources);
        } else if count > 0 {
            batches.push(Batch { sources: sources.collect(), scope, share: 0.0 });
        }
    }
    interleaved(shared_out(steps.outward, batches))
}

/// These sources in batches of up to `lanes`, as they come.
pub(super) fn scattered(rows: &Rows, sources: &[Node], lanes: usize) -> Vec<Batch> {
    let batch = |sources: &[Node]| Batch { sources: sources.to_vec(), scope: rows.nodes(), share: 0.0 };
    shared_out(rows, sources.chunks(lanes).map(batch).collect())
}

fn shared_out(rows: &Rows, mut batches: Vec<Batch>) -> Vec<Batch> {
    let work = |batch: &Batch| (batch.scope.len() + rows.spans(&batch.scope).len()) as f64;
    let total: f64 = batches.iter().map(work).sum();
    batches.iter_mut().for_each(|batch| batch.share = work(batch) / total);
    batches
}

struct Balls<'a> {
    /// The lists that a ball grows along.
    lists: Vec<&'a Rows>,
    is_free: Vec<bool>,
    met_by: Vec<u32>,
    /// For each node, how much of each of its lists is known to be taken.
    skipped: Vec<[u32; 2]>,
    queue: Vec<Node>,
}

impl<'a> Balls<'a> {
    fn new(steps: Steps<'a>, is_source: &[bool]) -> Self {
        let lists = if steps.is_symmetric() { vec![steps.outward] } else { vec![steps.outward, steps.inward] };
        let (met_by, skipped) = (vec![0; is_source.len()], vec![[0; 2]; is_source.len()]);
        Self { lists, is_free: is_source.to_vec(), met_by, skipped, queue: Vec::new() }
    }

    /// Covers the sources that are `left` in a component with balls, each grown from the first that none has taken.
    fn cover(&mut self, scope: Range<Node>, mut left: usize, lanes: usize, batches: &mut Vec<Batch>) {
        for centre in scope.clone() {
            if self.is_free[centre as usize] {
                let sources = self.grow(centre, lanes.min(left));
                left -= sources.len();
                batches.push(Batch { sources, scope: scope.clone(), share: 0.0 });
            }
        }
    }

    fn grow(&mut self, centre: Node, size: usize) -> Vec<Node> {
        let (stamp, mut ball, mut next) = (centre + 1, Vec::with_capacity(size), 0);
        (self.met_by[centre as usize], self.is_free[centre as usize]) = (stamp, false);
        ball.push(centre);
        self.queue.clone_from(&ball);
        while let Some(&from) = self.queue.get(next) {
            next += 1;
            for (rows, skipped) in self.lists.iter().zip(&mut self.skipped[from as usize]) {
                let list = rows.neighbors(from);
                for place in *skipped as usize..list.len() {
                    if ball.len() == size {
                        *skipped = if list.len() > LONG_LIST { place as u32 } else { 0 };
                        return ball;
                    }
                    let node = list[place];
                    if std::mem::replace(&mut self.met_by[node as usize], stamp) != stamp {
                        self.queue.push(node);
                        ball.extend(std::mem::take(&mut self.is_free[node as usize]).then_some(node));
                    }
                }
            }
        }
        ball
    }
}
