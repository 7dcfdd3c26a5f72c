//! A crawl: ask, take in the answer, judge, until there is a reason to stop.

use super::any_agent::AnyAgent;
use super::source::{Careful, Source};
use super::view::{Numbering, View};
use super::{Estimates, Options, Probabilities, Query, Stop, Walk, caveats};
use crate::base::topology::PerType;
use crate::graph::MAX_NODES;
use crate::identify::{self, identify_edges};
use crate::{Context, Error, Graph, Result, Topology};

/// Beyond this probability of a ring or a plane, the estimates assume that the walk stayed near its start. Set by hand;
/// `benches/walks_real.py` measures how often their intervals cover.
const LONG_AND_THIN: f64 = 0.2;

/// Crawls a source from the node `start`. No node is asked about again once it has an answer.
///
/// If the source fails or the job is cancelled after the first answer, the result holds the verdict so far: see [`Walk::error`].
pub fn crawl(source: &mut dyn Source, start: &str, options: &Options, context: &Context) -> Result<Walk> {
    options.check()?;
    let mut crawl = Crawl {
        options,
        among: options.candidates()?,
        walker: AnyAgent::new(options, context)?,
        source: Careful::new(source, start, options)?,
        numbering: Numbering::new(start.to_owned(), options.seed),
        view: View::new(),
        beliefs: PerType::default(),
        history: Vec::new(),
    };
    let (stopped, failure) = match crawl.run(context) {
        Ok(stopped) => (stopped, None),
        Err(Error::Cancelled) if !crawl.history.is_empty() => (Stop::Interrupted, None),
        Err(error @ (Error::Failed(_) | Error::Io { .. })) if !crawl.history.is_empty() => {
            (Stop::Failed, Some(error.to_string()))
        }
        Err(error) => return Err(error),
    };
    let uncancelled = Context::new(Some(context.threads()));
    let context = if stopped == Stop::Interrupted { &uncancelled } else { context };
    crawl.source.finish(context)?;
    crawl.conclude(stopped, failure, context)
}

struct Crawl<'a> {
    options: &'a Options,
    among: Vec<Topology>,
    walker: AnyAgent,
    source: Careful<'a>,
    numbering: Numbering<String>,
    view: View,
    /// What the agent believes of all types after the last answer.
    beliefs: PerType,
    history: Vec<Query>,
}

impl Crawl<'_> {
    fn run(&mut self, context: &Context) -> Result<Stop> {
        let stage = context.stage("queries", self.options.budget.min(MAX_NODES));
        for _ in 0..self.options.budget {
            context.check()?;
            let (_, probability) = self.ask(context)?.closest();
            stage.advance(1);
            if self.view.is_complete() {
                return Ok(Stop::Exhausted);
            }
            if self.options.confidence.is_some_and(|enough| probability >= enough) {
                return Ok(Stop::Confidence);
            }
        }
        Ok(Stop::Budget)
    }

    /// Makes one query, and returns the verdict after it.
    fn ask(&mut self, context: &Context) -> Result<Probabilities> {
        let number = self.walker.choose(&self.view, context)?;
        let node = self.numbering.ids()[number as usize].clone();
        let answer = self.source.neighbors(&node, context)?;
        self.view.record(number, self.numbering.number(&answer));
        self.beliefs = self.walker.observe(&self.view, number);
        let probabilities = Probabilities::among(&self.beliefs, &self.among);
        self.history.push(Query {
            node,
            number,
            degree: self.view.degree(number),
            probabilities: probabilities.clone(),
        });
        Ok(probabilities)
    }

    fn conclude(self, stopped: Stop, failure: Option<String>, context: &Context) -> Result<Walk> {
        let Self { options, view, beliefs, mut history, .. } = self;
        let seen = Graph::from(view.adjacency(context)?).with_labels(self.numbering.ids().iter().collect())?;
        let (estimates, beliefs) = match &self.walker {
            AnyAgent::Paper(_) => (None, beliefs),
            AnyAgent::Ours(_) if view.is_complete() => {
                (Some(Estimates::exact(seen.adjacency(), context)?), of_whole(&seen, options.seed, context)?)
            }
            AnyAgent::Ours(walker) => (Some(Estimates::of(&view, walker.path(), !is_long_and_thin(&beliefs))), beliefs),
        };
        let probabilities = Probabilities::among(&beliefs, &self.among);
        history.last_mut().expect("a first answer").probabilities = probabilities.clone();
        let mut walk = Walk {
            graph: seen.summary(),
            closest: probabilities.closest().0,
            probabilities,
            estimates,
            caveats: Vec::new(),
            stopped,
            failure,
            queries: history.len(),
            replayed: self.source.replayed,
            agent: options.agent,
            budget: options.budget,
            confidence: options.confidence,
            seed: options.seed,
            seen,
            history,
        };
        walk.caveats = caveats::of_walk(&walk, &view, &beliefs);
        walk.caveats.extend(caveats::of_strays(self.source.strays));
        Ok(walk)
    }
}

/// What `identify` makes of a component that was seen whole. A lone node favours no type.
fn of_whole(component: &Graph, seed: u64, context: &Context) -> Result<PerType> {
    if component.edge_count() == 0 {
        return Ok(Topology::ALL.map(|_| 1.0));
    }
    let verdict = identify_edges(
        component,
        &identify::Options { seed, ..identify::Options::default() },
        identify::ALL_RUNS,
        context,
    )?;
    Ok(Topology::ALL.map(|topology| verdict.probabilities[&topology]))
}

/// Whether the network may be one in which a walk stays near its start.
fn is_long_and_thin(beliefs: &PerType) -> bool {
    beliefs[Topology::RingLattice as usize] + beliefs[Topology::Spatial as usize] > LONG_AND_THIN
}
