//! What columns are usually called.

use unicode_normalization::UnicodeNormalization;

/// Words for an edge's two ends, the surest first.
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
    (&["bait"], &["prey"]),
    // Trophic levels rise along the arcs, so those lead from the eaten to the eater.
    (&["prey"], &["predator"]),
    (&["resource"], &["consumer"]),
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
#[rustfmt::skip]
const NODES: &[&str] = &[
    "node", "vertex", "id", "name", "actor", "person", "user", "author", "character", "gene", "protein", "interactor",
    "symbol", "species", "country", "city", "word", "item", "entity", "neuron", "region", "station", "airport",
    "taxon",
];
const RELATIONS: &[&str] = &["relation", "relationship", "interaction", "layer", "kind", "type", "predicate", "label"];

/// Words for columns that tell when an edge was seen, in which layer, or how strong it is.
#[rustfmt::skip]
const NO_ENDS: &[&str] = &[
    "time", "timestamp", "timestep", "datetime", "date", "day", "month", "year", "layer", "count", "score", "rating",
    "frequency", "duration", "distance", "length", "capacity", "cost", "amount",
];
/// Words for a node by its place beside another of its kind.
const PEERS: &[&str] =
    &["friend", "contact", "tie", "neighbor", "neighbour", "partner", "alter", "other", "parent", "follow", "target"];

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
    name.nfc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The columns of an edge's two ends, if their names show them: `source` and `target`, or `gene_1` and `gene_2`.
pub fn end_columns(names: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let names: Vec<String> = names.iter().take(100).map(|name| squeezed(name.as_ref())).collect();
    let leading = names.iter().position(|name| !is_index(name))?;
    let leads = |pair: &Pair| pair.ends == [leading, leading + 1];
    let is_sure = |pair: &Pair| pair.stem.is_empty() || pair.is_of_nodes() || leads(pair);
    // Bare `1`, `2` or `a`, `b` are more likely nodes.
    let is_bare = |pair: &Pair| ["1", "a"].contains(&names[pair.ends[0]].as_str());
    let is_likely = |pair: &Pair| !pair.has_third(&names) && (pair.is_of_nodes() || leads(pair) && !is_bare(pair));
    let sure = ENDS.iter().flat_map(|words| Pair::all(&names, words)).filter(is_sure);
    let likely = PAIRED.iter().flat_map(|words| Pair::all(&names, words)).filter(is_likely);
    // Ends in the first columns beat a `from` and `to` further on, which may be dates.
    let rank = |pair: &Pair| (names[pair.ends[0]] != "source", !leads(pair), !pair.stem.is_empty());
    sure.chain(likely).min_by_key(rank).map(|pair| pair.ends)
}

/// Two columns whose names differ only in a first or last word.
struct Pair {
    ends: [usize; 2],
    /// What the names share.
    stem: String,
}

impl Pair {
    fn all(names: &[String], (firsts, seconds): &(&[&str], &[&str])) -> Vec<Self> {
        let mut found = Vec::new();
        for (from, name) in names.iter().enumerate() {
            let starts = firsts.iter().filter_map(|first| Some(("", name.strip_prefix(first)?)));
            let ends = firsts.iter().filter_map(|first| Some((name.strip_suffix(first)?, "")));
            for (before, after) in starts.chain(ends) {
                let is_partner = |other: &String| {
                    let word = other.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
                    word.is_some_and(|word| seconds.contains(&word))
                };
                let partner = names.iter().position(is_partner);
                found.extend(partner.map(|to| Self { ends: [from, to], stem: format!("{before}{after}") }));
            }
        }
        found
    }

    fn is_of_nodes(&self) -> bool {
        NODES.iter().any(|word| self.stem.starts_with(word) || self.stem.ends_with(word))
    }

    /// A series such as `E1`, `E2`, `E3` shows a matrix; but R calls any columns `V1`, `V2`, `V3`.
    fn has_third(&self, names: &[String]) -> bool {
        self.stem != "v" && ["3", "c", "z"].iter().any(|third| names.contains(&format!("{}{third}", self.stem)))
    }
}

