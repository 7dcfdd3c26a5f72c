//! The files that a command writes, which must never be those that it reads, nor one another.
//!
//! The check works from the parsed arguments, so a new option that takes a path is covered as it is declared.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use topotype::generate::{MAX_COUNT, numbered};
use topotype::internal::file::{check_unprotected, check_writable, is_same_file, is_standard_stream};
use topotype::internal::folder::Listing;
use topotype::{Graph, Result, refuse};
use topotype_report::{Report, Subject};

use crate::output;

/// Options that take either a name or the path of a file to read.
const NAMES_OR_PATHS: [&str; 1] = ["null"];

/// A file that the command will write.
struct Output {
    option: String,
    path: PathBuf,
}

/// Refuses, before any work, an output that cannot be written or that would replace an input or another output.
pub fn check(arguments: &ArgMatches) -> Result<()> {
    // A study writes to a folder, which it checks itself.
    let Some((command, arguments)) = arguments.subcommand().filter(|(command, _)| *command != "study") else {
        return Ok(());
    };
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for id in arguments.ids().map(|id| id.as_str()) {
        let is_output = matches!(
            (command, id),
            (_, "output" | "report" | "log" | "annotate" | "to_node_list") | ("generate", "node_list")
        );
        if is_output {
            let option = format!("--{}", id.replace('_', "-"));
            outputs.extend(paths(arguments, id).into_iter().map(|path| Output { option: option.clone(), path }));
        } else {
            inputs.extend(paths(arguments, id));
        }
    }
    // Commands that write a network, in some format, take `-` for standard output.
    outputs.retain(|output| !(output.path == Path::new("-") && output.option == "--output" && command != "fit"));
    if outputs.is_empty() {
        return Ok(());
    }
    let listed = inputs.chunks(1).flat_map(|path| Listing::of(path).unwrap_or_default().files);
    let inputs: Vec<PathBuf> = listed.filter(|path| path.is_file()).collect();
    let count =
        arguments.try_get_raw("count").ok().flatten().and_then(|mut given| given.next()?.to_str()?.parse().ok());
    let count = count.map_or(1, |count: usize| count.min(MAX_COUNT));
    for (place, output) in outputs.iter().enumerate() {
        if let Some(other) = outputs[..place].iter().find(|other| is_same_file(&output.path, &other.path)) {
            let (first, second, path) = (&other.option, &output.option, output.path.display());
            refuse!("`{first}` and `{second}` are both {path}; give each a file of its own");
        }
        output.check(count, &inputs)?;
    }
    Ok(())
}

/// Those of an argument's values that may be paths. A crawl's program and its arguments are among them.
fn paths(arguments: &ArgMatches, id: &str) -> Vec<PathBuf> {
    let is_path = arguments.try_get_many::<PathBuf>(id).is_ok() || arguments.try_get_many::<OsString>(id).is_ok();
    let values = arguments.get_raw(id).filter(|_| is_path || NAMES_OR_PATHS.contains(&id));
    values.into_iter().flatten().map(PathBuf::from).collect()
}

impl Output {
    /// Checks the `count` numbered files that it stands for.
    fn check(&self, count: usize, inputs: &[PathBuf]) -> Result<()> {
        let (option, given) = (&self.option, self.path.display());
        if self.path == Path::new("-") || self.path.is_dir() {
            refuse!("`{option}` is {given}, but must name a file of its own");
        }
        if let Some(folder) = self.path.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir()) {
            refuse!("`{option}` is {given}, but there is no folder {}", folder.display());
        }
        for number in 1..=count {
            let path = numbered(&self.path, number, count);
            let name = path.display();
            if path.is_file() && inputs.iter().any(|input| is_same_file(&path, input)) {
                refuse!("`{option}` would replace the input {name}; give it a file of its own");
            }
            if is_standard_stream(&path) {
                refuse!("`{option}` would replace {name}, the standard input or output; give it a file of its own");
            }
            // One trial shows that the folder takes new files, which a log that is resumed does not need.
            let needs_folder = number == 1 && !(option == "--log" && path.exists());
            if let Err(failure) = if needs_folder { check_writable(&path) } else { check_unprotected(&path) } {
                refuse!("`{option}` cannot write {name}: {failure}; choose another file");
            }
        }
        Ok(())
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

    /// Writes the report, if one was asked for.
    pub fn write(&self, outcome: &(impl Report + ?Sized), name: &str, graph: Option<&Graph>) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        outcome.page(Subject { name, graph }).write(path)?;
        output::note(format!("wrote {}", path.display()));
        Ok(())
    }
}
