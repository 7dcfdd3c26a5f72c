//! The `topotype` command: arguments, output and progress. It holds no science.

mod batch;
mod commands;
mod declared;
mod destination;
mod input;
mod interrupt;
mod notes;
mod output;
mod progress;
mod testing;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, FromArgMatches, Parser};
use topotype::internal::simd;
use topotype::{Context, Error, Spelling};

pub use progress::Progress;

/// What kind of network is this?
#[derive(Parser)]
#[command(name = "topotype", bin_name = "topotype", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Running")]
    threads: Option<usize>,
    /// Show no notes or progress
    #[arg(short, long, global = true, help_heading = "Running")]
    quiet: bool,
}

/// Runs the command that these arguments give, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let parsed = Cli::command().try_get_matches_from(arguments);
    let (cli, arguments) = match parsed.and_then(|given| Ok((Cli::from_arg_matches(&given)?, given))) {
        Ok(parsed) => parsed,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    Spelling::Flag.adopt();
    interrupt::leave_no_drafts();
    output::set_quiet(cli.quiet);
    let context = Context::new(cli.threads);
    let context = if cli.quiet { context } else { context.observed_by(Progress::default()) };
    match simd::requested().and_then(|_| destination::check(&arguments)).and_then(|()| cli.command.run(&context)) {
        Ok(()) => 0,
        Err(Error::Cancelled) => interrupt::end(),
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            output::complain(&error);
            if error.is_input() { 2 } else { 1 }
        }
    }
}
