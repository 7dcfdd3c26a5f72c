//! The options that say how to read a network file.

use std::path::Path;

use topotype::{Context, Graph, Result};

/// How to read a network file.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading")]
pub struct Reading {}

impl Reading {
    /// Reads a file, or standard input for `-`.
    pub fn read(&self, _path: &Path, _context: &Context) -> Result<Graph> {
        todo!()
    }
}
