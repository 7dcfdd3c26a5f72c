//! Worker threads, shared by every job that asks for the same number of them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// A caller waits this long without sleeping, since waking it would take about as long.
const SHORT_WAIT: Duration = Duration::from_micros(100);
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// Threads that help a caller, who works too: a small job then waits for no thread to wake.
pub(super) struct Pool {
    workers: ThreadPool,
    idle: AtomicUsize,
    /// One more, which stands in for a caller who is only waiting. It is kept apart so that it runs seldom, since each
    /// thread that runs holds on to the memory that it frees.
    spare: ThreadPool,
    is_spare_busy: AtomicBool,
    waiting: AtomicUsize,
    process: u32,
}

impl Pool {
    /// The pool with this many workers, or `None` where the system gives no threads.
    pub fn shared(count: usize) -> Option<Arc<Self>> {
        static POOLS: Mutex<Vec<Arc<Pool>>> = Mutex::new(Vec::new());
        // A forked child, as Python's multiprocessing makes, inherits the pools but not their threads.
        let process = std::process::id();
        let mut pools = super::lock(&POOLS);
        if let Some(pool) = pools.iter().find(|p| p.process == process && p.workers.current_num_threads() == count) {
            return Some(pool.clone());
        }
        let [workers, spare] = [count, 1].map(|threads| builder().num_threads(threads).build().ok());
        let (idle, is_spare_busy, waiting) = (count.into(), false.into(), 0.into());
        pools.push(Arc::new(Self { workers: workers?, idle, spare: spare?, is_spare_busy, waiting, process }));
        pools.last().cloned()
    }

    /// Runs `work` here and on up to `wanted` idle workers, and calls `wait` until those are done.
    ///
    /// Only idle workers are asked, so nested calls never queue behind the job that holds them.
    pub fn run(&self, wanted: usize, work: impl Fn() + Sync, wait: impl Fn()) {
        let take = |idle: usize| Some(idle.saturating_sub(wanted));
        let helpers = self.idle.fetch_update(Ordering::AcqRel, Ordering::Acquire, take).unwrap_or(0).min(wanted);
        if helpers > 0 {
            self.share(&self.workers, helpers, || _ = self.idle.fetch_add(1, Ordering::AcqRel), work, wait);
        } else if self.waiting.load(Ordering::Acquire) > 0 && !self.is_spare_busy.swap(true, Ordering::AcqRel) {
            self.share(&self.spare, 1, || self.is_spare_busy.store(false, Ordering::Release), work, wait);
        } else {
            work();
        }
    }

    /// Each of the `helpers` calls `release` when it is done.
    fn share(
        &self,
        threads: &ThreadPool,
        helpers: usize,
        release: impl Fn() + Sync,
        work: impl Fn() + Sync,
        wait: impl Fn(),
    ) {
        let (busy, caller) = (AtomicUsize::new(helpers), std::thread::current());
        let finish = || {
            release();
            busy.fetch_sub(1, Ordering::AcqRel);
            caller.unpark();
        };
        threads.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    let _even_on_panic = OnDrop(&finish);
                    work();
                });
            }
            work();
            self.wait_while(|| busy.load(Ordering::Acquire) > 0, wait);
        });
    }

    fn wait_while(&self, is_busy: impl Fn() -> bool, wait: impl Fn()) {
        self.waiting.fetch_add(1, Ordering::AcqRel);
        let start = Instant::now();
        while is_busy() && start.elapsed() < SHORT_WAIT {
            std::thread::yield_now();
        }
        while is_busy() {
            std::thread::park_timeout(BETWEEN_CHECKS);
            wait();
        }
        self.waiting.fetch_sub(1, Ordering::AcqRel);
    }
}

#[cfg(not(all(windows, target_env = "gnu", target_arch = "x86_64")))]
fn builder() -> ThreadPoolBuilder {
    ThreadPoolBuilder::new()
}

/// MinGW takes logarithms on the x87 unit, whose precision differs between the main thread and new ones. The workers
/// take the caller's, so that no result depends on its thread.
#[cfg(all(windows, target_env = "gnu", target_arch = "x86_64"))]
fn builder() -> ThreadPoolBuilder {
    let mut control = 0u16;
    // SAFETY: this only stores the control word in the variable.
    unsafe { std::arch::asm!("fnstcw word ptr [{}]", in(reg) &raw mut control, options(nostack)) };
    // SAFETY: the word is one that Rust code already runs under, on the calling thread.
    let adopt =
        move |_| unsafe { std::arch::asm!("fldcw word ptr [{}]", in(reg) &raw const control, options(nostack)) };
    ThreadPoolBuilder::new().start_handler(adopt)
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
