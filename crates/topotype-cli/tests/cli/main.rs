//! The command line, run as users run it.

mod compare;
mod files;
mod fit;
mod folders;
mod generate;
mod habits;
mod identify;
mod metrics;
mod outputs;
mod randomize;
mod significance;
mod study_types;
mod study_walks;
mod walk;

use std::path::PathBuf;

use assert_cmd::Command;

/// The command with these arguments.
fn topotype(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topotype"));
    command.args(arguments);
    command
}

/// What a command that succeeds prints.
fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The result of a command that succeeds, asked for as JSON.
fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&printed(command.arg("--json"))).unwrap()
}

/// The message of a command that refuses its input.
fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(2).get_output().stderr.clone()).unwrap()
}

/// The path of a file in `examples/`.
fn example(name: &str) -> String {
    PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "../../examples", name]).display().to_string()
}