/// Whether a header only numbers its columns: R's `V1`, `V2`, `V3` or `X1`, `X2`, `X3`, or pandas' `0`, `1`, `2`.
pub fn is_positional(names: &[impl AsRef<str>]) -> bool {
    let names = || names.iter().map(AsRef::as_ref).skip_while(|name| name.is_empty());
    let counts = |(stem, first): (&str, usize)| names().zip(first..).all(|(name, at)| name == format!("{stem}{at}"));
    names().count() > 2 && [("V", 1), ("X", 1)].into_iter().any(counts)
        || names().eq(["0", "1"])
        || counts(("", 0)) && names().count() > 2
}

/// Whether a column's name shows that it holds times, layers or measures.
pub fn names_no_end(names: &[impl AsRef<str>], column: usize) -> bool {
    let words = words(names.get(column).map_or("", AsRef::as_ref));
    let last = words.iter().rfind(|&word| word != "id");
    last.is_some_and(|word| NO_ENDS.contains(&word.as_str())) || column == 0 && words == ["t"]
}

/// Whether two columns are named as the ids of different things, as `plant_id` and `insect_id` are.
pub fn are_two_kinds(first: &str, second: &str) -> bool {
    let kind = |name| {
        let name = squeezed(name);
        let kind = ["id", "no", "number"].into_iter().find_map(|ending| name.strip_suffix(ending));
        kind.filter(|kind| !kind.is_empty() && !PEERS.iter().any(|word| kind.contains(word))).map(String::from)
    };
    kind(first).zip(kind(second)).is_some_and(|(first, second)| !first.contains(&second) && !second.contains(&first))
}

/// The column of weights, if its name shows it.
pub fn weight_column(names: &[impl AsRef<str>]) -> Option<usize> {
    let named = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&squeezed(name.as_ref()).as_str()));
    let worded = || names.iter().position(|name| words(name.as_ref()).first().is_some_and(|word| word == "weight"));
    // R lists every pair of a cross-table, with the `Freq` 0 for those that never meet.
    let by_r = || names.iter().position(|name| name.as_ref() == "Freq");
    let usual = named(&["weight", "weights", "edgeweight", "tieweight", "linkweight"]);
    usual.or_else(worded).or_else(|| named(&["value"])).or_else(by_r)
}

/// Whether this is a name for a column of correlations, such as `r`, `cor` or `Spearman_rho`, and not of their tests.
pub fn names_correlations(name: &str) -> bool {
    const SIGNS: &[&str] =
        &["r", "rho", "tau", "cor", "corr", "pcor", "pcc", "correlation", "pearson", "spearman", "kendall", "bicor"];
    const FILLERS: &[&str] = &["s", "coef", "coeff", "coefficient", "value", "partial", "rank"];
    let words = words(name);
    let is_in = |list: &[&str], word: &String| list.contains(&word.as_str());
    words.iter().any(|word| is_in(SIGNS, word)) && words.iter().all(|word| is_in(SIGNS, word) || is_in(FILLERS, word))
}

/// The columns that may name each edge's relation, the likeliest first.
pub fn relation_columns(names: &[String]) -> impl Iterator<Item = usize> {
    let named =
        move |word: &'static &str| (0..names.len()).filter(move |&at| words(&names[at]).iter().any(|own| own == word));
    RELATIONS.iter().flat_map(named)
}

/// Whether this is a name for a column of row numbers.
pub fn is_index(name: &str) -> bool {
    let name = squeezed(name);
    ["", "index", "idx", "level0", "no", "nr", "edge", "edgeid"].contains(&name.as_str())
        || name.starts_with("unnamed0")
}

/// Whether this is the label of a row or column of sums.
pub fn is_total(label: &str) -> bool {
    ["total", "totals", "grandtotal", "sum"].contains(&squeezed(label).as_str())
}

/// Whether this labels a matrix's row or column of sums, or of the sampling effort that Web of Life puts there.
pub fn is_margin(label: &str) -> bool {
    let efforts = ["abundance", "numofhostssampled", "numberofflowers", "frequencyofoccurrences"];
    is_total(label) || efforts.contains(&squeezed(label).as_str())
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
