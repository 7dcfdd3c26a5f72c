//! The `topotype` command.

fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(topotype_cli::run(std::env::args_os()))
}
