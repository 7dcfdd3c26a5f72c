//! `topotype randomize`.

use std::collections::BTreeMap;

use crate::{example, json, printed, refusal, topotype};

fn degrees(edge_list: &str) -> BTreeMap<&str, usize> {
    let mut degrees = BTreeMap::new();
    for name in edge_list.lines().filter(|line| !line.starts_with(['#', '%'])).flat_map(str::split_whitespace) {
        *degrees.entry(name).or_default() += 1;
    }
    degrees
}

#[test]
fn samples_keep_each_name_s_degree_and_each_seed_gives_its_sample_alone() {
    let (folder, karate) = (tempfile::tempdir().unwrap(), example("karate.txt"));
    let written = json(topotype(&["randomize", &karate, "--count", "2", "-o", "net.txt"]).current_dir(&folder));
    let [first, second] =
        ["net-1.txt", "net-2.txt"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_ne!(first, second);
    assert_eq!(degrees(&second), degrees(&std::fs::read_to_string(&karate).unwrap()));
    let seed = written["samples"][1]["seed"].to_string();
    assert_eq!(printed(&mut topotype(&["randomize", &karate, "--seed", &seed])), second);
}

#[test]
fn bad_requests_are_refused_and_the_input_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(example("karate.txt"), folder.path().join("net-1.txt")).unwrap();
    for (arguments, words) in [
        ("--null correlation", "needs a correlation matrix"),
        ("--null degre", "choose from degree"),
        ("--swaps 0", "from 1 to"),
        ("--count 2", "need `--output`"),
        ("--count 2 -o net.txt", "would replace the input"),
    ] {
        let message = refusal(topotype(&["randomize", "net-1.txt"]).args(arguments.split(' ')).current_dir(&folder));
        assert!(message.contains(words), "{message}");
    }
}
