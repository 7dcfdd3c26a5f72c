//! Where answers come from, and the care taken over each query.

mod log;
mod program;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use foldhash::HashMap;

pub use program::Program;

use self::log::Log;
use super::Options;
use crate::base::text::counted;
use crate::graph::Node;
use crate::{Context, Error, Graph, Result, refuse};

/// The wait before the first retry. It doubles each time, up to `LONGEST_WAIT`.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// How often a wait looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(20);

/// A network that can be asked for one node's neighbours at a time.
pub trait Source {
    /// The neighbours of `node`, in any order. [`Error::Failed`] asks for a retry; other errors end the walk.
    fn neighbors(&mut self, node: &str, context: &Context) -> Result<Vec<String>>;

    /// Hears the answer that a log gave in its place, and may refuse it.
    fn replayed(&mut self, _node: &str, _answer: &[String]) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&str) -> Result<Vec<String>>> Source for F {
    fn neighbors(&mut self, node: &str, _: &Context) -> Result<Vec<String>> {
        self(node)
    }
}

/// A network in memory, which answers by its nodes' labels.
pub(super) struct InMemory<'a> {
    graph: &'a Graph,
    named: HashMap<String, Node>,
}

impl<'a> InMemory<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, named: HashMap::default() }
    }

    /// The node's label, with its number added if another node has taken that label.
    pub fn name(&mut self, node: Node) -> String {
        let mut name = self.graph.label(node).into_owned();
        while *self.named.entry(name.clone()).or_insert(node) != node {
            name = format!("{name} ({node})");
        }
        name
    }

    /// The answer about a node that has been named.
    fn answer(&mut self, node: &str) -> Vec<String> {
        self.graph.ties().neighbors(self.named[node]).iter().map(|&other| self.name(other)).collect()
    }
}

impl Source for InMemory<'_> {
    fn neighbors(&mut self, node: &str, _: &Context) -> Result<Vec<String>> {
        Ok(self.answer(node))
    }

    fn replayed(&mut self, node: &str, answer: &[String]) -> Result<()> {
        if BTreeSet::from_iter(&self.answer(node)) != BTreeSet::from_iter(answer) {
            refuse!("the log gives node {node:?} other neighbours than this network does; give `--log` a new file");
        }
        Ok(())
    }
}

/// A source behind the log, the rate limit and the retries.
pub(super) struct Careful<'a> {
    source: &'a mut dyn Source,
    log: Option<Log>,
    retries: usize,
    interval: Duration,
    ready: Instant,
    /// How many answers came from the log.
    pub replayed: usize,
}

impl<'a> Careful<'a> {
    pub fn new(source: &'a mut dyn Source, start: &str, options: &Options) -> Result<Self> {
        let log = options.log.as_deref().map(|path| Log::open(path, start)).transpose()?;
        let interval = options.rate.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(rate.recip()));
        Ok(Self { source, log, retries: options.retries, interval, ready: Instant::now(), replayed: 0 })
    }

    pub fn neighbors(&mut self, node: &str, context: &Context) -> Result<Vec<String>> {
        if let Some(answer) = self.log.as_mut().and_then(|log| log.take(node)) {
            self.source.replayed(node, &answer)?;
            self.replayed += 1;
            return Ok(answer);
        }
        let (mut tries, mut wait) = (0, FIRST_WAIT);
        loop {
            sleep_until(self.ready, context)?;
            self.ready = Instant::now() + self.interval;
            tries += 1;
            match self.source.neighbors(node, context) {
                Ok(answer) => {
                    self.log.iter_mut().try_for_each(|log| log.add(node, &answer))?;
                    return Ok(answer);
                }
                Err(Error::Failed(reason)) if tries > self.retries => {
                    let tries = counted(tries, "attempt");
                    return Err(Error::Failed(format!("no answer about node {node:?} after {tries}: {reason}")));
                }
                Err(Error::Failed(_)) => self.ready = self.ready.max(Instant::now() + wait),
                Err(other) => return Err(other),
            }
            wait = LONGEST_WAIT.min(2 * wait);
        }
    }
}

fn sleep_until(moment: Instant, context: &Context) -> Result<()> {
    while let Some(left) = moment.checked_duration_since(Instant::now()) {
        context.check()?;
        std::thread::sleep(left.min(TICK));
    }
    Ok(())
}
