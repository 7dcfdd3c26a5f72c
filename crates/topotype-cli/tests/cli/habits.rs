//! What holds for every command.

use std::fs;
use std::path::MAIN_SEPARATOR;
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
fn a_folder_stands_for_its_data_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.txt", "a/c.txt", "README.txt", "plot.R", ".hidden/d.txt", "~$b.txt"] {
        let path = folder.path().join("nets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "1 2\n2 3\n").unwrap();
    }
    let run = |path| topotype(&["metrics", path, "--only", "triads", "--csv"]).current_dir(&folder).output().unwrap();
    let files = |path| {
        let table = String::from_utf8(run(path).stdout).unwrap();
        table.lines().map(|line| line.split(',').next().unwrap().replace(MAIN_SEPARATOR, "/")).collect::<Vec<_>>()
    };
    assert_eq!(files("nets"), ["file", "nets/a/c.txt", "nets/b.txt"]);
    assert_eq!(files("nets/a"), ["file", "nets/a/c.txt"]);
    let notes = String::from_utf8(run("nets").stderr).unwrap().replace(MAIN_SEPARATOR, "/");
    assert!(notes.starts_with("passed over nets/README.txt and nets/plot.R\nnets/a/c.txt and nets/b.txt: "), "{notes}");

    let overwriting = refusal(topotype(&["metrics", "nets", "--report", "nets/b.txt"]).current_dir(&folder));
    assert!(overwriting.contains("a file of its own"), "{overwriting}");
    fs::create_dir(folder.path().join("empty")).unwrap();
    assert!(refusal(topotype(&["metrics", "empty"]).current_dir(&folder)).contains("no data files"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_draft() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_topotype"));
    command.args(["generate", "ring-lattice", "--nodes", "2000000", "--neighbors", "10", "-o", "large.graphml.gz"]);
    let mut child = command.current_dir(&folder).spawn().unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    while files() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().signal(), files()), (Some(2), 0));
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
