//! What holds for every command.

use std::process::{Command, Stdio};

use crate::{example, printed, refusal, topotype};

#[test]
fn threads_change_no_result() {
    let file = example("les-miserables.csv");
    for command in ["metrics", "identify"] {
        let [one, three] =
            ["1", "3"].map(|count| printed(&mut topotype(&[command, &file, "--json", "--threads", count])));
        assert_eq!(one, three, "{command}");
    }
}

#[test]
fn a_closed_pipe_is_silent() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topotype"));
    command.args(["generate", "ring-lattice", "--nodes", "100000", "--neighbors", "10", "--quiet"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), String::from_utf8_lossy(&done.stderr).as_ref()), (Some(0), ""));
}

#[test]
fn an_instruction_set_that_the_machine_lacks_is_refused() {
    let message = refusal(topotype(&["metrics", &example("karate.txt")]).env("TOPOTYPE_SIMD", "mmx"));
    assert!(message.contains("mmx") && message.contains("baseline"), "{message}");
}

#[test]
fn completions_know_the_options() {
    assert!(printed(&mut topotype(&["completions", "bash"])).contains("--per-node"));
}
