//! The files that a command writes, which must never be those that it reads.

use std::path::{Path, PathBuf};

use topotype::{Graph, Result, refuse};
use topotype_report::{Report, Subject};

use crate::output;

/// Whether both paths lead to one file that exists.
pub fn same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Refuses, before any work, an output file that is one of the `inputs` or has no folder to go in.
pub fn spare(inputs: &[PathBuf], option: &str, output: &Path) -> Result<()> {
    if output == "-" || output.is_dir() || inputs.iter().any(|input| same_file(output, input)) {
        refuse!("`{option}` is {}, but must name a file of its own", output.display());
    }
    match output.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => refuse!("`{option}` is {}, but there is no folder {}", output.display(), folder.display()),
        None => Ok(()),
    }
}

/// Where to write a command's HTML report.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct Reporting {
    /// Also write a report: one HTML page that works offline
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl Reporting {
    pub fn is_wanted(&self) -> bool {
        self.report.is_some()
    }

    /// Refuses a report that would replace one of these files.
    pub fn spare(&self, inputs: &[PathBuf]) -> Result<()> {
        self.report.as_ref().map_or(Ok(()), |report| spare(inputs, "--report", report))
    }

    /// Writes the report, if one was asked for.
    pub fn write(&self, outcome: &(impl Report + ?Sized), name: &str, graph: Option<&Graph>) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        outcome.page(Subject { name, graph }).write(path)?;
        output::note(format!("wrote {}", path.display()));
        Ok(())
    }
}
