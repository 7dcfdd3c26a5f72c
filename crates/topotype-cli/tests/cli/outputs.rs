//! No output replaces an input, another output or a write-protected file.

use std::fs;

use crate::{example, refusal, topotype};

#[test]
fn no_output_replaces_a_file_that_the_command_names() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    fs::copy(example("karate.txt"), file("net")).unwrap();
    fs::write(file("kept-1"), "mine").unwrap();
    fs::hard_link(file("kept-1"), file("alias")).unwrap();
    for command in [
        "identify net --observed kept-1 --report kept-1",
        "identify net --training kept-1 --report ./kept-1",
        "metrics net --node-list kept-1 --report alias",
        "significance net --null degree,kept-1 --report kept-1",
        "compare net --groups kept-1 --report kept-1",
        "fit net --node-list kept-1 -o kept-1",
        "fit net -o new --report ./new",
        "walk net --node-list kept-1 --log kept-1",
        "walk --start 0 --report kept-1 --command python3 kept-1",
        "generate --from kept-1 --count 2 -o kept",
        "generate ring-lattice --nodes 9 --neighbors 2 -o new --node-list ./new",
    ] {
        let message = refusal(topotype(&Vec::from_iter(command.split(' '))).current_dir(&folder));
        assert!(message.contains("a file of its own"), "{command}: {message}");
    }
    assert_eq!((fs::read_to_string(file("kept-1")).unwrap().as_str(), file("new").exists()), ("mine", false));

    let mut piped = std::process::Command::new(env!("CARGO_BIN_EXE_topotype"));
    piped.args(["metrics", "-", "--report", "net"]).current_dir(&folder).stdin(fs::File::open(file("net")).unwrap());
    assert_eq!(piped.output().unwrap().status.code(), Some(2));

    let mut permissions = fs::metadata(file("kept-1")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file("kept-1"), permissions).unwrap();
    assert!(refusal(topotype(&["fit", "net", "-o", "kept-1"]).current_dir(&folder)).contains("write-protected"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_fit_is_shown_when_the_disk_is_full() {
    let mut fit = topotype(&["fit", &example("karate.txt"), "--model", "random-gnp", "-o", "/dev/full", "--json"]);
    let done = fit.assert().code(1);
    assert!(String::from_utf8_lossy(&done.get_output().stdout).contains("random-gnp"));
}
