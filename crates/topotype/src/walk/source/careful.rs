//! A source behind the log, the rate limit, the retries and the watch for stray lines.

use std::time::{Duration, Instant};

use super::ledger::{Ledger, before_stray};
use super::log::Log;
use super::{Source, Step, TICK};
use crate::base::text::counted;
use crate::walk::Options;
use crate::{Context, Error, Result, message};

/// The wait before the first retry. It doubles each time, up to `LONGEST_WAIT`.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(in crate::walk) struct Careful<'a> {
    source: &'a mut dyn Source,
    log: Option<Log>,
    ledger: Ledger,
    retries: usize,
    interval: Duration,
    ready: Instant,
    /// How many answers were handed on and then found to be another node's.
    displaced: usize,
    /// How many answers came from the log.
    pub replayed: usize,
    /// How often the source gave an answer too many.
    pub strays: usize,
}

impl<'a> Careful<'a> {
    pub fn new(source: &'a mut dyn Source, start: &str, options: &Options) -> Result<Self> {
        Ok(Self {
            source,
            log: options.log.as_deref().map(|path| Log::open(path, start)).transpose()?,
            ledger: Ledger::default(),
            retries: options.retries,
            interval: options.rate.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(rate.recip())),
            ready: Instant::now(),
            displaced: 0,
            replayed: 0,
            strays: 0,
        })
    }

    pub fn neighbors(&mut self, node: &str, context: &Context) -> Result<Vec<String>> {
        if let Some(answer) = self.log.as_mut().and_then(|log| log.take(node)) {
            self.source.replayed(node, &answer)?;
            self.replayed += 1;
            return Ok(answer);
        }
        let (mut tries, mut wait) = (0, FIRST_WAIT);
        loop {
            tries += 1;
            match self.attempt(node, context) {
                Ok(answer) => {
                    self.log.iter_mut().try_for_each(|log| log.add(node, &answer))?;
                    return Ok(answer);
                }
                Err(Error::Failed(reason)) if tries > self.retries || self.displaced > 0 => {
                    let tries = counted(tries, "attempt");
                    return Err(Error::Failed(message!("no answer about node {node:?} after {tries}: {reason}")));
                }
                Err(Error::Failed(_)) => self.ready = self.ready.max(Instant::now() + wait),
                Err(other) => return Err(other),
            }
            wait = LONGEST_WAIT.min(2 * wait);
        }
    }

    /// Fails if any answer that was handed on belongs to another node, since no verdict can then stand.
    pub fn finish(&mut self, context: &Context) -> Result<()> {
        if self.source.step() == Step::Assumed {
            self.source.confirm();
            self.review(context)?;
        }
        if self.displaced == 0 {
            return Ok(());
        }
        let (answers, log) = (counted(self.displaced, "answer"), self.log.as_ref());
        Err(Error::Failed(message!(
            "the program printed a line too many, so the last {answers} may belong to other nodes, and there is no \
             verdict; make it print one line for each query{}",
            log.map_or("", |_| ". The log keeps only the answers before, so the same command resumes from there")
        )))
    }

    fn attempt(&mut self, node: &str, context: &Context) -> Result<Vec<String>> {
        let answer = self.ask(node, context);
        let was_assumed = self.source.step() == Step::Assumed;
        if was_assumed && answer.as_ref().is_ok_and(|answer| self.ledger.is_suspect(node, answer)) {
            self.source.confirm();
        }
        let step = self.source.step();
        if let Ok(answer) = &answer
            && was_assumed
            && step != Step::Lost
        {
            self.ledger.add(node, answer);
        }
        self.review(context)?;
        match answer {
            Ok(_) if step == Step::Lost => Err(Error::Failed("the program printed a line too many".into())),
            answer => answer,
        }
    }

    fn ask(&mut self, node: &str, context: &Context) -> Result<Vec<String>> {
        while let Some(left) = self.ready.checked_duration_since(Instant::now()) {
            context.check()?;
            std::thread::sleep(left.min(TICK));
        }
        self.ready = Instant::now() + self.interval;
        self.source.neighbors(node, context)
    }

    /// Settles the unconfirmed answers, if the source now knows whether it kept in step.
    fn review(&mut self, context: &Context) -> Result<()> {
        let step = self.source.step();
        if step == Step::Assumed {
            return Ok(());
        }
        let answers = std::mem::take(&mut self.ledger.unconfirmed);
        if step == Step::Lost {
            let sound = before_stray(&answers, |node| {
                let again = self.ask(node, context);
                self.source.confirm();
                again.ok()
            });
            self.strays += 1;
            self.displaced += answers.len() - sound;
            self.log.iter_mut().try_for_each(|log| log.retract(answers.len() - sound))?;
        }
        Ok(())
    }
}
