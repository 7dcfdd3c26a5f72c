//! What every other module stands on: errors, threads, random streams, tables and safe writes.

pub mod algebra;
pub mod claim;
pub mod context;
pub mod disjoint_sets;
pub mod error;
pub mod file;
pub mod folder;
pub mod message;
pub mod notes;
pub(crate) mod pages;
mod pool;
pub mod random;
pub mod schema;
pub mod simd;
pub mod stats;
pub mod table;
pub mod text;
pub mod topology;
pub mod warnings;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex, even after a panic elsewhere: that panic is the one to report.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
