//! The one handle that carries threads, progress and cancellation.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fearless_simd::Level;

use super::error::{Error, Result};
use super::pool::Pool;
use super::{lock, simd};
use crate::Message;

/// A front end's view of a running job. Any thread may call it, often: keep each method cheap.
pub trait Observer: Send + Sync {
    /// A stage of `total` steps begins. `hint` is advice for when it will be slow.
    fn begin(&self, _label: &str, _total: u64, _hint: Option<&str>) {}
    /// The current stage has done `done` of its steps.
    fn advance(&self, _done: u64) {}
    /// The current stage is over.
    fn end(&self) {}
    /// Whether the job should stop.
    fn interrupted(&self) -> bool {
        false
    }
}

#[derive(Default)]
struct Job {
    observer: Option<Box<dyn Observer>>,
    cancelled: AtomicBool,
    in_stage: AtomicBool,
}

/// How a job runs. No setting here changes its result.
#[derive(Clone)]
pub struct Context {
    threads: usize,
    simd: Level,
    job: Arc<Job>,
}

impl Default for Context {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Context {
    /// The most threads that a job uses, whatever it is asked for.
    pub const MAX_THREADS: usize = 1024;

    /// A context with this many threads; one for each core if `None` or 0.
    pub fn new(threads: Option<usize>) -> Self {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        let threads = threads.filter(|&count| count > 0).unwrap_or_else(cores).min(Self::MAX_THREADS);
        Self { threads, simd: simd::chosen(), job: Arc::default() }
    }

    /// Reports progress to `observer`, and stops when it says so.
    pub fn observed_by(self, observer: impl Observer + 'static) -> Self {
        Self { job: Arc::new(Job { observer: Some(Box::new(observer)), ..Job::default() }), ..self }
    }

    /// Runs kernels on this instruction set.
    pub fn with_simd(self, simd: Level) -> Self {
        Self { simd, ..self }
    }

    /// The same job on one thread, for work too small to share.
    pub fn serial(&self) -> Self {
        self.at_most(1)
    }

