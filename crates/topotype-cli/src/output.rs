//! Results to standard output, in the form asked for; notes and errors to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use topotype::Outcome;
use topotype::generate::Written;
use topotype::internal::text::printable;
use topotype::{Error, Result};

static QUIET: AtomicBool = AtomicBool::new(false);

/// The form of a command's result.
#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Form {
    /// Print JSON: one object a line
    #[arg(long)]
    pub json: bool,
    /// Print a CSV table
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl Form {
    /// Prints one result.
    pub fn show(self, outcome: &impl Outcome) -> Result<()> {
        print(|out| match self {
            Self { json: true, .. } => json_line(out, outcome),
            Self { csv: true, .. } => outcome.table().write_csv(out),
            _ => writeln!(out, "{outcome}"),
        })
    }
}

/// Writes to standard output.
pub fn print(write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    write(&mut out).and_then(|()| out.flush()).map_err(Error::io(Path::new("standard output")))
}

pub fn json_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

/// Tells the user something that is no part of the result.
pub fn note(remark: impl Display) {
    if !QUIET.load(Ordering::Relaxed) {
        to_standard_error("", remark);
    }
}

/// Tells what each file's format could not hold of its sample.
pub fn note_losses(samples: &[Written]) {
    for one in samples.iter().filter(|one| !one.graph.notes.is_empty()) {
        note(format!("{}: {}", one.file, one.graph.notes.join("; ")));
    }
}

pub fn complain(error: &Error) {
    to_standard_error("error: ", error);
}

fn to_standard_error(prefix: &str, message: impl Display) {
    let text = message.to_string();
    let lines: Vec<_> = text.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{prefix}{}", lines.join("\n"));
}
