//! `topotype generate`.

use std::fs;

use super::{json, printed, refusal, topotype};

const GNM: [&str; 6] = ["generate", "random-gnm", "--nodes", "30", "--edges", "20"];

#[test]
fn a_fresh_seed_is_reported_and_gives_the_graph_again() {
    let first = topotype(&GNM).output().unwrap();
    let notes = String::from_utf8(first.stderr).unwrap();
    let seed = notes.lines().find_map(|line| line.split_once("seed ")).unwrap().1;
    assert_eq!(printed(topotype(&GNM).args(["--seed", seed])).as_bytes(), first.stdout);
    assert_ne!(printed(&mut topotype(&GNM)).as_bytes(), first.stdout);
    assert_ne!(printed(topotype(&GNM).args(["--seed", seed, "--shuffle"])).as_bytes(), first.stdout);
}

#[test]
fn many_samples_get_numbered_files_and_seeds_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let run = |more: &[&str]| json(topotype(&GNM).current_dir(folder.path()).args(more));
    let written = run(&["--count", "10", "-o", "net.txt.gz", "--node-list", "nodes.txt"]);
    let third = &written["samples"][2];
    assert_eq!(third["file"], "net-03.txt.gz");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 20);
    run(&["--seed", &third["seed"].to_string(), "-o", "again.txt.gz"]);
    let [third, again] = ["net-03.txt.gz", "again.txt.gz"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert_eq!(third, again);
}

#[test]
fn a_format_that_can_keeps_isolated_nodes_and_arcs() {
    let gml = printed(topotype(&GNM).args(["--format", "gml", "--directed", "--seed", "1"]));
    let graph = &json(topotype(&["metrics", "-", "--only", "degree"]).write_stdin(gml))["graph"];
    assert_eq!((&graph["nodes"], &graph["edges"], &graph["directed"]), (&30.into(), &20.into(), &true.into()));
}

#[test]
fn bad_requests_are_refused_with_the_way_out() {
    for (arguments, expected) in [
        ("ring-lattice --nodes 10 --neighbors 3", "try 2 or 4"),
        ("random-gnp --nodes 10 --p -1", "from 0 to 1"),
        ("random-gnp --nodes 1e18 --p 0", "from 0 to 1,073,741,824"),
        ("random-gnp --nodes 10", "--p"),
        ("random-gnp --nodes 10 --p 1 --count 2", "need `--output`"),
        ("random-gnp --nodes 10 --p 1 --count 0 -o unwritten.txt", "from 1 to 1,000,000"),
        ("random-gmp", "random-gnp"),
        ("--seed 1", "either a model or `--from`"),
    ] {
        let message = refusal(topotype(&["generate"]).args(arguments.split(' ')));
        assert!(message.contains(expected), "{arguments}: {message}");
    }
}
