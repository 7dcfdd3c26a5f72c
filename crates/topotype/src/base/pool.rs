//! Worker threads, shared by every job that asks for the same number of them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Threads that help a caller, who works too: a small job then waits for no thread to wake.
pub(super) struct Pool {
    threads: ThreadPool,
    idle: AtomicUsize,
    process: u32,
}

impl Pool {
    /// The pool with this many workers, or `None` where the system gives no threads.
    pub fn shared(workers: usize) -> Option<Arc<Self>> {
        static POOLS: Mutex<Vec<Arc<Pool>>> = Mutex::new(Vec::new());
        // A forked child, as Python's multiprocessing makes, inherits the pools but not their threads.
        let process = std::process::id();
        let mut pools = super::lock(&POOLS);
        if let Some(pool) = pools.iter().find(|p| p.process == process && p.threads.current_num_threads() == workers) {
            return Some(pool.clone());
        }
        let threads = ThreadPoolBuilder::new().num_threads(workers).build().ok()?;
        pools.push(Arc::new(Self { threads, idle: AtomicUsize::new(workers), process }));
        pools.last().cloned()
    }

    /// Runs `work` here and on up to `wanted` idle workers, and calls `wait` until those are done.
    ///
    /// Only idle workers are asked, so nested calls never queue behind the job that holds them.
    pub fn run(&self, wanted: usize, work: impl Fn() + Sync, wait: impl Fn()) {
        let take = |idle: usize| Some(idle.saturating_sub(wanted));
        let helpers = self.idle.fetch_update(Ordering::AcqRel, Ordering::Acquire, take).unwrap_or(0).min(wanted);
        let (busy, caller) = (AtomicUsize::new(helpers), std::thread::current());
        let finish = || {
            self.idle.fetch_add(1, Ordering::AcqRel);
            busy.fetch_sub(1, Ordering::AcqRel);
            caller.unpark();
        };
        self.threads.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    let _even_on_panic = OnDrop(&finish);
                    work();
                });
            }
            work();
            while busy.load(Ordering::Acquire) > 0 {
                std::thread::park_timeout(std::time::Duration::from_millis(20));
                wait();
            }
        });
    }
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
