//! The `topotype` command: arguments, output and progress. All analysis is done by the libraries that it calls.

mod annotate;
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

/// The exit statuses. `BAD_INPUT` is for what the user can mend, in the arguments or in a file.
const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;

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
            // clap returns `--help` and `--version` as errors too, but prints them to standard output.
            return if usage.use_stderr() { BAD_INPUT } else { SUCCESS };
        }
    };
    // Messages then name an option as `--min-weight`, and not as `min_weight`.
    Spelling::Flag.adopt();
    // Ctrl-C then removes any half-written output files.
    interrupt::leave_no_drafts();
    output::set_quiet(cli.quiet);
    let context = Context::new(cli.threads);
    let context = if cli.quiet { context } else { context.observed_by(Progress::default()) };
    // A bad `TOPOTYPE_SIMD`, or an output that cannot be written, is refused before any work is done.
    let checked = simd::requested().and_then(|_| destination::check(&arguments));
    match checked.and_then(|()| cli.command.run(&context)) {
        Ok(()) => SUCCESS,
        Err(Error::Cancelled) => interrupt::end(),
        // The reader, such as `head`, has had all that it wants.
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => SUCCESS,
        Err(error) => {
            output::complain(&error);
            if error.is_input() { BAD_INPUT } else { FAILURE }
        }
    }
}
