//! What every other module stands on: errors, threads, random streams, tables and safe writes.

pub mod algebra;
pub mod context;
pub mod error;
pub mod file;
pub(crate) mod lock;
mod pool;
pub mod random;
pub mod simd;
pub mod stats;
pub mod table;
pub mod text;
pub mod topology;
