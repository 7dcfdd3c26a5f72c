//! Which files of an archive hold networks, by how collections name them.

use crate::io::formats::{Format, extension};
use crate::io::source::is_among;

/// Words in the name of a table of edges.
const EDGE_WORDS: &[&str] = &["edge", "link"];
/// Words in the name of a table of nodes.
const NODE_WORDS: &[&str] = &["node", "vertices"];
/// Words in the name of anything else that goes with a table of edges.
const OTHER_WORDS: &[&str] = &["gprops", "attr", "label", "feature", "target", "type"];

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn mentions(path: &str, words: &[&str]) -> bool {
    let name = file_name(path).to_lowercase();
    words.iter().any(|word| name.contains(word))
}

/// The files that hold networks, in order.
pub fn networks(paths: &[&str]) -> Vec<usize> {
    let those = |is_one: &dyn Fn(&str) -> bool| (0..paths.len()).filter(|&at| is_one(paths[at])).collect::<Vec<_>>();
    // KONECT: `out.name`, beside files about its nodes and edges.
    let konect = those(&|path| {
        file_name(path).strip_prefix("out.").is_some_and(|rest| Format::with_extension(&rest.to_lowercase()).is_none())
    });
    if !konect.is_empty() {
        return konect;
    }
    // SuiteSparse: `name.mtx`, beside `name_coord.mtx` and the like.
    if let Some(first) = (0..paths.len()).min_by_key(|&at| paths[at].len())
        && let Some(name) = paths[first].strip_suffix(".mtx")
        && those(&|path| path.strip_prefix(name).is_some_and(is_about_matrix)).len() + 1 == paths.len()
    {
        return vec![first];
    }
    // Netzschleuder and Gephi: a table of edges, beside one of nodes.
    let rest =
        those(&|path| mentions(path, EDGE_WORDS) || !(mentions(path, NODE_WORDS) || mentions(path, OTHER_WORDS)));
    if matches!(rest[..], [only] if mentions(paths[only], EDGE_WORDS)) {
        return rest;
    }
    // Newman: `name.gml`, described in `name.txt`.
    if let [a, b] = paths
        && stem(a) == stem(b)
        && those(&|path| is_among(&extension(path), &["txt"])).len() == 1
    {
        let described = those(&|path| Format::with_extension(&extension(path)).is_some_and(|it| it.title.is_some()));
        if !described.is_empty() {
            return described;
        }
    }
    (0..paths.len()).collect()
}

/// Whether this ends a name such as `name_b.mtx`. In a series, such as `name_2.mtx`, each is a network.
fn is_about_matrix(ending: &str) -> bool {
    ending.strip_prefix('_').is_some_and(|word| word.starts_with(char::is_alphabetic))
}

/// The one table of nodes that goes with a table of edges.
pub fn node_table(paths: &[&str], edges: usize) -> Option<usize> {
    let is_table = |path: &str| is_among(&extension(path), &["csv", "tsv", "txt"]);
    let mut tables =
        (0..paths.len()).filter(|&at| at != edges && mentions(paths[at], NODE_WORDS) && is_table(paths[at]));
    tables.next().filter(|_| tables.next().is_none() && mentions(paths[edges], EDGE_WORDS))
}