    /// The same job on no more than this many threads.
    pub fn at_most(&self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, self.threads), ..self.clone() }
    }

    /// [`serial`](Self::serial) if the work is under about 50 µs' worth of `steps`, each a few instructions.
    pub fn sized_for(&self, steps: usize) -> Self {
        if steps < 100_000 { self.serial() } else { self.clone() }
    }

    /// How many threads the job may use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The instruction set for `fearless_simd::dispatch!`.
    pub fn simd(&self) -> Level {
        self.simd
    }

    /// Stops the job at its next check.
    pub fn cancel(&self) {
        self.job.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job is cancelled. The parallel methods check before each item; other long loops call this.
    pub fn check(&self) -> Result<()> {
        if self.job.observer.as_ref().is_some_and(|observer| observer.interrupted()) {
            self.cancel();
        }
        if self.job.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// [`check`](Self::check)s at one in `every` of a loop's steps.
    #[inline]
    pub(crate) fn check_now_and_then(&self, step: usize, every: usize) -> Result<()> {
        if step % every == every / 2 { self.check() } else { Ok(()) }
    }

    /// Begins a stage of `total` steps. Only the outermost stage is shown, so any function may begin one.
    pub fn stage(&self, label: &str, total: usize) -> Stage<'_> {
        self.stage_with_hint(label, total, None)
    }

    /// A [`stage`](Self::stage) with advice to show if it turns out slow.
    pub fn stage_with_hint(&self, label: &str, total: usize, hint: Option<Message>) -> Stage<'_> {
        let observer = self.job.observer.as_deref().filter(|_| !self.job.in_stage.swap(true, Ordering::AcqRel));
        if let Some(observer) = observer {
            observer.begin(label, total as u64, hint.map(|hint| hint.to_string()).as_deref());
        }
        Stage { job: &self.job, observer, done: AtomicU64::new(0) }
    }

    /// Works on the items in parallel, and returns the results in order. Calls may nest.
    pub fn map<I, T: Send>(&self, items: I, work: impl Fn(I::Item) -> Result<T> + Sync) -> Result<Vec<T>>
    where
        I: IntoIterator<IntoIter: Send>,
    {
        self.map_with(items, || (), |(), item| work(item))
    }

    /// Does two pieces of work in parallel.
    pub(crate) fn both<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> Result<A> + Send,
        second: impl FnOnce() -> Result<B> + Send,
    ) -> Result<(A, B)> {
        let (mut a, mut b) = (None, None);
        let pieces: [Box<dyn FnOnce() -> Result<()> + Send>; 2] =
            [Box::new(|| first().map(|done| a = Some(done))), Box::new(|| second().map(|done| b = Some(done)))];
        self.map(pieces, |piece| piece())?;
        Ok(a.zip(b).expect("both have run"))
    }

    /// Like [`map`](Self::map), with scratch space that each thread makes once and reuses.
    pub fn map_with<I, S, T: Send>(
        &self,
        items: I,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I::Item) -> Result<T> + Sync,
    ) -> Result<Vec<T>>
    where
        I: IntoIterator<IntoIter: Send>,
    {
        let mut results = Vec::new();
        self.fold_with(items, scratch, work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Works on the items in parallel, and hands each result to `merge` in the items' order.
    ///
    /// Floating-point sums made in `merge` are thus the same on any number of threads, as is the first error.
    pub fn fold<I, T: Send>(
        &self,
        items: I,
        work: impl Fn(I::Item) -> Result<T> + Sync,
        merge: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()>
    where
        I: IntoIterator<IntoIter: Send>,
    {
        self.fold_with(items, || (), |(), item| work(item), merge)
    }

    /// Like [`fold`](Self::fold), with scratch space that each thread makes once and reuses.
    pub fn fold_with<I, S, T: Send>(
        &self,
        items: I,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I::Item) -> Result<T> + Sync,
        mut merge: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()>
    where
        I: IntoIterator<IntoIter: Send>,
    {
        let items = items.into_iter();
        let helpers = items.size_hint().1.unwrap_or(usize::MAX).min(self.threads).saturating_sub(1);
        let (items, failed) = (Mutex::new(items.enumerate()), AtomicBool::new(false));
        let queue = Mutex::new(InOrder { next: 0, early: VecDeque::new(), outcome: Ok(()), merge: &mut merge });
        self.share(helpers, &|| {
            let mut space = None;
            while !failed.load(Ordering::Relaxed) {
                let Some((index, item)) = lock(&items).next() else { break };
                let result = self.check().and_then(|()| work(space.get_or_insert_with(&scratch), item));
                if result.is_err() | !lock(&queue).accept(index, result) {
                    failed.store(true, Ordering::Relaxed);
                }
            }
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }

    fn share(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        match (helpers > 0).then(|| Pool::shared(self.threads - 1)).flatten() {
            // Python hears Ctrl-C only on the calling thread, so that keeps checking while it waits.
            Some(pool) => pool.run(helpers, work, || drop(self.check())),
            None => work(),
        }
    }
}

struct InOrder<'a, T> {
    next: usize,
    /// A place for each result from `next` on.
    early: VecDeque<Option<Result<T>>>,
    outcome: Result<()>,
    merge: &'a mut (dyn FnMut(T) -> Result<()> + Send),
}

impl<T> InOrder<'_, T> {
    /// Merges all that is now due, and says whether to go on.
    fn accept(&mut self, index: usize, result: Result<T>) -> bool {
        while self.early.len() <= index - self.next {
            self.early.push_back(None);
        }
        self.early[index - self.next] = Some(result);
        while self.outcome.is_ok()
            && let Some(result) = self.early.front_mut().and_then(Option::take)
        {
            self.outcome = result.and_then(&mut *self.merge);
            self.early.pop_front();
            self.next += 1;
        }
        self.outcome.is_ok()
    }
}

/// A part of a job whose progress is shown until it is dropped.
pub struct Stage<'a> {
    job: &'a Job,
    observer: Option<&'a dyn Observer>,
    done: AtomicU64,
}

impl Stage<'_> {
    /// Counts `steps` more as done.
    pub fn advance(&self, steps: usize) {
        if let Some(observer) = self.observer {
            observer.advance(self.done.fetch_add(steps as u64, Ordering::Relaxed) + steps as u64);
        }
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        if let Some(observer) = self.observer {
            observer.end();
            self.job.in_stage.store(false, Ordering::Release);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_maps_keep_their_order() {
        let context = Context::new(Some(4));
        let rows = context.map(0..50usize, |row| context.map(0..row, |column| Ok(row * column))).unwrap();
        assert_eq!(rows, (0..50).map(|row| (0..row).map(|c| row * c).collect::<Vec<_>>()).collect::<Vec<_>>());
    }

    #[test]
    fn a_caller_that_only_waits_lends_its_place_to_nested_work() {
        // No other test asks for so many threads, so the pool is this one's alone.
        let (context, all_began) = (Context::new(Some(11)), std::sync::Barrier::new(11));
        let (caller, threads) = (std::thread::current().id(), Mutex::new(std::collections::HashSet::new()));
        let note_thread = |_| {
            lock(&threads).insert(std::thread::current().id());
            std::thread::sleep(std::time::Duration::from_millis(1));
            Ok(())
        };
        let work = |_| {
            all_began.wait();
            // Every worker is busy until the spare has been seen.
            for _ in (0..10_000).take_while(|_| std::thread::current().id() != caller && lock(&threads).len() < 11) {
                context.map(0..2, note_thread)?;
            }
            Ok(())
        };
        context.map(0..11, work).unwrap();
        assert!(lock(&threads).len() == 11 && !lock(&threads).contains(&caller));
    }

    #[test]
    fn the_earliest_error_wins() {
        let fail = |item: usize| if item >= 7 { Err(Error::Input(item.to_string().into())) } else { Ok(item) };
        assert_eq!(Context::new(Some(4)).map(0..1000, fail).unwrap_err().to_string(), "7");
    }

    #[test]
    fn cancelling_stops_an_endless_job() {
        let context = Context::new(Some(2));
        let outcome = context.map(0usize.., |item| Ok((item == 100).then(|| context.cancel())));
        assert!(matches!(outcome, Err(Error::Cancelled)));
    }
}
