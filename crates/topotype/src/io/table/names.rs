//! What columns are usually called.

/// Words for a tie's two ends, the surest first.
#[rustfmt::skip]
const ENDS: &[(&[&str], &[&str])] = &[
    (&["source", "src"], &["target", "destination", "dest", "dst", "tgt", "trg", "sink"]),
    (&["from"], &["to"]),
    (&["sender"], &["receiver", "recipient"]),
    (&["ego"], &["alter"]),
    (&["origin", "orig"], &["destination", "dest"]),
    (&["citing"], &["cited"]),
    (&["follower"], &["followee", "followed", "following"]),
    (&["parent"], &["child"]),
    (&["bait", "predator"], &["prey"]),
    (&["regulator", "tf"], &["target"]),
    (&["pre"], &["post"]),
    (&["head"], &["tail"]),
    (&["subject"], &["object"]),
    (&["quelle", "von"], &["ziel", "nach"]),
    (&["origen", "origem", "origine", "fuente", "source"], &["destino", "destinazione", "cible"]),
];
/// Words that also tell other pairs of columns apart, such as two dates.
const PAIRED: &[(&[&str], &[&str])] = &[
    (&["1"], &["2"]),
    (&["a"], &["b"]),
    (&["i"], &["j"]),
    (&["u"], &["v"]),
    (&["x"], &["y"]),
    (&["start"], &["end"]),
    (&["first"], &["second"]),
    (&["left"], &["right"]),
    (&["row"], &["col", "column"]),
];
const NODES: &[&str] = &[
    "node",
    "vertex",
    "id",
    "name",
    "actor",
    "person",
    "user",
    "author",
    "character",
    "gene",
    "protein",
    "interactor",
    "symbol",
    "species",
    "country",
    "city",
    "word",
    "item",
    "entity",
    "neuron",
    "region",
    "station",
    "airport",
];
const RELATIONS: &[&str] = &["relation", "relationship", "interaction", "layer", "kind", "type", "predicate", "label"];

/// A name's words in lower case: `sourceNodeId`, `source_node_id` and `SOURCE NODE ID` are alike.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(80) {
        let parted = !last.is_alphanumeric() || last.is_numeric() != letter.is_numeric();
        if letter.is_alphanumeric() {
            if parted || (last.is_lowercase() && letter.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
        last = letter;
    }
    words
}

/// A name's letters and digits in lower case.
pub fn squeezed(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The columns of a tie's two ends, if their names show them: `source` and `target`, or `gene_1` and `gene_2`.
pub fn end_columns(names: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let names: Vec<String> = names.iter().take(100).map(|name| squeezed(name.as_ref())).collect();
    let leading = names.iter().position(|name| !name.is_empty() && !is_index(name))?;
    let names = &names;
    // Each pair of columns whose names differ in just these words, and the stem that they share.
    let pairs = |&(firsts, seconds): &(&'static [&str], &'static [&str])| {
        let mut found = Vec::new();
        for (from, name) in names.iter().enumerate() {
            let starts = firsts.iter().filter_map(|first| Some(("", name.strip_prefix(first)?)));
            for (before, after) in starts.chain(firsts.iter().filter_map(|first| Some((name.strip_suffix(first)?, ""))))
            {
                let partner = |other: &String| {
                    let word = other.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
                    word.is_some_and(|word| seconds.contains(&word))
                };
                found.extend(names.iter().position(partner).map(|to| ([from, to], format!("{before}{after}"))));
            }
        }
        found
    };
    let of_nodes = |stem: &str| NODES.iter().any(|word| stem.starts_with(word) || stem.ends_with(word));
    let leads = |ends: &[usize; 2]| *ends == [leading, leading + 1];
    let sure = ENDS.iter().flat_map(pairs).filter(|(ends, stem)| stem.is_empty() || of_nodes(stem) || leads(ends));
    let lettered = |ends: &[usize; 2], stem: &str| stem.is_empty() && !["1", "a"].contains(&names[ends[0]].as_str());
    // A third of a series, as in `E1`, `E2`, `E3`, shows a matrix; but R calls any columns `V1`, `V2`, `V3`.
    let in_series =
        |stem: &str| stem != "v" && ["3", "c", "z"].iter().any(|third| names.contains(&format!("{stem}{third}")));
    let paired = PAIRED.iter().flat_map(pairs).filter(|(_, stem)| !in_series(stem));
    let paired =
        paired.filter(|(ends, stem)| of_nodes(stem) || leads(ends) && (!stem.is_empty() || lettered(ends, stem)));
    // Ends in the first columns beat a `from` and `to` further on, which may be dates.
    sure.chain(paired)
        .min_by_key(|(ends, stem)| (names[ends[0]] != "source", !leads(ends), !stem.is_empty()))
        .map(|pair| pair.0)
}

/// The column of weights, if its name shows it.
pub fn weight_column(names: &[impl AsRef<str>]) -> Option<usize> {
    let named = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&squeezed(name.as_ref()).as_str()));
    let worded = || names.iter().position(|name| words(name.as_ref()).first().is_some_and(|word| word == "weight"));
    named(&["weight", "weights", "edgeweight", "tieweight", "linkweight"]).or_else(worded).or_else(|| named(&["value"]))
}

/// The columns that may name each tie's relation, the likeliest first.
pub fn relation_columns(names: &[String]) -> impl Iterator<Item = usize> {
    let named =
        move |word: &'static &str| (0..names.len()).filter(move |&at| words(&names[at]).iter().any(|own| own == word));
    RELATIONS.iter().flat_map(named)
}

/// Whether this is a name for a column of row numbers.
pub fn is_index(name: &str) -> bool {
    ["", "index", "idx", "unnamed0", "no", "nr", "edge", "edgeid"].contains(&squeezed(name).as_str())
}

/// Whether this is the label of a row or column of sums.
pub fn is_total(label: &str) -> bool {
    ["total", "totals", "grandtotal", "sum"].contains(&squeezed(label).as_str())
}

/// Whether this is a name for a column of nodes.
pub fn is_node_column(name: &str) -> bool {
    let words = words(name);
    !words.is_empty() && words.iter().all(|word| NODES.contains(&word.trim_end_matches('s')) || word == "label")
}

/// Whether a row and a column have one label, allowing for what R does to a column's name.
pub fn is_same(row: &str, column: &str) -> bool {
    let (row, column) = (squeezed(row), squeezed(column));
    row == column || (row.starts_with(char::is_numeric) && column.strip_prefix(['x', 'v']) == Some(&row))
}
